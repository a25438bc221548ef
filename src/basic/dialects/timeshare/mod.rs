//! What the BASICs of the time-sharing systems have in common: their grammar, which is
//! `grammar/timeshare.lalrpop`, most of their words, and a teletype. Each of them fills in a
//! [`Service`], and borrows the rest of its [`Dialect`](crate::basic::Dialect) from here.

pub mod arithmetic;
pub mod evidence;
pub mod format;
pub mod functions;
mod input;
pub mod keywords;
pub mod matrices;
pub mod messages;
pub mod operators;
pub mod paper;
pub mod random;
pub mod syntax;
pub mod terminal;

use std::borrow::Cow;
use std::convert::identity;

use format::Format;
use matrices::Printout;
use paper::Paper;
use random::Generator;

use crate::basic::dialect::{Characters, Files, NameRules};
use crate::basic::fault::Fault;
use crate::basic::rules::{Counters, Keywords, LoopPairing, Rules, UndeclaredArrays};
use crate::basic::syntax::BLANKS;
use crate::basic::syntax::ast::Type;
use crate::basic::system::Printed;
use crate::basic::words::{Native, NativeFn};
use crate::listing::{decode, latin1};

/// What one time-sharing system does in its own way.
pub struct Service {
    /// The type of a number or a name that has no suffix.
    pub number: Type,
    /// Whether a line may have several statements, and a statement may have modifiers.
    pub has_compound_lines: bool,
    /// Does one part of a PRINT.
    pub print: fn(&mut Paper, Printed<'_>),
    /// Does a MAT PRINT.
    pub print_matrix: fn(&mut Paper, &Printout<'_>),
    /// Reads the format of a PRINT USING.
    pub read_format: fn(&str) -> Result<Format, Fault>,
    /// What INPUT prints, and what it prints when it wants more.
    pub prompts: [&'static str; 2],
    /// Whether an INPUT of one string takes the whole line, commas and all.
    pub lone_string_takes_line: bool,
    /// Whether MAT INPUT asks until the array is full. If not, it takes one line.
    pub fills_whole_matrix: bool,
    pub generator: Generator,
}

pub const RULES: Rules = Rules {
    keywords: Keywords::BetweenShortNames,
    checks_syntax_before_run: false,
    checks_operands_at_once: false,
    loops: LoopPairing::WhileRunningOrSkipped,
    counters: Counters {
        types: &[Type::Integer, Type::Number, Type::Double],
        described: "a number",
    },
    keeps_last_count: false,
    declares_before_run: true,
    undeclared_arrays: UndeclaredArrays::AsFirstUsed,
    lowest_subscript: 0,
    expands_tabs: true,
    finds_data_after_if: true,
    blames_data_for_bad_item: false,
    stop_needs_prompt: false,
    continues_after_end: false,
    needs_resume: false,
    rnd_heeds_argument: false,
    can_poll: false,
};

pub const NAMES: NameRules = NameRules {
    key: crunched,
    resolve: |key, _| resolve(key, Type::Number),
    has_default_types: false,
    short_names: None,
    in_string: |_| Vec::new(),
};

pub const CHARACTERS: Characters = Characters { encode: identity, glyph: identity };

pub const FILES: Files = Files {
    read_tokenised: |_| None,
    decode: |bytes| decode(bytes, latin1),
    continues_rows: true,
    announce: |_, _| String::new(),
};

/// A call of a native takes as long as this many jumps.
const CALL_COST: i64 = 16;

/// A native at the usual cost.
pub const fn native(function: &'static dyn NativeFn) -> Native {
    Native::new(function, CALL_COST)
}

/// A name or a number in capitals, and without the blanks, which do not count.
pub fn crunched(text: &str) -> String {
    text.replace(BLANKS, "").to_ascii_uppercase()
}

/// The type of a key, given that of a plain number, and its entry in the symbol table.
pub fn resolve(key: &str, number: Type) -> (Type, Cow<'_, str>) {
    let kind = match key.chars().next_back() {
        Some('$') => Type::Text,
        Some('%') => Type::Integer,
        _ => number,
    };
    (kind, Cow::Borrowed(key))
}
