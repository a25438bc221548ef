//! Reads words, names and numbers. Blanks count for nothing, even within these. So `S TO P` is
//! STOP at the start of a statement, and three tokens where a value is due.

use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::Relation;
use crate::basic::syntax::{BLANKS, Lexed, Token, consumed};

/// What the token before allows to come next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Statement,
    /// A value must come.
    Value,
    /// A value may come, as in the list of PRINT.
    Item,
    /// The statement may end, or go on with an operator or a word.
    Other,
}

impl Position {
    pub fn after(previous: Option<Token<'_>>) -> Self {
        use Keyword::{Else, End, Own, Print, Restore, Return, Stop, Then};
        match previous {
            None | Some(Token::Colon | Token::Keyword(Then | Else)) => Self::Statement,
            Some(Token::Keyword(Print) | Token::Comma | Token::Semicolon) => Self::Item,
            Some(Token::Command(word)) if *word.parameters.arity().end() > 0 => Self::Item,
            Some(
                Token::Command(_)
                | Token::Data(_)
                | Token::Image(_)
                | Token::Keyword(End | Restore | Return | Stop)
                | Token::Keyword(Own("FNEND" | "RESUME" | "ZER" | "CON" | "IDN" | "NUL$")),
            ) => Self::Other,
            Some(token) if token.ends_operand() => Self::Other,
            Some(_) => Self::Value,
        }
    }
}

/// A dialect's reserved words by their first letters, from A to Z. The longest come first.
pub struct Vocabulary {
    by_initial: [Vec<(&'static str, Token<'static>)>; 26],
    /// What a name may end in.
    suffixes: &'static [char],
}

/// A reserved word that a text starts with.
struct Found<'a> {
    token: Token<'static>,
    rest: &'a str,
    has_blanks: bool,
}

impl Vocabulary {
    pub fn new(words: Vec<(&'static str, Token<'static>)>, suffixes: &'static [char]) -> Self {
        let mut by_initial: [Vec<(&str, Token<'_>)>; 26] = Default::default();
        for (spelling, token) in words {
            if let Some(words) = initial(spelling).and_then(|index| by_initial.get_mut(index)) {
                let longer = words.partition_point(|(other, _)| other.len() >= spelling.len());
                words.insert(longer, (spelling, token));
            }
        }
        Self { by_initial, suffixes }
    }

    /// The token that a text starts with, unless the shared lexer knows it.
    pub fn lex<'a>(&self, text: &'a str, previous: Option<Token<'_>>) -> Option<Lexed<'a>> {
        let mut characters = text.chars();
        let token = match characters.next()? {
            'A'..='Z' | 'a'..='z' => return Some(self.word_or_name(text, previous)),
            '0'..='9' | '.' => return Some(self.number(text)),
            '[' => Token::Open,
            ']' => Token::Close,
            '\\' => Token::Colon,
            '#' => Token::Inequality(Relation::NotEqual),
            // It is short for PRINT only in later BASICs.
            '?' => Token::Unknown,
            _ => return None,
        };
        Some((token, characters.as_str()))
    }

    fn word_or_name<'a>(&self, text: &'a str, previous: Option<Token<'_>>) -> Lexed<'a> {
        let is_function_name = previous == Some(Token::Keyword(Keyword::Fn));
        match self.word(text, Position::after(previous)) {
            Some(Found { token, rest, .. }) if !is_function_name => with_its_text(token, rest),
            _ => self.name(text),
        }
    }

    /// The reserved word that a text starts with, unless its first letter is meant as a name.
    fn word<'a>(&self, text: &'a str, position: Position) -> Option<Found<'a>> {
        let found = self.longest_word(text)?;
        let may_be_name = match position {
            Position::Statement => false,
            Position::Value => found.has_blanks || !found.opens_value(),
            Position::Item | Position::Other => found.has_blanks || found.lacks_bracket(),
        };
        if may_be_name
            && let Some(next) = self.longest_word(text.get(1..)?.trim_start_matches(BLANKS))
            && follows_value(next.token)
        {
            return None;
        }
        Some(found)
    }

