//! The library, used as an embedder uses it.

use typein::{Answer, Frame, Host, Machine, Severity, Start, Stop};

use crate::support::assert_has;

#[derive(Default)]
struct Page {
    text: String,
    lit_pixel: bool,
}

impl Host for Page {
    fn print(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn seed(&mut self) -> i64 {
        1
    }

    fn animate(&mut self, frame: Frame<'_>) {
        self.lit_pixel = matches!(frame, Frame::Pixels(picture) if picture.pixel(0, 0) == 1);
    }
}

fn started(name: &str, listing: &str, page: &mut Page) -> Machine {
    let mut machine = Machine::named(name).unwrap();
    machine.load(listing.as_bytes(), "").unwrap();
    machine.start(Start::Run(None), page).unwrap();
    machine
}

#[test]
fn each_machine_runs_a_listing() {
    for (name, listing, shown) in [
        ("basic", "10 PRINT 6*7", " 42 \n"),
        ("gw", "10 PRINT 85\\2", " 42 \n"),
        ("hp41", "01 6\n02 ENTER\n03 7\n04 *", "42.0000\n"),
        ("rpl", "« 6 7 * »", "1: 42\n"),
    ] {
        let mut page = Page::default();
        let mut machine = started(name, listing, &mut page);
        while machine.run(&mut page) != Stop::Finished {}
        assert_eq!(page.text, shown);
    }
    let mut page = Page::default();
    let mut machine = started("chip8", "0200 F029 D005 7101 1204", &mut page);
    assert!(matches!(machine.run(&mut page), Stop::Wait(_)));
    assert!(page.lit_pixel);
    assert!(Machine::named("zx81").is_none());
}

#[test]
fn an_endless_program_gives_control_back_even_to_a_host_without_a_clock() {
    for (name, listing) in [
        ("basic", "10 GOTO 10"),
        ("gw", "10 WHILE 1:WEND"),
        ("hp41", "01 LBL 01\n02 GTO 01"),
        ("rpl", "« DO UNTIL 0 END »"),
        ("chip8", "0200 7101 1200"),
    ] {
        let mut page = Page::default();
        let mut machine = started(name, listing, &mut page);
        assert!(matches!(machine.run(&mut page), Stop::Yield | Stop::Wait(_)), "{name}");
        machine.interrupt(&mut page);
        machine.start(Start::Continue, &mut page).unwrap();
        assert!(matches!(machine.run(&mut page), Stop::Yield | Stop::Wait(_)), "{name}");
    }
}

#[test]
fn calls_out_of_turn_do_no_harm() {
    for name in ["basic", "gw", "hp41", "rpl", "chip8"] {
        let mut machine = Machine::named(name).unwrap();
        let mut page = Page::default();
        machine.answer(Answer::Line("1".into()));
        machine.interrupt(&mut page);
        assert!(matches!(machine.run(&mut page), Stop::Finished | Stop::Failed(_)), "{name}");
    }
}

#[test]
fn mistakes_come_as_findings_and_a_bad_file_leaves_the_old_program() {
    let mut machine = Machine::named("basic").unwrap();
    machine.load(b"10 GOTO 30\n20 END\n", "bas").unwrap();
    let finding = machine.check().remove(0);
    assert_eq!(
        (finding.severity, finding.line(), finding.column()),
        (Severity::Error, Some(10), Some(9))
    );
    assert_has(&finding.to_string(), &finding.message);
    assert_has(&machine.load(b"", "bas").unwrap_err()[0].message, "it is empty");
    assert_eq!(machine.listing(), "10 GOTO 30\n20 END\n");
    assert!(machine.set("platform", "xo").is_err());
    assert!(Machine::named("chip8").unwrap().set("platform", "xo").is_ok());
}
