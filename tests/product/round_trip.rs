//! SAVE and then LOAD give back the lines that were typed, mistakes and all.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::Folder;

/// What a loader takes off, mends or reads as something else, among some good code.
const PIECES: [&str; 44] = [
    "PRINT",
    "GOTO 10",
    "REM",
    "DATA",
    "LBL \"A\"",
    "STO 01",
    "END",
    ".END.",
    "X<>Y",
    "<<",
    ">>",
    "«",
    "»",
    "DUP",
    "6108",
    "D01",
    "00",
    "12",
    "300 ",
    "\"",
    "'",
    "“",
    "–",
    "@",
    ";",
    "#",
    ":",
    "|",
    ">",
    " ",
    "   ",
    "\t",
    "&lt;",
    "<br>",
    "[code]",
    "```",
    "Page 7",
    "the quick fox",
    "\u{a0}",
    "\u{200b}",
    "\x0c",
    "\x1b[1m",
    "\x1a",
    "%%HP: F(,);",
];

fn line() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        8 => prop::sample::select(&PIECES[..]).prop_map(str::to_owned),
        1 => "[^\r\n]{1,3}",
    ];
    prop::collection::vec(piece, 1..5).prop_map(|pieces| pieces.concat())
}

/// Types lines, each at the number that is made from its place, and lists them before SAVE and
/// after LOAD.
fn assert_lines_come_back(options: &str, opening: &str, number: fn(u32) -> String) {
    let config = Config {
        cases: 60,
        max_shrink_iters: 100,
        rng_seed: RngSeed::Fixed(1977),
        failure_persistence: None,
        ..Config::default()
    };
    let listings = prop::collection::btree_map(1..7_u32, line(), 1..6);
    let outcome = TestRunner::new(config).run(&listings, |lines| {
        let folder = Folder::new();
        let typed: String =
            lines.iter().map(|(&place, text)| format!("{} {text}\n", number(place))).collect();
        let before = folder.run(options, &format!("{opening}{typed}SAVE saved\nLIST\n"));
        // A line of only spaces stores nothing. Any other listing must be saved.
        prop_assume!(!before.err.contains("the listing is empty, so nothing was saved"));
        prop_assert!(folder.path("saved").exists(), "{before:?}");
        let after = folder.run(options, "LOAD saved\nLIST\n");
        prop_assert!(!after.out.is_empty(), "{after:?}");
        prop_assert!(
            before.out.ends_with(&after.out)
                && saved_count(&before.err) == after.out.split('\n').count() - 1,
            "{before:?}\n{after:?}"
        );
        Ok(())
    });
    outcome.unwrap();
}

/// How many lines SAVE says that it wrote.
fn saved_count(remarks: &str) -> usize {
    remarks
        .lines()
        .find_map(|remark| remark.strip_prefix("saved ")?.split(' ').next()?.parse().ok())
        .unwrap()
}

#[test]
fn in_vintage_basic() {
    assert_lines_come_back("", "", |place| format!("{place}0"));
}

#[test]
fn in_gw_basic() {
    assert_lines_come_back("--dialect gw", "", |place| format!("{place}0"));
}

#[test]
fn on_the_hp41() {
    assert_lines_come_back("--machine hp41", "PRGM\n", |place| format!("{place:02}"));
}

#[test]
fn in_rpl() {
    assert_lines_come_back("--machine rpl", "PRGM\n", |place| format!("{place:02}"));
}

#[test]
fn on_chip8() {
    assert_lines_come_back("--machine chip8", "", |place| format!("02{place}0"));
}

#[test]
fn a_file_with_the_first_row_of_version_1_is_taken_as_it_stands() {
    let lines = "10 PRINT A&lt;B<br>\n20 A=1    30 B=2\n";
    let folder = Folder::with("p.txt", format!("# typein listing 1: vintage, as typed\n{lines}"));
    assert_eq!(folder.run("list p.txt", "").out, lines);
}
