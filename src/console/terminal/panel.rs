//! Draws a machine's display.

use crossterm::style::{Color, Stylize};

use super::live::{still, still_text};
use crate::diagnostic::printable;
use crate::machine::Panel;

/// An LCD has twelve places, but a message of 24 characters scrolls through it.
const LCD_WIDTH: usize = 24;
const LCD_GLASS: Color = Color::AnsiValue(151);
const LCD_SEGMENTS: Color = Color::AnsiValue(234);

/// The glass of an HP 48 is 22 characters wide, and grows for longer text up to the terminal's
/// width.
const SCREEN_WIDTH: usize = 22;
/// Of a higher stack, only so many levels are drawn.
const LEVELS_DRAWN: usize = 12;
/// Of a longer object, only so many characters are.
const LEVEL_CHARS_DRAWN: usize = 2_000;

/// A display, in rows that are no wider than `columns` unless an object is.
pub fn draw(panel: &Panel, has_colour: bool, columns: usize) -> String {
    let glass = |text: String| {
        if has_colour {
            format!(" {text} ").with(LCD_SEGMENTS).on(LCD_GLASS).bold().to_string()
        } else {
            format!("[ {text} ]")
        }
    };
    let dim = |text: &str| if has_colour { text.dim().to_string() } else { text.to_owned() };
    match panel {
        Panel::Text { screen, .. } => still_text(screen),
        Panel::Picture { picture, .. } => still(picture, has_colour),
        // Each is a row of its own, so that earlier messages stay readable above it.
        Panel::Lcd { text, annunciators } => {
            format!(
                "{} {}\n",
                glass(format!("{:LCD_WIDTH$}", printable(text))),
                dim(&annunciators.join(" "))
            )
        }
        Panel::Screen { lines, .. } => {
            let used = lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
            let lines: Vec<String> =
                lines.iter().take(used).map(|line| printable(line).into_owned()).collect();
            let width = lines
                .iter()
                .map(|line| line.chars().count())
                .fold(SCREEN_WIDTH, usize::max)
                .min(columns.saturating_sub(5));
            lines.iter().map(|line| glass(format!("{line:width$.width$}")) + "\n").collect()
        }
        Panel::Stack { levels, depth, status } => {
            let drawn = levels.len().min(LEVELS_DRAWN);
            let more = if *depth > drawn { format!(" ({depth} levels)") } else { String::new() };
            let level = |at: usize| {
                let mut chars = levels.get(at).map_or("", String::as_str).chars();
                let start: String = chars.by_ref().take(LEVEL_CHARS_DRAWN).collect();
                let text = format!(
                    "{}{}",
                    printable(&start),
                    if chars.next().is_some() { "…" } else { "" }
                );
                format!("{} {text:>SCREEN_WIDTH$}\n", dim(&format!("{:>2}:", at + 1)))
            };
            std::iter::once(dim(&format!("{}{more}", printable(status))) + "\n")
                .chain((0..drawn.max(1)).rev().map(level))
                .collect()
        }
    }
}
