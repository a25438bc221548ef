//! Turns every way of writing the calculator's characters into the characters, and drops comments.

use super::{Span, header};
use crate::listing::straightened;
use crate::rpl::charset::{trigraph, usual};

/// What magazines print, outside strings. Check codes depend on it, so it must not change.
pub const DIGRAPHS: [(&str, char); 7] =
    [("<<", '«'), (">>", '»'), ("->", '→'), ("<>", '≠'), ("=/=", '≠'), (">=", '≥'), ("<=", '≤')];
/// It stands for a quote within a counted string, which would otherwise end there.
pub const INNER_QUOTE: char = '\u{e022}';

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
        while let Some((rest, first)) =
            original.get(at..).and_then(|rest| Some((rest, rest.chars().next()?)))
        {
            let opens_word =
                spelt.text.is_empty() || spelt.text.ends_with([' ', '\t', '\n', '«', '{', ':']);
            if string.is_none()
                && opens_word
                && let Some((start, count)) = counted_string(rest)
            {
                at = spelt.push_counted(original, at, start, count);
                continue;
            }
            let plain = straightened(first).filter(|&plain| plain != '"' || string != Some(false));
            let digraph = || {
                DIGRAPHS
                    .iter()
                    .find(|(digraph, _)| rest.starts_with(digraph))
                    .map(|&(digraph, c)| (c, digraph.len()))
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
            spelt.push(c, at);
            at += length;
        }
        spelt.origins.push(at);
        spelt
    }

    fn push(&mut self, c: char, origin: usize) {
        self.text.push(c);
        self.origins.resize(self.text.len(), origin);
    }

    /// Puts in quotes the counted string at a byte of the original, and returns where it ends. If
    /// the text ends too soon the string stays open.
    fn push_counted(
        &mut self,
        original: &str,
        at: usize,
        start: usize,
        count: Option<usize>,
    ) -> usize {
        self.push('"', at);
        let mut end = at + start;
        for _ in 0..count.unwrap_or(usize::MAX) {
            let rest = original.get(end..).unwrap_or_default();
            let Some(first) = rest.chars().next() else {
                if count.is_some() {
                    return end;
                }
                break;
            };
            let (c, length) = trigraph(rest).unwrap_or((usual(first), first.len_utf8()));
            self.push(if c == '"' { INNER_QUOTE } else { c }, end);
            end += length;
        }
        self.push('"', end);
        end
    }

    /// Makes the comma the point, outside strings.
    pub fn read_decimal_commas(&mut self) {
        let parts = self.text.split('"').enumerate();
        let parts = parts
            .map(|(nth, part)| if nth % 2 == 0 { part.replace(',', ".") } else { part.to_owned() });
        self.text = parts.collect::<Vec<_>>().join("\"");
    }

    pub fn original(&self, span: &Span) -> Span {
        let origin = |at: usize| self.origins.get(at).copied().unwrap_or_default();
        origin(span.start)..origin(span.end)
    }
}

/// For a text that starts as `C$ 3 A"B` does: where the characters start, and how many there are.
/// `C$ $` takes all that follows.
fn counted_string(text: &str) -> Option<(usize, Option<usize>)> {
    let count = text.strip_prefix("C$ ")?.split([' ', '\n']).next()?;
    let start = ("C$ ".len() + count.len() + 1).min(text.len());
    Some((start, if count == "$" { None } else { Some(count.parse().ok()?) }))
}

/// A comment ends at the next `@` or with its line, and the header of a transfer at its `;`.
fn comment_length(text: &str) -> Option<usize> {
    let (opener, closer) = [("@", '@'), (header::OPENING, ';')]
        .into_iter()
        .find(|(opener, _)| text.starts_with(opener))?;
    let inside = text.get(opener.len()..)?;
    let end = inside
        .match_indices([closer, '\n'])
        .next()
        .map_or(inside.len(), |(at, mark)| at + usize::from(mark != "\n"));
    Some(opener.len() + end)
}
