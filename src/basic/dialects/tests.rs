//! Dialects that exist only here. They use the rules and the kinds of word that no real dialect
//! does yet, and show that a new one takes a value and no change to shared code.

use std::borrow::Cow;

use super::{gw, vintage};
use crate::basic::Basic;
use crate::basic::compile::DefaultTypes;
use crate::basic::dialect::{Dialect, Evidence, Grammar, NameRules, Proof};
use crate::basic::rules::{Counters, LoopPairing, Rules};
use crate::basic::syntax::ast::Type;
use crate::basic::syntax::{Lexed, Token};
use crate::basic::vm::Call;
use crate::basic::words::{Native, NativeResult, Pure, Value, Word, command};
use crate::listing::Listing;
use crate::machine::{Host, Machine, Setup, Start, Stop};

/// GW-BASIC, but a name without a suffix is a double, FOR counts in any type, and there are two
/// more words.
pub static DOUBLES: Dialect = Dialect {
    name: "doubles",
    title: "Double BASIC",
    grammar: Grammar { lex, ..gw::DIALECT.grammar },
    names: NameRules { resolve, has_default_types: false, ..gw::DIALECT.names },
    rules: Rules {
        counters: Counters {
            types: &[Type::Integer, Type::Number, Type::Double],
            described: "a number",
        },
        ..gw::DIALECT.rules
    },
    evidence: Some(Evidence {
        in_line: |text| text.contains("FILL"),
        in_listing,
        hinted_at: |_| false,
    }),
    ..gw::DIALECT
};

/// The same, but NEXT finds its FOR while the program runs.
static LOOSE_DOUBLES: Dialect =
    Dialect { rules: Rules { loops: LoopPairing::WhileRunning, ..DOUBLES.rules }, ..DOUBLES };

#[rustfmt::skip]
static WORDS: [Word; 2] = [
    command("FILL", "ma", ["FILL array, value", "Sets elements 1 to 3.", ""])
        .native(Native::new(&Pure(fill), 1)),
    command("MOVE", "AA", ["MOVE from, to", "Copies a variable.", ""])
        .native(Native::new(&Pure(move_value), 1)),
];

fn lex<'a>(text: &'a str, previous: Option<Token<'_>>) -> Option<Lexed<'a>> {
    let (token, rest) = (gw::DIALECT.grammar.lex)(text, previous)?;
    let own = WORDS.iter().find(|word| token == Token::Name(word.topic.name));
    Some((own.map_or(token, Token::Command), rest))
}

fn resolve<'k>(key: &'k str, _: &DefaultTypes) -> (Type, Cow<'k, str>) {
    let doubles = DefaultTypes::default().with(Type::Double, &[b'A'..=b'Z']);
    (gw::DIALECT.names.resolve)(key, &doubles)
}

fn in_listing(listing: &Listing) -> Option<Proof> {
    let marked_lines = listing.iter().filter(|(_, text)| text.contains("FILL")).count();
    (marked_lines > 0).then(|| Proof { marked_lines, precedence: 0, mark: "FILL".to_owned() })
}

fn fill(call: &mut Call<'_>) -> NativeResult {
    call.require_end()?;
    for subscript in [1.0, 2.0, 3.0] {
        call.set(&call.array(0)?.element(vec![subscript]), call.value(1))?;
    }
    Ok(Value::Nothing)
}

fn move_value(call: &mut Call<'_>) -> NativeResult {
    let value = call.get(&call.variable(0)?)?;
    call.set(&call.variable(1)?, value)?;
    Ok(Value::Nothing)
}

/// A host that keeps what is printed.
#[derive(Default)]
pub struct Paper(pub String);

impl Host for Paper {
    fn print(&mut self, text: &str) {
        self.0.push_str(text);
    }

    fn seed(&mut self) -> i64 {
        1
    }

    fn can_animate(&self) -> bool {
        false
    }
}

/// What a direct line prints, and why it first stops.
fn first_slice(dialect: &'static Dialect, line: &str) -> (String, Stop) {
    let mut paper = Paper::default();
    let mut basic = Basic::new(&Setup::default(), dialect);
    basic.start(Start::Line(line), false, &mut paper).unwrap();
    let stop = basic.run(&mut paper);
    (paper.0, stop)
}

