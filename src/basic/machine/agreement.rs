//! Quick code and the instructions agree: in what they print, where they stop, and what they leave
//! in the variables. The programs are random, and full of the shapes that have a quick way.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;
use crate::basic::dialects::ALL;
use crate::basic::dialects::tests::Paper;
use crate::basic::vm::SLICE;
use crate::machine::Language;

/// In a shape a small letter stands for one of its `fillings`.
#[rustfmt::skip]
const SHAPES: &[&str] = &[
    "v=x", "v=x:v=x", "v=x:v=x+x", "v=x+x", "v=x+x:v=x+x", "v=x+x+x", "v=x-x+x", "v=x*x*x",
    "v=x*x+x", "v=x-x*x", "v=x*x+x*x", "v=x/x", "v=x^x", "v=-v", "v=NOT x", "v=f(x)", "v=ABS(x-x)",
    "v=INT(x*x)", "v=INT(x/x)", "v=x-INT(x/x)*x", "v=(x r x)*x", "v=x l x", "v=x+x:GOTO t",
    "v=P(i)+P(i)", "v=Q(i,i)+Q(i,i)", "v=P(i):v=x+x", "v=Q(i,i):v=x+x", "P(i)=x+x", "P(i)=P(i)",
    "Q(i,i)=x", "R(i,i,i)=x:v=R(i,i,i)",
    "IF x r x THEN t", "IF x+x r x THEN t", "IF x r x-x THEN t", "IF ABS(x-x) r x THEN t",
    "IF P(i) r x THEN t", "IF x r Q(i,i) THEN t", "IF x r x l x r x THEN t",
    "IF (x r x l s r s) l P(i) r x THEN v=x", "IF x r x l x r x l x r x THEN v=x",
    "FOR I=0 TO x:v=x+x:NEXT I", "FOR I=0 TO x:P(i)=x:NEXT I", "FOR I=0 TO x:Q(i,i)=x:NEXT I",
    "FOR I=x TO x STEP x:v=v+I:NEXT", "FOR J=1 TO 3", "P(i)=x:NEXT J", "v=x+x:NEXT J", "NEXT J",
    "v=x:GOSUB 30", "ON i GOSUB 30,30", "ON x GOTO t,t,t", "PRINT x;s;",
    "w=s", "w=s+s", "w=w+s:w=LEFT$(w,40)", "w=p", "w=CHR$(c)", "w=STR$(x)", "v=VAL(s)", "v=LEN(s)",
    "v=ASC(s)", "v=ASC(p)", "v=s r s", "IF s r s THEN t", "IF p r s THEN t", "IF s r p THEN t",
    "W$(i)=s", "w=W$(i)", "IF W$(i) r s THEN t", "IF s r W$(i) THEN t", "X$(i,i)=s:w=X$(i,i)",
    "READ v,w", "RESTORE",
];
/// Those for a dialect that has integers.
#[rustfmt::skip]
const INTEGER_SHAPES: &[&str] = &[
    "v=x MOD x", "v=x\\x", "K%=x+x", "K%=x", "FOR K%=i TO 3:v=v+K%:NEXT", "v=K%+x", "SWAP P(i),A",
];
const LINES: u32 = 12;
const PROLOGUE: &str = "A=1:B=2:C=3:FOR I=0 TO 9:P(I)=I/2:NEXT I:DIM Q(9,9),R(3,3,3),X$(3,3):\
    Q(1,2)=4:I=0:A$=\"12\":B$=\"A STRING OF 24 LETTERS..\"";
/// The run goes round until its slice ends. Where errors can be trapped, it goes on after them.
const EPILOGUE: [&str; 3] = ["N=N+1:GOTO 1", "RETURN", "DATA 1,A,2.5,BC,-7,DEF,40000,G"];

fn fillings(hole: char) -> Vec<String> {
    let words = match hole {
        'v' => "A B C",
        'x' => "A B C I A B C I 1 2 3 5 0 .1 -1.5 -2 4001 15999999 1E30",
        'i' => "A B I I+1 B-1 0 1 2 1 2 1.5 A*2",
        'r' => "= <> < > <= >=",
        'l' => "AND OR",
        'f' => "ABS INT SGN SQR SIN COS TAN ATN EXP LOG",
        'w' => "A$ B$",
        's' => "A$ B$ A$ B$ \"\" \"A\" \"12\" \"ABCDEFGHIJKLMNOPQ\"",
        'p' => "MID$(B$,A,1) MID$(B$,2,C) MID$(A$,B) LEFT$(B$,20) LEFT$(A$,I) RIGHT$(B$,C)",
        'c' => "65 A I+48 256",
        't' => return (1..=LINES).map(|line| line.to_string()).collect(),
        other => return vec![other.to_string()],
    };
    words.split(' ').map(str::to_owned).collect()
}

