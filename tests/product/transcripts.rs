//! The project's own transcripts, and recording, replaying and updating one.

use std::process::Command;

use crate::support::{Folder, TYPEIN, assert_has};

const PASSED: &str = "1 passed, 0 failed\n";
const DOUBLER: &str = "10 INPUT \"NUMBER\";N\n20 PRINT \"TWICE THAT IS\";2*N\n";

fn transcript(settings: &str, session: &str) -> String {
    format!("typein transcript 1\nprogram: p.bas\n{settings}---\n{session}")
}

fn folder(program: &str, settings: &str, session: &str) -> Folder {
    let folder = Folder::with("p.bas", program);
    folder.write("t.transcript", transcript(settings, session));
    folder
}

#[test]
fn the_transcripts_of_the_project_pass() {
    let output = Command::new(TYPEIN)
        .args(["test", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/transcripts")])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn skrmsh_typed_in_and_recorded_replays_until_one_character_changes() {
    let folder = Folder::new();
    let moves = "N\n1\nADA\n1\n6\n2\n3\n1\nY\n1\n6\n2\n3\n1\nN\n";
    let typed =
        format!("{}SAVE game.bas\nRUN\n{moves}", include_str!("../../programs/basic/skrmsh.bas"));
    assert_has(&folder.run("repl --record typed.transcript", &typed).out, "FINAL SCORE");
    std::fs::create_dir(folder.path("runs")).unwrap();
    folder.run("run game.bas --record runs/played.transcript", moves);
    assert_eq!(folder.run("test .", "").out, "2 passed, 0 failed\n");

    for file in ["game.bas", "typed.transcript"] {
        folder.write(file, folder.read(file).replace("INT(X/4)+1", "INT(X/4)+0"));
    }
    let run = folder.run("test .", "");
    assert!(run.out.ends_with("0 passed, 2 failed\n") && run.status == 1, "{run:?}");
}

#[test]
fn a_failure_is_a_diff_at_its_line() {
    let run =
        folder(DOUBLER, "", "NUMBER? >> 4\nTWICE THAT IS 9 {}\n").run("test t.transcript", "");
    let report = "\
FAIL t.transcript:5: the output differs (- expected, + actual)
     4   NUMBER? >> 4
     5 - TWICE THAT IS 9 {}
       + TWICE THAT IS 8 {}
0 passed, 1 failed
";
    assert_eq!((run.out.as_str(), run.status), (report, 1));
}

#[test]
fn spacing_counts_unless_the_match_is_loose() {
    let test = |settings, session| folder(DOUBLER, settings, session).run("test .", "").status;
    assert_eq!(test("", "NUMBER? >> 14\nTWICE THAT IS 28\n"), 1);
    assert_eq!(test("match: loose\n", "\nNUMBER ?>> 14\n\n  TWICE THAT IS28"), 0);
    assert_eq!(test("match: loose\n", "NUMBER?\n>> -14\nTWICE THAT\nIS –28\n"), 0);
    assert_eq!(test("", "NUMBER? >> 14\nTWICE THAT IS 28 {}\n\n\n"), 0);
    assert_eq!(test("", "NUMBER? >> 14\nTWICE THAT IS 28 {}\n{}\n"), 1);
    assert_eq!(test("match: loose\n", "NUMBER? >> 14\nTWICE THAT IS 2 8\n"), 1);
}

#[test]
fn a_transcript_survives_crlf_and_a_byte_order_mark() {
    let folder = Folder::with("p.bas", "10 PRINT \"A\";CHR$(13);CHR$(7);\">> {CR} \";");
    folder.run("p.bas --record t", "");
    assert_has(&folder.read("t"), "\nA{CR}{BEL}>>{} {{}CR} {MORE}\n");
    folder.write("t", format!("\u{feff}{}", folder.read("t").replace('\n', "\r\n")));
    assert_eq!(folder.run("test t", "").out, PASSED);
}

#[test]
fn a_program_that_does_not_run_its_course_fails_with_the_reason() {
    for (program, session, reason) in [
        (DOUBLER, "NUMBER? {MORE}\n", "wants more input"),
        ("10 GOTO 10", "", "the program hangs"),
        ("10 PRINT 1:GOTO 10", "", "the program hangs"),
        ("10 END", ">> 5\n", "ended before the input in line 5"),
        ("no listing", "", "cannot read p.bas"),
    ] {
        let folder = folder(program, "limit: 9\n", session);
        let run = folder.run("test t.transcript --update", "");
        assert_has(&run.out, reason);
        assert_eq!(
            (run.status, folder.read("t.transcript")),
            (1, transcript("limit: 9\n", session))
        );
    }
}

#[test]
fn an_rpl_loop_of_costly_commands_is_found_to_hang() {
    let session = "machine: rpl\nlimit: 20\n---\n>> WHILE 1 REPEAT 2 SIN DROP END\n";
    let run = Folder::with("t", format!("typein transcript 1\n{session}")).run("test t", "");
    assert!(run.out.starts_with("FAIL t:6: the program hangs") && run.status == 1, "{run:?}");
}

#[test]
fn a_faulty_transcript_is_named_with_its_line() {
    for (text, complaint) in [
        ("HELLO", "t:1: a transcript starts with"),
        ("typein transcript 3\n---", "t:1: it is of format version 3"),
        (
            "typein transcript 1\nsead: 1\n---",
            "t:2: there is no setting `sead`; did you mean seed?",
        ),
        ("typein transcript 1\nseed: 1", "t:2: the header has no `---`"),
        ("typein transcript 1\n---\n\n{SEED many}", "t:4: `{SEED many}` is not how"),
    ] {
        assert_has(&Folder::with("t", text).run("test t", "").out, complaint);
    }
}

#[test]
fn finding_no_transcript_is_a_failure() {
    let run = Folder::with("p.bas", DOUBLER).run("test .", "");
    assert_eq!((run.out.as_str(), run.status), ("0 passed, 0 failed\n", 1));
    assert_eq!(Folder::new().run("test missing", "").status, 2);
}

#[test]
fn update_rewrites_the_output_and_keeps_the_rest() {
    let folder = folder(DOUBLER, "# Mine\n", "{REM first}\n>> 4\n{REM second}\nWRONG\n");
    assert_eq!(
        folder.run("test t.transcript --update", "").out,
        format!("updated t.transcript\n{PASSED}")
    );
    assert_eq!(
        folder.read("t.transcript"),
        transcript("# Mine\n", "{REM first}\n{REM second}\nNUMBER? >> 4\nTWICE THAT IS 8 {}\n")
    );
    assert_eq!(folder.run("test t.transcript", "").out, PASSED);
}

#[test]
fn a_replay_writes_no_file() {
    let folder = Folder::with("kept.bas", "precious");
    let outside = folder.path("absolute.bas");
    let session =
        format!(">> 10 END\n>> SAVE ../kept.bas\n>> SAVE new.bas\n>> SAVE {}\n", outside.display());
    folder.write(
        "in/t.transcript",
        format!("typein transcript 1\n---\n{session}>> NEW\n>> LOAD new.bas\n>> LIST\n10 END\n"),
    );
    assert_eq!(folder.run("test in", "").out, PASSED);
    assert_eq!(folder.read("kept.bas"), "precious");
    assert!(
        !outside.exists()
            && !folder.path("in/new.bas").exists()
            && !folder.path("new.bas").exists()
    );
}

#[test]
fn a_session_that_saves_over_the_file_it_loaded_replays() {
    let folder = Folder::with("p.bas", "10 PRINT 1\n");
    folder.write("q.bas", "10 PRINT 3\n");
    folder.write("out/.keep", "");
    folder
        .run("repl p.bas --record out/t", "RUN\n10 PRINT 2\nSAVE\nRUN \"p.bas\"\nRUN \"q.bas\"\n");
    assert_eq!(folder.run("test out/t", "").out, PASSED);
}

#[test]
fn fresh_seeds_are_recorded() {
    let folder = Folder::with("p.bas", "10 FOR I=1 TO 3:RANDOMIZE:PRINT RND(1):NEXT");
    folder.run("p.bas --record t", "");
    assert_eq!(folder.read("t").matches("{SEED ").count(), 2);
    assert_eq!(folder.run("test t", "").out, PASSED);
}

#[test]
fn recording_never_replaces_another_kind_of_file() {
    let folder = Folder::with("p.bas", DOUBLER);
    assert_eq!(folder.run("p.bas --record p.bas", "1\n").status, 2);
    assert_eq!(folder.read("p.bas"), DOUBLER);
}

#[test]
fn a_failure_says_if_only_the_spacing_differs() {
    let test = |expected: &str| {
        Folder::with("t", format!("typein transcript 1\n---\n>> PRINT 1\n{expected}\n"))
            .run("test t", "")
            .out
    };
    assert_has(&test("1"), "only in what `match: loose` ignores");
    assert_has(&test("2"), "the output differs (- expected");
}

#[test]
fn a_session_that_saves_the_file_that_it_could_not_load_replays() {
    let folder = Folder::new();
    folder.run("--record t", "10 PRINT 1\nLOAD p.bas\n20 PRINT 2\nRUN\n10 PRINT 3\nSAVE p.bas\n");
    assert_eq!(folder.run("test t", "").out, PASSED);
}

#[test]
fn a_loose_match_points_at_the_first_real_difference() {
    let program = "10 FOR I=1 TO 9:PRINT \"ROW\";I:NEXT";
    let session = "ROW 1\nROW 2\nROW 3\nROW 4\nROW 5\nROW 6\nROW 7\nROW 80\nROW 9\n";
    assert_has(
        &folder(program, "match: loose\n", session).run("test t.transcript", "").out,
        "12 - ROW 80",
    );
}

#[test]
fn an_article_is_answered_with_the_outline_of_a_transcript() {
    assert_has(&Folder::with("t", "A sample run follows.\n").run("test t", "").out, "match: loose");
}
