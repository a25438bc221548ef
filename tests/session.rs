//! The REPL through the library, with no process and no terminal. It also builds with
//! `--no-default-features`.
//!
//! Most tests are a script of all that a page would show. What the user gives is between `[` and
//! `]`: a line, or one of `yes`, `no`, `^C` and `^D`. In a line, `⏎` stands for a line end.

use std::time::Duration;

use typein::{
    Draft, Drive, Finding, Host, Input, Key, MemoryDrive, Model, Need, Overview, Session,
    SessionHost, Transcript,
};

#[derive(Default)]
struct Page {
    shown: String,
    drive: Option<MemoryDrive>,
    codes: Vec<String>,
    history: Vec<String>,
}

impl Host for Page {
    fn print(&mut self, text: &str) {
        self.shown += text;
    }

    fn remark(&mut self, text: &str) {
        self.shown += &format!("({text})\n");
    }

    fn seed(&mut self) -> i64 {
        7
    }

    fn drive(&mut self) -> Option<&mut dyn Drive> {
        Some(self.drive.as_mut()?)
    }
}

impl SessionHost for Page {
    fn report(&mut self, finding: &Finding) {
        self.shown += &format!("! {}\n", finding.message);
    }

    fn show_check_code(&mut self, line: &str, code: &str) {
        self.codes.push(format!("{line} {code}"));
    }

    fn add_to_history(&mut self, line: &str) {
        self.history.push(line.to_owned());
    }
}

/// A session at its first prompt.
fn start(machine: &str) -> (Session, Page) {
    let mut session = Session::named(machine).unwrap();
    let mut page = Page { drive: Some(MemoryDrive::default()), ..Page::default() };
    assert!(matches!(session.run(&mut page), Need::Command(_)));
    assert!(page.shown.starts_with("(typein "), "{}", page.shown);
    page.shown.clear();
    (session, page)
}

fn line(text: &str) -> Input {
    Input::Line(text.to_owned())
}

/// Runs until the user is needed, or until a program has run for 20 slices.
fn settle(session: &mut Session, page: &mut Page) -> Need {
    for _ in 0..20 {
        match session.run(page) {
            Need::Yield | Need::Wait(_) => {}
            need => return need,
        }
    }
    Need::Yield
}

/// Gives the session what is in the brackets of a script, and requires it to show all the rest.
#[track_caller]
fn play(session: &mut Session, page: &mut Page, script: &str) {
    let script: String = script.trim().lines().map(|row| format!("{}\n", row.trim())).collect();
    page.shown.clear();
    for row in script.lines() {
        let Some((_, given)) = row.strip_suffix(']').and_then(|row| row.rsplit_once('[')) else {
            continue;
        };
        match settle(session, page) {
            Need::Command(prompt) => page.shown += &format!("{}{}", prompt.text, prompt.initial),
            Need::Confirmation { question, .. } => page.shown += &format!("{question} "),
            _ => {}
        }
        page.shown += &format!("[{given}]\n");
        session.supply(match given {
            "yes" => Input::Yes,
            "no" => Input::No,
            "^C" => Input::Interrupt,
            "^D" => Input::End,
            _ => line(&given.replace('⏎', "\n")),
        });
    }
    if matches!(settle(session, page), Need::Exit) {
        page.shown += "EXIT\n";
    }
    let shown: String = page.shown.lines().map(|row| format!("{}\n", row.trim())).collect();
    assert!(shown == script, "expected:\n{script}\nshown:\n{shown}");
}

#[track_caller]
fn check(machine: &str, script: &str) -> (Session, Page) {
    let (mut session, mut page) = start(machine);
    play(&mut session, &mut page, script);
    (session, page)
}

#[test]
fn a_program_is_typed_run_and_edited() {
    let (session, page) = check(
        "basic",
        r#"
        > [10 INPUT "N"; N]
        > [20 PRINT N/0]
        > [RUN]
        N? [21]
        !DIVISION BY ZERO IN LINE 20
        ! the divisor is 0
        ! this may be the cause:
        ! this divides by zero
        (press Up to edit line 20)
        > [EDIT 20]
        > 20 PRINT N/0[20 PRINT N*2]
        > [CONT]
        42
        > [AUTO]
        (an empty line ends AUTO)
        30 [END]
        40 []
        > [LIST 20-]
        20 PRINT N*2
        30 END
        "#,
    );
    assert_eq!(session.listing(), "10 INPUT \"N\"; N\n20 PRINT N*2\n30 END\n");
    assert_eq!(page.history, ["20 PRINT N/0"]);
    assert_eq!(page.codes.len(), 4);
    assert!(page.codes[3].starts_with("line 30 "));
}