fn output(dialect: &'static Dialect, line: &str) -> String {
    let (printed, _) = first_slice(dialect, line);
    printed
}

/// The cause of the error that a line ends in.
fn cause(dialect: &'static Dialect, line: &str) -> String {
    match first_slice(dialect, line) {
        (_, Stop::Failed(finding)) => finding.message,
        other => panic!("{line} gave {other:?}"),
    }
}

#[test]
fn for_counts_in_doubles_where_the_dialect_allows_that() {
    for dialect in [&DOUBLES, &LOOSE_DOUBLES] {
        // A single cannot tell these numbers apart.
        for (line, expected) in [
            ("FOR I=1D12 TO 1D12+1:PRINT I;:NEXT I", " 1000000000000  1000000000001 "),
            (
                "FOR I=1D9+2 TO 1D9 STEP -2:PRINT I;:NEXT:PRINT I;",
                " 1000000002  1000000000  999999998 ",
            ),
            ("FOR I=1 TO 1+3D-9 STEP 2D-9:PRINT I;:NEXT", " 1  1.000000002 "),
            ("FOR I=1 TO 2:FOR J%=1 TO 2:PRINT I*J%;:NEXT:NEXT", " 1  2  2  4 "),
            ("FOR J!=1 TO 2:FOR I=1 TO 2:PRINT I*J!;:NEXT I,J!", " 1  2  2  4 "),
        ] {
            assert_eq!(output(dialect, line), expected, "{line}");
        }
        assert_eq!(cause(dialect, "FOR A$=1 TO 2:NEXT"), "a loop's counter must be a number");
        assert_eq!(first_slice(dialect, "FOR I=1 TO 1D15:NEXT"), (String::new(), Stop::Yield));
    }
    assert_eq!(output(&gw::DIALECT, "FOR I#=1 TO 2:NEXT"), "Type mismatch\n");
}

#[test]
fn the_pairing_of_loops_is_a_rule_of_its_own() {
    let line = "FOR I=1D9+1 TO 1D9:PRINT \"RUN\";:NEXT";
    assert_eq!(output(&DOUBLES, line), "");
    assert_eq!(output(&LOOSE_DOUBLES, line), "RUN");
    assert_eq!(cause(&LOOSE_DOUBLES, "NEXT I"), "no loop on I# is open");
}

#[test]
fn a_word_sets_the_elements_of_an_array_in_their_own_type() {
    let line = "FILL A,1#/3:FILL B%,2.6:FILL C$,\"X\":PRINT A(0);A(3);B%(1);C$(2);";
    assert_eq!(output(&DOUBLES, line), " 0  .3333333333333333  3 X");
    assert_eq!(output(&DOUBLES, "DIM A(2):FILL A,1"), "Subscript out of range\n");
    assert_eq!(output(&DOUBLES, "FILL A%,40000"), "Overflow\n");
    assert_eq!(output(&DOUBLES, "FILL A$,1"), "Type mismatch\n");
    assert_eq!(cause(&DOUBLES, "FILL A(1),1"), "an array is named without subscripts here");
}

#[test]
fn a_word_reads_and_sets_variables_and_elements() {
    let line = "A=2.5:MOVE A,B(1,2):MOVE B(1,2),C%:D$(4)=\"X\":MOVE D$(4),E$:PRINT B(1,2);C%;E$;";
    assert_eq!(output(&DOUBLES, line), " 2.5  3 X");
    assert_eq!(cause(&DOUBLES, "MOVE A,B+1"), "a variable is needed here");
    assert_eq!(cause(&DOUBLES, "MOVE A,"), "it is written MOVE from, to, but has 1 argument");
}

#[test]
fn parts_that_do_not_fit_together_are_an_internal_error() {
    static MISMATCHED: Dialect = Dialect { grammar: gw::DIALECT.grammar, ..vintage::DIALECT };
    for (line, what) in
        [("A=1 XOR 2", "Xor needs checked arithmetic"), ("CLS", "this word is for another system")]
    {
        assert_eq!(cause(&MISMATCHED, line), format!("internal error in typein: {what}"));
    }
}
