//! DEC's BASIC-PLUS, with the spellings of its EduSystems and of Dartmouth: the BASIC of *101 BASIC
//! Computer Games*. What it shares with other time-sharing BASICs is in `timeshare`.

pub mod evidence;
mod functions;
mod lexer;
mod numbers;
mod printing;
mod using;
mod words;

use super::timeshare::random::Generator;
use super::timeshare::terminal::Terminal;
use super::timeshare::{self, Service, arithmetic, syntax};
use crate::basic::arithmetic::{Arithmetic, NumberRules};
use crate::basic::dialect::{Dialect, NameRules};
use crate::basic::rules::Rules;
use crate::basic::syntax::ast::Type;
use crate::machine::speed;

pub static DIALECT: Dialect = Dialect {
    name: "dec",
    title: "DEC BASIC-PLUS",
    grammar: syntax::grammar(lexer::lex, |text, tokens, dialect| {
        syntax::parse(text, tokens, dialect, &SERVICE)
    }),
    topics: || words::TABLES.topics(),
    editor_words: &[],
    names: NameRules {
        resolve: |key, _| timeshare::resolve(key, SERVICE.number),
        ..timeshare::NAMES
    },
    numbers: NumberRules {
        arithmetic: Arithmetic::Checked(&numbers::OPERATORS),
        describe: |x, _| numbers::to_text(x.nearest).trim().to_owned(),
        parse_item: arithmetic::parse_number,
    },
    characters: timeshare::CHARACTERS,
    rules: Rules { keeps_last_count: true, ..timeshare::RULES },
    ties: None,
    slices: None,
    files: timeshare::FILES,
    evidence: Some(evidence::EVIDENCE),
    settings: &speed::SETTINGS,
    new_system: || Box::new(Terminal::new(&SERVICE)),
};

/// The generator's state at RUN.
const FIRST_STATE: u64 = 6715;

static SERVICE: Service = Service {
    number: Type::Double,
    has_compound_lines: true,
    print: printing::print,
    print_matrix: printing::print_matrix,
    read_format: using::read_format,
    prompts: ["? ", "? "],
    lone_string_takes_line: false,
    fills_whole_matrix: false,
    generator: Generator {
        multiplier: 65_539,
        increment: 0,
        bits: 31,
        seeded: state_after,
        unseeded: Some(FIRST_STATE),
    },
};

/// A seed is how many numbers are dropped. The sequence has a period that divides 2 to the 32.
fn state_after(generator: &Generator, dropped: i64) -> u64 {
    generator.reduced(generator.multiplier.wrapping_pow(dropped as u32).wrapping_mul(FIRST_STATE))
}
