//! Uses everything that the library exports, as an embedder would. What a release has exported must
//! keep working, so if a change stops this file from compiling, mend the change and not this file.
//!
//! It also builds with `--no-default-features`.

use std::collections::VecDeque;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::fs;
use std::io;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::time::Duration;

use typein::{
    Afterglow, Answer, Correction, Doubt, Draft, Drive, Finding, Fix, Frame, Host, Input,
    Inspection, Key, KeyCode, Keyboard, Keypad, Machine, Mark, MemoryDrive, Model, Need, Overview,
    Panel, Picture, Program, Prompt, Proof, ProofLine, Reading, Region, Scanner, Session,
    SessionHost, Setting, Severity, Start, Stop, Strip, Style, TestFailure, TextCell, TextScreen,
    Tone, Transcript, Waveform,
};

type Colours = Vec<(Range<usize>, Style)>;
type Completions = (usize, Vec<String>);
type Findings = Vec<Finding>;

// The exact signature of each function.
const _: fn(&str) -> Option<Machine> = Machine::named;
const _: fn(&mut Machine, &str, &str) -> Result<(), Finding> = Machine::set;
type Load = fn(&mut Machine, &[u8], &str) -> Result<Findings, Findings>;
const _: Load = Machine::load;
const _: fn(&Machine) -> String = Machine::listing;
const _: fn(&Machine) -> Findings = Machine::check;
const _: fn(&mut Machine, Start<'_>, &mut dyn Host) -> Result<(), Findings> = Machine::start;
const _: fn(&mut Machine, &mut dyn Host) -> Stop = Machine::run;
const _: fn(&mut Machine, Answer) = Machine::answer;
const _: fn(&mut Machine, &mut dyn Host) = Machine::interrupt;
const _: fn(&Finding) -> Option<u32> = Finding::line;
const _: fn(&Finding) -> Option<usize> = Finding::column;
const _: fn(&Panel) -> String = Panel::plain;
const _: fn(&Picture) -> (usize, usize) = Picture::size;
const _: fn(&Picture, usize, usize) -> u8 = Picture::pixel;
const _: fn(&Picture) -> String = Picture::plain;
const _: fn(&TextScreen) -> String = TextScreen::plain;
const _: fn(&Finding) -> &[Fix] = Finding::fixes;
const _: fn(&Fix) -> Range<usize> = Fix::span;
const _: fn(&Fix) -> &str = Fix::replacement;
const _: fn(&Fix) -> bool = Fix::is_sure;
const _: fn(&Fix, &str) -> Option<String> = Fix::apply;
const _: fn(&Machine) -> Option<Picture> = Machine::screenshot;
const _: fn(Key) -> KeyCode = Key::code;
const _: fn(KeyCode) -> Option<char> = KeyCode::character;
const _: fn(&Picture) -> (usize, usize) = Picture::shape;
const _: fn(&Picture) -> &[[u8; 3]] = Picture::palette;
const _: fn(&Picture) -> usize = Picture::afterglow;
const _: fn(&Picture) -> &[u8] = Picture::pixels;
const _: fn(&Picture) -> Vec<u8> = Picture::rgba;
const _: fn(&TextScreen) -> &[[u8; 3]] = TextScreen::palette;
const _: fn(&TextScreen) -> (usize, usize) = TextScreen::cell_size;
const _: fn(&TextScreen) -> Option<&Picture> = TextScreen::graphics;
const _: fn(&TextScreen) -> Picture = TextScreen::picture;
const _: fn(&TextScreen, usize, usize) -> bool = TextScreen::is_legible;
const _: fn(&str) -> Option<Session> = Session::named;
const _: fn(&mut Session, &mut dyn SessionHost) -> Need = Session::run;
const _: fn(&mut Session, Input) = Session::supply;
const _: fn(&Session) -> &'static str = Session::machine;
const _: fn(&Session) -> String = Session::listing;
const _: fn(&Session) -> Option<Picture> = Session::screenshot;
const _: fn(&Draft, &str) -> Session = Session::open;
const _: fn(&Draft, &str, bool, Box<dyn Drive>) -> Session = Session::practise;
const _: fn(&Draft, &str) -> Session = Session::record;
const _: fn(&mut Session, &str) = Session::command;
const _: fn(&mut Session, u32, &Draft) = Session::edit;
const _: fn(&mut Session, u32, &str) = Session::note_saved;
const _: fn(&mut Session, u32, u32, bool) = Session::set_breakpoint;
const _: fn(&mut Session, u32, &str, &str) = Session::set;
const _: fn(&mut Session, u32, &Draft) = Session::restore;
const _: fn(&mut Session) -> Result<String, Finding> = Session::finish_recording;
const _: fn(&Session) -> Option<Overview> = Session::overview;
const _: fn(&Session) -> Option<u32> = Session::line_to_practise;
const _: fn(&Prompt) -> Option<&'static str> = Prompt::default_line;
const _: fn(&Prompt, &str) -> Colours = Prompt::colours;
const _: fn(&Prompt, &str, &[String]) -> Completions = Prompt::complete;
type Excerpt = Option<(String, Range<usize>)>;
const _: fn(&Finding) -> Excerpt = Finding::excerpt;
const _: fn(&TextScreen) -> TextScreen = TextScreen::without_scrollback;
const _: fn(&mut Afterglow, &Picture) -> Picture = Afterglow::blend;
type Segments = Vec<Vec<[(usize, usize); 2]>>;
const _: fn(&str) -> Segments = typein::lcd_segments;
const _: fn() -> Vec<Model> = Model::all;
const _: fn(&str) -> Option<Model> = Model::named;
const _: [fn(Model) -> &'static str; 5] =
    [Model::name, Model::machine, Model::title, Model::entry_hint, Model::extension];
const _: fn(Model) -> Vec<&'static str> = Model::formats;
const _: fn(Model) -> &'static [Setting] = Model::settings;
const _: fn(Model, &str) -> Option<u32> = Model::line_number;
const _: fn(Model, &str) -> Option<String> = Model::check_code;
const _: fn(Model, &str) -> Colours = Model::colours;
type Help = Option<(Range<usize>, String)>;
const _: fn(Model, &str, usize) -> Help = Model::help;
const _: fn() -> Vec<Program> = Program::all;
const _: fn(Model, &str) -> Draft = Draft::new;
const _: fn(&str, &[u8], Model) -> Result<Reading, Finding> = Draft::read;
const _: fn(&Draft) -> Model = Draft::model;
const _: fn(&Draft) -> &str = Draft::text;
const _: fn(&Draft) -> Vec<(&'static str, &str)> = Draft::settings;
const _: fn(&mut Draft, &str, &str) -> Result<(), Finding> = Draft::set;
const _: fn(&Draft) -> Vec<Mark> = Draft::check;
const _: fn(&Draft) -> Option<Finding> = Draft::row_without_place;
const _: fn(&Draft, u32) -> Option<usize> = Draft::row_of;
const _: fn(&Draft, &str) -> Completions = Draft::complete;
const _: fn(&Draft, usize) -> Result<String, Finding> = Draft::numbered;
const _: fn(&Draft, &Draft, &Draft) -> String = Draft::merged;
const _: fn(&Draft, &str, &str) -> Result<Vec<u8>, Finding> = Draft::export;
const _: fn(&Draft, &str) -> Result<Vec<String>, Finding> = Draft::pages;
const _: fn(&Draft) -> String = Draft::to_file;
const _: fn(&[u8]) -> bool = Transcript::recognises;
const _: fn(&[u8]) -> Result<Transcript, TestFailure> = Transcript::read;
const _: fn(&Transcript) -> Vec<Option<&str>> = Transcript::names;
type Test = fn(&Transcript, usize, &mut dyn Drive, Option<&Draft>) -> Result<(), TestFailure>;
const _: Test = Transcript::test;
#[cfg(feature = "cli")]
const _: fn(PathBuf) -> io::Result<typein::DiskDrive> = typein::DiskDrive::open;
#[cfg(feature = "cli")]
const _: fn(&mut typein::DiskDrive) -> &mut dyn Drive = |drive| drive;
const _: fn(&mut MemoryDrive) -> &mut dyn Drive = |drive| drive;
#[cfg(feature = "cli")]
const _: fn() -> std::process::ExitCode = typein::command_line;
#[cfg(fuzzing)]
const _: fn(&str, &[u8]) -> Option<()> = typein::fuzz;

// The exact type of each field.
const _: fn(Finding) -> Severity = |finding| finding.severity;
const _: fn(Finding) -> String = |finding| finding.message;
const _: fn(Finding) -> Option<String> = |finding| finding.hint;
const _: fn(&Keypad) -> &'static [&'static str] = |keypad| keypad.rows;
const _: fn(&Keypad) -> &'static [&'static str] = |keypad| keypad.places;
const _: fn(&Keypad) -> [char; 4] = |keypad| keypad.arrows;
const _: fn(&Keypad) -> &'static [(KeyCode, &'static str)] = |keypad| keypad.controls;
const _: fn(Prompt) -> String = |prompt| prompt.text;
const _: fn(Prompt) -> String = |prompt| prompt.initial;
const _: fn(TextCell) -> char = |cell| cell.glyph;
const _: fn(TextCell) -> u8 = |cell| cell.ink;
const _: fn(TextCell) -> u8 = |cell| cell.paper;
const _: fn(TextScreen) -> Vec<Vec<TextCell>> = |screen| screen.rows;
const _: fn(TextScreen) -> VecDeque<Vec<TextCell>> = |screen| screen.scrolled;
const _: fn(TextScreen) -> Option<(usize, usize)> = |screen| screen.cursor;
const _: fn(Tone) -> Option<Waveform> = |tone| tone.waveform;
const _: fn(Waveform) -> (u128, f32) = |waveform| (waveform.bits, waveform.rate);
const _: fn(Tone) -> f32 = |tone| tone.hertz;
const _: fn(Tone) -> Duration = |tone| tone.length;
const _: fn(Correction) -> [String; 2] = |correction| [correction.label, correction.row];
const _: fn(Mark) -> (usize, Range<usize>, bool) = |mark| (mark.row, mark.span, mark.lacks_number);
const _: fn(Mark) -> (Finding, Vec<Correction>) = |mark| (mark.finding, mark.corrections);
const _: fn(Overview) -> (u32, Draft) = |overview| (overview.program, overview.draft);
const _: fn(Overview) -> Option<String> = |overview| overview.file;
const _: fn(Overview) -> Option<Draft> = |overview| overview.memory;
const _: fn(Overview) -> Vec<(String, String)> = |overview| overview.variables;
const _: fn(Overview) -> Vec<(&'static str, String)> = |overview| overview.settings;
const _: fn(Overview) -> Vec<u32> = |overview| overview.breakpoints;
const _: fn(Overview) -> Option<u32> = |overview| overview.stopped_at;
const _: fn(Overview) -> [bool; 3] =
    |overview| [overview.can_continue, overview.is_in_program_mode, overview.is_numbering];
const _: fn(Overview) -> Option<Panel> = |overview| overview.panel;
const _: fn(Overview) -> Keyboard = |overview| overview.keyboard;
const _: fn(Program) -> [&'static str; 2] = |program| [program.name, program.description];
const _: fn(Program) -> Draft = |program| program.draft;
const _: fn(Reading) -> (Draft, Findings) = |reading| (reading.draft, reading.findings);
const _: fn(Reading) -> bool = |reading| reading.has_extra_text;
const _: fn(&Setting) -> [&'static str; 3] = |setting| [setting.name, setting.value, setting.help];
const _: fn(TestFailure) -> usize = |failure| failure.row;
const _: fn(TestFailure) -> [String; 2] = |failure| [failure.reason, failure.detail];

const _: [Style; 7] = [
    Style::LineNumber,
    Style::Keyword,
    Style::Function,
    Style::Number,
    Style::Text,
    Style::Remark,
    Style::Mistake,
];

// The exact types that each tuple variant holds.
const _: fn(String) -> Answer = Answer::Line;
const _: fn(Key) -> Answer = Answer::Key;
const _: fn(&Picture) -> Frame<'_> = |picture| Frame::Pixels(picture);
const _: fn(&TextScreen) -> Frame<'_> = |screen| Frame::Text(screen);
const _: fn(String) -> Input = Input::Line;
const _: fn(Key) -> Input = Input::Key;
const _: fn(Prompt) -> Need = Need::Command;
const _: fn(Option<Duration>) -> Need = Need::Key;
const _: fn(Duration) -> Need = Need::Wait;
const _: fn(char) -> Key = Key::Press;
const _: fn(char) -> Key = Key::Release;
const _: fn(char) -> KeyCode = KeyCode::Character;
const _: fn(u8) -> KeyCode = KeyCode::Function;
const _: fn(&'static Keypad) -> Keyboard = Keyboard::Keypad;
const _: fn(Option<u32>) -> Start<'static> = Start::Run;
const _: fn(&str) -> Start<'_> = |line| Start::Line(line);
const _: fn(Finding) -> Stop = Stop::Failed;
const _: fn(Option<Duration>) -> Stop = Stop::WantsKey;
const _: fn(Duration) -> Stop = Stop::Wait;

// The traits of each type. A `Machine` or a `Session` shares its parts, so it is neither `Send` nor
// `Sync`.
const _: () = {
    const fn data<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn clone_and_debug<T: Clone + Debug>() {}
    const fn copy<T: Copy>() {}
    const fn partial_eq<T: PartialEq>() {}
    const fn eq<T: Eq>() {}
    const fn ord<T: Ord>() {}
    const fn default<T: Default>() {}
    const fn error<T: Display + Error + 'static>() {}
    const fn owned<T: Unpin + 'static>() {}

    data::<(Answer, Finding, Frame<'_>, Key, Panel, Picture)>();
    data::<(Severity, Start<'_>, Stop, TextCell, TextScreen, Tone)>();
    copy::<(Frame<'_>, Key, Severity, Start<'_>, TextCell, Tone)>();
    eq::<(Answer, Finding, Key, Panel, Picture, Severity, Start<'_>, Stop, TextCell, TextScreen)>();
    data::<(Fix, Input, KeyCode, Keyboard, MemoryDrive)>();
    copy::<(KeyCode, Keyboard)>();
    eq::<(Fix, Input, KeyCode, Keyboard, Keypad, MemoryDrive)>();
    clone_and_debug::<(Need, Prompt)>();
    clone_and_debug::<(Correction, Draft, Mark, Model, Overview, Program, Reading, TestFailure)>();
    copy::<(Model, Style)>();
    partial_eq::<(Model, Style)>();
    default::<Afterglow>();
    partial_eq::<Tone>();
    ord::<Severity>();
    default::<(Keyboard, MemoryDrive, TextScreen)>();
    error::<Finding>();
    owned::<(Machine, Session)>();
};

/// A host with only the two methods that are required.
struct Teletype(String);

impl Host for Teletype {
    fn print(&mut self, text: &str) {
        self.0.push_str(text);
    }

    fn seed(&mut self) -> i64 {
        7
    }
}

/// A host that overrides every method, and keeps all that it is given.
#[derive(Default)]
struct Studio {
    printed: String,
    remarks: String,
    panels: Vec<Panel>,
    picture: Option<Picture>,
    screen: Option<TextScreen>,
    tones: Vec<Tone>,
    inspection: Inspection,
    keys: VecDeque<Key>,
    keyboard: Option<Keyboard>,
    seed: i64,
    folder: OneFile,
}

impl Host for Studio {
    fn print(&mut self, text: &str) {
        self.printed.push_str(text);
    }

    fn show(&mut self, panel: &Panel) {
        self.panels.push(panel.clone());
    }

    fn can_animate(&self) -> bool {
        true
    }

    fn is_attended(&self) -> bool {
        true
    }

    fn prefers_pace(&self) -> bool {
        false
    }

    fn use_keyboard(&mut self, keyboard: Keyboard) {
        self.keyboard = Some(keyboard);
    }

    fn animate(&mut self, frame: Frame<'_>) {
        match frame {
            Frame::Pixels(picture) => self.picture = Some(picture.clone()),
            Frame::Text(screen) => self.screen = Some(screen.clone()),
            other => panic!("{other:?}"),
        }
    }

    fn remark(&mut self, text: &str) {
        self.remarks.push_str(text);
    }

    fn seed(&mut self) -> i64 {
        self.seed
    }

    fn clock(&mut self) -> Duration {
        Duration::from_secs(3_723)
    }

    fn stopwatch(&self) -> Duration {
        Duration::from_secs(1)
    }

    fn poll_key(&mut self) -> Option<Key> {
        self.keys.pop_front()
    }

    fn inspect(&mut self, inspection: &Inspection) {
        self.inspection = inspection.clone();
    }

    fn sound(&mut self, tone: Tone) {
        self.tones.push(tone);
    }

    fn drive(&mut self) -> Option<&mut dyn Drive> {
        Some(&mut self.folder)
    }
}

impl SessionHost for Teletype {}

impl SessionHost for Studio {
    fn report(&mut self, finding: &Finding) {
        self.remarks += &finding.message;
    }

    fn show_check_code(&mut self, line: &str, code: &str) {
        self.remarks += &format!("{line}: {code}");
    }

    fn add_to_history(&mut self, line: &str) {
        self.remarks += line;
    }

    fn list(&mut self, line: &str, _colours: &[(Range<usize>, Style)]) {
        self.print(&format!("{line}\n"));
    }

    fn echo(&mut self, _prompt: Option<&Prompt>, _line: &str) {}

    fn listings(&mut self) -> Option<&mut dyn Drive> {
        self.drive()
    }
}

/// An embedder's own drive, with room for one file.
#[derive(Default)]
struct OneFile(Option<(String, Vec<u8>)>);

impl Drive for OneFile {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        match &self.0 {
            Some((own_name, bytes)) if own_name == name => Ok(bytes.clone()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0 = Some((name.to_owned(), bytes.to_vec()));
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.read(name)?;
        self.0 = None;
        Ok(())
    }

    fn names(&mut self) -> io::Result<Vec<String>> {
        Ok(self.0.iter().map(|(name, _)| name.clone()).collect())
    }
}

/// A drive that has one file, which no program may change.
struct Rom;

impl Drive for Rom {
    fn read(&mut self, _name: &str) -> io::Result<Vec<u8>> {
        Ok(b"7".to_vec())
    }

    fn write(&mut self, name: &str, _bytes: &[u8]) -> io::Result<()> {
        self.claim(name)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.claim(name)
    }

    fn names(&mut self) -> io::Result<Vec<String>> {
        Ok(vec!["SEVEN".to_owned()])
    }

    fn names_in(&mut self, _folder: &str) -> io::Result<Vec<String>> {
        self.names()
    }

    fn find(&mut self, _folder: &str, _name: &str) -> io::Result<Option<String>> {
        Ok(self.names()?.pop())
    }

    fn claim(&mut self, _name: &str) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

/// A teletype with a drive.
struct Workstation(String, Rom);

impl Host for Workstation {
    fn print(&mut self, text: &str) {
        self.0.push_str(text);
    }

    fn seed(&mut self) -> i64 {
        7
    }

    fn drive(&mut self) -> Option<&mut dyn Drive> {
        Some(&mut self.1)
    }
}

#[test]
fn a_drive_finds_files_in_its_own_way_and_can_refuse_a_change() {
    let mut machine =
        loaded("gw", "10 OPEN \"I\",1,\"X\":INPUT #1,A:PRINT A:CLOSE:OPEN \"O\",1,\"X\"");
    let mut host = Workstation(String::new(), Rom);
    machine.start(Start::Run(None), &mut host).unwrap();
    assert!(matches!(run_on(&mut machine, &mut host), Stop::Failed(_)));
    assert_eq!(host.0, " 7 \nPermission Denied in 10\n");
}

fn loaded(name: &str, listing: &str) -> Machine {
    let mut machine = Machine::named(name).unwrap();
    assert_eq!(machine.load(listing.as_bytes(), ""), Ok(Vec::new()));
    machine
}

/// Runs until the machine has ended or wants an answer.
fn run_on(machine: &mut Machine, host: &mut dyn Host) -> Stop {
    for _ in 0..1_000 {
        match machine.run(host) {
            Stop::Wait(_) | Stop::Yield => {}
            stop @ (Stop::Finished | Stop::Failed(_) | Stop::WantsLine | Stop::WantsKey(_)) => {
                return stop;
            }
            hidden @ (Stop::Step(_) | Stop::Checkpoint) => panic!("{hidden:?} is the REPL's"),
            other => panic!("{other:?}"),
        }
    }
    panic!("the program does not end");
}

/// Runs one line on a fresh machine.
fn run_line(name: &str, line: &str, mut host: Studio) -> Studio {
    let mut machine = Machine::named(name).unwrap();
    machine.start(Start::Line(line), &mut host).unwrap();
    assert_eq!(run_on(&mut machine, &mut host), Stop::Finished);
    host
}

#[test]
fn every_machine_has_its_name() {
    for name in ["basic", "vintage", "gw", "hp41", "rpl", "chip8"] {
        assert!(Machine::named(name).is_some(), "{name}");
    }
    assert!(Machine::named("zx81").is_none());
}

#[test]
fn a_host_needs_only_print_and_seed() {
    let mut host = Teletype(String::new());
    assert!(host.can_animate());
    assert_eq!(host.clock(), Duration::ZERO);
    assert_eq!(host.stopwatch(), Duration::ZERO);
    assert_eq!(host.poll_key(), None);
    host.remark("not output");
    host.animate(Frame::Text(&TextScreen::default()));

    let mut machine = Machine::named("hp41").unwrap();
    machine.start(Start::Line("BEEP 6 ENTER 7 *"), &mut host).unwrap();
    assert_eq!(run_on(&mut machine, &mut host), Stop::Finished);
    assert_eq!(host.0, "42.0000\n");
}

#[test]
fn a_run_starts_from_a_line_and_goes_on_after_an_interrupt() {
    let listing = "10 PRINT \"SKIPPED\"\n20 IF A=0 THEN 20\n30 PRINT A\n";
    let mut machine = loaded("basic", listing);
    assert_eq!(machine.listing(), listing);
    let mut host = Teletype(String::new());
    machine.start(Start::Run(Some(20)), &mut host).unwrap();
    assert_eq!(machine.run(&mut host), Stop::Yield);
    machine.interrupt(&mut host);
    for start in [Start::Line("A=5"), Start::Continue] {
        machine.start(start, &mut host).unwrap();
        assert_eq!(run_on(&mut machine, &mut host), Stop::Finished);
    }
    assert_eq!(host.0, "BREAK IN LINE 20\n 5 \n");
}

#[test]
fn a_machine_asks_for_lines_keys_and_time() {
    let mut machine = loaded("rpl", "« \"N?\" \"\" INPUT 0 WAIT KEY 2 WAIT 3 →LIST »");
    let mut host = Teletype(String::new());
    machine.start(Start::Run(None), &mut host).unwrap();
    assert_eq!(machine.run(&mut host), Stop::WantsLine);
    machine.answer(Answer::Line("21".to_owned()));
    assert_eq!(machine.run(&mut host), Stop::WantsKey(None));
    machine.answer(Answer::Key(Key::Press('A')));
    assert_eq!(machine.run(&mut host), Stop::WantsKey(Some(Duration::from_millis(10))));
    machine.answer(Answer::Nothing);
    assert_eq!(machine.run(&mut host), Stop::Wait(Duration::from_secs(2)));
    assert_eq!(machine.run(&mut host), Stop::Finished);
    assert_eq!(host.0, "N?\n1: { \"21\" 11.1 0 }\n");
}

#[test]
fn starts_answers_and_keys_can_be_matched() {
    let starts = [Start::Run(Some(20)), Start::Continue, Start::Line("A=1")];
    assert!(matches!(starts, [Start::Run(Some(20)), Start::Continue, Start::Line("A=1")]));
    let keys = [Key::Press('a'), Key::Release('a')];
    assert!(matches!(keys, [Key::Press('a'), Key::Release('a')]));
    let answers = [Answer::Line(String::new()), Answer::Key(keys[0]), Answer::Nothing];
    assert!(matches!(answers, [Answer::Line(_), Answer::Key(_), Answer::Nothing]));
}

#[test]
fn needs_and_inputs_can_be_matched() {
    let needs = [Need::Line, Need::Yield, Need::Checkpoint, Need::Exit];
    assert!(matches!(needs, [Need::Line, Need::Yield, Need::Checkpoint, Need::Exit]));
    let answers = [Input::Yes, Input::No, Input::Nothing];
    assert!(matches!(answers, [Input::Yes, Input::No, Input::Nothing]));
    let ends = [Input::Interrupt, Input::End, Input::PolledPastEnd];
    assert!(matches!(ends, [Input::Interrupt, Input::End, Input::PolledPastEnd]));

    let mut session = Session::named("basic").unwrap();
    session.supply(Input::Line("10 END\nBYE".to_owned()));
    let need = session.run(&mut Teletype(String::new()));
    let Need::Confirmation { question, takes_one_key: false, .. } = need else {
        panic!("{need:?}")
    };
    assert!(question.ends_with('?'));
}

#[test]
fn a_session_saves_to_the_hosts_drive() {
    let mut host = Studio::default();
    let mut session = Session::named("basic").unwrap();
    session.supply(Input::Line("10 END\nSAVE a.bas\nBYE".to_owned()));
    assert!(matches!(session.run(&mut host), Need::Exit));
    assert_eq!(host.folder.read("a.bas").unwrap(), b"10 END\n");
}

#[test]
fn a_finding_has_a_severity_a_place_a_message_and_a_hint() {
    let mut machine = Machine::named("basic").unwrap();
    let noticed = machine.load(b"A TITLE\n10 PRINT Q:GOTO 02\n20 END\n", "bas").unwrap();
    assert!(matches!(noticed[..], [Finding { severity: Severity::Note, .. }]));
    assert_eq!(noticed[0].line(), None);

    let findings = machine.check();
    assert!(findings.iter().any(|finding| matches!(finding.severity, Severity::Warning)));
    let error = findings.iter().max_by_key(|finding| finding.severity).unwrap();
    assert!(matches!(error.severity, Severity::Error));
    assert!(Severity::Note < Severity::Warning && Severity::Warning < Severity::Error);
    assert_eq!((error.line(), error.column()), (Some(10), Some(17)));
    assert!(error.hint.as_ref().unwrap().contains("20"));
    let boxed: Box<dyn Error + Send + Sync> = Box::new(error.clone());
    assert!(boxed.to_string().contains(&error.message));
}

#[test]
fn each_call_that_can_fail_gives_findings() {
    let mut host = Teletype(String::new());
    let mut machine = loaded("basic", "10 PRINT 1/0\n");
    assert_eq!(machine.set("platform", "xo").unwrap_err().severity, Severity::Error);
    assert_eq!(machine.load(b"", "bas").unwrap_err().len(), 1);
    assert_eq!(machine.start(Start::Continue, &mut host).unwrap_err().len(), 1);
    machine.start(Start::Run(None), &mut host).unwrap();
    let Stop::Failed(finding) = machine.run(&mut host) else { panic!("1/0 must fail") };
    assert_eq!(finding.line(), Some(10));
}

#[test]
fn the_hp41_shows_its_display_and_sounds_tones() {
    let mut host = Studio::default();
    let mut machine = Machine::named("hp41").unwrap();
    machine.set("stack", "on").unwrap();
    machine.start(Start::Line("RAD TONE 9 TIME"), &mut host).unwrap();
    assert_eq!(run_on(&mut machine, &mut host), Stop::Finished);

    let expected = Panel::Lcd { text: "1.0203".to_owned(), annunciators: vec!["RAD"] };
    assert_eq!(host.panels, [expected]);
    let Panel::Lcd { text, annunciators } = &host.panels[0] else { panic!("not a display") };
    assert_eq!((text.as_str(), annunciators.len()), ("1.0203", 1));
    assert_eq!(host.panels[0].plain(), "1.0203\n");
    assert!(host.remarks.contains("X 1.0203"), "{}", host.remarks);
    let [Tone { hertz, length, .. }] = host.tones[..] else { panic!("{:?}", host.tones) };
    assert_eq!((hertz, length), (1051.0, Duration::from_millis(280)));
}

#[test]
fn rpl_shows_its_screen_and_its_stack() {
    let host = run_line("rpl", "\"HI\" 1 DISP 6 7", Studio::default());
    let [Panel::Screen { lines, written }, Panel::Stack { levels, depth, status }] =
        &host.panels[..]
    else {
        panic!("{:?}", host.panels)
    };
    assert_eq!((lines[0].as_str(), written.as_deref()), ("HI", Some("HI")));
    assert_eq!((levels.join(" "), *depth, status.as_str()), ("7 6".to_owned(), 2, "{ HOME }"));

    let screen = Panel::Screen { lines: Vec::<String>::new(), written: Some("HI".to_owned()) };
    assert_eq!(screen.plain(), "HI\n");
    let stack =
        Panel::Stack { levels: vec!["7".to_owned()], depth: 1_usize, status: String::new() };
    assert_eq!(stack.plain(), "1: 7\n");
}

#[test]
fn rpl_shows_its_menu() {
    let host = run_line("rpl", "{ \"GO\" } TMENU", Studio::default());
    let Some(Panel::Menu { labels, has_more, .. }) = host.panels.last() else {
        panic!("{:?}", host.panels)
    };
    assert_eq!((labels[0].as_str(), labels.len(), *has_more), ("GO", 1, false));
}

#[test]
fn the_hp41_prints_on_paper() {
    let mut machine = loaded("hp41", "01 \"A\"\n02 ACA\n03 127\n04 ACCOL\n05 PRBUF");
    let mut host = Studio::default();
    machine.set("printer", "on").unwrap();
    machine.start(Start::Run(None), &mut host).unwrap();
    assert_eq!(run_on(&mut machine, &mut host), Stop::Finished);
    let Panel::Paper { cells, dots, graphics, .. } = &host.panels[0] else {
        panic!("{:?}", host.panels)
    };
    assert_eq!((cells.concat().trim_end(), dots.size().0), ("A▒", 168));
    assert_eq!(graphics.as_ref().map(|graphics| graphics.size()), Some(dots.size()));
}

#[test]
fn gw_basic_draws_coloured_text() {
    let mut machine = loaded("gw", "10 LOCATE 2,3:COLOR 14,1:PRINT \"A\";:K$=INPUT$(1)");
    let mut host = Studio::default();
    machine.start(Start::Run(None), &mut host).unwrap();
    assert_eq!(run_on(&mut machine, &mut host), Stop::WantsKey(None));

    let frame: TextScreen = host.screen.unwrap();
    let TextScreen { rows, scrolled, cursor, .. } = &frame;
    assert_eq!((rows.len(), scrolled.len(), *cursor), (25, 0, Some((1, 3))));
    let TextCell { glyph, ink, paper, .. } = rows[1][2];
    assert_eq!((glyph, ink, paper), ('A', 14, 1));

    let [Panel::Text { screen, is_last: false }] = &host.panels[..] else {
        panic!("{:?}", host.panels)
    };
    assert_eq!(screen.plain(), "\n  A\n");
    assert_eq!(Panel::Text { screen: Box::new(frame), is_last: true }.plain(), "\n  A\n");
}

#[test]
fn chip8_shows_its_inside_and_the_keys_that_it_asks_for() {
    let mut machine = loaded("chip8", "0200 610C E19E 1202");
    let mut host = Studio::default();
    machine.start(Start::Run(None), &mut host).unwrap();
    machine.run(&mut host);
    assert_eq!(host.inspection.keys_asked, "C");
    assert_eq!(host.inspection.lines[0], "V0 00  V1 0C  V2 00  V3 00");
}

#[test]
fn chip8_polls_keys_and_draws_pixels() {
    // Waits for a key, and draws its digit.
    let mut machine = loaded("chip8", "0200 F10A F129 D005 1206");
    let mut host = Studio::default();
    machine.start(Start::Run(None), &mut host).unwrap();
    for key in [Key::Press('7'), Key::Release('7')] {
        assert!(matches!(machine.run(&mut host), Stop::Wait(_)));
        host.keys.push_back(key);
    }
    assert_eq!(run_on(&mut machine, &mut host), Stop::Finished);
    let Some(Panel::Picture { picture, is_last: true }) = host.panels.last() else {
        panic!("{:?}", host.panels)
    };
    assert_eq!(picture.size(), (64, 32));
    assert_eq!([picture.pixel(3, 0), picture.pixel(0, 1), picture.pixel(999, 999)], [1, 0, 0]);

    let frame: Picture = host.picture.unwrap();
    assert!(frame.plain().starts_with("####...."));
    let panel = Panel::Picture { picture: Box::new(frame), is_last: false };
    assert_eq!(panel.plain(), picture.plain());
}

#[test]
fn a_machine_says_which_keyboard_it_has() {
    assert_eq!(run_line("gw", "CLS", Studio::default()).keyboard, Some(Keyboard::Typing));
    let mut machine = loaded("chip8", "0200 1200");
    let mut host = Studio::default();
    machine.start(Start::Run(None), &mut host).unwrap();
    let Some(Keyboard::Keypad(keypad)) = host.keyboard else { panic!("{:?}", host.keyboard) };
    assert_eq!((keypad.rows.len(), keypad.places.len()), (4, 4));
}

#[test]
fn each_named_key_keeps_its_character() {
    let editing = [KeyCode::Enter, KeyCode::Escape, KeyCode::Backspace, KeyCode::Tab];
    let arrows = [KeyCode::Up, KeyCode::Down, KeyCode::Left, KeyCode::Right];
    let pages = [KeyCode::Home, KeyCode::End, KeyCode::PageUp, KeyCode::PageDown];
    let others = [KeyCode::Insert, KeyCode::Delete, KeyCode::Function(1), KeyCode::Character('a')];
    let codes = [editing, arrows, pages, others].concat();
    let characters: String = codes.into_iter().filter_map(KeyCode::character).collect();
    assert_eq!(characters, "\r\x1b\x08\t↑↓←→⇱⇲⇞⇟⎀⌦①a");
}

#[test]
fn a_finding_carries_its_fixes() {
    let findings = loaded("basic", "10 PRIMT 1\n").check();
    let fix = &findings[0].fixes()[0];
    assert_eq!((fix.span(), fix.replacement(), fix.is_sure()), (0..5, "PRINT", true));
    assert_eq!(fix.apply("PRIMT 1").as_deref(), Some("PRINT 1"));
}

#[test]
fn the_hosts_seed_chooses_the_random_numbers() {
    let random = |seed: i64| {
        run_line("basic", "RANDOMIZE:PRINT RND(1)", Studio { seed, ..Studio::default() }).printed
    };
    assert_eq!(random(1), random(1));
    assert_ne!(random(1), random(2));
}

const _: fn() -> &'static [u8] = Scanner::weights;
const _: fn(&[u8]) -> Result<Scanner, Finding> = Scanner::new;
const _: fn(&str, usize, usize) -> Result<(), Finding> = Scanner::check_size;
type AddPage = fn(&mut Scanner, &str, usize, &[u8]) -> Result<(), Finding>;
const _: AddPage = Scanner::add;
const _: fn(Scanner, Option<Model>) -> Result<Proof, Finding> = Scanner::read;
type Mend = fn(&str, &[u8], Option<Model>) -> Result<Proof, Finding>;
const _: Mend = Proof::mend;
const _: fn(&ProofLine, &[usize]) -> String = ProofLine::row_with;

#[test]
fn a_machines_own_screen_is_scanned_back_into_a_listing() {
    let listing = "10 PRINT \"HELLO\"\n20 GOTO 25\n30 END\n";
    let printer =
        r#"1 CLS:PRINT:PRINT" 10 PRINT "CHR$(34)"HELLO"CHR$(34):PRINT" 20 GOTO 25":PRINT" 30 END"#;
    let mut machine = Machine::named("gw").unwrap();
    machine.load(printer.as_bytes(), "bas").unwrap();
    let mut host = Teletype(String::new());
    machine.start(Start::Run(None), &mut host).unwrap();
    while !matches!(machine.run(&mut host), Stop::Finished) {}
    let screen = machine.screenshot().unwrap();

    assert!(Scanner::new(b"weights").is_err());
    assert!(Scanner::check_size("page", 8000, 8000).is_ok());
    assert!(Scanner::check_size("page", 8000, 8001).is_err());
    let mut scanner = Scanner::new(Scanner::weights()).unwrap();
    scanner.add("screen", screen.size().0, &screen.rgba()).unwrap();
    let proof: Proof = scanner.read(Model::named("basic")).unwrap();
    assert_eq!((proof.draft.text(), proof.notes.len()), (listing, 0));

    let line: &ProofLine = &proof.lines[1];
    let doubt: &Doubt = &line.doubts[0];
    assert_eq!((&line.row[doubt.span.clone()], doubt.finding.line()), ("25", Some(20)));
    let strip: &Strip = line.strip.as_ref().unwrap();
    let region: &Region = doubt.region.as_ref().unwrap();
    assert_eq!(region.across.len().div_ceil(strip.pitch + 1), 2);
    assert_eq!(region.down, 0..strip.grey.len() / strip.width);
}

#[test]
fn ocr_text_is_mended_and_a_doubt_has_its_other_reading() {
    let text = b"1@ PRIHT \"HELLO\"\n2@ PRINT B;8;S\n3O G0T0 1@\n";
    let proof = Proof::mend("page.txt", text, Model::named("basic")).unwrap();
    assert_eq!(proof.lines[0].row, "10 PRINT \"HELLO\"");
    let line = &proof.lines[1];
    let (span, replacement) = line.doubts[0].other.clone().unwrap();
    assert_eq!(line.row_with(&[0])[span.start..][..replacement.len()], replacement);
    assert_ne!(line.row_with(&[0]), line.row);
}

/// Reads the library's source, so that nothing can be exported without being used above.
mod completeness {
    use super::*;

    /// This hidden method takes a type that is not exported, so no embedder can override it.
    const OUT_OF_REACH: [&str; 1] = ["fn note_activity("];

    /// A name that `lib.rs` exports, and the top-level module that it comes from.
    struct Export {
        module: String,
        name: String,
    }

    struct SourceFile {
        /// The top-level module that it is part of.
        module: String,
        code: String,
    }

    fn without_comments(text: &str) -> String {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        lines.map(|line| format!("{line}\n")).collect()
    }

    fn is_in_name(character: char) -> bool {
        character.is_alphanumeric() || character == '_'
    }

    fn first_word(text: &str) -> &str {
        text.split(|character| !is_in_name(character)).next().unwrap()
    }

    fn exports() -> Vec<Export> {
        let lib = without_comments(include_str!("../src/lib.rs"));
        let mut exports: Vec<Export> = Vec::new();
        for item in lib.split("\npub ").skip(1) {
            let path = item.strip_prefix("use ").expect("lib.rs exports only by `pub use`");
            let (path, _) = path.split_once(';').unwrap();
            for name in path.split(',') {
                let name = name.trim_end_matches(['}', ' ', '\n']);
                let name = name.rsplit([':', '{', ' ', '\n']).next().unwrap();
                if !name.is_empty() {
                    let module = first_word(path).to_owned();
                    exports.push(Export { module, name: name.to_owned() });
                }
            }
        }
        exports
    }

    fn source_files() -> Vec<SourceFile> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut files: Vec<SourceFile> = Vec::new();
        let mut unread: Vec<PathBuf> = vec![root.clone()];
        while let Some(path) = unread.pop() {
            if path.is_dir() {
                unread.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let relative = path.strip_prefix(&root).unwrap().to_str().unwrap();
                let code = without_comments(&fs::read_to_string(&path).unwrap());
                files.push(SourceFile { module: first_word(relative).to_owned(), code });
            }
        }
        files
    }

    /// The lines directly inside each top-level block that opens with `opening` and then `name`.
    fn members<'a>(code: &'a str, opening: &str, name: &str) -> Vec<&'a str> {
        let mut members: Vec<&str> = Vec::new();
        let mut is_inside = false;
        for line in code.lines() {
            if line.strip_prefix(opening).is_some_and(|rest| first_word(rest) == name) {
                is_inside = line.ends_with('{');
            } else if line == "}" {
                is_inside = false;
            } else if is_inside && let Some(member) = line.strip_prefix("    ") {
                members.push(member);
            }
        }
        members
    }

    /// How this file must spell a use of each method, field and variant that the code gives a type.
    fn spellings(code: &str, name: &str) -> Vec<String> {
        let mut spellings: Vec<String> = Vec::new();
        for opening in ["impl ", "impl<'a> "] {
            for member in members(code, opening, name) {
                let prefixes = ["pub fn ", "pub const fn ", "pub const "];
                if let Some(rest) = prefixes.iter().find_map(|prefix| member.strip_prefix(prefix)) {
                    spellings.push(format!("{name}::{}", first_word(rest)));
                }
            }
        }
        for member in members(code, "pub struct ", name) {
            if let Some(field) = member.strip_prefix("pub ") {
                spellings.push(format!(".{}", first_word(field)));
            }
        }
        for member in members(code, "pub enum ", name) {
            if member.starts_with(char::is_uppercase) {
                spellings.push(format!("{name}::{}", first_word(member)));
            }
        }
        for member in members(code, "pub trait ", name) {
            if let Some(method) = member.strip_prefix("fn ") {
                spellings.push(format!("fn {}(", first_word(method)));
            }
        }
        spellings
    }

    /// Whether a module has a type or trait of this name.
    fn defines(files: &[SourceFile], module: &str, name: &str) -> bool {
        let mut own_files = files.iter().filter(|file| file.module == module);
        own_files.any(|file| {
            ["struct ", "enum ", "trait "].iter().any(|keyword| {
                file.code.split(keyword).skip(1).any(|rest| first_word(rest) == name)
            })
        })
    }

    fn is_used(tests: &str, spelling: &str) -> bool {
        let mut rests = tests.split(spelling).skip(1);
        rests.any(|rest| spelling.ends_with('(') || !rest.starts_with(is_in_name))
    }

    #[test]
    fn every_export_and_each_of_its_members_is_used_in_this_file() {
        let this_file = without_comments(include_str!("public_api.rs"));
        let (tests, _) = this_file.split_once("\nmod completeness").unwrap();
        let files = source_files();
        let mut required: Vec<String> = Vec::new();
        for Export { module, name } in exports() {
            for file in &files {
                let found = spellings(&file.code, &name);
                // Another module may have a private type of the same name.
                if !found.is_empty()
                    && (file.module == module || !defines(&files, &file.module, &name))
                {
                    required.extend(found);
                }
            }
            required.push(name);
        }
        for known in ["Tone", "Machine::run", ".hertz", "Stop::Yield", "fn poll_key("] {
            assert!(required.contains(&known.to_owned()), "{known} was not found in the source");
        }
        required.retain(|spelling| !OUT_OF_REACH.contains(&spelling.as_str()));
        required.retain(|spelling| !is_used(tests, spelling));
        assert!(required.is_empty(), "tests/public_api.rs does not use {required:?}");
    }
}
