//! Puts glyphs on paper, as one printer or screen would.

use crate::alphabet::{JUNK, SPACE_MARK};
use crate::dice::Dice;
use crate::fonts::{Font, Glyph, Kind};
use crate::paper::{Paper, Point};
use crate::plane::Plane;

/// How high capitals are printed, in pixels, before the page is worn and scanned.
pub const CAPITAL_HEIGHT: f32 = 21.0;

/// A font, with all that sets one printer apart from another.
pub struct Press<'a> {
    font: &'a Font,
    pub pitch: f32,
    /// How many of the paper's pixels one of the font's takes, across and down.
    scale: (f32, f32),
    slant: f32,
    /// The radius of its dots, if it prints in dots.
    dots: Option<f32>,
    /// Whether it prints a dot between each two, as later print heads did.
    has_half_dots: bool,
    /// How much of its ink one side of a character may lose, as under a mistimed hammer.
    tilt: f32,
    /// How far a character may land from its place.
    play: f32,
    /// How far it bends the font's shapes, which so stand for those of other fonts.
    bend: f32,
    /// The character that it strikes through, or puts a dot in.
    slashed: Option<char>,
    dotted: Option<char>,
    /// Whether each character has a colour of its own, as in an editor.
    has_colours: bool,
}

impl<'a> Press<'a> {
    pub fn new(font: &'a Font, dice: &mut Dice) -> Self {
        let is_screen = font.kind == Kind::Screen;
        let down = CAPITAL_HEIGHT / font.capital_height;
        let pitch = CAPITAL_HEIGHT * dice.between(0.6, 1.15);
        let fill = if is_screen { dice.between(0.94, 1.04) } else { dice.between(0.8, 1.12) };
        let across = pitch / font.pitch * fill;
        let has_dots = font.kind == Kind::Matrix && dice.chance(0.65);
        let marking = dice.between(0.0, 1.0);
        Self {
            font,
            pitch,
            scale: (across, down),
            slant: if dice.chance(0.04) { 0.2 } else { dice.wobble(0.07) },
            dots: has_dots.then(|| across.midpoint(down) * dice.between(0.32, 0.72)),
            has_half_dots: dice.chance(0.4),
            tilt: if !is_screen && dice.chance(0.15) { 0.8 } else { 0.0 },
            play: if is_screen { 0.0 } else { dice.between(0.0, 1.8) },
            bend: if dice.chance(0.7) { dice.between(0.0, 2.2) } else { 0.0 },
            slashed: match marking {
                ..0.2 => Some('0'),
                ..0.23 => Some('O'),
                _ => None,
            },
            dotted: (marking > 0.92).then_some('0'),
            has_colours: is_screen && dice.chance(0.4),
        }
    }

    pub fn can_print(&self, character: char) -> bool {
        [' ', SPACE_MARK, JUNK].contains(&character) || self.font.glyphs.contains_key(&character)
    }

    /// Prints a character in the cell whose baseline has its middle at `place`.
    pub fn print(&self, paper: &mut Paper, character: char, place: Point, dice: &mut Dice) {
        let (x, y) = (place.0 + dice.wobble(self.play), place.1 + dice.wobble(self.play));
        let strength = if self.has_colours { dice.between(0.4, 1.2).min(1.0) } else { 1.0 };
        if character == JUNK {
            return self.print_ornament(paper, (x, y - CAPITAL_HEIGHT / 2.0), dice);
        }
        if character == SPACE_MARK {
            let corners = [(-0.34, -0.2), (-0.34, 0.08), (0.34, 0.08), (0.34, -0.2)];
            return self.print_path(paper, place, &corners, dice.between(0.3, 0.7));
        }
        let Some(glyph) = self.font.glyphs.get(&character) else { return };
        if self.font.kind == Kind::Matrix && dice.chance(0.3) {
            self.print_glyph(paper, &varied(glyph, dice), (x, y), strength, dice);
        } else if character.is_ascii_punctuation() {
            // Fonts agree less on how high their signs stand.
            self.print_glyph(paper, glyph, (x, y + dice.wobble(self.bend)), strength, dice);
        } else {
            self.print_glyph(paper, glyph, (x, y), strength, dice);
        }
        let radius = self.dots.unwrap_or(1.1);
        if self.slashed == Some(character) {
            let reach = dice.between(0.55, 1.15);
            let across = 0.33 * self.pitch * reach;
            let middle = y - CAPITAL_HEIGHT / 2.0;
            let down = CAPITAL_HEIGHT / 2.0 * reach;
            paper.stroke(
                (x - across, middle + down),
                (x + across, middle - down),
                radius,
                strength,
            );
        }
        if self.dotted == Some(character) {
            paper.dot((x, y - CAPITAL_HEIGHT / 2.0), 1.8, strength);
        }
    }

    /// Prints the arrow of our own pages, before a text whose first cell is at `place`.
    pub fn print_wrap_mark(&self, paper: &mut Paper, place: Point, dice: &mut Dice) {
        let strength = dice.between(0.5, 1.0);
        self.print_path(paper, place, &[(-2.1, -1.1), (-2.1, -0.4), (-1.1, -0.4)], strength);
        self.print_path(paper, place, &[(-1.45, -0.68), (-1.1, -0.4), (-1.45, -0.12)], strength);
    }

