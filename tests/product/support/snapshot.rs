//! A terminal's screen as an SVG picture.

use vt100::{Color, Screen};

const CELL_WIDTH: u16 = 9;
const CELL_HEIGHT: u16 = 18;
const MARGIN: u16 = 12;
const INK: &str = "#d4d4d4";
const PAPER: &str = "#16181d";
const PALETTE: [&str; 16] = [
    "#000000", "#e06060", "#60c070", "#d0a840", "#3858c0", "#c070d0", "#48b8c8", "#c0c0c0", //
    "#808890", "#ff7070", "#80e890", "#ffe070", "#78a8ff", "#f098ff", "#78e8f0", "#ffffff",
];

fn colour(colour: Color, usual: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Default => return usual.to_owned(),
        Color::Idx(index @ ..16) => return PALETTE[usize::from(index)].to_owned(),
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(cube) => [36, 6, 1].map(|weight| level((cube - 16) / weight % 6)),
        Color::Rgb(red, green, blue) => [red, green, blue],
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A cell of the screen, in SVG's colours and with its text escaped.
struct Cell {
    ink: String,
    paper: String,
    text: String,
}

fn cell(screen: &Screen, row: u16, column: u16) -> Cell {
    let cell = screen.cell(row, column).unwrap();
    let ink = colour(cell.fgcolor(), if cell.dim() { PALETTE[8] } else { INK });
    let paper = colour(cell.bgcolor(), PAPER);
    let text = cell.contents().trim().replace('&', "&amp;").replace('<', "&lt;");
    if cell.inverse() { Cell { ink: paper, paper: ink, text } } else { Cell { ink, paper, text } }
}

/// No font can be counted on, so each glyph is placed in its own cell, and block characters are
/// drawn as shapes.
pub fn snapshot(screen: &Screen, columns: u16, rows: u16) -> String {
    let width = columns * CELL_WIDTH + 2 * MARGIN;
    let height = rows * CELL_HEIGHT + 2 * MARGIN;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{width}\" font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" \
         font-size=\"15\" shape-rendering=\"crispEdges\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n"
    );
    for row in 0..rows {
        svg += &row_as_svg(screen, row, columns);
    }
    svg + "</svg>\n"
}

fn row_as_svg(screen: &Screen, row: u16, columns: u16) -> String {
    const HALF: u16 = CELL_HEIGHT / 2;
    let mut shapes = String::new();
    let mut glyphs = String::new();
    let y = MARGIN + row * CELL_HEIGHT;
    let baseline = y + 14;
    for column in 0..columns {
        let Cell { ink, paper, text } = cell(screen, row, column);
        let x = MARGIN + column * CELL_WIDTH;
        let block = |top: u16, height: u16, fill: &str| {
            format!("<path d=\"M{x} {top}h{CELL_WIDTH}v{height}H{x}\" fill=\"{fill}\"/>")
        };
        if paper != PAPER {
            shapes += &block(y, CELL_HEIGHT, &paper);
        }
        match text.as_str() {
            "" => {}
            "█" => shapes += &block(y, CELL_HEIGHT, &ink),
            "▀" => shapes += &block(y, HALF, &ink),
            "▄" => shapes += &block(y + HALF, HALF, &ink),
            _ => {
                glyphs += &format!("<text x=\"{x}\" y=\"{baseline}\" fill=\"{ink}\">{text}</text>")
            }
        }
    }
    format!("{shapes}{glyphs}\n")
}
