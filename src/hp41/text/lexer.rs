//! Cuts a line into words, texts and a comment.

use logos::Logos;

use super::Span;
use crate::listing::{INVISIBLE, straightened};

/// What printers put between a step's number and LBL.
const LABEL_MARKS: [char; 7] = ['*', '♦', '◆', '▸', '►', '•', '>'];
/// The display's mark before a text, which some listings copy in place of quotes.
const TEXT_MARK: &str = "^T";

/// The kind of a token. Logos finds it from the token's shape, and `refine` corrects it by context.
#[derive(Clone, Copy, Debug, Logos, PartialEq, Eq)]
#[logos(skip r"[ \t]+")]
pub enum TokenKind {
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
    pub kind: TokenKind,
    /// For a quoted text, only what is between the quotes.
    pub text: &'a str,
    pub span: Span,
    /// Whether a tab or more than one space stands before the token, as between columns.
    pub follows_wide_gap: bool,
}

impl Token<'_> {
    /// The token's text, if it is a word.
    pub fn word(&self) -> Option<&str> {
        if self.kind == TokenKind::Word { Some(self.text) } else { None }
    }
}

/// The tokens of a line from a byte on. A comment is the last.
pub fn tokens(line: &str, from: usize) -> impl Iterator<Item = Token<'_>> {
    let mut at = from;
    let mut previous = "";
    std::iter::from_fn(move || {
        let rest = line.get(at..)?;
        let mut lexer = TokenKind::lexer(rest);
        let kind = lexer.next()?.unwrap_or(TokenKind::Word);
        let (gap, rest) = rest.split_at_checked(lexer.span().start)?;
        let Lexeme { kind, text, length } = refine(kind, lexer.slice(), rest, previous);
        let start = at + gap.len();
        at = start + length;
        previous = text;
        Some(Token { kind, text, span: start..at, follows_wide_gap: gap.len() > 1 || gap == "\t" })
    })
}

/// A token without its place in the line.
struct Lexeme<'a> {
    kind: TokenKind,
    text: &'a str,
    /// How many bytes of the line the token takes, with any quotes or marks.
    length: usize,
}

/// The token that `rest` starts with, where that depends on more than its own shape. `slice` is
/// what Logos matched, and `previous` is the text of the token before.
fn refine<'a>(kind: TokenKind, slice: &'a str, rest: &'a str, previous: &str) -> Lexeme<'a> {
    if kind == TokenKind::Text {
        let (quote, inside) = slice.split_at(1);
        let text = inside.strip_suffix(quote).unwrap_or(inside);
        return Lexeme { kind, text, length: slice.len() };
    }
    let is_comment = kind == TokenKind::Comment
        || slice.starts_with("//")
        || slice.starts_with('#') && !is_not_equal_sign(previous, rest);
    if is_comment {
        return Lexeme { kind: TokenKind::Comment, text: rest, length: rest.len() };
    }
    if slice == TEXT_MARK {
        return marked_text(rest);
    }
    if let Some(word) = slice.strip_suffix(TEXT_MARK) {
        return Lexeme { kind: TokenKind::Word, text: word, length: word.len() };
    }
    // In `01*LBL` the step's number is a word of its own.
    let after_digits = slice.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits != slice && starts_with_lbl(after_digits.trim_start_matches(LABEL_MARKS)) {
        let (digits, _) = slice.split_at(slice.len() - after_digits.len());
        return Lexeme { kind: TokenKind::Word, text: digits, length: digits.len() };
    }
    let text = match slice.strip_prefix(LABEL_MARKS) {
        Some(unmarked) if starts_with_lbl(unmarked) => unmarked,
        _ => slice,
    };
    Lexeme { kind, text, length: slice.len() }
}

fn starts_with_lbl(text: &str) -> bool {
    text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("LBL"))
}

/// Whether the `#` that `rest` starts with is part of a test such as `X # Y?`, and no comment.
fn is_not_equal_sign(previous: &str, rest: &str) -> bool {
    let compared: String = rest.chars().skip(1).filter(|&c| c != ' ').take(3).collect();
    previous.eq_ignore_ascii_case("X")
        && ["Y?", "0?", "NN?"].iter().any(|ending| compared.to_uppercase().starts_with(ending))
}

/// The text after the `^T` that `rest` starts with. It runs to a wide gap or a comment.
fn marked_text(rest: &str) -> Lexeme<'_> {
    let ends_text = |at: usize| {
        matches!(rest.as_bytes().get(at..), Some([b';' | b'\t', ..] | [b' ', b' ', ..]))
    };
    let end = (0..rest.len()).find(|&at| ends_text(at));
    let whole = end.and_then(|end| rest.get(..end)).unwrap_or(rest).trim_end();
    // A mark with nothing after it is an empty text.
    let text = whole.get(TEXT_MARK.len() + 1..).unwrap_or("");
    Lexeme { kind: TokenKind::Text, text, length: whole.len() }
}

/// A line with a web page's quotes, dashes and spaces made plain. The calculator has none of them.
pub fn normalise(line: &str) -> String {
    line.chars().filter(|c| !INVISIBLE.contains(c)).map(|c| straightened(c).unwrap_or(c)).collect()
}
