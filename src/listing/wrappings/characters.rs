//! Characters that cannot be seen: colour codes, unusual line ends, and spaces of no width.

use super::{Syntax, is_within, quoted, shows_in_code, starts_with_digit};
use crate::listing::INVISIBLE;

const JOINER: char = '\u{200d}';
const FORM_FEED: char = '\x0c';
/// Word's manual line break, a page break, a mainframe's line end, and Unicode's two separators.
const LINE_ENDS: [char; 5] = ['\x0b', FORM_FEED, '\u{85}', '\u{2028}', '\u{2029}'];

pub fn without_colours(text: &str, syntax: &dyn Syntax) -> Option<String> {
    let is_coloured = shows_in_code(text, syntax, &['\x1b'], |rest| rest.starts_with("\x1b["));
    if is_coloured { Some(anstream::adapter::strip_str(text).to_string()) } else { None }
}

pub fn without_invisibles(text: &str, syntax: &dyn Syntax) -> Option<String> {
    if text.is_ascii() || !shows_in_code(text, syntax, &INVISIBLE, is_stray_invisible) {
        return None;
    }
    Some(text.replace(INVISIBLE, ""))
}

/// Whether the invisible character that starts `rest` has no purpose. A joiner within an emoji has
/// one, and is followed by more of the emoji.
fn is_stray_invisible(rest: &str) -> bool {
    match rest.strip_prefix(JOINER) {
        Some(after) => after.chars().next().is_none_or(|next| next.is_ascii()),
        None => true,
    }
}

/// Turns the unusual line ends into LF. A form feed is also kept, at the start of the new row, so
/// that the page breaks can be found later.
pub fn with_plain_line_ends(text: &str, syntax: &dyn Syntax) -> Option<String> {
    if !text.contains(LINE_ENDS) {
        return None;
    }
    let mut plain = String::with_capacity(text.len());
    for row in text.split_inclusive('\n') {
        let literals = syntax.literals(row);
        let strings = quoted(row);
        let last_quote = row.rfind('"');
        let filled = row.len() - row.trim_start().len()..row.trim_end().len();
        for (at, c) in row.char_indices() {
            let is_form_feed_at_edge = c == FORM_FEED && !filled.contains(&at);
            if !LINE_ENDS.contains(&c) || is_form_feed_at_edge {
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
    if plain == text { None } else { Some(plain) }
}

/// Whether what follows a line end is nothing, or starts at once with a line number.
fn opens_line(rest: &str) -> bool {
    rest.is_empty() || !rest.starts_with(char::is_whitespace) && starts_with_digit(rest)
}