    /// The corners are in cells and capitals from `place`.
    fn print_path(&self, paper: &mut Paper, place: Point, corners: &[Point], strength: f32) {
        let on_paper = |(x, y): Point| (place.0 + x * self.pitch, place.1 + y * CAPITAL_HEIGHT);
        for pair in corners.windows(2) {
            paper.stroke(on_paper(pair[0]), on_paper(pair[1]), 1.0, strength);
        }
    }

    fn print_glyph(&self, paper: &mut Paper, glyph: &Glyph, at: Point, ink: f32, dice: &mut Dice) {
        let squeeze = (self.font.pitch / glyph.advance).clamp(0.3, 1.25);
        let across = self.scale.0 * squeeze * (1.0 + dice.wobble(self.bend * 0.05));
        let down = self.scale.1 * (1.0 + dice.wobble(self.bend * 0.03));
        let [bow, waist, taper] = [(); 3].map(|()| dice.wobble(self.bend));
        // How far a point is moved, from its place in the cell.
        let shift = |x: f32, y: f32| {
            let height = -y / CAPITAL_HEIGHT;
            let bulge = (4.0 * height * (1.0 - height)).max(0.0);
            let sideways = bow * bulge * 0.6 + taper * (height - 0.5) * x / 5.0;
            (sideways - self.slant * (y + CAPITAL_HEIGHT / 2.0), waist * bulge)
        };
        if let Some(radius) = self.dots {
            for (row, pixels) in glyph.ink.rows().enumerate() {
                for column in (0..pixels.len()).filter(|&column| pixels[column] > 127) {
                    let x = (column as f32 + 0.5 - glyph.origin.0) * across;
                    let y = (row as f32 + 0.5 - glyph.origin.1) * down;
                    let (dx, dy) = shift(x, y);
                    let centre = (at.0 + x + dx + dice.wobble(0.5), at.1 + y + dy);
                    let is_run = self.has_half_dots && glyph.ink.at(column + 1, row) > 127;
                    let end = (centre.0 + if is_run { across } else { 0.0 }, centre.1);
                    paper.stroke(centre, end, radius, dice.between(0.75, 1.1).min(1.0));
                }
            }
            return;
        }
        let from = (at.0 - self.pitch * 0.8, at.1 - CAPITAL_HEIGHT * 1.4);
        let to = (at.0 + self.pitch * 0.8, at.1 + CAPITAL_HEIGHT * 0.5);
        let tilt = dice.between(-self.tilt, self.tilt);
        paper.stamp(from, to, |(x, y)| {
            let ink = ink * (1.0 - 2.2 * tilt * (x - at.0) / self.pitch).clamp(0.0, 1.0);
            let (dx, dy) = shift(x - at.0, y - at.1);
            let x = (x - at.0 - dx) / across + glyph.origin.0;
            let y = (y - at.1 - dy) / down + glyph.origin.1;
            let value = match self.font.kind {
                Kind::Matrix => f32::from(glyph.ink.at(x as usize, y as usize)),
                Kind::Print | Kind::Screen => glyph.ink.sample(x, y),
            };
            value / 255.0 * ink
        });
    }

    /// A bullet, a triangle, a square, a star or a scribble, as margins and drawings have.
    fn print_ornament(&self, paper: &mut Paper, centre: Point, dice: &mut Dice) {
        let size = CAPITAL_HEIGHT * dice.between(0.33, 0.6);
        let (x, y) = (centre.0 + dice.wobble(5.0), centre.1 + dice.wobble(3.0));
        let from = (x - size, y - size);
        let to = (x + size, y + size);
        match dice.between(0.0, 7.0) as usize {
            0 => paper.dot((x, y), size, 1.0),
            1 => paper.stamp(from, to, |_| 1.0),
            2 => paper.stamp(from, to, |(u, v)| f32::from(2.0 * (u - x).abs() < v - from.1)),
            3 => paper.stamp(from, to, |(u, v)| f32::from((u - x).abs() + (v - y).abs() < size)),
            4 => paper.stamp(from, to, |(u, v)| {
                let points = (5.0 * (u - x).atan2(y - v)).cos();
                f32::from((u - x).hypot(v - y) < size * (0.8 + 0.3 * points))
            }),
            _ => {
                let mut end = (x + dice.wobble(8.0), y + dice.wobble(8.0));
                for _ in 0..3 {
                    let next = (x + dice.wobble(self.pitch), y + dice.between(-22.0, 22.0));
                    paper.stroke(end, next, dice.between(0.7, 4.0), dice.between(0.5, 1.0));
                    end = next;
                }
            }
        }
    }
}

/// A bitmap as another maker might have drawn it: a corner is squared or rounded.
fn varied(glyph: &Glyph, dice: &mut Dice) -> Glyph {
    let is_set = |x: usize, y: usize| glyph.ink.at(x, y) > 127;
    let mut corners: Vec<(usize, usize)> = Vec::new();
    for y in 1..glyph.ink.height() - 1 {
        for x in 1..glyph.ink.width() - 1 {
            if is_set(x - 1, y) != is_set(x + 1, y) && is_set(x, y - 1) != is_set(x, y + 1) {
                corners.push((x, y));
            }
        }
    }
    let corner = if corners.len() < 3 { (0, usize::MAX) } else { *dice.pick(&corners) };
    let pixel = |x: usize, y: usize| u8::from(is_set(x, y) != ((x, y) == corner)) * 255;
    Glyph { ink: Plane::from_fn(glyph.ink.width(), glyph.ink.height(), pixel), ..*glyph }
}