#[test]
fn an_endless_program_yields_and_is_interrupted() {
    check(
        "basic",
        "
        > [10 IF A=0 THEN 10]
        > [20 PRINT A]
        > [RUN]
        [^C]
        BREAK IN LINE 10
        > [A=5]
        > [CONT]
        5
        > [WATCH B]
        (a run stops when this changes: B = 0)
        > [RUN]
        [^C]
        BREAK IN LINE 10
        ",
    );
}

#[test]
fn leaving_waits_for_an_answer_and_is_final() {
    let (mut session, mut page) = check(
        "basic",
        "
        > [10 END]
        > [BYE]
        You have 1 unsaved line of Vintage BASIC. Leave anyway? [no]
        > [^D]
        You have 1 unsaved line of Vintage BASIC. Leave anyway? [^C]
        > [BYE]
        You have 1 unsaved line of Vintage BASIC. Leave anyway? [yes]
        EXIT
        ",
    );
    play(&mut session, &mut page, "[PRINT 1]\nEXIT");
    assert_eq!(session.listing(), "10 END\n");
}

#[test]
fn load_and_save_use_the_drive() {
    let (mut session, mut page) = start("basic");
    let drive = page.drive.as_mut().unwrap();
    drive.write("old.bas", b"10 PRINT \"OLD\"\r\n").unwrap();
    drive.write("other.bas", b"10 REM\n").unwrap();
    play(
        &mut session,
        &mut page,
        r#"
        > [RUN "old.bas"]
        (loaded 1 line for Vintage BASIC from old.bas)
        OLD
        > [20 END]
        > [SAVE other.bas]
        other.bas exists already. Replace it? [no]
        (not saved)
        > [SAVE other.bas]
        other.bas exists already. Replace it? [yes]
        (saved 2 lines to other.bas)
        > [SAVE ../up.bas]
        ! cannot save ../up.bas: its name is a path, and only one folder can be used
        > [LOAD new.bas]
        ! cannot read new.bas: there is no such file or folder
        > [BYE]
        EXIT
        "#,
    );
    let drive = page.drive.as_mut().unwrap();
    assert_eq!(drive.names().unwrap(), ["old.bas", "other.bas"]);
    assert_eq!(drive.read("other.bas").unwrap(), b"10 PRINT \"OLD\"\n20 END\n");
}

#[test]
fn without_a_drive_only_the_bundled_programs_load() {
    let (mut session, mut page) = start("basic");
    page.drive = None;
    session.supply(line("LOAD skrmsh\nSAVE mine.bas"));
    settle(&mut session, &mut page);
    assert!(session.listing().lines().count() > 50);
    assert!(page.shown.ends_with("! cannot save mine.bas: there is no drive for files\n"));
}

#[test]
fn a_line_goes_on_after_each_question_that_it_raises() {
    let (session, _) = check(
        "basic",
        r#"
        > [01 LBL "CUBE"]
        This line is for HP-41CX. Change to that machine? [yes]
        (this is HP-41CX)
        PRGM> [02 STOP]
        PRGM> [03 SIN]
        PRGM> [PRGM]
        (program entry is off: every line is run at once)
        > [03 X^2]
        Store this as step 03? n runs it at once. [yes]
        > [RUN]
        0.0000
        > [3]
        3.0000
        > [REPLACE X^2 WITH CHS]
        (- 03 X^2
        + 03 CHS)
        Change 1 step? [yes]
        (changed 1 step; one UNDO takes that back)
        "#,
    );
    assert_eq!(session.machine(), "hp41");
    assert_eq!(session.listing(), "01 LBL \"CUBE\"\n02 STOP\n03 CHS\n");
}

#[test]
fn enter_alone_is_the_key_that_a_stopped_program_awaits() {
    check(
        "hp41",
        r#"
        > [01 LBL "A1"⏎02 "GO?"⏎03 PROMPT⏎04 7⏎RUN]
        (stored 4 steps)
        GO?
        > []
        7.0000
        "#,
    );
}

#[test]
fn a_paste_is_a_page_then_commands_then_answers() {
    check(
        "basic",
        "
        > [10 INPUT A⏎20 PRINT A*A⏎RUN⏎9⏎UNDO⏎]
        (stored 2 lines)
        ?  81
        (took back the change to 2 lines)
        ",
    );
}

