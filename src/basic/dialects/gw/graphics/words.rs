//! The words that draw. The grammar passes each point as three operands: 1 for STEP or else 0, and
//! then its x and its y.

use super::canvas::{Canvas, SOLID, Work};
use super::pen::{Axis, View, Window};
pub use super::sprites::Action;
use super::{circle, draw, paint, sprites};
use crate::basic::dialects::gw::computer::Computer;
use crate::basic::dialects::gw::errors::illegal;
use crate::basic::dialects::gw::macros::Commands;
use crate::basic::dialects::gw::{form, native};
use crate::basic::fault::Fault;
use crate::basic::vm::Call;
use crate::basic::words::{
    Manner, Native, NativeResult, On, Quiet, SINGLE, Value, Word, command, function,
};
use crate::screen::raster::{Point, Rect};

/// Runs before the operands of a drawing statement are evaluated.
pub const REQUIRE_GRAPHICS: Native = Native::new(&Quiet(require_graphics), 0);

/// What LINE makes of its two points. The grammar passes it as a number.
pub enum Shape {
    Box,
    FilledBox,
}

#[rustfmt::skip]
pub static CIRCLE: Word = command("CIRCLE", "nnnn|nnnn",
    ["CIRCLE [STEP] (x,y), radius [, colour] [, from, to] [, aspect]",
     "Draws a circle, an ellipse, or an arc between angles in radians. A negative angle adds a \
      radius.", "SCREEN 1:CIRCLE(160,100),50,2:PRINT POINT(210,100)"])
    .native(native(&On(|computer: &mut Computer, call| on_canvas(computer, call, circle::circle))));
#[rustfmt::skip]
pub static PAINT: Word = command("PAINT", "nnn|ans",
    ["PAINT [STEP] (x,y) [, colour | tile$] [, border]",
     "Fills the area around a point, up to the pixels of the border's colour.",
     "SCREEN 1:CIRCLE(160,100),50,3:PAINT(160,100),1,3:PRINT POINT(170,100)"])
    .native(native(&On(|computer: &mut Computer, call| on_canvas(computer, call, paint::paint))));
#[rustfmt::skip]
pub static PRESET: Word = command("PRESET", "nnn|n",
    ["PRESET [STEP] (x,y) [, colour]", "As PSET, but without a colour it erases.",
     "SCREEN 1:PSET(9,9):PRESET(9,9):PRINT POINT(9,9)"])
    .native(native(&On(|computer: &mut Computer, call| on_canvas(computer, call, erase_pixel))));
#[rustfmt::skip]
pub static PSET: Word = command("PSET", "nnn|n",
    ["PSET [STEP] (x,y) [, colour]", "Draws a pixel. With STEP it counts from the last point.",
     "SCREEN 1:PSET(9,9),2:PRINT POINT(9,9)"])
    .native(native(&On(|computer: &mut Computer, call| on_canvas(computer, call, set_pixel))));
#[rustfmt::skip]
pub static VIEW: Word = command("VIEW", "|nnnnnnn",
    ["VIEW [[SCREEN] (x,y)-(x,y) [, fill] [, border]] | VIEW PRINT [top TO bottom]",
     "Keeps drawing within a rectangle, whose corner becomes 0,0 unless SCREEN is given; or keeps \
      text within some rows.", "SCREEN 1:VIEW(40,30)-(200,120),1,3:PRINT POINT(0,0)"])
    .native(native(&On(|computer: &mut Computer, call| on_canvas(computer, call, set_view))));
#[rustfmt::skip]
pub static WINDOW: Word = command("WINDOW", "|nnnnn",
    ["WINDOW [[SCREEN] (x,y)-(x,y)]",
     "Gives the view coordinates of the program's own, in which y goes up unless SCREEN is given.",
     "SCREEN 1:WINDOW(0,0)-(1,1):PRINT PMAP(1,0)"])
    .native(native(&On(|computer: &mut Computer, call| on_canvas(computer, call, set_window))));

// HELP explains these under the other uses of their words.
pub static LINE: Word = form("LINE", "|nnnnnnnnn")
    .native(native(&On(|computer: &mut Computer, call| on_canvas(computer, call, line))));
pub static GET: Word = form("GET (x,y)-(x,y), array", "nnnnnnm").native(native(&On(get_sprite)));
pub static PUT: Word = form("PUT (x,y), array", "nnnm|n").native(native(&On(put_sprite)));

