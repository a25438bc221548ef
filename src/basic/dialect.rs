//! A dialect of BASIC as a value: all that the shared code may ask about it.

use std::borrow::Cow;
use std::fmt;

use super::arithmetic::NumberRules;
use super::compile::DefaultTypes;
use super::dialects;
use super::rules::Rules;
use super::syntax::ast::{Name, Span, Statement, StatementKind, Target, Type};
use super::syntax::{Lexed, Spanned, Token};
use super::system::System;
use super::words::Native;
use crate::listing::{Listing, Unreadable};
use crate::machine::{Loaded, Setting, Topic};

/// One BASIC.
pub struct Dialect {
    /// What `--dialect` takes.
    pub name: &'static str,
    /// What messages call it.
    pub title: &'static str,
    pub grammar: Grammar,
    /// Every word that works, with its help.
    pub topics: fn() -> Vec<Topic>,
    /// Those of them that are its editor's commands, and of use only within a program.
    pub editor_words: &'static [&'static str],
    pub names: NameRules,
    pub numbers: NumberRules,
    pub characters: Characters,
    pub rules: Rules,
    /// `None` unless a word has [`Manner::Ties`](super::words::Manner::Ties).
    pub ties: Option<Ties>,
    /// `None` if a string with subscripts is an element of an array.
    pub slices: Option<Slices>,
    pub files: Files,
    /// How to tell a listing of this dialect from one of the usual dialect, which has no need to.
    pub evidence: Option<Evidence>,
    /// What its system takes in [`System::set`].
    pub settings: &'static [Setting],
    pub new_system: fn() -> Box<dyn System>,
}

/// How a line is read.
#[derive(Clone, Copy)]
pub struct Grammar {
    /// The token that a text starts with, given the one before it. `None` leaves it to the shared
    /// lexer, which knows strings, plain numbers and punctuation.
    pub lex: Lex,
    /// The statements of a line, given its text and its tokens.
    pub parse: Parse,
    /// The line numbers among some tokens, which need not parse.
    pub targets: fn(&[Spanned<'_>]) -> Vec<Target>,
    /// The head of a DEF whose body cannot run, if the dialect defines such a function all the
    /// same, and complains only when it is called.
    pub function_head: fn(&str, &Dialect) -> Option<FunctionHead>,
    /// What runs of a statement before its syntax error is met, given its line's text, its span
    /// and where the error is. Parts that were made up to complete it end beyond that place.
    pub salvage: fn(&str, &Span, usize, &Dialect) -> Option<StatementKind>,
}

pub type Lex = for<'a> fn(&'a str, Option<Token<'_>>) -> Option<Lexed<'a>>;
pub type Parse = fn(&str, &[Spanned<'_>], &Dialect) -> Vec<Statement>;

/// What a program that ties strings to a buffer calls, beside storing them.
#[derive(Clone, Copy)]
pub struct Ties {
    /// Takes a variable that has been given a string of its own.
    pub untie: Native,
    /// Takes the two variables of a SWAP.
    pub exchange: Native,
}

/// What a dialect calls if the subscripts of a string pick characters out of it. DIM then gives a
/// string its length.
#[derive(Clone, Copy)]
pub struct Slices {
    /// Takes a string and the subscripts, and gives those characters.
    pub get: Native,
    /// Takes a variable's string, its length in DIM, a value and any subscripts, and gives the
    /// variable's new string.
    pub put: Native,
}

/// What stands between DEF and `=`.
pub struct FunctionHead {
    pub name: Name,
    pub parameters: Vec<Name>,
}

/// Which variable a name stands for.
#[derive(Clone, Copy)]
pub struct NameRules {
    /// The part of a name that counts, in capitals.
    pub key: fn(&str) -> String,
    /// The type of a key, and its entry in the symbol table.
    pub resolve: for<'k> fn(&'k str, &DefaultTypes) -> (Type, Cow<'k, str>),
    /// Whether a statement such as DEFINT can change the type of a name.
    pub has_default_types: bool,
    /// How much of a name counts, in words, if that is so little that two names often clash.
    pub short_names: Option<&'static str>,
    /// Where a string has what some word would take for the name of a variable.
    pub in_string: fn(&str) -> Vec<Span>,
}

/// The characters of a running program's strings.
#[derive(Clone, Copy)]
pub struct Characters {
    /// What a string holds for a character of the listing.
    pub encode: fn(char) -> char,
    /// What a character of a string looks like.
    pub glyph: fn(char) -> char,
}

/// How a file becomes a listing.
#[derive(Clone, Copy)]
pub struct Files {
    /// The program in a tokenised file, or `None` if the file is not one.
    pub read_tokenised: fn(&[u8]) -> Option<Result<Loaded, Unreadable>>,
    /// The text of a file. Bytes that are not Unicode are in the dialect's own character set.
    pub decode: fn(&[u8]) -> Result<String, Unreadable>,
    /// Whether a row without a number goes on with the line above it.
    pub continues_rows: bool,
    /// What the real BASIC prints as it loads a file, given the first row that lacks a line number,
    /// and the lines that later ones replace.
    pub announce: fn(Option<usize>, &[u32]) -> String,
}

/// How a dialect knows its own listings.
#[derive(Clone, Copy)]
pub struct Evidence {
    /// Whether a line has anything that the usual dialect lacks.
    pub in_line: fn(&str) -> bool,
    /// What shows that a listing is in this dialect. `None` if one typing mistake could explain it.
    pub in_listing: fn(&Listing) -> Option<Proof>,
    /// Whether lines that fall short of proof are still worth a note, which names this dialect.
    pub hinted_at: fn(&[&str]) -> bool,
}

/// What shows that a listing is in a dialect.
pub struct Proof {
    /// How many lines bear a mark of the dialect.
    pub marked_lines: usize,
    /// Of two proofs, the one with more of this wins, and only then the one with more lines. A
    /// dialect whose marks another would take for its own needs it.
    pub precedence: u8,
    /// The most telling mark, in words that can follow "it uses".
    pub mark: String,
}

impl Dialect {
    /// Whether this is the dialect that listings are read in by default.
    pub fn is_usual(&self) -> bool {
        self.name == dialects::USUAL.name
    }

    /// The dialects to suggest for what this one cannot read. Only the usual dialect has any,
    /// since another is in use because it was chosen.
    pub fn alternatives(&self) -> impl Iterator<Item = &'static Self> {
        dialects::ALL.iter().copied().filter(|other| self.is_usual() && !other.is_usual())
    }

    /// How to change to this dialect, for the end of a hint.
    pub fn how_to_choose(&self) -> String {
        format!("pass --dialect {0}, or in the REPL type DIALECT {0}", self.name)
    }

    /// A text of the listing, as a string holds it.
    pub fn encode(&self, text: &str) -> String {
        text.chars().map(self.characters.encode).collect()
    }
}

impl fmt::Debug for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
