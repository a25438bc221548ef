//! What a mail or a news posting puts around a listing.

use super::{Syntax, if_changed, starts_with_digit};

/// Below a line of two dashes, more rows than this are no signature.
const MAX_SIGNATURE_ROWS: usize = 12;

/// Whether a text is a mail as it was sent, in which `A=2` is `A=3D2` or cannot be read at all.
pub fn is_encoded_mail(text: &str) -> bool {
    text.lines().filter_map(|row| row.split_once(':')).any(|(field, value)| {
        let is_value = |encoding: &str| value.trim().eq_ignore_ascii_case(encoding);
        field.eq_ignore_ascii_case("Content-Transfer-Encoding")
            && (is_value("quoted-printable") || is_value("base64"))
    })
}

/// Takes up to `most` quote marks (`>`) off a row. Returns how many there were, and what follows
/// them. `>"TEXT"` and `>=` are code, not quoting.
fn strip_quote_marks(row: &str, most: usize) -> (usize, &str) {
    let mut rest = row;
    let mut depth = 0;
    while depth < most
        && let Some(after) = rest.trim_start_matches(' ').strip_prefix('>')
        && !after.starts_with(['"', '='])
    {
        rest = after.strip_prefix(' ').unwrap_or(after);
        depth += 1;
    }
    (depth, rest)
}

pub fn without_quoting(text: &str, _syntax: &dyn Syntax) -> Option<String> {
    let mut rows: Vec<&str> = Vec::new();
    let mut depth = 0;
    // RPL's `>>` looks like quoting. So while a program is open, no more marks are taken off a row
    // than were taken off the row that opened it.
    let mut open_programs: usize = 0;
    for row in text.lines() {
        let most = if open_programs > 0 { depth } else { usize::MAX };
        let (marks, inside) = strip_quote_marks(row, most);
        let opens_paragraph =
            rows.last().is_none_or(|above| above.trim().is_empty() || above.ends_with([':', '.']));
        let is_quoted =
            depth > 0 || starts_with_digit(inside) || opens_paragraph || inside.starts_with("<<");
        let kept = if is_quoted { inside } else { row };
        if open_programs == 0 {
            depth = if is_quoted { marks } else { 0 };
        }
        open_programs = count_open_programs(open_programs, kept);
        rows.push(kept);
    }
    if_changed(&rows, text)
}

/// How many RPL programs are open after a row, if `open` were before it.
fn count_open_programs(mut open: usize, row: &str) -> usize {
    for word in row.split_whitespace() {
        if ["<<", "\\<<", "«"].iter().any(|opener| word.starts_with(opener)) {
            open += 1;
        }
        if word.ends_with(">>") || word.ends_with('»') {
            open = open.saturating_sub(1);
        }
    }
    open
}

pub fn without_header_and_signature(text: &str, _syntax: &dyn Syntax) -> Option<String> {
    let mut rows: Vec<&str> = text.lines().collect();
    let header = header_length(&rows);
    let signature = signature_start(&rows).unwrap_or(rows.len());
    for (at, row) in rows.iter_mut().enumerate() {
        if at < header || at >= signature {
            *row = "";
        }
    }
    if_changed(&rows, text)
}

/// How many rows the mail's header has, or 0 if there is none.
fn header_length(rows: &[&str]) -> usize {
    let is_field = |row: &str| {
        let name = row.split_once(": ").map_or("", |(name, _)| name);
        row.starts_with("From ")
            || !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || c == '-')
    };
    let continues_field = |row: &str| {
        row.starts_with([' ', '\t']) && !row.trim().is_empty() && !starts_with_digit(row)
    };
    let length = rows.iter().take_while(|row| is_field(row) || continues_field(row)).count();
    let is_mail = rows
        .iter()
        .take(length)
        .any(|row| row.starts_with("From: ") || row.starts_with("Subject: "));
    if is_mail { length } else { 0 }
}

/// The index of the row of two dashes that starts a signature. Such a row may also part a title
/// from the listing below it, so what follows it is looked at too.
fn signature_start(rows: &[&str]) -> Option<usize> {
    let start = rows.iter().rposition(|row| row.trim_end() == "--")?;
    let below = rows.get(start + 1..)?;
    let has_listing = below.iter().filter(|row| starts_with_digit(row)).count() > 1
        || below.iter().any(|row| row.contains("<<") || row.contains('«') || row.contains("LBL"));
    let is_marked =
        rows.get(start) == Some(&"-- ") || !below.iter().any(|row| starts_with_digit(row));
    let is_signature = is_marked && !has_listing && below.len() <= MAX_SIGNATURE_ROWS;
    is_signature.then_some(start)
}
