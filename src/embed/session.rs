//! The whole REPL, for a page or an editor.

use std::path::Path;

use super::session_host::{EmbeddedFrontend, SessionHost};
use super::{Draft, Overview};
use crate::catalog::{self, Choice, Model, Program, Settings};
use crate::diagnostic::Finding;
use crate::frontend::{Dialogue, Input, Need, Opened, PasteQueue, split_lines};
use crate::machine::{Drive, Loaded, Picture};
use crate::practice::{Ending, Practice};
use crate::repl::{Repl, Request};
use crate::transcript::{Header, Mode, Recorder, Recording};

/// The REPL, with all its commands and machines.
///
/// Like a [`Machine`](crate::Machine), it does no I/O and never blocks: [`Session::run`] works
/// until it needs something, and returns the [`Need`]. It shows neither prompts nor what is typed.
/// LOAD and SAVE use the host's [`drive`](crate::Host::drive).
///
/// ```
/// use typein::{Host, Input, Need, Session, SessionHost};
///
/// struct Page(String);
///
/// impl Host for Page {
///     fn print(&mut self, text: &str) {
///         self.0.push_str(text);
///     }
///     fn seed(&mut self) -> i64 {
///         7
///     }
/// }
///
/// impl SessionHost for Page {}
///
/// let mut typed = ["10 INPUT N: PRINT 2*N", "RUN", "21", "BYE"].into_iter();
/// let mut page = Page(String::new());
/// let mut session = Session::named("basic").unwrap();
/// loop {
///     match session.run(&mut page) {
///         Need::Command(_) | Need::Line => {
///             session.supply(Input::Line(typed.next().unwrap().into()));
///         }
///         // "You have 1 unsaved line of Vintage BASIC. Leave anyway?"
///         Need::Confirmation { .. } => session.supply(Input::Yes),
///         Need::Key(_) => session.supply(Input::Nothing),
///         Need::Exit => break,
///         // A program has finished a slice of work, or wants time to pass.
///         _ => {}
///     }
/// }
/// assert_eq!(page.0, "?  42 \n");
/// ```
pub struct Session {
    repl: Repl,
    /// What the REPL is waiting for.
    need: Need,
    /// The lines that have been supplied, and not yet read.
    lines: PasteQueue,
    /// The input that meets the need, if it is no line.
    reply: Option<Input>,
    /// A command that is to be typed as soon as there is a prompt that takes it.
    command: Option<String>,
    /// Whether the REPL has requests to meet before it reads another line.
    has_requests: bool,
    /// While there is one, the REPL has yet to begin.
    practice: Option<Practice>,
    recording: Option<Recording>,
}

impl Session {
    /// Starts on `basic` (which is `vintage`), `gw`, `dec`, `hp2000`, `hp41`, `rpl` or `chip8`.
    pub fn named(machine: &str) -> Option<Self> {
        let model = Model::of_own_name(machine)?;
        // As on the command line, LOAD keeps to a dialect only if the dialect was named.
        let choice = Choice { machine: Some(model), dialect: Model::of_dialect(machine) };
        let mut session = Self::new(choice, &Settings::default());
        session.repl.welcome();
        Some(session)
    }

    /// Starts on a draft's machine, with its settings and its lines. `name` is that of its file.
    pub fn open(draft: &Draft, name: &str) -> Self {
        let choice = Choice { machine: Some(draft.model), dialect: None };
        let mut session = Self::new(choice, &draft.settings);
        session.load(draft, name, None);
        session
    }

    /// Has the user type a draft's lines against the original, and then goes on as
    /// [`Session::open`] starts. Their place is kept on `drive`.
    pub fn practise(draft: &Draft, name: &str, starts_over: bool, drive: Box<dyn Drive>) -> Self {
        let practice = Practice::new(draft.model.language, &draft.listing(), starts_over, drive);
        Self { practice: Some(practice), ..Self::open(draft, name) }
    }

