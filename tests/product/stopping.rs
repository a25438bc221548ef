//! Every run can be stopped, and a recording of that replays.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::pty::{CTRL_C, CTRL_D, Terminal};
use crate::support::{Folder, assert_has};

const PASSED: &str = "1 passed, 0 failed\n";

#[test]
fn ctrl_c_stops_every_kind_of_loop() {
    let doubling: String = (1..9)
        .map(|n| format!(":DEF FNA{n}(X)={}0", format!("FNA{}(X)+", n - 1).repeat(40)))
        .collect();
    let loops = [
        "GOTO 20",
        "FOR I=0 TO 1 STEP 0:NEXT",
        "ON 1 GOTO 20",
        "A$=SPC(900000):B$=A$:GOTO 20",
        "INPUT A:GOTO 20",
        &format!("DEF FNA0(X)=1{doubling}:PRINT FNA8(0)"),
    ];
    for body in loops {
        let folder = Folder::with("p.bas", format!("10 PRINT \"OFF\"\n20 {body}"));
        let mut terminal = Terminal::start(&folder, "p.bas");
        if body.starts_with("INPUT") {
            terminal.asks("?");
        } else {
            terminal.shows("OFF");
        }
        terminal.press(CTRL_C).shows("BREAK IN LINE 20");
        assert_eq!(terminal.ends(), 130, "{body}");
        assert!(terminal.is_restored());
    }
}

#[test]
fn a_recorded_ctrl_c_replays_at_the_same_moment() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "--record t.transcript");
    terminal
        .enter("10 PRINT \"OFF\";RND(1)")
        .enter("20 A=A+1:GOTO 20")
        .press("RUN\r")
        .shows("\nOFF")
        .press(CTRL_C);
    terminal.enter("PRINT A").press(CTRL_D).asks("(y/n)").press("n\r").enter("LIST").press("BYE\r");
    terminal.asks("(y/n)").press("y\r").ends();
    assert_has(&folder.read("t.transcript"), "{BREAK");
    assert_eq!(folder.run("test t.transcript", "").out, PASSED);
}

#[test]
fn a_recording_outlasts_a_closed_window() {
    let folder = Folder::new();
    Terminal::start(&folder, "--record t.transcript")
        .enter("PRINT RND(1)")
        .enter("PRINT 2")
        .signal("HUP")
        .ends();
    assert_has(&folder.read("t.transcript"), ">> PRINT 2\n 2 {}\n");
    assert_eq!(folder.run("test t.transcript", "").out, PASSED);
}

#[test]
fn a_ctrl_c_in_heavy_work_replays_at_the_same_moment() {
    for (machine, work, look) in [
        ("--machine rpl", "0 WHILE 1 REPEAT 1 + END", "DEPTH"),
        ("--machine rpl", "0 'N' STO 40 IDN WHILE 1 REPEAT INV 1 'N' STO+ END", "CLEAR N"),
        ("--machine rpl", "0 WHILE 1 REPEAT 1 + DUP SIN DROP END", "DEPTH"),
        ("--dialect gw", "WHILE 1:DIM A(32767,20):ERASE A:N=N+1:WEND", "PRINT N"),
    ] {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, &format!("{machine} --record t"));
        terminal
            .asks(">")
            .press(&format!("{work}\r"))
            .wait_until("the run", |terminal| !terminal.is_editing());
        std::thread::sleep(std::time::Duration::from_millis(200));
        terminal.press(CTRL_C).asks("\n>").enter(look).press("BYE\r").ends();
        assert_has(&folder.read("t"), "{BREAK");
        assert_eq!(folder.run("test t", "").out, PASSED, "{work}");
    }
}

#[test]
fn ctrl_c_does_not_wait_for_the_end_of_a_long_frame() {
    let folder = Folder::with("p.hex", "0200 D005 00E0 F10A 00E0 1206");
    let mut terminal = Terminal::start(&folder, "p.hex --platform schip --ipf 100000000");
    terminal.shows("WAITS FOR A KEY").press("w");
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(terminal.press(CTRL_C).ends(), 130);
}

#[test]
fn a_recording_in_a_pipe_outlasts_an_interrupt() {
    let folder = Folder::new();
    let mut child =
        folder.command("--record t").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"PRINT 6*7\n").unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_has(&folder.read("t"), ">> PRINT 6*7\n 42 {}\n");
}

#[test]
fn a_program_may_look_for_a_key_for_ten_minutes_after_the_input_has_ended() {
    // KEY looks for a hundredth of a second.
    let ends_by_itself = |looks: u32| {
        Folder::new()
            .run("--machine rpl", &format!("1 {looks} START KEY DROP NEXT \"PATIENT\"\n"))
            .out
            .contains("PATIENT")
    };
    assert_eq!([ends_by_itself(60_000), ends_by_itself(60_001)], [true, false]);
    assert_has(&Folder::new().run("--machine rpl", "DO UNTIL KEY END\n").err, "the input ended");
}
