//! `typein run` on a real terminal.

use crate::support::Folder;
use crate::support::pty::{LEFT, Terminal};

#[test]
fn input_can_be_edited_and_keeps_the_text_before_it() {
    let folder =
        Folder::with("p.bas", "10 PRINT \"YOUR\";\n20 INPUT \" NAME\";N$\n30 PRINT \"HELLO \";N$");
    let mut terminal = Terminal::start(&folder, "p.bas");
    terminal.asks("YOUR NAME?").press(&format!("AA{LEFT}D\r"));
    terminal.shows("YOUR NAME? ADA\nHELLO ADA");
    assert_eq!(terminal.ends(), 0);
    assert!(terminal.is_restored());
}

#[test]
fn input_after_a_line_that_wrapped_repeats_none_of_it() {
    let folder =
        Folder::with("p.bas", "10 FOR I=1 TO 105:PRINT \"*\";:NEXT:INPUT A:PRINT \"DONE\"");
    let mut terminal = Terminal::start(&folder, "p.bas");
    terminal.asks("?").press("1\r").shows("DONE");
    assert_eq!(terminal.text(), format!("{}\n*****? 1\nDONE", "*".repeat(100)));
}

#[test]
fn the_terminal_is_restored_when_the_process_is_told_to_end() {
    let folder = Folder::with("p.bas", "10 INPUT A");
    let mut terminal = Terminal::start(&folder, "p.bas");
    assert!(!terminal.asks("?").is_restored());
    terminal.signal("TERM").ends();
    assert!(terminal.is_restored());
}
