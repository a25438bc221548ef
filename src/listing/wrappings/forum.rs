//! A forum's tags: `[code]`, `[b]` and the like (BBCode).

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
    fn parse(text: &str) -> Option<Self> {
        let end = text.bytes().take(LONGEST_TAG).position(|byte| byte == b']')?;
        let inside = text.get(1..end)?;
        let written = inside.trim_start_matches('/').split(['=', ' ', ':']).next()?;
        let mut names = CODE_TAGS.into_iter().chain(QUOTE_TAGS).chain(STYLE_TAGS);
        let name = names.find(|name| name.eq_ignore_ascii_case(written))?;
        Some(Self { name, opens: !inside.starts_with('/'), length: end + 1 })
    }
}

/// A piece of the post between two code tags.
#[derive(Default)]
struct Piece {
    text: String,
    is_code: bool,
}

/// The text of a post so far, cut into pieces at its code tags.
#[derive(Default)]
struct Post {
    finished: Vec<Piece>,
    current: Piece,
    open_tags: Vec<&'static str>,
    has_tags: bool,
}

impl Post {
    /// Adds a row without its tags. Those named in `ignored` are taken for text.
    fn add_row(&mut self, row: &str, ignored: &[&str], syntax: &dyn Syntax) {
        let literals = if row.contains('[') { syntax.literals(row) } else { Vec::new() };
        let mut copied_to = 0;
        for (at, _) in row.match_indices('[') {
            let Some(tag) = row.get(at..).and_then(Tag::parse) else { continue };
            // The tag that ends a listing may well follow a remark.
            let closes_open_tag = !tag.opens && self.open_tags.contains(&tag.name);
            let is_literal = is_within(&literals, at) && !closes_open_tag;
            if at < copied_to || ignored.contains(&tag.name) || is_literal {
                continue;
            }
            self.current.text += row.get(copied_to..at).unwrap_or_default();
            copied_to = at + tag.length;
            self.add_tag(&tag);
        }
        self.current.text += row.get(copied_to..).unwrap_or_default();
    }

    fn add_tag(&mut self, tag: &Tag) {
        self.has_tags = true;
        self.open_tags.retain(|&name| name != tag.name);
        if tag.opens {
            self.open_tags.push(tag.name);
        }
        if CODE_TAGS.contains(&tag.name) {
            // What stands before a closing tag is code, as is what follows an opening one.
            let text = std::mem::take(&mut self.current.text);
            self.finished.push(Piece { text, is_code: !tag.opens });
            self.current.is_code = tag.opens;
        }
    }
}

pub fn without_tags(text: &str, syntax: &dyn Syntax) -> Option<String> {
    if !text.contains('[') {
        return None;
    }
    // `[b]` could be an array or a subscript, but not if `[/b]` follows.
    let lowercase = text.to_ascii_lowercase();
    let never_closed: Vec<&str> =
        STYLE_TAGS.into_iter().filter(|name| !lowercase.contains(&format!("[/{name}]"))).collect();
    let mut post = Post::default();
    for row in text.split_inclusive('\n') {
        post.add_row(row, &never_closed, syntax);
    }
    if !post.has_tags {
        return None;
    }
    post.finished.push(post.current);
    Some(joined(&post.finished))
}

/// Joins the pieces. If there is prose, the code gets Markdown's fences, which every machine's
/// loader knows.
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