    fn longest_word<'a>(&self, text: &'a str) -> Option<Found<'a>> {
        for &(spelling, token) in self.by_initial.get(initial(text)?)? {
            let Some(rest) = strip_word(text, spelling) else { continue };
            let has_blanks = text.len() - rest.len() > spelling.len();
            // `NEX T` is a short NEXT on T.
            let lacks_counter = spelling == "NEXT" && initial(skip_blanks(rest)).is_none();
            if !(has_blanks && lacks_counter) {
                return Some(Found { token, rest, has_blanks });
            }
        }
        None
    }

    /// A name. It takes in more letters and digits than one can have, so that the parser can say
    /// what is wrong with the whole of it.
    fn name<'a>(&self, text: &'a str) -> Lexed<'a> {
        let mut rest = text.get(1..).unwrap_or_default();
        while initial(rest).is_some() && self.word(rest, Position::Other).is_none() {
            rest = rest.get(1..).unwrap_or_default();
        }
        // After a misspelt keyword, a blank and a digit are no part of the mistake.
        let is_one_letter = rest.len() + 1 == text.len();
        let digits = if is_one_letter { skip_blanks(rest) } else { rest };
        if let Some(after_digit) = digits.strip_prefix(is_digit) {
            rest = after_digit.trim_start_matches(is_digit);
        }
        rest = skip_blanks(rest).strip_prefix(self.suffixes).unwrap_or(rest);
        (Token::Name(consumed(text, rest)), rest)
    }

    fn number<'a>(&self, text: &'a str) -> Lexed<'a> {
        let mut rest = skip_digits(text);
        if let Some(fraction) = strip_word(rest, ".") {
            rest = skip_digits(fraction);
        }
        if let Some(exponent) = strip_word(rest, "E") {
            let unsigned = skip_blanks(exponent).strip_prefix(['+', '-']).unwrap_or(exponent);
            if skip_blanks(unsigned).starts_with(is_digit) {
                rest = skip_digits(unsigned);
            }
        }
        if self.suffixes.contains(&'%') {
            rest = strip_word(rest, "%").unwrap_or(rest);
        }
        (Token::Number(consumed(text, rest)), rest)
    }
}

impl Found<'_> {
    fn opens_value(&self) -> bool {
        let is_operand = matches!(
            self.token,
            Token::Function(_) | Token::Keyword(Keyword::Fn | Keyword::Not | Keyword::Own("NOT"))
        );
        is_operand && !self.lacks_bracket()
    }

    /// Whether it is a function that has no operands, and needs some: TAN in `TANDX`.
    fn lacks_bracket(&self) -> bool {
        matches!(self.token, Token::Function(word) if *word.parameters.arity().start() > 0)
            && !skip_blanks(self.rest).starts_with(['(', '['])
    }
}

/// Whether a word is one of those that come after a value.
fn follows_value(token: Token<'_>) -> bool {
    use Keyword::{And, Else, For, Gosub, Goto, If, Or, Own, Step, Then, To, While};
    matches!(
        token,
        Token::Keyword(And | Else | For | Gosub | Goto | If | Or | Step | Then | To | While)
            | Token::Keyword(Own("EQV"
                | "IMP"
                | "MAX"
                | "MIN"
                | "OF"
                | "UNLESS"
                | "UNTIL"
                | "XOR"))
    )
}

/// A reserved word, with any text that belongs to it.
fn with_its_text<'a>(token: Token<'static>, rest: &'a str) -> Lexed<'a> {
    match token {
        Token::Keyword(Keyword::Rem) => (Token::Remark, ""),
        Token::Keyword(Keyword::Data) => {
            let (items, after) = split_unquoted(rest);
            (Token::Data(items), after)
        }
        Token::Keyword(Keyword::Own("IMAGE")) => {
            let (format, after) = split_unquoted(rest);
            (Token::Image(format), after)
        }
        _ => (token, rest),
    }
}

/// Splits the text after DATA or IMAGE before a backslash or a remark.
fn split_unquoted(text: &str) -> (&str, &str) {
    let mut open_quote: Option<char> = None;
    let mut previous = ' ';
    let mut last_mark = ',';
    for (offset, character) in text.char_indices() {
        let (before, rest) = text.split_at_checked(offset).unwrap_or((text, ""));
        match (open_quote, character) {
            (Some(quote), _) if character == quote => open_quote = None,
            (Some(_), _) => {}
            (None, '"') => open_quote = Some(character),
            (None, '\'') if last_mark == ',' && rest.matches('\'').nth(1).is_some() => {
                open_quote = Some(character);
            }
            // Both of these may be a part of an item, as in DON'T and STOP!
            (None, '\'') if !previous.is_alphabetic() => return (before, rest),
            (None, '!') if is_digit(last_mark) || last_mark == '"' => return (before, rest),
            (None, '\\') => return (before, rest),
            (None, _) => {}
        }
        previous = character;
        if !BLANKS.contains(&character) {
            last_mark = character;
        }
    }
    (text, "")
}

/// What follows `word` in a text that starts with it, in either case and with any blanks.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut rest = text;
    for wanted in word.chars().filter(|&character| character != ' ') {
        rest = skip_blanks(rest).strip_prefix(|found: char| found.eq_ignore_ascii_case(&wanted))?;
    }
    Some(rest)
}

/// The place in the alphabet of the letter that a text starts with.
fn initial(text: &str) -> Option<usize> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    Some(usize::from(letter.to_ascii_uppercase() - b'A'))
}

fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(BLANKS)
}

/// Skips digits, and the blanks before each of them.
fn skip_digits(mut text: &str) -> &str {
    while let Some(rest) = skip_blanks(text).strip_prefix(is_digit) {
        text = rest;
    }
    text
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
