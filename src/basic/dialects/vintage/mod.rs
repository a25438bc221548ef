//! Vintage BASIC, byte for byte: the BASIC of *BASIC Computer Games*, on a teletype. Its grammar is
//! `grammar/vintage.lalrpop`.

mod functions;
mod lexer;
mod messages;
mod numbers;
mod parser;
mod random;
mod teletype;
mod words;

use std::borrow::Cow;
use std::convert::identity;

use crate::basic::arithmetic::{Arithmetic, NumberRules};
use crate::basic::compile::DefaultTypes;
use crate::basic::dialect::{Characters, Dialect, Files, Grammar, NameRules};
use crate::basic::number::describe;
use crate::basic::real::Real;
use crate::basic::rules::{Counters, Keywords, LoopPairing, Rules, UndeclaredArrays};
use crate::basic::syntax::ast::Type;
use crate::listing::{decode, latin1};

pub static DIALECT: Dialect = Dialect {
    name: "vintage",
    title: "Vintage BASIC",
    grammar: Grammar {
        lex: |text, _| lexer::lex(text),
        parse: parser::parse,
        targets: parser::targets,
        function_head: |_, _| None,
        salvage: |_, _, _, _| None,
    },
    topics: words::topics,
    editor_words: &[],
    names: NameRules {
        key: lexer::name_key,
        resolve,
        has_default_types: false,
        short_names: Some("only two letters and one digit of a name count"),
        in_string: |_| Vec::new(),
    },
    numbers: NumberRules {
        arithmetic: Arithmetic::Unchecked,
        describe: |x, _| describe(x.nearest as f32),
        parse_item: |item| numbers::parse_prefix(item).map(Real::from),
    },
    characters: Characters { encode: identity, glyph: identity },
    rules: Rules {
        keywords: Keywords::Anywhere,
        checks_syntax_before_run: true,
        checks_operands_at_once: false,
        loops: LoopPairing::WhileRunning,
        counters: Counters {
            types: &[Type::Number],
            described: "a plain variable, without $ or %",
        },
        keeps_last_count: false,
        declares_before_run: false,
        undeclared_arrays: UndeclaredArrays::OneDimension,
        lowest_subscript: 0,
        expands_tabs: false,
        finds_data_after_if: false,
        blames_data_for_bad_item: false,
        stop_needs_prompt: true,
        continues_after_end: false,
        needs_resume: true,
        rnd_heeds_argument: true,
        can_poll: false,
    },
    ties: None,
    slices: None,
    files: Files {
        read_tokenised: |_| None,
        decode: |bytes| decode(bytes, latin1),
        continues_rows: false,
        announce: messages::announce,
    },
    evidence: None,
    settings: &[],
    new_system: || Box::new(teletype::Teletype::default()),
};

/// Only a `$` makes a variable anything but a single.
fn resolve<'k>(key: &'k str, _: &DefaultTypes) -> (Type, Cow<'k, str>) {
    (if key.ends_with('$') { Type::Text } else { Type::Number }, Cow::Borrowed(key))
}
