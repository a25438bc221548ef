//! Text that is pasted at the prompt.

use crate::support::Folder;
use crate::support::pty::{CTRL_C, Terminal};

fn bracketed(text: &str) -> String {
    format!("\x1b[200~{}\x1b[201~\r", text.replace('\n', "\r"))
}

fn long_listing() -> String {
    (1..=1000)
        .map(|line| format!("{line}0 A=A+{line}:\tREM \"LINE\t{line}\" OF A LONG PASTE\n"))
        .collect()
}

fn paste_save_and_run(wrap: impl Fn(String) -> String) {
    let folder = Folder::new();
    let listing = long_listing() + "20000 INPUT \"AND\";B,C:PRINT \"SUM\";A+B+C\n";
    let mut terminal = Terminal::start(&folder, "");
    terminal
        .asks(">")
        .press(&wrap(format!("{listing}SAVE p.bas\nRUN\n4\n5\n").replace('\n', "\r")));
    terminal.shows("AND? 4\n?? 5\nSUM 500509");
    assert_eq!(folder.read("p.bas"), listing);
}

#[test]
fn a_plain_paste_loses_nothing_and_answers_input() {
    paste_save_and_run(|text| text);
}

#[test]
fn a_bracketed_paste_loses_nothing_and_answers_input() {
    paste_save_and_run(|text| bracketed(&text));
}

#[test]
fn a_plain_paste_with_crlf_has_one_enter_a_line() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal
        .asks(">")
        .press("AUTO\r\nINPUT A\r\nPRINT A*2\r\n\r\nRUN\r\n21\r\n")
        .shows("RUN\n? 21\n 42");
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
fn a_paste_gives_what_load_gives() {
    let story = "Here is a game that I wrote last winter.\nSave it before you run it.\n\n";
    let table =
        "200-201 0512-0513 6108 24840 202-203 0514-0515 A208 41480 204-205 0516-0517 D015 53269";
    let one_row = format!("{}{table} 206-207 0518-0519 1206 04614", "A tale of dice. ".repeat(20));
    for (machine, text) in [
        ("basic", format!("{story}> 10 PRINT \"A\"\n> 20 GOTO 10\n\nThat is all for this week.")),
        ("basic", "<pre>10 IF A&lt;1 THEN 20\n20 END</pre>".to_owned()),
        ("hp41", format!("{story}01 LBL \"TWO\"\n02 2\n03 ST+ 01\n04 END")),
        ("rpl", format!("{story}01 << DUP\n02 SWAP + >>")),
        ("chip8", format!("{story}0200 6108 A20A\n0204 D015 1206")),
        ("chip8", one_row),
    ] {
        let folder = Folder::with("page", &text);
        let listed = folder.run(&format!("list page --machine {machine}"), "").out;
        let mut terminal = Terminal::start(&folder, &format!("--machine {machine}"));
        terminal.asks(">").press(&bracketed(&text)).shows("stored ").enter("SAVE pasted");
        assert_eq!(folder.read("pasted"), listed, "{text}");
    }
}

#[test]
fn a_page_for_another_machine_offers_to_change_to_it() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.asks(">").press(&bracketed("01 LBL \"TWO\"\n02 2\n03 ST+ 01\n04 END"));
    terminal
        .asks("This listing is for HP-41CX. Change to that machine? (y/n)")
        .press("y\r")
        .shows("stored 4 steps");
}

#[test]
fn pasted_prose_is_not_run() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    let article = "My new game is out.\nThe listing is in the picture.\n\
        Type it in with care.\nThanks for reading.";
    terminal.asks(">").press(&bracketed(article)).asks("no listing was found in this text\n>");
    assert!(!terminal.text().contains("SYNTAX"));
}

#[test]
fn a_paste_that_is_not_utf_8_is_refused_with_the_cause() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.asks(">").send(b"\x1b[200~10 A=1\r20 REM \xe9t\r30 END\x1b[201~\r").shows("not UTF-8");
}

#[test]
fn a_plain_paste_keeps_its_tabs() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.asks(">").press("PRINT \"A\tB\"=\"A\"+CHR$(9)+\"B\"\r").shows("\n-1");
}

#[test]
fn pasted_control_characters_stay_text_without_colour_too() {
    let folder = Folder::new();
    let mut terminal = Terminal::start_with(&folder, "", &[("NO_COLOR", "1")]);
    terminal.asks(">").press("\x1b[200~10 REM \x07\x08X\x1b[201~").shows("10 REM ␇␈X");
    assert_eq!(terminal.bells(), 0);
}
