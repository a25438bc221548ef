//! The terminal is shared with a shell, and with a person who reads it.

use crate::support::Folder;
use crate::support::pty::{CTRL_S, CTRL_Z, Terminal};

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    let folder = Folder::with(
        "p.bas",
        "10 PRINT \"POLLING\"\n20 A$=INKEY$:IF A$=\"\" THEN 20\n30 PRINT \"GOT \";A$",
    );
    let mut terminal = Terminal::shell(&folder);
    terminal
        .shows("SHELL$")
        .press("$TYPEIN p.bas --dialect gw\r")
        .shows("POLLING")
        .press(CTRL_Z)
        .shows("Stopped")
        .shows("\nSHELL$");
    terminal.press("echo ECH''OED\r").shows("echo ECH''OED").shows("\nECHOED").press("fg\r");
    terminal.wait_until("the program's own modes", |terminal| {
        terminal.text().contains("POLLING") && !terminal.is_restored()
    });
    terminal.press("k").shows("GOT k");
}

#[test]
fn ctrl_z_at_the_prompt_keeps_the_line() {
    let folder = Folder::new();
    let mut terminal = Terminal::shell(&folder);
    terminal
        .shows("SHELL$")
        .press("$TYPEIN\r")
        .asks(">")
        .press("PRINT 6")
        .asks("> PRINT 6")
        .press(CTRL_Z);
    terminal
        .shows("Stopped")
        .shows("\nSHELL$")
        .press("echo ECH''OED\r")
        .shows("echo ECH''OED")
        .shows("\nECHOED");
    terminal.press("fg\r").asks("> PRINT 6").press("*7\r").shows(" 42");
}

#[test]
fn it_ends_when_told_to_although_its_output_is_held() {
    let folder = Folder::with("p.bas", "10 PRINT \"AGAIN\":GOTO 10");
    let mut terminal = Terminal::start(&folder, "p.bas");
    terminal.shows("AGAIN").press(CTRL_S);
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert_ne!(terminal.signal("TERM").ends(), 0);
}

#[test]
fn a_program_may_set_colours_but_not_the_title_and_a_pipe_keeps_both() {
    let folder =
        Folder::with("p.bas", "10 E$=CHR$(27):PRINT E$;\"]0;TITLE\";CHR$(7);E$;\"[31mRED\"");
    let mut terminal = Terminal::start(&folder, "p.bas");
    assert!(terminal.shows("]0;TITLE").shows("RED").has_colour());
    assert_eq!(folder.run("p.bas", "").out, "\x1b]0;TITLE\x07\x1b[31mRED\n");
}

#[test]
fn a_long_list_or_help_waits_for_the_reader() {
    let folder = Folder::with("p.bas", (1..=40).map(|n| format!("{n} REM\n")).collect::<String>());
    let mut terminal = Terminal::start_sized(&folder, "repl p.bas", 80, 12);
    terminal.asks(">").press("LIST\r").shows("> LIST\n1 REM").shows("10 REM\n-- more");
    terminal
        .press("\r")
        .shows("11 REM\n-- more")
        .press(" ")
        .shows("22 REM\n-- more")
        .press("q")
        .asks("22 REM\n>");
    terminal
        .press("HELP\r")
        .shows("> HELP\nEditing")
        .shows("-- more")
        .press("PRINT 6*7\r")
        .shows(" 42");
}

#[test]
fn a_message_is_wrapped_at_words() {
    let folder = Folder::new();
    let mut terminal = Terminal::start_sized(&folder, "", 60, 24);
    let screen = terminal.enter("10 SCORE=1").text();
    let rows: Vec<&str> = screen.lines().skip_while(|row| !row.contains("help:")).collect();
    let words: Vec<&str> = rows.iter().flat_map(|row| row.split_whitespace()).collect();
    assert!(
        rows.len() > 3
            && words
                .join(" ")
                .contains("and keywords count even inside names; if it is meant as a name")
    );
}

#[test]
fn a_retyped_step_is_asked_about_even_while_the_program_waits_for_text() {
    let folder = Folder::with(
        "p.hp41",
        "01 LBL \"A\"\n02 \"NAM?\"\n03 AON\n04 PROMPT\n05 AOFF\n06 \"GO\"\n07 PROMPT\n08 END",
    );
    let mut terminal = Terminal::start(&folder, "repl p.hp41");
    terminal
        .enter("RUN")
        .press("02 \"NAME?\"\r")
        .asks("Store this as step 02? n runs it at once. (y/n)");
    terminal
        .press("y\r")
        .asks("\nALPHA>")
        .enter("AOFF")
        .enter("LIST 2")
        .shows("LIST 2\n02 \"NAME?\"");
}

#[test]
fn on_the_hp41_enter_alone_goes_on_and_tab_completes_a_label() {
    let folder = Folder::with(
        "p.hp41",
        "01 LBL \"SKITTLE\"\n02 \"GOAL?\"\n03 PROMPT\n04 \"DONE\"\n05 PROMPT\n06 END",
    );
    let mut terminal = Terminal::start(&folder, "repl p.hp41");
    terminal
        .asks(">")
        .press("XEQ \"SKI\t")
        .shows("> XEQ \"SKITTLE")
        .press("\r")
        .shows("GOAL?")
        .asks("\n>");
    assert!(!terminal.text().lines().rev().nth(1).unwrap().contains("PRGM"));
    terminal.press("\r").shows("DONE");
}

#[test]
fn the_keypad_and_ctrl_c_work_on_a_cyrillic_keyboard() {
    let folder = Folder::with("p.hex", "0200 F10A F129 D005 F00A");
    let mut terminal = Terminal::start(&folder, "p.hex");
    let key_of_w = "\x1b[1094u";
    let release_of_w = "\x1b[1094;1:3u";
    let ctrl_and_key_of_c = "\x1b[1089;5u";
    terminal.shows("WAITS FOR A KEY").press(key_of_w).press(release_of_w).shows("│█▀▀▀ ");
    assert_eq!(terminal.press(ctrl_and_key_of_c).ends(), 130);
}
