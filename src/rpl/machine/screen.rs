//! The calculator's screen, pixel for pixel: the stack, or the lines that DISP has written.

use super::Rpl;
use crate::screen::{Font, Picture, TextCell, TextScreen, Video};

const WIDTH: usize = 131;
const HEIGHT: usize = 64;
/// The last character's cell runs one blank dot past the edge.
const COLUMNS: usize = 22;
/// The rows of text. Under them is room for the menu.
pub const LINES: usize = 7;
const LEVELS: usize = 4;

impl Rpl {
    pub(super) fn draw_screen(&self) -> Picture {
        let blank = Picture::blank(WIDTH, HEIGHT, Video::LCD);
        let mut screen = TextScreen::over(blank, Font::CALCULATOR);
        let lines = self.screen.clone().unwrap_or_else(|| self.stack_lines());
        for (row, line) in lines.iter().enumerate() {
            for (column, glyph) in fitted(line, COLUMNS).chars().enumerate() {
                screen.put(row, column, TextCell { glyph, ink: 1, paper: 0 });
            }
        }
        screen.picture()
    }

    /// The status area, and under it the lowest levels of the stack.
    fn stack_lines(&self) -> Vec<String> {
        let mut lines = vec![self.annunciators().join(" "), self.path(), "─".repeat(COLUMNS)];
        for level in (1..=LEVELS).rev() {
            let object = self.vm.stack.iter().rev().nth(level - 1);
            let text = object.map_or(String::new(), |object| object.to_stack_level(&self.vm.modes));
            let room = COLUMNS - "1: ".len();
            lines.push(format!("{level}: {:>room$}", fitted(&text, room)));
        }
        lines
    }
}

/// A text in so many characters. If it is longer, it ends in an ellipsis.
fn fitted(text: &str, room: usize) -> String {
    if text.chars().nth(room).is_none() {
        return text.to_owned();
    }
    text.chars().take(room - 1).chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rpl::charset::character;

    #[test]
    fn the_font_has_every_character_that_prints() {
        let shape = |glyph: char| Font::CALCULATOR.dots(glyph).collect::<Vec<_>>();
        for glyph in (32..127).chain(128..=255).map(character).chain(['…', '▪']) {
            assert_ne!(shape(glyph), shape('\0'), "{glyph}");
        }
    }
}
