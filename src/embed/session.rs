//! The whole REPL, for a page or an editor.

use super::session_host::{EmbeddedFrontend, SessionHost};
use crate::catalog::{self, Choice, Model, Settings};
use crate::frontend::{Dialogue, Input, Need, PasteQueue, split_lines};
use crate::machine::Picture;
use crate::repl::Repl;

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
}

impl Session {
    /// Starts on `basic` (which is `vintage`), `gw`, `hp41`, `rpl` or `chip8`.
    pub fn named(machine: &str) -> Option<Self> {
        let model = Model::of_own_name(machine)?;
        // As on the command line, LOAD keeps to a dialect only if the dialect was named.
        let choice = Choice { machine: Some(model), dialect: Model::of_dialect(machine) };
        let mut repl = Repl::new(choice, &Settings::default());
        repl.welcome();
        Some(Self { repl, need: Need::Yield, lines: PasteQueue::default(), reply: None })
    }

    /// Works until there is something to wait for. A running program gets about a millisecond. If
    /// what was needed has not been supplied, this only returns the same need again.
    pub fn run(&mut self, host: &mut dyn SessionHost) -> Need {
        while let Some(input) = self.next_input() {
            // A prompt shares the listing. If it were kept, an edit would copy the listing.
            self.need = Need::Yield;
            self.need = match self.repl.resume(input, &mut EmbeddedFrontend(host)) {
                Need::Checkpoint => Need::Yield,
                need => need,
            };
            if matches!(self.need, Need::Yield | Need::Wait(_)) {
                break;
            }
        }
        self.need.clone()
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