#[test]
fn lines_wait_until_they_are_read_and_an_interrupt_drops_them() {
    let (mut session, mut page) = start("basic");
    session.supply(line("FOR I=1 TO 1E6: NEXT I: INPUT A: PRINT A"));
    assert!(matches!(session.run(&mut page), Need::Yield));
    session.supply(line("5"));
    session.supply(line("10 GOTO 10\nRUN\nPRINT 6"));
    while !session.listing().contains("GOTO") {
        session.run(&mut page);
    }
    play(&mut session, &mut page, "[^C]\nBREAK IN LINE 10\n> [PRINT A]\n0");
}

#[test]
fn a_need_stands_until_it_is_met() {
    let (mut session, mut page) = start("basic");
    session.supply(line("10 END\nBYE"));
    for stray in [Input::Nothing, Input::Key(Key::Press('y')), line("PRINT 1")] {
        session.supply(stray);
        assert!(matches!(session.run(&mut page), Need::Confirmation { .. }));
    }
    session.supply(Input::No);
    assert!(matches!(session.run(&mut page), Need::Command(_)));
    assert_eq!(page.shown, " 1 \n");

    // An answer that nothing has asked for is not kept for the next question.
    session.supply(Input::Yes);
    session.supply(line("BYE"));
    assert!(matches!(session.run(&mut page), Need::Confirmation { .. }));
}

#[test]
fn a_program_asks_for_keys_and_time() {
    let (mut session, mut page) = start("rpl");
    session.supply(line("0 WAIT KEY 2 WAIT"));
    assert!(matches!(session.run(&mut page), Need::Key(None)));
    session.supply(Input::Key(Key::Press('A')));
    assert!(matches!(session.run(&mut page), Need::Key(Some(_))));
    session.supply(Input::Nothing);
    assert!(matches!(session.run(&mut page), Need::Wait(time) if time == Duration::from_secs(2)));
    assert!(matches!(session.run(&mut page), Need::Command(_)));
    assert_eq!(page.shown, "2: 11.1\n1: 0\n");
}

#[test]
fn fix_asks_for_one_key_at_a_time() {
    let (mut session, mut page) = start("basic");
    session.supply(line("10 PRIMT 1\n20 PRINT (1+2\nFIX"));
    assert!(matches!(session.run(&mut page), Need::Confirmation { takes_one_key: true, .. }));
    session.supply(Input::Yes);
    assert!(matches!(session.run(&mut page), Need::Command(_)));
    assert_eq!(session.listing(), "10 PRINT 1\n20 PRINT (1+2)\n");
}

fn draft(machine: &str, text: &str) -> Draft {
    Draft::new(Model::named(machine).unwrap(), text)
}

/// A session at its first prompt, beside an editor.
fn beside_editor(mut session: Session) -> (Session, Page) {
    let mut page = Page { drive: Some(MemoryDrive::default()), ..Page::default() };
    settle(&mut session, &mut page);
    (session, page)
}

fn overview(session: &mut Session, page: &mut Page) -> Overview {
    assert!(matches!(settle(session, page), Need::Command(_)));
    session.overview().unwrap()
}

#[test]
fn an_edit_waits_for_the_run_to_end_and_can_be_undone() {
    let opened = Session::open(&draft("basic", "10 INPUT A\n20 PRINT A"), "a.bas");
    let (mut session, mut page) = beside_editor(opened);
    let program = overview(&mut session, &mut page).program;
    session.command("RUN");
    assert!(matches!(settle(&mut session, &mut page), Need::Line));
    session.edit(program, &draft("basic", "10 PRINT 7"));
    let script = "
        [3]
        3
        > [RUN]
        7
        > [UNDO]
        (took back the change to 2 lines)";
    play(&mut session, &mut page, script);
}

#[test]
fn an_edit_meant_for_another_program_changes_nothing() {
    let (mut session, mut page) = beside_editor(Session::open(&draft("basic", "10 END"), "a.bas"));
    let first = overview(&mut session, &mut page).program;
    session.command("NEW");
    let second = overview(&mut session, &mut page).program;
    session.edit(first, &draft("basic", "10 STOP"));
    assert_eq!(overview(&mut session, &mut page).draft.text(), "");

    session.command("UNDO");
    assert_eq!(overview(&mut session, &mut page).program, first);
    session.command("MACHINE rpl");
    assert!(![first, second].contains(&overview(&mut session, &mut page).program));
}