    /// Starts as [`Session::open`] does, and records a transcript. Only what is typed can be
    /// replayed, so until the recording ends nothing else changes the program or its settings.
    pub fn record(draft: &Draft, name: &str) -> Self {
        let model = draft.model;
        let listing = draft.listing();
        let header = Header {
            machine: Some(model),
            dialect: model.dialect.and_then(Model::of_dialect),
            program: if listing.is_empty() { None } else { Some(name.into()) },
            mode: Some(Mode::Repl),
            settings: draft.settings.clone(),
            ..Header::default()
        };
        let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy();
        let bytes = catalog::text_file(model, &listing, &extension).into_bytes();

        let choice = Choice { machine: header.machine, dialect: header.dialect };
        let mut session = Self::new(choice, &draft.settings);
        session.load(draft, name, Some(bytes.clone()));
        session.recording = Some(Recording::new(header, Some(bytes)));
        session
    }

    fn new(choice: Choice, settings: &Settings) -> Self {
        Self {
            repl: Repl::new(choice, settings),
            need: Need::Yield,
            lines: PasteQueue::default(),
            reply: None,
            command: None,
            has_requests: false,
            practice: None,
            recording: None,
        }
    }

    fn load(&mut self, draft: &Draft, name: &str, file_bytes: Option<Vec<u8>>) {
        let loaded = Loaded { listing: draft.listing(), ..Loaded::default() };
        if loaded.listing.is_empty() {
            self.repl.welcome();
            return;
        }
        let bundled = Program::holding(draft.model, &loaded.listing);
        let rules = bundled.and_then(|program| program.rules);
        self.repl.load(Path::new(name), Opened { model: draft.model, loaded, file_bytes, rules });
    }

    /// Works until there is something to wait for. A running program gets about a millisecond. If
    /// what was needed has not been supplied, this only returns the same need again.
    pub fn run(&mut self, host: &mut dyn SessionHost) -> Need {
        while let Some(input) = self.next_input() {
            match (&self.need, &input) {
                (Need::Command(prompt), Input::Line(line)) => host.echo(Some(prompt), line),
                (Need::Line, Input::Line(line)) => host.echo(None, line),
                _ => {}
            }
            if let Some(recording) = &mut self.recording {
                recording.note_input(&self.need, &input);
            }
            // A prompt shares the listing. If it were kept, an edit would copy the listing.
            self.need = Need::Yield;
            self.need = self.resume(input, &mut EmbeddedFrontend(host));
            if matches!(self.need, Need::Yield | Need::Checkpoint | Need::Wait(_)) {
                break;
            }
        }
        match &self.need {
            Need::Checkpoint => Need::Yield,
            need => need.clone(),
        }
    }

    fn resume(&mut self, mut input: Input, front: &mut EmbeddedFrontend<'_>) -> Need {
        if let Some(practice) = &mut self.practice {
            let need = practice.resume(input, front);
            match practice.ending() {
                None => return need,
                Some(Ending::WantsRun) => self.repl.run(),
                Some(Ending::Left | Ending::Interrupted) => {}
            }
            self.practice = None;
            input = Input::Nothing;
        }
        match &mut self.recording {
            Some(recording) => self.repl.resume(input, &mut Recorder::new(recording, front, None)),
            None => self.repl.resume(input, front),
        }
    }

    /// Hands over what was needed, for the next call of [`Session::run`].
    ///
    /// Lines may come at any time, and wait until they are read. Those of a paste are taken as a
    /// terminal takes them. [`Input::Interrupt`] may come at any time too, and drops the lines that
    /// are waiting. Any other input is ignored unless it is what is needed.
    pub fn supply(&mut self, input: Input) {
        match (&self.need, input) {
            (_, Input::Line(text)) => self.lines.append(split_lines(&text)),
            (_, Input::Interrupt) => {
                self.lines.clear();
                self.command = None;
                self.reply = Some(Input::Interrupt);
            }
            (Need::Command(_) | Need::Line, Input::End) if !self.lines.is_empty() => {}
            (Need::Command(_) | Need::Line, input @ Input::End)
            | (Need::Confirmation { .. }, input @ (Input::Yes | Input::No | Input::End))
            | (Need::Key(_), input @ (Input::Key(_) | Input::Nothing | Input::End)) => {
                self.reply.get_or_insert(input);
            }
            _ => {}
        }
    }

