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

/// The ink, paper and text of a cell.
fn cell(screen: &Screen, row: u16, column: u16) -> (String, String, String) {
    let cell = screen.cell(row, column).unwrap();
    let (ink, paper) = (
        colour(cell.fgcolor(), if cell.dim() { PALETTE[8] } else { INK }),
        colour(cell.bgcolor(), PAPER),
    );
    let text = cell.contents().trim().replace('&', "&amp;").replace('<', "&lt;");
    if cell.inverse() { (paper, ink, text) } else { (ink, paper, text) }
}

/// Each glyph is put in its cell, and blocks are drawn, since no font can be counted on.
pub fn snapshot(screen: &Screen, columns: u16, rows: u16) -> String {
    let (width, height) = (columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"15\" shape-rendering=\"crispEdges\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n"
    );
    for row in 0..rows {
        let (mut shapes, mut glyphs) = (String::new(), String::new());
        for column in 0..columns {
            let (ink, paper, text) = cell(screen, row, column);
            let (x, y, half) =
                (MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT, CELL_HEIGHT / 2);
            let block = |top: u16, height: u16, fill: &str| {
                format!("<path d=\"M{x} {top}h{CELL_WIDTH}v{height}H{x}\" fill=\"{fill}\"/>")
            };
            if paper != PAPER {
                shapes += &block(y, CELL_HEIGHT, &paper);
            }
            match text.as_str() {
                "" => {}
                "█" => shapes += &block(y, CELL_HEIGHT, &ink),
                "▀" => shapes += &block(y, half, &ink),
                "▄" => shapes += &block(y + half, half, &ink),
                _ => {
                    glyphs +=
                        &format!("<text x=\"{x}\" y=\"{}\" fill=\"{ink}\">{text}</text>", y + 14)
                }
            }
        }
        svg += &format!("{shapes}{glyphs}\n");
    }
    svg + "</svg>\n"
}
