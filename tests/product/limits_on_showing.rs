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
        Folder::with("t", format!("typein transcript 1\n---\n{:Q>length$}\n", "Z"))
            .run("test t", "")
            .out
    };
    assert_shown_up_to(200, "QZ", failure);
}

#[test]
fn findings_after_an_error() {
    let explained = |names: usize| {
        let sum: String = ["A", "B", "C", "D"][..names].join("+");
        Folder::with("p.bas", format!("10 PRINT 1/({sum})"))
            .run("p.bas", "")
            .err
            .matches("warning:")
            .count()
    };
    assert_eq!([explained(2), explained(3), explained(4)], [2, 3, 3]);
}

#[test]
fn the_elements_that_vars_shows() {
    assert_shown_up_to(11, "77", |count| {
        remarks("", format!("DIM A({0}):A({0})=77\nVARS", count - 1))
    });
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
    let found = |count: usize| {
        check("p.rpl", format!("«\n{}»", "SWOP\n".repeat(count))).matches("warning:").count()
    };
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

/// So many lines of BASIC from line `first`, each made from its count.
fn lines(first: usize, count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| format!("{} {}\n", first + n, line(n))).collect()
}

fn check_gw(listing: String) -> String {
    Folder::with("p.bas", listing).run("check p.bas --dialect gw", "").out
}

#[test]
fn the_variables_that_get_a_guess_and_those_among_which_it_is_made() {
    let after = |others: String| check_gw(others + "9000 ZEBRA=1:PRINT ZEBRA;ZEBRO\n");
    assert_shown_up_to(200, "did you mean ZEBRA", |count| {
        after(lines(1, count - 1, |n| format!("PRINT A{n}")))
    });
    assert_shown_up_to(2_000, "did you mean ZEBRA", |count| {
        after(lines(1, count - 1, |n| format!("A{n}=A{n}+1")))
    });
}

#[test]
fn how_far_back_a_next_finds_the_for_that_was_meant() {
    assert_shown_up_to(200, "did you mean I, as in line 1", |distance| {
        check(
            "p.bas",
            format!("1 FOR I=1 TO 2\n{}900 NEXT J\n", lines(2, distance - 1, |_| "PRINT I".into())),
        )
    });
}

#[test]
fn the_counters_whose_flow_is_followed() {
    let a_loop = |n: usize| {
        format!("FOR {0}{1}=1 TO 2:NEXT {0}{1}", char::from(b'A' + n as u8 / 10), n % 10)
    };
    assert_shown_up_to(64, "no FOR Z leads to this NEXT", |count| {
        check("p.bas", lines(1, count - 1, a_loop) + "900 NEXT Z\n910 FOR Z=1 TO 2:NEXT Z\n")
    });
}

#[test]
fn the_deepest_nest_that_a_jump_is_seen_to_enter() {
    assert_shown_up_to(20, "into the middle of a loop", |depth| {
        let fors = lines(10, depth, |n| format!("FOR A{n}=1 TO 2"));
        let nexts = lines(50, depth - 1, |n| format!("NEXT A{}", depth - 1 - n));
        check_gw(format!("1 IF RND THEN 120\n{fors}{nexts}120 PRINT\n130 NEXT A0\n210 END\n"))
    });
}

#[test]
fn how_far_into_a_loop_a_jump_out_excuses_the_jump_back() {
    assert_shown_up_to(100, "no mistakes found", |distance| {
        let body = lines(2, distance - 1, |_| "PRINT".into());
        let ending = "110 IF RND(1) THEN 300\n120 NEXT Z\n210 END\n300 PRINT\n310 GOTO 120\n";
        check("p.bas", format!("1 FOR Z=1 TO 2\n{body}{ending}"))
    });
}

#[test]
fn how_far_the_hp41_looks_for_the_label_that_was_meant() {
    for (first, last) in [("LBL 02", "GTO 01"), ("GTO 01", "LBL 02")] {
        assert_shown_up_to(1_000, "did you mean LBL 02", |distance| {
            check("p.hp41", format!("{first}\n{}{last}\n", "+\n".repeat(distance - 1)))
        });
    }
}

fn check_words(words: &[Vec<usize>]) -> String {
    let rows = words.concat().into_iter().zip((0x200..).step_by(2));
    check("p.hex", rows.map(|(word, address)| format!("{address:04X} {word:04X}\n")).collect())
}

#[test]
fn the_longest_subroutine_that_is_seen_never_to_return() {
    assert_shown_up_to(200, "no mistakes found", |length| {
        check_words(&[vec![0x2204, 0xFFFF], vec![0x6000; length - 1], vec![0x1204]])
    });
}

#[test]
fn the_longest_run_through_data_that_is_blamed_on_the_jump() {
    assert_shown_up_to(32, "which is data", |length| {
        check_words(&[vec![0xA206, 0xD001, 0x1206], vec![0x6000; length - 1], vec![0xFFFF]])
    });
}

#[test]
fn the_sprites_that_are_followed_to_one_instruction() {
    assert_shown_up_to(48, "0800, which is never loaded", |count| {
        let end = 0x200 + 4 * count;
        let calls = [0x800]
            .into_iter()
            .chain(0x201..0x200 + count)
            .flat_map(|sprite| [0xA000 + sprite, 0x2002 + end]);
        check_words(&[calls.collect(), vec![0x1000 + end, 0xD001, 0x00EE]])
    });
}

#[test]
fn the_codes_of_steps_that_are_typed_in_one_line() {
    assert_shown_up_to(8, "step 02: code", |count| {
        let steps: String = (2..=count).map(|number| format!(" {number:02} SIN")).collect();
        remarks("--machine hp41", format!("01 LBL \"A\"{steps}"))
    });
}