#[test]
fn a_command_ends_whatever_is_in_its_way() {
    for (machine, listing, obstacle) in [
        ("basic", "10 GOTO 10", "RUN"),
        ("basic", "10 INPUT A", "RUN"),
        ("basic", "10 END", "AUTO"),
        ("basic", "10 END", "EDIT 10"),
        ("basic", "10 END", "20 END\nBYE"),
        ("hp41", "01 SIN", "ALPHA"),
        ("rpl", "01 SIN", "<< 1"),
    ] {
        let (mut session, mut page) = beside_editor(Session::open(&draft(machine, listing), "a"));
        session.supply(line(obstacle));
        settle(&mut session, &mut page);
        session.command("LIST");
        overview(&mut session, &mut page);
        assert!(page.shown.contains(&format!("\n{listing}\n")), "{obstacle}: {}", page.shown);
    }
}

#[test]
fn a_breakpoint_within_a_row_of_hex_belongs_to_that_row() {
    let opened = Session::open(&draft("chip8", "0200 6001 6102\n0204 1204"), "a.hex");
    let (mut session, mut page) = beside_editor(opened);
    session.supply(line("BREAK 202\nRUN"));
    let stopped = overview(&mut session, &mut page);
    assert_eq!((stopped.breakpoints, stopped.stopped_at), (vec![0x200], Some(0x200)));
    session.set_breakpoint(stopped.program, 0x200, false);
    session.set_breakpoint(stopped.program, 0x204, true);
    assert_eq!(overview(&mut session, &mut page).breakpoints, [0x204]);
}

#[test]
fn the_settings_that_were_chosen_make_the_same_machine_again() {
    let (mut session, mut page) = start("chip8");
    session.supply(line("SET quirk vblank=off\nSET platform vip\nSET quirk wrap=on"));
    let chosen = overview(&mut session, &mut page);
    let (mut session, mut page) = beside_editor(Session::open(&chosen.draft, "a.hex"));
    assert_eq!(overview(&mut session, &mut page).settings, chosen.settings);
    assert!(chosen.settings.contains(&("quirk", "logic=on,wrap=on".to_owned())));
}

#[test]
fn a_recording_carries_its_files_and_passes_until_the_listing_changes() {
    let listing = draft("basic", "10 INPUT A: PRINT A*RND(1)\n20 GOTO 20");
    let (mut session, mut page) = beside_editor(Session::record(&listing, "a.bas"));
    page.drive().unwrap().write("b.bas", b"30 PRINT 5\n").unwrap();
    let program = overview(&mut session, &mut page).program;
    session.edit(program, &draft("basic", "10 REM NO REPLAY WOULD HAVE THIS"));
    session.supply(line("RUN\n4"));
    assert!(matches!(settle(&mut session, &mut page), Need::Yield));
    session.command("MERGE b.bas");
    overview(&mut session, &mut page);
    session.command("LIST");
    overview(&mut session, &mut page);

    let text = session.finish_recording().unwrap();
    assert!(
        text.ends_with(">> LIST\n10 INPUT A: PRINT A*RND(1)\n20 GOTO 20\n30 PRINT 5\n"),
        "{text}"
    );
    let transcript = Transcript::read(text.as_bytes()).unwrap();
    let drive = &mut MemoryDrive::default();
    transcript.test(0, drive, None).unwrap();
    transcript.test(0, drive, Some(&listing)).unwrap();
    let changed = draft("basic", "10 INPUT A: PRINT A\n20 GOTO 20");
    assert!(transcript.test(0, drive, Some(&changed)).unwrap_err().detail.contains("+  4"));
    let other = transcript.test(0, drive, Some(&draft("rpl", "01 4"))).unwrap_err();
    assert_eq!(other.reason, "it is for Vintage BASIC, and the listing is for HP 48GX");
}

#[test]
fn a_finished_practice_runs_the_program_at_the_prompt() {
    let places = Box::new(MemoryDrive::default());
    let practice = Session::practise(&draft("basic", "10 PRINT 6*7"), "a.bas", false, places);
    let (mut session, mut page) = beside_editor(practice);
    assert_eq!(session.line_to_practise(), Some(10));
    assert!(session.overview().is_none());
    session.supply(line("10 PRINT 6*7"));
    assert!(matches!(settle(&mut session, &mut page), Need::Confirmation { .. }));
    session.supply(Input::Yes);
    overview(&mut session, &mut page);
    assert!(page.shown.ends_with(" 42 \n"), "{}", page.shown);
}

#[test]
fn an_empty_calculator_has_an_empty_listing() {
    assert_eq!(start("hp41").0.listing(), "");
}
