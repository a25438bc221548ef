//! The colours of program text.

use crossterm::style::Stylize;

use crate::diagnostic::printable;
use crate::frontend::Styles;
use crate::machine::Style;

/// A line with escape codes for its colours, and with its own control characters made visible.
pub fn paint(line: &str, styles: &Styles) -> String {
    let part = |from: usize, to: usize| printable(line.get(from..to).unwrap_or_default());
    let mut painted = String::new();
    let mut painted_to = 0;
    for (span, style) in styles {
        let text = part(span.start, span.end);
        let coloured = match style {
            Style::LineNumber => text.dark_yellow(),
            Style::Keyword => text.dark_cyan().bold(),
            Style::Function => text.dark_cyan(),
            Style::Number => text.dark_magenta(),
            Style::Text => text.dark_green(),
            Style::Remark => text.dim(),
            Style::Mistake => text.dark_red().underlined(),
        };
        painted += &format!("{}{coloured}", part(painted_to, span.start));
        painted_to = span.end;
    }
    painted + &part(painted_to, line.len())
}