    /// Types a command, as a button does. Whatever is in the way is ended first, as a user would
    /// end it: a run, a question, a practice, AUTO, or a mode in which no line is a command.
    pub fn command(&mut self, line: &str) {
        self.lines.clear();
        self.command = Some(line.to_owned());
    }

    /// Gives a program the lines of a draft, as one change that UNDO takes back.
    ///
    /// `program` is from an [`Overview`]. This call and the next four take effect just before the
    /// next prompt, and have none if another program is in use by then.
    pub fn edit(&mut self, program: u32, draft: &Draft) {
        self.request(program, Request::Edit(draft.listing()));
    }

    /// Says that the drive holds a program under this name, so that it is no unsaved work.
    pub fn note_saved(&mut self, program: u32, name: &str) {
        self.request(program, Request::NoteSaved(name.into()));
    }

    /// Sets or clears the breakpoint of a line.
    pub fn set_breakpoint(&mut self, program: u32, line: u32, is_set: bool) {
        self.request(program, Request::Breakpoint { line, is_set });
    }

    /// Changes a setting, as SET does. A wrong name or value is reported to the host.
    pub fn set(&mut self, program: u32, name: &str, value: &str) {
        self.request(program, Request::Set { name: name.to_owned(), value: value.to_owned() });
    }

    /// Stores again the variables of an [`Overview::memory`].
    pub fn restore(&mut self, program: u32, memory: &Draft) {
        self.request(program, Request::Restore(memory.listing()));
    }

    fn request(&mut self, program: u32, request: Request) {
        if self.recording.is_none() {
            self.repl.request(program, request);
            self.has_requests = true;
        }
    }

    /// Ends the recording, and returns the transcript. That carries the program and every file that
    /// the session read. A run that is still going on should be interrupted first.
    ///
    /// # Errors
    /// Why there is no transcript.
    pub fn finish_recording(&mut self) -> Result<String, Finding> {
        let recording = self.recording.take().ok_or(Finding::error("nothing is being recorded"))?;
        recording.text(&recording.header_with_files()).map_err(Finding::error)
    }

    /// The state of the machine in use, for a front end that shows it beside the prompt. `None`
    /// during a practice.
    pub fn overview(&self) -> Option<Overview> {
        if self.practice.is_some() { None } else { Some(Overview::of(&self.repl)) }
    }

    /// During a practice, the number of the line that is to be typed.
    pub fn line_to_practise(&self) -> Option<u32> {
        self.practice.as_ref()?.current_line()
    }

    /// The name of the machine in use, as [`Session::named`] takes it. For BASIC it is the dialect.
    pub fn machine(&self) -> &'static str {
        self.repl.model().own_name()
    }

    /// That machine's program, as SAVE would write it.
    pub fn listing(&self) -> String {
        let model = self.repl.model();
        catalog::text_file(model, self.repl.listing(), model.text_extension())
    }

    /// What that machine's screen shows, if it has one.
    pub fn screenshot(&self) -> Option<Picture> {
        self.repl.screenshot()
    }

    /// The input that meets the need, if it has come.
    fn next_input(&mut self) -> Option<Input> {
        match &self.need {
            Need::Exit => None,
            _ if self.reply.is_some() => self.reply.take(),
            Need::Command(_) if self.has_requests && self.practice.is_none() => {
                self.has_requests = false;
                Some(Input::Nothing)
            }
            Need::Command(_) if self.command.is_some() && self.practice.is_none() => {
                self.repl.way_to_commands().or_else(|| self.command.take().map(Input::Line))
            }
            _ if self.command.is_some() => Some(Input::Interrupt),
            Need::Command(prompt) => {
                let line = self.lines.next_command(prompt.assistant.as_ref())?;
                match prompt.default {
                    Some(default) if line.is_empty() => Some(Input::Line(default.to_owned())),
                    _ => Some(Input::Line(line)),
                }
            }
            Need::Line => self.lines.next_line().map(Input::Line),
            Need::Confirmation { .. } | Need::Key(_) => None,
            Need::Wait(_) | Need::Yield | Need::Checkpoint => Some(Input::Nothing),
        }
    }
}