#[rustfmt::skip]
static OTHERS: [Word; 3] = [
    command("DRAW", "s",
        ["DRAW moves$",
         "Draws from the last point: U, D, L, R and the diagonals E, F, G, H with a length, or M \
          x,y. B before one draws nothing and N comes back. C is the colour, S the scale, A and TA \
          the angle, and P paints. =name; is a variable, and Xname$; a further string.",
         "SCREEN 1:DRAW \"BM9,9 R20 D20\":PRINT POINT(0);POINT(1)"])
        .native(native(&On(draw_moves))),
    function("PMAP", "nn", SINGLE,
        ["PMAP(coordinate, 0 | 1 | 2 | 3)",
         "An x (0) or a y (1) of WINDOW in pixels, or the reverse (2 and 3).",
         "SCREEN 1:WINDOW(0,0)-(1,1):PRINT PMAP(1,0)"])
        .manner(Manner::Eager).native(native(&Quiet(map_coordinate))),
    function("POINT", "n|n", SINGLE,
        ["POINT(x, y) | POINT(0 | 1 | 2 | 3)",
         "The colour of a pixel, or -1 off the screen; or the last point's x and y, in pixels or \
          in WINDOW's units.", "SCREEN 1:PSET(9,9),2:PRINT POINT(9,9);POINT(0)"])
        .manner(Manner::Eager).native(native(&Quiet(point))),
];

pub fn all() -> impl Iterator<Item = &'static Word> {
    OTHERS.iter().chain([&CIRCLE, &PAINT, &PRESET, &PSET, &VIEW, &WINDOW])
}

fn require_graphics(computer: &mut Computer, _: &mut Call<'_>) -> NativeResult {
    Canvas::of(&mut computer.display.screen)?;
    Ok(Value::Nothing)
}

fn on_canvas(
    computer: &mut Computer,
    call: &mut Call<'_>,
    statement: fn(&mut Canvas<'_>, &mut Call<'_>) -> Result<(), Fault>,
) -> NativeResult {
    let mut canvas = Canvas::of(computer.display.use_screen(call.host))?;
    statement(&mut canvas, call)?;
    let work = canvas.work;
    account_for(work, computer, call)
}

fn account_for(work: Work, computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    call.meter().spend((4 * work.plotted + work.filled / 8) as i64);
    computer.pace.charge_for_pixels(work.plotted, work.filled);
    Ok(Value::Nothing)
}

fn set_pixel(canvas: &mut Canvas<'_>, call: &mut Call<'_>) -> Result<(), Fault> {
    let point = canvas.point(call, 0)?;
    canvas.plot(point, canvas.colour(call, 3)?.unwrap_or(canvas.ink));
    Ok(())
}

fn erase_pixel(canvas: &mut Canvas<'_>, call: &mut Call<'_>) -> Result<(), Fault> {
    let point = canvas.point(call, 0)?;
    canvas.plot(point, canvas.colour(call, 3)?.unwrap_or(0));
    Ok(())
}

/// The operands are two points, of which the first may be left out, the colour, the shape and the
/// style.
fn line(canvas: &mut Canvas<'_>, call: &mut Call<'_>) -> Result<(), Fault> {
    let first = if call.is_given(0) { canvas.point(call, 0)? } else { canvas.pen.last };
    let second = canvas.point(call, 3)?;
    let colour = canvas.colour(call, 6)?.unwrap_or(canvas.ink);
    let shape = call.optional_integer(7)?;
    let style = call.optional_integer(8)?.map_or(SOLID, |style| style as u16);
    if shape == Some(Shape::FilledBox as i32) {
        canvas.fill(Rect::between(first, second), colour);
    } else if shape == Some(Shape::Box as i32) {
        canvas.outline(first, second, colour, style);
    } else {
        canvas.line(first, second, colour, style);
    }
    Ok(())
}

