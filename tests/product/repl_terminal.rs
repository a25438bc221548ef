//! The REPL on a real terminal.

use crate::support::pty::{CTRL_C, CTRL_D, LEFT, Terminal, UP};
use crate::support::{Folder, assert_has};

fn long_listing() -> String {
    (1..=1000).map(|line| format!("{line}0 A=A+{line}:\tREM \"LINE\t{line}\" OF A LONG PASTE\n")).collect()
}

fn paste_save_and_run(wrap: impl Fn(String) -> String) {
    let folder = Folder::new();
    let listing = long_listing() + "20000 INPUT \"AND\";B,C:PRINT \"SUM\";A+B+C\n";
    let mut terminal = Terminal::start(&folder, "");
    terminal.asks(">").press(&wrap(format!("{listing}SAVE p.bas\nRUN\n4\n5\n").replace('\n', "\r")));
    terminal.shows("AND? 4\n?? 5\nSUM 500509");
    assert_eq!(folder.read("p.bas"), listing);
}

#[test]
fn a_plain_paste_loses_nothing_and_answers_input() {
    paste_save_and_run(|text| text);
}

#[test]
fn a_bracketed_paste_loses_nothing_and_answers_input() {
    paste_save_and_run(|text| format!("\x1b[200~{text}\x1b[201~\r"));
}

#[test]
fn edit_fills_in_the_line() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.enter("10 PRINT \"HELO\"").press("EDIT 10\r").asks("EDIT 10\n> 10 PRINT \"HELO\"");
    terminal.press(&format!("{LEFT}{LEFT}L\r")).enter("RUN").shows("\nHELLO\n");
}

#[test]
fn after_an_error_the_faulty_line_is_one_key_away() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.enter("10 PRINT 1/0").enter("20 END").enter("RUN");
    terminal.press(UP).asks("> 10 PRINT 1/0").press("4\r").enter("CONT").shows(" .25");
}

#[test]
fn ctrl_c_stops_the_program_and_cont_goes_on_with_changed_variables() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.enter("10 PRINT \"OFF\"").enter("20 IF A=0 THEN 20").enter("30 INPUT B:PRINT \"GOT\";A;B");
    terminal.press("RUN\r").shows("\nOFF").press(CTRL_C).asks("BREAK IN LINE 20\n>");
    terminal.enter("A=7").press("CONT\r").asks("?").press(CTRL_C).asks("BREAK IN LINE 30\n>");
    terminal.press("CONT\r").asks("CONT\n?").press("8\r").shows("GOT 7  8");
}

#[test]
fn a_prompt_never_erases_an_unfinished_line() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.asks(">").press("PRINT \"AGE\";:INPUT A:PRINT A;\r").asks("\nAGE?").press("9\r").asks("\nAGE? 9\n 9\n>");
}

#[test]
fn tab_completes_commands_keywords_and_file_names() {
    let folder = Folder::with("my game.bas", "10 END");
    let mut terminal = Terminal::start(&folder, "");
    terminal.asks(">").press("ren\t").asks("> renum").press(CTRL_C).asks("\n>");
    terminal.press("PRINT RIG\t").asks("> PRINT RIGHT$").press(CTRL_C).asks("\n>");
    terminal.press("LOAD my\t").asks("> LOAD my game.bas").press("\r").shows("loaded 1 line");
}

#[test]
fn colours_follow_no_color() {
    for (variables, has_colour) in [(&[][..], true), (&[("NO_COLOR", "1")][..], false)] {
        let folder = Folder::new();
        let mut terminal = Terminal::start_with(&folder, "", variables);
        terminal.enter("10 PRINT \"A\"").enter("20 PRINT (").enter("LIST");
        assert_eq!(terminal.has_colour(), has_colour);
    }
}

#[test]
fn list_cannot_drive_the_terminal() {
    let folder = Folder::with("p.bas", "10 REM \x1b[2JGONE");
    Terminal::start(&folder, "repl p.bas").enter("LIST").shows("loaded 1 line").shows("10 REM ␛[2JGONE");
}

#[test]
fn history_lasts_between_runs_and_keeps_its_newest_lines() {
    let folder = Folder::new();
    let lines: String = (1..=2000).map(|number| format!("A={number}\n")).collect();
    folder.write("typein/history", format!("#V2\n{lines}"));
    assert_eq!(Terminal::start(&folder, "").enter("PRINT 42").press(CTRL_D).ends(), 0);
    Terminal::start(&folder, "").asks(">").press(UP).asks("> PRINT 42");
    assert!(folder.read("typein/history").starts_with("#V2\nA=2\n"));
}

#[test]
fn save_asks_before_it_replaces_another_file() {
    let folder = Folder::with("other.bas", "precious");
    let mut terminal = Terminal::start(&folder, "");
    terminal.enter("10 END").press("SAVE other.bas\r").asks("Replace it? (y/n)").press("n\r").asks("not saved\n>");
    assert_eq!(folder.read("other.bas"), "precious");
    terminal.press("SAVE other.bas\r").asks("(y/n)").press("y\r").shows("saved 1 line");
    assert_eq!(folder.read("other.bas"), "10 END\n");
}

#[test]
fn leaving_warns_of_unsaved_lines() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.enter("10 END").press(CTRL_D).asks("1 unsaved line of Vintage BASIC. Leave anyway? (y/n)").press("n\r");
    terminal.asks("\n>").press("BYE\r").asks("(y/n)").press("SAVE p.bas\r").asks("saved 1 line to p.bas\n>");
    assert_eq!(terminal.press("BYE\r").ends(), 0);
    assert!(terminal.is_restored());
    assert!(!Terminal::start(&folder, "").asks(">").text().contains("unsaved"));
}

