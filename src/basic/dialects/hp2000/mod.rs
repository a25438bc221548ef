//! The BASIC of Hewlett-Packard's 2000F, in which the People's Computer Company printed its games.
//! What it shares with other time-sharing BASICs is in `timeshare`.

mod evidence;
mod image;
mod lexer;
mod numbers;
mod printing;
mod slices;
mod words;

use super::timeshare::random::Generator;
use super::timeshare::terminal::Terminal;
use super::timeshare::{self, Service, arithmetic, syntax};
use crate::basic::arithmetic::{Arithmetic, NumberRules};
use crate::basic::dialect::Dialect;
use crate::basic::rules::Rules;
use crate::basic::syntax::ast::Type;
use crate::machine::speed;

pub static DIALECT: Dialect = Dialect {
    name: "hp2000",
    title: "HP 2000 BASIC",
    grammar: syntax::grammar(lexer::lex, |text, tokens, dialect| {
        syntax::parse(text, tokens, dialect, &SERVICE)
    }),
    topics: || words::TABLES.topics(),
    editor_words: &[],
    names: timeshare::NAMES,
    numbers: NumberRules {
        arithmetic: Arithmetic::Checked(&numbers::OPERATORS),
        describe: |x, _| numbers::to_text(x.nearest).trim().to_owned(),
        parse_item: arithmetic::parse_number,
    },
    characters: timeshare::CHARACTERS,
    rules: Rules { lowest_subscript: 1, stop_needs_prompt: true, ..timeshare::RULES },
    ties: None,
    slices: Some(slices::SLICES),
    files: timeshare::FILES,
    evidence: Some(evidence::EVIDENCE),
    settings: &speed::SETTINGS,
    new_system: || Box::new(Terminal::new(&SERVICE)),
};

static SERVICE: Service = Service {
    number: Type::Number,
    has_compound_lines: false,
    print: printing::print,
    print_matrix: printing::print_matrix,
    read_format: image::read_format,
    prompts: ["?", "??"],
    lone_string_takes_line: true,
    fills_whole_matrix: true,
    generator: Generator {
        multiplier: 5_u64.pow(11),
        increment: 244_355_009,
        bits: 30,
        seeded: |generator, seed| generator.step(seed as u64),
        unseeded: None,
    },
};
