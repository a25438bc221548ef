//! Fused and plain code agree: in what they print, where they stop, and what they leave in the
//! variables. The programs are random, and full of the shapes that are fused.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;
use crate::basic::dialects::ALL;
use crate::basic::dialects::tests::Paper;

/// In a shape `v` stands for a variable, `x` for an operand, `i` for a subscript, `r` for a
/// relation, and `t` for a line.
const SHAPES: [&str; 30] = [
    "v=x",
    "v=x:v=x",
    "v=x+x",
    "v=x+x+x",
    "v=x*x*x",
    "v=x*x+x",
    "v=x+x*x",
    "v=x*x+x*x",
    "v=x/x",
    "v=ABS(x-x)",
    "v=x+x:GOTO t",
    "v=P(i)+P(i)",
    "v=Q(i,i)+Q(i,i)",
    "v=P(i):v=x+x",
    "v=Q(i,i):v=x+x",
    "P(i)=x+x",
    "Q(i,i)=x",
    "IF x r x THEN t",
    "IF x+x r x THEN t",
    "IF x r x-x THEN t",
    "IF ABS(x-x) r x THEN t",
    "IF P(i) r x THEN t",
    "IF x r Q(i,i) THEN t",
    "FOR I=0 TO x:v=x+x:NEXT I",
    "FOR I=0 TO x:P(i)=x:NEXT I",
    "FOR I=0 TO x:Q(i,i)=x:NEXT I",
    "FOR J=1 TO 3",
    "P(i)=x:NEXT J",
    "v=x+x:NEXT J",
    "PRINT x;",
];
const LINES: u32 = 12;
const PROLOGUE: &str = "A=1:B=2:C=3:FOR I=0 TO 9:P(I)=I/2:NEXT I:DIM Q(9,9):Q(1,2)=4:I=0";

fn fillings(hole: char) -> Vec<String> {
    let words = match hole {
        'v' => "A B C",
        'x' => "A B C I 0 1 2 5 .1 -1.5 1E30",
        'i' => "A B I I+1 B-1 0 1 2",
        'r' => "= <> < > <= >=",
        't' => return (1..=LINES).map(|line| line.to_string()).collect(),
        other => return vec![other.to_string()],
    };
    words.split(' ').map(str::to_owned).collect()
}

fn program() -> impl Strategy<Value = Listing> {
    let line = select(&SHAPES[..]).prop_flat_map(|shape| {
        let parts: Vec<_> = shape.chars().map(|hole| select(fillings(hole))).collect();
        parts.prop_map(|parts| parts.concat())
    });
    prop::collection::vec(line, LINES as usize).prop_map(|lines| {
        let mut listing = Listing::default();
        for (number, text) in (0..).zip([PROLOGUE.to_owned()].into_iter().chain(lines)) {
            listing.set(number, Some(text));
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

/// All that can be seen after one slice. Stored transcripts need that to end in the same place.
fn outcome(mut basic: Basic) -> String {
    let mut paper = Paper::default();
    let mut stop = Stop::Checkpoint;
    while stop == Stop::Checkpoint {
        stop = basic.run(&mut paper);
    }
    format!("{stop:?} {:?} {:?} {}", basic.variables(), basic.take_reached(), paper.0)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    /// At the prompt each line starts with a probe, and is fused only when that has gone.
    #[test]
    fn fused_and_plain_code_agree(listing in program(), dialect in select(ALL), at_prompt: bool) {
        let [fused, plain] =
            [true, false].map(|quickens| outcome(started(&listing, dialect, at_prompt, quickens)));
        prop_assert_eq!(fused, plain);
    }
}

#[test]
fn the_programs_have_every_fused_instruction_and_plain_code_has_none() {
    let name = |text: &str| text.trim().split([' ', '(']).next().unwrap().to_owned();
    let (_, fused) = include_str!("../compile/op.rs").split_once("// Fused instructions").unwrap();
    let (fused, _) = fused.split_once("// Strings.").unwrap();
    let fused: BTreeSet<String> =
        fused.lines().map(name).filter(|name| name.starts_with(char::is_uppercase)).collect();
    assert!(fused.contains("TestTwo"));

    let mut runner = TestRunner::deterministic();
    let mut used: [BTreeSet<String>; 2] = Default::default();
    for _ in 0..50 {
        let listing = program().new_tree(&mut runner).unwrap().current();
        for (names, quickens) in used.iter_mut().zip([true, false]) {
            let basic = started(&listing, ALL[0], false, quickens);
            names.extend(basic.image.code.iter().map(|op| name(&format!("{op:?}"))));
        }
    }
    assert_eq!(&used[0] & &fused, fused);
    assert_eq!(&used[1] & &fused, BTreeSet::new());
}