/// The operands are 1 for SCREEN or else 0, the x and y of two corners, the fill and the border.
fn set_view(canvas: &mut Canvas<'_>, call: &mut Call<'_>) -> Result<(), Fault> {
    if !call.is_given(0) {
        canvas.pen.set_view(None);
        return Ok(());
    }
    let moves_origin = call.number(0)? == 0.0;
    let first = Point { x: call.integer(1)?, y: call.integer(2)? };
    let second = Point { x: call.integer(3)?, y: call.integer(4)? };
    let bounds = Rect::between(first, second);
    if bounds.within(canvas.pen.screen()) != bounds || first.x == second.x || first.y == second.y {
        return Err(illegal("VIEW needs two opposite corners, both on the screen"));
    }
    let fill = canvas.colour(call, 5)?;
    let border = canvas.colour(call, 6)?;
    let drawing_colour = canvas.pen.colour;
    canvas.pen.set_view(None);
    if let Some(colour) = fill {
        canvas.fill(bounds, colour);
    }
    if let Some(colour) = border {
        // It is outside the view only if the top left corner was given first.
        let before = Point { x: first.x - 1, y: first.y - 1 };
        canvas.outline(before, Point { x: second.x + 1, y: second.y + 1 }, colour, SOLID);
    }
    canvas.pen.colour = drawing_colour;
    canvas.pen.set_view(Some(View { bounds, moves_origin }));
    Ok(())
}

/// The operands are 1 for SCREEN or else 0, and the x and y of two corners.
fn set_window(canvas: &mut Canvas<'_>, call: &mut Call<'_>) -> Result<(), Fault> {
    if !call.is_given(0) {
        canvas.pen.set_window(None);
        return Ok(());
    }
    let goes_down = call.number(0)? != 0.0;
    let [x1, y1, x2, y2] = [call.single(1)?, call.single(2)?, call.single(3)?, call.single(4)?];
    if x1 == x2 || y1 == y2 {
        return Err(illegal("the corners of WINDOW must differ in both x and y"));
    }
    let [top, bottom] = if goes_down { [y1.min(y2), y1.max(y2)] } else { [y1.max(y2), y1.min(y2)] };
    let window = Window { top_left: [x1.min(x2), top], bottom_right: [x1.max(x2), bottom] };
    canvas.pen.set_window(Some(window));
    Ok(())
}

fn draw_moves(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let mut canvas = Canvas::of(computer.display.use_screen(call.host))?;
    draw::draw(&mut canvas, &mut Commands::new("DRAW", &computer.memory.pointers, call)?)?;
    let work = canvas.work;
    computer.pace.charge_for_characters(call.text(0)?.len());
    account_for(work, computer, call)
}

fn get_sprite(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let mut canvas = Canvas::of(&mut computer.display.screen)?;
    sprites::get(&mut canvas, &mut computer.memory.arrays, call)?;
    let work = canvas.work;
    account_for(work, computer, call)
}

fn put_sprite(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let mut canvas = Canvas::of(computer.display.use_screen(call.host))?;
    sprites::put(&mut canvas, &computer.memory.arrays, call)?;
    let work = canvas.work;
    computer.pace.note_sprite();
    account_for(work, computer, call)
}

/// The last operand of PMAP or POINT: an axis, and whether the answer is in WINDOW's units.
fn axis_and_unit(call: &Call<'_>, position: usize) -> Result<(Axis, bool), Fault> {
    let choice = call.within(position, 0..=3)?;
    Ok((if choice % 2 == 0 { Axis::X } else { Axis::Y }, choice >= 2))
}

fn map_coordinate(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let coordinate = call.single(0)?;
    let (axis, to_window) = axis_and_unit(call, 1)?;
    let Ok(Canvas { pen, .. }) = Canvas::of(&mut computer.display.screen) else {
        return Ok(0_usize.into());
    };
    if to_window {
        return Ok(pen.to_window(axis, call.integer(0)?.into()).into());
    }
    Ok(f64::from(pen.to_pixels(axis, coordinate)?).into())
}

fn point(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let canvas = Canvas::of(&mut computer.display.screen);
    if !call.is_given(1) {
        let (axis, is_in_window) = axis_and_unit(call, 0)?;
        let Ok(Canvas { pen, .. }) = canvas else { return Ok(0_usize.into()) };
        return Ok(if is_in_window { pen.own_position(axis) } else { pen.position(axis) }.into());
    }
    let coordinates = [call.single(0)?, call.single(1)?];
    let Canvas { pen, pixels, .. } = canvas?;
    let point = pen.pixel_at(coordinates)?;
    if !pen.screen().contains(point) {
        return Ok((-1.0).into());
    }
    Ok(f64::from(pixels.pixel(point.x as usize, point.y as usize)).into())
}