fn program(dialect: &'static Dialect) -> impl Strategy<Value = Listing> {
    let has_integers_and_traps = dialect.check_line(1, "K%=A MOD 2:ON ERROR GOTO 0").is_none();
    let shapes =
        if has_integers_and_traps { [SHAPES, INTEGER_SHAPES].concat() } else { SHAPES.to_vec() };
    let line = select(shapes).prop_flat_map(|shape| {
        let parts: Vec<_> = shape.chars().map(|hole| select(fillings(hole))).collect();
        parts.prop_map(|parts| parts.concat())
    });
    prop::collection::vec(line, LINES as usize).prop_map(move |lines| {
        let mut listing = Listing::default();
        for (number, text) in (0..).zip([PROLOGUE.to_owned()].into_iter().chain(lines)) {
            listing.set(number, Some(text));
        }
        for (number, text) in (29..).zip(EPILOGUE) {
            listing.set(number, Some(text.to_owned()));
        }
        if has_integers_and_traps {
            listing.set(0, Some(format!("{PROLOGUE}:ON ERROR GOTO 40")));
            listing.set(40, Some("E=E+ERR:RESUME NEXT".to_owned()));
        }
        listing
    })
}

fn started(listing: &Listing, dialect: &'static Dialect, at_prompt: bool, quickens: bool) -> Basic {
    let mut basic = Basic { quickens, ..Basic::new(&Setup { at_prompt }, dialect) };
    basic.load(listing);
    assert_eq!(basic.start(Start::Run(None), false, &mut Paper::default()), Ok(()));
    basic
}

/// All that can be seen after each of some short slices. Stored transcripts need a slice to end in
/// the same place.
fn outcome(mut basic: Basic) -> String {
    let mut paper = Paper::default();
    let mut stops: Vec<String> = Vec::new();
    for _ in 0..8 {
        basic.vm.meter().spend(SLICE - 700);
        let stop = basic.run(&mut paper);
        stops.push(format!("{stop:?} {:?}", basic.variables()));
        if stop != Stop::Yield {
            break;
        }
    }
    format!("{stops:?} {:?} {}", basic.take_reached(), paper.0)
}

fn dialect_and_program() -> impl Strategy<Value = (&'static Dialect, Listing)> {
    // The first two have most quick code.
    let dialect = prop_oneof![select(&ALL[..2]), select(&ALL[..2]), select(ALL)];
    dialect.prop_flat_map(|dialect| (Just(dialect), program(dialect)))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    /// At the prompt each line starts with a probe, and is fused only when that has gone.
    #[test]
    fn quick_code_agrees_with_the_instructions(
        (dialect, listing) in dialect_and_program(),
        at_prompt: bool,
    ) {
        let [quick, plain] =
            [true, false].map(|quickens| outcome(started(&listing, dialect, at_prompt, quickens)));
        prop_assert_eq!(quick, plain);
    }
}

#[test]
fn the_programs_have_all_quick_code_and_without_it_none() {
    let name = |text: &str| text.trim().split([' ', '(', ',']).next().unwrap().to_owned();
    let (_, all) = include_str!("../compile/quick.rs").split_once("pub enum Quick").unwrap();
    let all: BTreeSet<String> =
        all.lines().map(name).filter(|name| name.starts_with(char::is_uppercase)).collect();
    assert!(all.contains("TestTwo"));

    let mut runner = TestRunner::deterministic();
    let mut used: [BTreeSet<String>; 2] = Default::default();
    for _ in 0..300 {
        let (dialect, listing) = dialect_and_program().new_tree(&mut runner).unwrap().current();
        for (names, quickens) in used.iter_mut().zip([true, false]) {
            let basic = started(&listing, dialect, false, quickens);
            names.extend(basic.image.quick.iter().map(|quick| name(&format!("{quick:?}"))));
        }
    }
    assert_eq!(&all - &used[0], BTreeSet::new());
    assert_eq!(used[1], BTreeSet::from(["Execute".to_owned()]));
}