#[test]
fn work_comes_back_after_a_kill_or_a_closed_window() {
    for signal in ["KILL", "HUP"] {
        let folder = Folder::with("p.bas", "10 REM LOADED\n20 REM DELETED");
        let mut first = Terminal::start(&folder, "repl p.bas");
        first.enter("30 PRINT \"É\"").enter("20").enter("40 REM UNDONE").enter("UNDO").signal(signal).ends();

        // Typing on, instead of answering, keeps the work for later.
        Terminal::start(&folder, "")
            .asks("Bring it back? (y/n)")
            .press("PRINT 5\r")
            .shows(" 5\n")
            .press("BYE\r")
            .ends();

        let mut third = Terminal::start(&folder, "");
        third.asks("Bring it back? (y/n)").press("y\r").enter("SAVE back.bas").press("BYE\r").ends();
        assert_eq!(folder.read("back.bas"), "10 REM LOADED\n30 PRINT \"É\"\n");
        assert!(!Terminal::start(&folder, "").asks(">").text().contains("unsaved"));
    }
}

#[test]
fn a_recovery_file_of_version_1_opens_even_if_cut_short() {
    let records =
        "basic set 10 A=1\nbasic set 20 B=2\nbasic saved\nbasic delete 20\nbasic set 30  C=3\nbasic set 40 PRI";
    let folder = Folder::with("typein/old.recovery", format!("typein recovery 1\n{records}"));
    let mut terminal = Terminal::start(&folder, "");
    terminal.asks("(y/n)").press("y\r").enter("LIST").asks("LIST\n10 A=1\n30  C=3\n>");
}

#[test]
fn two_repls_keep_their_journals_apart() {
    let folder = Folder::new();
    let mut first = Terminal::start(&folder, "");
    first.enter("10 REM FIRST");
    let mut second = Terminal::start(&folder, "");
    assert!(!second.enter("10 REM SECOND").text().contains("unsaved"));
    second.press("BYE\r").asks("(y/n)").press("y\r").ends();
    first.enter("20 REM STILL FIRST").signal("KILL").ends();
    Terminal::start(&folder, "").asks("(y/n)").shows("2 lines of Vintage BASIC, starting: 10 REM FIRST");
}

#[test]
fn a_state_folder_that_cannot_be_written_is_a_warning() {
    let folder = Folder::with("typein", "a file in the way of the folder");
    let mut terminal = Terminal::start(&folder, "");
    terminal.enter("10 PRINT 6*7").enter("RUN").shows(" 42");
    assert_has(&terminal.text(), "warning: cannot write to the state folder");
}

#[test]
fn a_recorded_ctrl_c_replays_at_the_same_moment() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "--record t.transcript");
    terminal.enter("10 PRINT \"OFF\";RND(1)").enter("20 A=A+1:GOTO 20").press("RUN\r").shows("\nOFF").press(CTRL_C);
    terminal.enter("PRINT A").press(CTRL_D).asks("(y/n)").press("n\r").enter("LIST").press("BYE\r");
    terminal.asks("(y/n)").press("y\r").ends();
    assert_has(&folder.read("t.transcript"), "{BREAK");
    assert_eq!(folder.run("test t.transcript", "").out, "1 passed, 0 failed\n");
}

#[test]
fn a_plain_paste_with_crlf_has_one_enter_a_line() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.asks(">").press("AUTO\r\nINPUT A\r\nPRINT A*2\r\n\r\nRUN\r\n21\r\n").shows("RUN\n? 21\n 42");
}

#[test]
fn ctrl_c_gets_past_a_long_paste() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.enter("1 PRINT \"OFF\"").enter("2 GOTO 2").press("RUN\r").shows("\nOFF");
    terminal.press(&"2\r".repeat(5000)).press_until(CTRL_C, "BREAK IN LINE 2");
    terminal.enter("LIST").asks("BREAK IN LINE 2\n> LIST\n1 PRINT \"OFF\"\n2 GOTO 2\n>");
}

#[test]
fn unsaved_lines_that_load_replaced_are_not_forgotten() {
    let folder = Folder::with("p.bas", "10 END");
    let mut terminal = Terminal::start(&folder, "");
    terminal
        .enter("10 REM MINE")
        .enter("RUN \"p.bas\"")
        .press("BYE\r")
        .asks("(y/n)")
        .shows("1 unsaved line that LOAD replaced");
    terminal.signal("KILL").ends();
    Terminal::start(&folder, "").asks("Bring it back? (y/n)").shows("10 REM MINE");
}

#[test]
fn a_recording_outlasts_a_closed_window() {
    let folder = Folder::new();
    Terminal::start(&folder, "--record t.transcript").enter("PRINT RND(1)").enter("PRINT 2").signal("HUP").ends();
    assert_has(&folder.read("t.transcript"), ">> PRINT 2\n 2 {}\n");
    assert_eq!(folder.run("test t.transcript", "").out, "1 passed, 0 failed\n");
}

#[test]
fn editing_keeps_a_control_character_and_tab_offers_no_name_with_one() {
    let folder = Folder::with("p.bas", "10 A$=\"\x1b\u{9b}\"\n");
    folder.write("p\rNEW\r.bas", "");
    let mut terminal = Terminal::start(&folder, "repl p.bas");
    terminal.asks(">").press("EDIT 10\r").asks("\"").press(":END\r").shows(":END").enter("SAVE p\t");
    assert_eq!(folder.read("p.bas"), "10 A$=\"\x1b\u{9b}\":END\n");
}
