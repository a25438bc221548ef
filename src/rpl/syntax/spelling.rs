//! Turns every way of writing the calculator's characters into the characters, and drops comments.

use super::Span;
use crate::listing::straightened;
use crate::rpl::charset::{trigraph, usual};

/// What magazines print, outside strings. Check codes depend on it, so it must not change.
pub const DIGRAPHS: [(&str, char); 7] =
    [("<<", '«'), (">>", '»'), ("->", '→'), ("<>", '≠'), ("=/=", '≠'), (">=", '≥'), ("<=", '≤')];
const HEADER: &str = "%%HP";

pub struct Spelt {
    pub text: String,
    /// For each byte of `text`, and for its end, where the original has it.
    origins: Vec<usize>,
    /// Where the original has comments.
    pub comments: Vec<Span>,
}

impl Spelt {
    pub fn new(original: &str) -> Self {
        let mut spelt = Self { text: String::new(), origins: Vec::new(), comments: Vec::new() };
        // Within a string: whether a curly quote opened it, and so may close it.
        let mut string: Option<bool> = None;
        let mut at = 0;
        while let Some((rest, first)) = original.get(at..).and_then(|rest| Some((rest, rest.chars().next()?))) {
            let plain = straightened(first).filter(|&plain| plain != '"' || string != Some(false));
            let digraph = || {
                DIGRAPHS.iter().find(|(digraph, _)| rest.starts_with(digraph)).map(|&(digraph, c)| (c, digraph.len()))
            };
            let (c, length) = match comment_length(rest).filter(|_| string.is_none()) {
                Some(length) => {
                    spelt.comments.push(at..at + length);
                    (' ', length)
                }
                None => trigraph(rest)
                    .or_else(|| digraph().filter(|_| string.is_none()))
                    .unwrap_or((plain.unwrap_or(usual(first)), first.len_utf8())),
            };
            if c == '"' {
                string = string.is_none().then_some(first != '"');
            }
            spelt.text.push(c);
            spelt.origins.resize(spelt.text.len(), at);
            at += length;
        }
        spelt.origins.push(at);
        spelt
    }

    pub fn original(&self, span: &Span) -> Span {
        let origin = |at: usize| self.origins.get(at).copied().unwrap_or_default();
        origin(span.start)..origin(span.end)
    }
}

/// A comment ends at the next `@` or with its line, and the header of a transfer at its `;`.
fn comment_length(text: &str) -> Option<usize> {
    let (opener, closer) = [("@", '@'), (HEADER, ';')].into_iter().find(|(opener, _)| text.starts_with(opener))?;
    let inside = text.get(opener.len()..)?;
    let end =
        inside.match_indices([closer, '\n']).next().map_or(inside.len(), |(at, mark)| at + usize::from(mark != "\n"));
    Some(opener.len() + end)
}
