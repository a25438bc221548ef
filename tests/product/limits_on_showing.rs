//! Both sides of the limits on how much is shown, and on how far CHECK looks.

use crate::support::Folder;

/// The output for a size holds a text at the limit, and not one past it.
#[track_caller]
fn assert_shown_up_to(limit: usize, text: &str, output: impl Fn(usize) -> String) {
    assert!(output(limit).contains(text), "{}", output(limit));
    assert!(!output(limit + 1).contains(text), "{}", output(limit + 1));
}

fn remarks(arguments: &str, typed: String) -> String {
    Folder::new().run(arguments, &(typed + "\n")).err
}

fn check(file: &str, listing: String) -> String {
    Folder::with(file, listing).run(&format!("check {file}"), "").out
}

#[test]
fn quotations_and_excerpts() {
    assert_shown_up_to(40, "Z", |length| remarks("", format!("HELP {:Q>length$}", "Z")));
    assert_shown_up_to(120, "Z", |length| remarks("", format!("1 @{:Q>1$}", "Z", length - 3)));
}

#[test]
fn a_line_of_a_failed_transcript() {
    let failure = |length: usize| {
        Folder::with("t", format!("typein transcript 1\n---\n{:Q>length$}\n", "Z")).run("test t", "").out
    };
    assert_shown_up_to(200, "QZ", failure);
}

#[test]
fn findings_after_an_error() {
    let explained = |names: usize| {
        let sum: String = ["A", "B", "C", "D"][..names].join("+");
        Folder::with("p.bas", format!("10 PRINT 1/({sum})")).run("p.bas", "").err.matches("warning:").count()
    };
    assert_eq!([explained(2), explained(3), explained(4)], [2, 3, 3]);
}

#[test]
fn the_elements_that_vars_shows() {
    assert_shown_up_to(11, "77", |count| remarks("", format!("DIM A({0}):A({0})=77\nVARS", count - 1)));
}

#[test]
fn the_words_that_a_row_echoes() {
    assert_shown_up_to(16, "6A77", |count| {
        remarks("--machine chip8", format!("0200 {}6A77", "6000 ".repeat(count - 1)))
    });
}

#[test]
fn the_longest_word_that_gets_a_guess() {
    assert_shown_up_to(64, "did you mean", |length| {
        check("p.rpl", format!("« 1 '{:A<length$}' STO {:A<length$} »", "B", "C"))
    });
}

#[test]
fn doubtful_words_of_rpl() {
    let found = |count: usize| check("p.rpl", format!("«\n{}»", "SWOP\n".repeat(count))).matches("warning:").count();
    assert_eq!([found(199), found(200), found(201)], [199, 200, 200]);
}

#[test]
fn the_names_among_which_rpl_guesses() {
    let names = |count: usize| (1..count).map(|n| format!("'A{n}'\n")).collect::<String>();
    assert_shown_up_to(500, "did you mean ZEBRA", |count| {
        check("p.rpl", format!("«\n{}'ZEBRA' ZEBRO »", names(count)))
    });
}

#[test]
fn the_missing_lines_that_get_a_guess() {
    let guesses = |count: usize| {
        let lines: String = (1..=count).map(|n| format!("{n}0 IF RND(1) THEN {n}1\n")).collect();
        check("p.bas", lines).matches("did you mean").count()
    };
    assert_eq!([guesses(1_000), guesses(1_001)], [1_000, 1_000]);
}
