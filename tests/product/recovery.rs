//! Work that was not saved comes back.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use crate::support::pty::Terminal;
use crate::support::{Folder, assert_has};

fn journals(folder: &Folder) -> Vec<PathBuf> {
    let files = fs::read_dir(folder.path("typein")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "recovery")).collect()
}

fn recovered(folder: &Folder) -> Terminal {
    let mut terminal = Terminal::start(folder, "");
    terminal.asks("Bring it back? (y/n)").press("y\r").asks("\n>");
    terminal
}

#[test]
fn work_comes_back_after_a_kill_or_a_closed_window() {
    for signal in ["KILL", "HUP"] {
        let folder = Folder::with("p.bas", "10 REM LOADED\n20 REM DELETED");
        let mut first = Terminal::start(&folder, "repl p.bas");
        first
            .enter("30 PRINT \"É\"")
            .enter("20")
            .enter("40 REM UNDONE")
            .enter("UNDO")
            .signal(signal)
            .ends();

        // Typing on, instead of answering, keeps the work for later.
        Terminal::start(&folder, "")
            .asks("Bring it back? (y/n)")
            .press("PRINT 5\r")
            .shows(" 5\n")
            .press("BYE\r")
            .ends();

        let mut third = Terminal::start(&folder, "");
        third
            .asks("Bring it back? (y/n)")
            .press("y\r")
            .enter("SAVE back.bas")
            .press("BYE\r")
            .ends();
        assert_eq!(folder.read("back.bas"), "10 REM LOADED\n30 PRINT \"É\"\n");
        assert!(!Terminal::start(&folder, "").asks(">").text().contains("unsaved"));
    }
}

#[test]
fn a_recovery_file_of_version_1_opens_even_if_cut_short() {
    let records = "basic set 10 A=1\nbasic set 20 B=2\nbasic saved\n\
                   basic delete 20\nbasic set 30  C=3\nbasic set 40 PRI";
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
    Terminal::start(&folder, "")
        .asks("(y/n)")
        .shows("2 lines of Vintage BASIC, starting: 10 REM FIRST");
}

#[test]
fn a_state_folder_that_cannot_be_written_is_a_warning() {
    let folder = Folder::with("typein", "a file in the way of the folder");
    let mut terminal = Terminal::start(&folder, "");
    terminal.enter("10 PRINT 6*7").enter("RUN").shows(" 42");
    assert_has(&terminal.text(), "warning: cannot write to the state folder");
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
fn a_recovery_file_of_version_2_opens_up_to_its_last_whole_change() {
    let records = "basic dialect gw\nbasic file \nbasic set 1 A=1\nbasic set 2 B=2\nend\n\
                   basic up 2 2\nbasic set 2 C=3\nend\nbasic delete 1\nbasic delete 2\n";
    let folder = Folder::with("typein/old.recovery", format!("typein recovery 2\n{records}"));
    recovered(&folder)
        .enter("LIST")
        .asks("LIST\n1 A=1\n2 C=3\n3 B=2\n>")
        .enter("PRINT -2^2")
        .shows("\n-4");
}

#[test]
fn a_renum_that_was_cut_short_is_left_out_whole() {
    let folder = Folder::new();
    Terminal::start(&folder, "")
        .enter("1 A=1")
        .enter("2 GOTO 1")
        .enter("RENUM")
        .signal("KILL")
        .ends();
    let journal = &journals(&folder)[0];
    let records = fs::read_to_string(journal).unwrap();
    fs::write(journal, &records[..records.rfind("basic set 20").unwrap()]).unwrap();
    recovered(&folder).enter("LIST").asks("LIST\n1 A=1\n2 GOTO 1\n>");
}

#[test]
fn save_knows_the_file_of_recovered_work_and_then_nothing_is_offered() {
    let folder = Folder::with("p.bas", "10 END\n");
    Terminal::start(&folder, "repl p.bas").enter("5 REM").signal("KILL").ends();
    recovered(&folder).enter("SAVE").press("BYE\r").ends();
    assert_eq!(folder.read("p.bas"), "5 REM\n10 END\n");
    assert!(journals(&folder).is_empty());
}

#[test]
fn a_stored_program_of_rpl_is_work_too() {
    let folder = Folder::new();
    let mut first = Terminal::start(&folder, "--machine rpl");
    first.enter("<< DUP + >> 'TWICE' STO").press("BYE\r").asks("(y/n)").shows("1 unsaved program");
    first.signal("KILL").ends();
    recovered(&folder)
        .enter("21 TWICE")
        .shows(" 42\n")
        .enter("SAVE mine.rpl")
        .press("BYE\r")
        .ends();
    assert_has(&folder.run("--machine rpl", "LOAD mine.rpl\n4 TWICE\n").out, "1: 8");
}

#[test]
fn the_state_folder_is_private() {
    let folder = Folder::new();
    Terminal::start(&folder, "").enter("10 END");
    assert_eq!(folder.path("typein").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
