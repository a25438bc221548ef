//! What is said about a mistake, on standard error.

use crate::support::{Folder, assert_has, basic};

#[test]
fn every_syntax_error_is_shown_with_its_line_and_a_pointer() {
    let run = basic("10 PRINT \"NOT RUN\"\n20 SCORE=1\n30 PRINT (1");
    assert_eq!(run.out, "!SYNTAX ERROR IN LINE 20\n");
    assert_eq!(
        run.err,
        "\
error: line 20, column 6: expected `=`, but found `OR`
 |
 | 20 SCORE=1
 |      ^^
 |
 = help: SCORE holds the keyword OR, and keywords count even inside names; \
if it is meant as a name, choose another. \
If it is GW-BASIC, pass --dialect gw, or in the REPL type DIALECT gw
error: line 30, column 12: expected `)`, but the statement ends here
 |
 | 30 PRINT (1
 |            ^
 |
 = help: a bracket is still open
"
    );
}

#[test]
fn common_slips_are_named() {
    for (line, said) in [
        ("PRIMT \"HI\"", "did you mean PRINT?"),
        ("GOTTO 10", "did you mean GOTO?"),
        ("O PRINT 1", "a digit of the line's number"),
        ("FOR I=1 T0 5", "did you mean TO?"),
        ("X=LENGTH+1", "LENGTH holds the keyword LEN"),
        ("PREMIUM=3", "PREMIUM holds the keyword REM"),
        ("FORM=1", "FORM holds the keyword FOR"),
        ("PRINT RND", "it is written RND(n)"),
        ("GOTO 1O0", "a letter typed for a digit"),
        ("A=(1+2))", "this bracket closes nothing"),
        ("A=1 PRINT A", "a colon goes between two statements"),
        ("A=1@2", "`@` means nothing in BASIC"),
        ("IF A THEN", "expected a statement or a line number after THEN"),
        ("PRINT 1E", "expected the digits of an exponent"),
    ] {
        assert_has(&basic(format!("10 {line}")).err, said);
    }
}

#[test]
fn an_error_while_running_names_its_cause() {
    for (line, said) in [
        ("A(11)=1", "A(11) is wanted, but with no DIM the array is A(10)"),
        ("READ A:DATA X", "the DATA in line 10 gives \"X\""),
        ("A=1+\"B\"", "column 8: this is a string, where a number is needed"),
        ("GOTO 99", "column 9: there is no line 99"),
    ] {
        assert_has(&basic(format!("10 {line}")).err, said);
    }
}

#[test]
fn control_characters_in_a_message_stay_text() {
    let run = basic("\x07 TITLE\n10 PRINT \"\x1b]0;\u{9b}\x07\"@");
    assert_has(&run.err, "␛");
    assert!(!run.err.contains(|c: char| c.is_control() && c != '\n'), "{:?}", run.err);
}

#[test]
fn a_line_that_is_typed_over_another_is_shown_with_undo() {
    let run = Folder::new().run("", "540 PRINT \"KEEP ME\"\n540 GOSUB 900\n");
    assert_has(&run.err, "UNDO brings back: 540 PRINT \"KEEP ME\"");
}
