//! A forum's tags: `[code]`, `[b]` and their kin.

use super::{Syntax, is_within};

const CODE_TAGS: [&str; 3] = ["code", "pre", "codebox"];
const QUOTE_TAGS: [&str; 2] = ["quote", "spoiler"];
const STYLE_TAGS: [&str; 9] = ["b", "i", "u", "tt", "color", "font", "size", "url", "center"];
/// A longer text in square brackets is no tag.
const LONGEST_TAG: usize = 200;

struct Tag {
    name: &'static str,
    opens: bool,
    length: usize,
}

impl Tag {
    /// The tag that a text starts with.
    fn at(text: &str) -> Option<Self> {
        let end = text.bytes().take(LONGEST_TAG).position(|byte| byte == b']')?;
        let inside = text.get(1..end)?;
        let written = inside.trim_start_matches('/').split(['=', ' ', ':']).next()?;
        let mut names = CODE_TAGS.into_iter().chain(QUOTE_TAGS).chain(STYLE_TAGS);
        let name = names.find(|name| name.eq_ignore_ascii_case(written))?;
        Some(Self { name, opens: !inside.starts_with('/'), length: end + 1 })
    }
}

/// A piece of the post between two tags for code.
#[derive(Default)]
struct Piece {
    text: String,
    is_code: bool,
}

pub fn without_tags(text: &str, syntax: &dyn Syntax) -> Option<String> {
    if !text.contains('[') {
        return None;
    }
    // `[b]` could be an array or a subscript, but not if `[/b]` follows.
    let small = text.to_ascii_lowercase();
    let unclosed: Vec<&str> =
        STYLE_TAGS.into_iter().filter(|name| !small.contains(&format!("[/{name}]"))).collect();
    let mut pieces: Vec<Piece> = Vec::new();
    let mut piece = Piece::default();
    let mut opened: Vec<&str> = Vec::new();
    let mut has_tags = false;
    for row in text.split_inclusive('\n') {
        let literals = if row.contains('[') { syntax.literals(row) } else { Vec::new() };
        let mut copied = 0;
        for (at, _) in row.match_indices('[') {
            let Some(tag) = row.get(at..).and_then(Tag::at) else { continue };
            // The tag that ends a listing may well follow a remark.
            let is_awaited = !tag.opens && opened.contains(&tag.name);
            if at < copied
                || unclosed.contains(&tag.name)
                || is_within(&literals, at) && !is_awaited
            {
                continue;
            }
            has_tags = true;
            piece.text += row.get(copied..at).unwrap_or_default();
            copied = at + tag.length;
            opened.retain(|&name| name != tag.name);
            if tag.opens {
                opened.push(tag.name);
            }
            if CODE_TAGS.contains(&tag.name) {
                piece.is_code = !tag.opens;
                pieces.push(std::mem::replace(
                    &mut piece,
                    Piece { text: String::new(), is_code: tag.opens },
                ));
            }
        }
        piece.text += row.get(copied..).unwrap_or_default();
    }
    pieces.push(piece);
    has_tags.then(|| joined(&pieces))
}

/// Amid prose, code is fenced as Markdown has it, which every machine's loader knows.
fn joined(pieces: &[Piece]) -> String {
    let has_prose = pieces.iter().any(|piece| !piece.is_code && !piece.text.trim().is_empty());
    let mut text = String::new();
    for piece in pieces {
        if piece.is_code && has_prose {
            let fence = if text.is_empty() || text.ends_with('\n') { "```" } else { "\n```" };
            text += &format!("{fence}\n{}\n```\n", piece.text.trim_matches('\n'));
        } else {
            text += &piece.text;
        }
    }
    text
}
