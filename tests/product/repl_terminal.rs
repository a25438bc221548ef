//! The REPL on a real terminal.

use crate::support::Folder;
use crate::support::pty::{CTRL_C, CTRL_D, LEFT, Terminal, UP};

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
    terminal
        .enter("10 PRINT \"OFF\"")
        .enter("20 IF A=0 THEN 20")
        .enter("30 INPUT B:PRINT \"GOT\";A;B");
    terminal.press("RUN\r").shows("\nOFF").press(CTRL_C).asks("BREAK IN LINE 20\n>");
    terminal.enter("A=7").press("CONT\r").asks("?").press(CTRL_C).asks("BREAK IN LINE 30\n>");
    terminal.press("CONT\r").asks("CONT\n?").press("8\r").shows("GOT 7  8");
}

#[test]
fn a_prompt_never_erases_an_unfinished_line() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal
        .asks(">")
        .press("PRINT \"AGE\";:INPUT A:PRINT A;\r")
        .asks("\nAGE?")
        .press("9\r")
        .asks("\nAGE? 9\n 9\n>");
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
    Terminal::start(&folder, "repl p.bas")
        .enter("LIST")
        .shows("loaded 1 line")
        .shows("10 REM ␛[2JGONE");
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
    terminal
        .enter("10 END")
        .press("SAVE other.bas\r")
        .asks("Replace it? (y/n)")
        .press("n\r")
        .asks("not saved\n>");
    assert_eq!(folder.read("other.bas"), "precious");
    terminal.press("SAVE other.bas\r").asks("(y/n)").press("y\r").shows("saved 1 line");
    assert_eq!(folder.read("other.bas"), "10 END\n");
}

#[test]
fn leaving_warns_of_unsaved_lines() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal
        .enter("10 END")
        .press(CTRL_D)
        .asks("1 unsaved line of Vintage BASIC. Leave anyway? (y/n)")
        .press("n\r");
    terminal
        .asks("\n>")
        .press("BYE\r")
        .asks("(y/n)")
        .press("SAVE p.bas\r")
        .asks("saved 1 line to p.bas\n>");
    assert_eq!(terminal.press("BYE\r").ends(), 0);
    assert!(terminal.is_restored());
    assert!(!Terminal::start(&folder, "").asks(">").text().contains("unsaved"));
}

#[test]
fn editing_keeps_a_control_character_and_tab_offers_no_name_with_one() {
    let folder = Folder::with("p.bas", "10 A$=\"\x1b\u{9b}\"\n");
    folder.write("p\rNEW\r.bas", "");
    let mut terminal = Terminal::start(&folder, "repl p.bas");
    terminal
        .asks(">")
        .press("EDIT 10\r")
        .asks("\"")
        .press(":END\r")
        .shows(":END")
        .enter("SAVE p\t");
    assert_eq!(folder.read("p.bas"), "10 A$=\"\x1b\u{9b}\":END\n");
}
