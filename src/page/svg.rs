//! Draws pages. Slashes, space marks and wrap arrows are strokes, so they need no special font.

use super::columns::{CODE_CELLS, Cell, PAGE_CELLS, Row, pitch};
use crate::diagnostic::{abridged, printable};
use crate::machine::Style;

/// A4, in points.
const PAGE: (f32, f32) = (595.0, 842.0);
const PAGE_MILLIMETRES: (usize, usize) = (210, 297);
const FONT_SIZE: f32 = 7.5;
/// Every font that is asked for is three fifths as wide as it is high.
const CELL: f32 = FONT_SIZE * 0.6;
const LEADING: f32 = 10.0;
const MARGIN: f32 = (PAGE.0 - CELL * PAGE_CELLS as f32) / 2.0;
const FIRST_BASELINE: f32 = 126.0;

const STYLE: &str = "@page{size:A4;margin:0}\
    text{font:7.5px 'Liberation Mono','Courier New',Menlo,'DejaVu Sans Mono',monospace;fill:#1c1a17;white-space:pre}\
    .title{font:bold 30px 'Liberation Sans',Helvetica,Arial,sans-serif}\
    .prose{font:8px 'Liberation Sans',Helvetica,Arial,sans-serif;fill:#5c564d}\
    .flag{font:bold 8px 'Liberation Sans',Helvetica,Arial,sans-serif;fill:#fff;letter-spacing:2px}\
    .code{fill:#b3261e}.bold{font-weight:bold}.remark{fill:#5c564d;font-style:italic}\
    path{fill:none;stroke-width:.45}";
const ACCENT: &str = "#b3261e";
const KEY: &str = "The code before each line is not typed: typein shows it when the line is right. \
    A zero is slashed, a bracket marks a space, and an arrow carries a line on.";

/// Text that stays text.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn document(title: &str, pages: &[String]) -> String {
    let ((width, height), (across, down)) = (PAGE, PAGE_MILLIMETRES);
    let placed = |(at, page): (usize, &String)| {
        format!("<g transform=\"translate(0 {})\">\n{page}</g>\n", at as f32 * height)
    };
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" xml:space=\"preserve\" \
         width=\"{across}mm\" height=\"{}mm\" viewBox=\"0 0 {width} {}\">\n<title>{}</title>\n<style>{STYLE}</style>\n{}</svg>\n",
        down * pages.len(),
        height * pages.len() as f32,
        escaped(title),
        pages.iter().enumerate().map(placed).collect::<String>(),
    )
}

pub fn page(
    title: &str,
    byline: &str,
    (number, total): (usize, usize),
    count: usize,
    columns: &[&[Row]],
) -> String {
    let ((width, height), right) = (PAGE, PAGE.0 - MARGIN);
    let (flag, foot) = (if number == 1 { "TYPE-IN" } else { "CONTINUED" }, height - 44.0);
    let title = abridged(title);
    // A long title is set smaller, to stay between the margins.
    let size = ((right - MARGIN) / title.chars().count().max(1) as f32 / 0.8).min(30.0);
    let mut svg = format!(
        "<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
         <rect x=\"{MARGIN}\" y=\"36\" width=\"{:.1}\" height=\"15\" fill=\"{ACCENT}\"/>\n\
         <text class=\"flag\" x=\"{:.1}\" y=\"46.5\">{flag}</text>\n\
         <text class=\"title\" x=\"{MARGIN}\" y=\"85\" style=\"font-size:{size:.1}px\">{}</text>\n\
         <text class=\"prose\" x=\"{MARGIN}\" y=\"101\">{}</text>\n\
         <path d=\"M{MARGIN} 109H{right}M{MARGIN} {foot}H{right}\" stroke=\"#1c1a17\"/>\n\
         <text class=\"prose\" x=\"{MARGIN}\" y=\"{4}\" style=\"font-size:6.5px\">{KEY}</text>\n\
         <text class=\"prose\" x=\"{right}\" y=\"{4}\" text-anchor=\"end\">{number} of {total}</text>\n",
        right - MARGIN,
        MARGIN + 6.0,
        escaped(&title),
        escaped(byline),
        foot + 12.0,
    );
    let mut strokes = Strokes::default();
    for (at, rows) in columns.iter().enumerate() {
        let left = MARGIN + (at * pitch(count)) as f32 * CELL;
        let (x, y, depth) =
            (left - 1.5, FIRST_BASELINE - LEADING + 2.0, rows.len() as f32 * LEADING);
        svg += &format!(
            "<rect x=\"{x:.1}\" y=\"{y}\" width=\"{:.1}\" height=\"{depth}\" fill=\"#f3ebe2\"/>\n",
            2.0 * CELL + 3.0
        );
        for (down, row) in rows.iter().enumerate() {
            svg += &strokes.row(row, left, FIRST_BASELINE + down as f32 * LEADING);
        }
    }
    for (path, colour) in
        [(strokes.ink, "#1c1a17"), (strokes.accent, ACCENT), (strokes.faint, "#a39b8f")]
    {
        svg.extend(
            (!path.is_empty()).then(|| format!("<path d=\"{path}\" stroke=\"{colour}\"/>\n")),
        );
    }
    svg
}

/// The data of three paths.
#[derive(Default)]
struct Strokes {
    ink: String,
    accent: String,
    faint: String,
}

fn slash(x: f32, y: f32) -> String {
    format!("M{:.1} {:.1}l3.3 -5.6", x + 0.6, y + 0.3)
}

impl Strokes {
    /// Adds the strokes of a row, and returns its text.
    fn row(&mut self, row: &Row, left: f32, y: f32) -> String {
        let start = left + (CODE_CELLS + row.indent) as f32 * CELL;
        let code = row.code.map(|code| code.to_string());
        match &code {
            Some(code) => self
                .accent
                .extend(code.match_indices('0').map(|(at, _)| slash(left + at as f32 * CELL, y))),
            None => {
                self.accent += &format!(
                    "M{:.1} {:.1}v3.5h4.5m-1.6 -1.4l1.6 1.4l-1.6 1.4",
                    start - 1.6 * CELL,
                    y - 5.5
                )
            }
        }
        for (at, cell) in row.cells.iter().enumerate() {
            let x = start + at as f32 * CELL;
            if cell.character == '0' {
                self.ink += &slash(x, y);
            } else if cell.is_marked {
                self.faint += &format!("M{:.1} {:.1}v1.4h3.1v-1.4", x + 0.7, y - 1.0);
            }
        }
        let class = |cell: &Cell| match cell.style {
            Some(Style::LineNumber | Style::Keyword) => Some("bold"),
            Some(Style::Remark) => Some("remark"),
            _ => None,
        };
        let span = |run: &[Cell]| {
            let text = escaped(&run.iter().map(|cell| cell.character).collect::<String>());
            run.first().and_then(class).map_or_else(
                || text.clone(),
                |class| format!("<tspan class=\"{class}\">{text}</tspan>"),
            )
        };
        let text: String = row.cells.chunk_by(|a, b| class(a) == class(b)).map(span).collect();
        let code = code
            .map(|code| format!("<text class=\"code\" x=\"{left:.1}\" y=\"{y}\">{code}</text>"))
            .unwrap_or_default();
        format!(
            "{code}<text x=\"{start:.1}\" y=\"{y}\" textLength=\"{:.1}\">{text}</text>\n",
            row.cells.len() as f32 * CELL
        )
    }
}
