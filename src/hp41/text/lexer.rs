//! Cuts a line into words, texts and a comment.

use logos::Logos;

use super::Span;
use crate::listing::{INVISIBLE, straightened};

/// What printers put between a step's number and LBL.
const LABEL_MARKS: [char; 7] = ['*', '♦', '◆', '▸', '►', '•', '>'];

#[derive(Clone, Copy, Debug, Logos, PartialEq, Eq)]
#[logos(skip r"[ \t]+")]
pub enum Kind {
    #[regex(r#"[^ \t"';][^ \t"';]*"#, priority = 1)]
    #[token("'")]
    Word,
    /// The end of the line closes a text too.
    #[regex(r#""[^"]*"?"#)]
    #[regex("'[^']*'")]
    Text,
    #[token(";")]
    Comment,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// Of a text, what is between the quotes.
    pub text: &'a str,
    pub span: Span,
    /// Whether more than one space stands before it, as between columns.
    pub is_apart: bool,
}

impl Token<'_> {
    pub fn word(&self) -> Option<&str> {
        (self.kind == Kind::Word).then_some(self.text)
    }
}

/// The tokens of a line from a byte on. A comment is the last.
pub fn tokens(line: &str, from: usize) -> impl Iterator<Item = Token<'_>> {
    let mut at = from;
    let mut previous = "";
    std::iter::from_fn(move || {
        let rest = line.get(at..)?;
        let mut lexer = Kind::lexer(rest);
        let kind = lexer.next()?.unwrap_or(Kind::Word);
        let (gap, rest) = rest.split_at_checked(lexer.span().start)?;
        let (kind, text, length) = refine(kind, lexer.slice(), rest, previous);
        let start = at + gap.len();
        (at, previous) = (start + length, text);
        Some(Token { kind, text, span: start..at, is_apart: gap.len() > 1 || gap == "\t" })
    })
}

/// The kind, text and length of the token that `rest` starts with, where those depend on more
/// than its own shape.
fn refine<'a>(kind: Kind, slice: &'a str, rest: &'a str, previous: &str) -> (Kind, &'a str, usize) {
    let first_part = |length: usize| (Kind::Word, slice.get(..length).unwrap_or(slice), length);
    let is_label =
        |text: &str| text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("LBL"));
    let after_digits = slice.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_unequal = || {
        let compared: String = rest.chars().skip(1).filter(|&c| c != ' ').take(3).collect();
        previous.eq_ignore_ascii_case("X")
            && ["Y?", "0?", "NN?"].iter().any(|with| compared.to_uppercase().starts_with(with))
    };
    match kind {
        Kind::Text => {
            let (quote, inside) = slice.split_at(1);
            (kind, inside.strip_suffix(quote).unwrap_or(inside), slice.len())
        }
        // In `X # Y?` the sign is no comment.
        _ if kind == Kind::Comment
            || slice.starts_with("//")
            || slice.starts_with('#') && !is_unequal() =>
        {
            (Kind::Comment, rest, rest.len())
        }
        // `^T` is the display's mark before a text, which runs to a wide gap or a comment.
        _ if slice == "^T" => {
            let ends = |&at: &usize| {
                matches!(rest.as_bytes().get(at..), Some([b';' | b'\t', ..] | [b' ', b' ', ..]))
            };
            let whole = (0..rest.len())
                .find(ends)
                .and_then(|end| rest.get(..end))
                .unwrap_or(rest)
                .trim_end();
            (Kind::Text, whole.get("^T ".len()..).unwrap_or_default(), whole.len())
        }
        _ if slice.ends_with("^T") => first_part(slice.len() - "^T".len()),
        _ if after_digits != slice && is_label(after_digits.trim_start_matches(LABEL_MARKS)) => {
            first_part(slice.len() - after_digits.len())
        }
        _ => (
            kind,
            slice.strip_prefix(LABEL_MARKS).filter(|name| is_label(name)).unwrap_or(slice),
            slice.len(),
        ),
    }
}

/// A line with a web page's quotes, dashes and spaces made plain. The calculator has none of them.
pub fn normalise(line: &str) -> String {
    line.chars().filter(|c| !INVISIBLE.contains(c)).map(|c| straightened(c).unwrap_or(c)).collect()
}
