//! Characters that cannot be seen: colour codes, unusual line ends, and spaces of no width.

use super::{Syntax, is_within, quoted, shows_in_code, starts_with_digit};
use crate::listing::INVISIBLE;

const JOINER: char = '\u{200d}';
const FORM_FEED: char = '\x0c';
/// Word's manual line break, a page break, a mainframe's line end, and Unicode's two separators.
const LINE_ENDS: [char; 5] = ['\x0b', FORM_FEED, '\u{85}', '\u{2028}', '\u{2029}'];

pub fn without_colours(text: &str, syntax: &dyn Syntax) -> Option<String> {
    let is_coloured = shows_in_code(text, syntax, &['\x1b'], |rest| rest.starts_with("\x1b["));
    is_coloured.then(|| anstream::adapter::strip_str(text).to_string())
}

pub fn without_invisibles(text: &str, syntax: &dyn Syntax) -> Option<String> {
    // The joiner within an emoji is followed by more of the picture.
    let is_stray = |rest: &str| {
        rest.strip_prefix(JOINER).is_none_or(|after| after.chars().take(1).all(|c| c.is_ascii()))
    };
    let has_them = !text.is_ascii() && shows_in_code(text, syntax, &INVISIBLE, is_stray);
    has_them.then(|| text.replace(INVISIBLE, ""))
}

/// A form feed stays, at the start of a row, for the page breaks to be found by.
pub fn with_plain_line_ends(text: &str, syntax: &dyn Syntax) -> Option<String> {
    if !text.contains(LINE_ENDS) {
        return None;
    }
    let mut plain = String::with_capacity(text.len());
    for row in text.split_inclusive('\n') {
        let (literals, strings) = (syntax.literals(row), quoted(row));
        let last_quote = row.rfind('"');
        let filled = row.len() - row.trim_start().len()..row.trim_end().len();
        for (at, c) in row.char_indices() {
            if !LINE_ENDS.contains(&c) || c == FORM_FEED && !filled.contains(&at) {
                plain.push(c);
                continue;
            }
            let is_in_closed_string = is_within(&strings, at) && last_quote > Some(at);
            // On a PC the two control codes are pictures, which a remark or DATA may hold.
            let is_picture = c.is_ascii()
                && is_within(&literals, at)
                && !row.get(at + 1..).is_some_and(opens_line);
            if is_in_closed_string || is_picture {
                plain.push(c);
            } else {
                plain.push_str(if c == FORM_FEED { "\n\x0c" } else { "\n" });
            }
        }
    }
    (plain != text).then_some(plain)
}

fn opens_line(rest: &str) -> bool {
    rest.is_empty() || !rest.starts_with(char::is_whitespace) && starts_with_digit(rest)
}
