//! GW-BASIC, on an IBM PC with a colour EGA. Its grammar is `grammar/gw.lalrpop`.
//!
//! `computer` holds the parts of the PC together. Each part has a module, which also declares the
//! words that work on it, and `words` gathers those.

mod arrays;
mod clock;
mod codepage;
mod commands;
mod computer;
mod disk;
mod display;
mod errors;
mod events;
mod evidence;
mod functions;
mod graphics;
mod input;
mod keyboard;
mod macros;
mod memory;
mod names;
mod numbers;
mod pace;
mod print;
mod programs;
mod sound;
mod syntax;
mod text_file;
mod tokenised;
mod words;

use crate::basic::arithmetic::{Arithmetic, NumberRules};
use crate::basic::dialect::{Characters, Dialect, Evidence, Files, Grammar, NameRules};
use crate::basic::rules::{Counters, Keywords, LoopPairing, Rules, UndeclaredArrays};
use crate::basic::syntax::ast::Type;
use crate::basic::words::{Native, NativeFn, form};
use crate::machine::speed;

pub static DIALECT: Dialect = Dialect {
    name: "gw",
    title: "GW-BASIC",
    grammar: Grammar {
        lex: |text, _| syntax::lex(text),
        parse: syntax::parse,
        targets: syntax::targets,
        function_head: syntax::function_head,
        salvage: syntax::salvage,
    },
    topics: words::topics,
    editor_words: &programs::EDITOR_WORDS,
    names: NameRules {
        key: names::key,
        resolve: names::resolve,
        has_default_types: true,
        short_names: None,
        in_string: macros::names_in,
    },
    numbers: NumberRules {
        arithmetic: Arithmetic::Checked(&numbers::arithmetic::OPERATORS),
        describe: numbers::writing::format,
        parse_item: numbers::reading::parse_item,
    },
    characters: Characters {
        encode: |character| codepage::code(character).into(),
        glyph: |code| codepage::glyph(code as u8),
    },
    rules: Rules {
        keywords: Keywords::WholeWords,
        checks_syntax_before_run: false,
        checks_operands_at_once: true,
        loops: LoopPairing::InText,
        counters: Counters {
            types: &[Type::Integer, Type::Number],
            described: "an integer or a single",
        },
        keeps_last_count: false,
        declares_before_run: false,
        undeclared_arrays: UndeclaredArrays::AsFirstUsed,
        lowest_subscript: 0,
        expands_tabs: false,
        finds_data_after_if: true,
        blames_data_for_bad_item: true,
        stop_needs_prompt: false,
        continues_after_end: true,
        needs_resume: true,
        rnd_heeds_argument: true,
        can_poll: true,
    },
    ties: Some(disk::fields::TIES),
    slices: None,
    files: Files {
        read_tokenised: tokenised::read,
        decode: text_file::decode,
        continues_rows: false,
        announce: |_, _| String::new(),
    },
    evidence: Some(Evidence {
        in_line: evidence::is_in_line,
        in_listing: evidence::in_listing,
        // The hint of each line says enough.
        hinted_at: |_| false,
    }),
    settings: &speed::SETTINGS,
    new_system: || Box::new(computer::Computer::default()),
};

/// A call of a native, or one part of a PRINT or an INPUT, takes as long as this many jumps.
const CALL_COST: i64 = crate::basic::words::SHORTCUT_COST;

/// A native at the usual cost.
const fn native(function: &'static dyn NativeFn) -> Native {
    Native::new(function, CALL_COST)
}
