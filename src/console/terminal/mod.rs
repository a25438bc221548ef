//! The console for a person at a terminal.
//!
//! Output normally scrolls (`scrolling`). A program that draws in real time gets the whole window
//! instead (`live`), until something is printed again. Standard input has two readers, which take
//! turns: rustyline for lines (`editor`), and crossterm for single keys (`keys`).

mod annotation;
mod bell;
mod colours;
mod consent;
mod editor;
mod graphics;
mod helper;
mod key_handler;
mod keys;
mod live;
#[cfg(unix)]
mod no_echo;
mod open_line;
mod pager;
mod panel;
mod proofreader;
mod question;
mod scrolling;
mod waiting;

use std::path::Path;
use std::time::Duration;

use bell::Bell;
use colours::paint;
use consent::Consent;
pub use editor::LineEditor;
pub use graphics::Graphics;
use graphics::{Abilities, Window};
use live::LiveScreens;
#[cfg(unix)]
use no_echo::NoEchoGuard;
use pager::Pager;
pub use proofreader::Proofreader;
use scrolling::{LastDrawn, ScrollingText};

use super::output::{colour_is_wanted, is_dumb_terminal, window};
use super::system::{self, Interrupts};
use super::{Disk, Equipment, Output, ProgramDisk, Speaker};
use crate::diagnostic::{Finding, printable, wrapped};
use crate::frontend::{Files, Frontend, Styles};
use crate::machine::{Activity, Drive, Frame, Host, Inspection, Key, Keyboard, Panel, Tone};

/// During a wait, Ctrl-C is checked for this often.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The console that is used when standard input and standard output are both a terminal.
pub struct Terminal {
    output: Output,
    scrolling: ScrollingText,
    pager: Option<Pager>,
    /// The start of the next command, which the user typed at the pager's prompt.
    typed_ahead: String,
    /// Must be dropped before `_no_echo`: leaving raw mode brings back the modes that the guard
    /// set.
    live: LiveScreens,
    bell: Bell,
    /// The width of the command that was just typed, with its prompt, while a note can still be
    /// put beside it.
    typed_width: Option<usize>,
    editor: LineEditor,
    disk: Disk,
    speaker: Speaker,
    seed: Option<i64>,
    program_disk: ProgramDisk,
    consent: Consent,
    interrupts: Interrupts,
    #[cfg(unix)]
    _no_echo: Option<NoEchoGuard>,
}

impl Terminal {
    pub fn new(editor: LineEditor, equipment: Equipment, graphics: Graphics) -> Self {
        let Equipment { seed, speaker, program_disk } = equipment;
        let mut live = LiveScreens::default();
        live.graphics = graphics;
        Self {
            output: Output::new(),
            scrolling: ScrollingText::default(),
            pager: None,
            typed_ahead: String::new(),
            live,
            bell: Bell::default(),
            typed_width: None,
            interrupts: Interrupts::catch(),
            editor,
            disk: Disk,
            speaker,
            seed,
            program_disk,
            consent: Consent::default(),
            #[cfg(unix)]
            _no_echo: if is_dumb_terminal() { None } else { NoEchoGuard::begin() },
        }
    }

    /// Goes back to the scrolling text, and shows the remarks that were held back meanwhile.
    fn leave_live_screen(&mut self) {
        self.sync_mute();
        self.live.leave(&mut self.output);
    }

    /// The user can switch the sound on and off while a keypad program runs.
    fn sync_mute(&mut self) {
        if let Some(is_muted) = self.live.is_muted() {
            self.speaker.is_muted = is_muted;
        }
    }

    /// Puts the cursor at the start of an empty line of the scrolling text.
    fn end_line(&mut self) {
        self.typed_width = None;
        self.leave_live_screen();
        self.scrolling.end_line(&mut self.output);
    }

    /// Whether `text` is to be shown. If the window is full, the pager asks the user first.
    fn pager_admits(&mut self, text: &str) -> bool {
        match &mut self.pager {
            Some(pager) => pager.admits(text, &mut self.output, &self.interrupts),
            None => true,
        }
    }

    /// Whether there is unread input, which the pager would mistake for answers to its prompt.
    fn has_input_waiting(&self) -> bool {
        #[cfg(unix)]
        if no_echo::bytes_waiting() > 0 {
            return true;
        }
        !self.editor.pasted.is_empty()
    }
}

/// Lets the shell's prompt start on a fresh line.
impl Drop for Terminal {
    fn drop(&mut self) {
        self.end_line();
    }
}

impl Host for Terminal {
    fn print(&mut self, text: &str) {
        self.leave_live_screen();
        self.scrolling.print(text, &mut self.output);
    }

    fn can_animate(&self) -> bool {
        !is_dumb_terminal()
    }

    fn is_attended(&self) -> bool {
        true
    }

    fn prefers_pace(&self) -> bool {
        self.can_animate()
    }

    fn use_keyboard(&mut self, keyboard: Keyboard) {
        self.consent.start_run();
        self.editor.has_menu = false;
        if keyboard != self.live.keyboard {
            self.leave_live_screen();
            self.live.keyboard = keyboard;
        }
    }

    fn animate(&mut self, frame: Frame<'_>) {
        if !self.live.is_active() {
            self.end_line();
            _ = self.output.flush();
        }
        self.live.show(frame, self.speaker.is_muted);
    }

    fn inspect(&mut self, inspection: &Inspection) {
        self.live.inspect(inspection);
    }

    fn note_activity(&mut self, activity: Activity<'_>) {
        match activity {
            Activity::AwaitsKey(awaits_key) => self.live.set_awaits_key(awaits_key),
            Activity::Idle => std::thread::sleep(POLL_INTERVAL),
            Activity::Finished(picture) => {
                if let Some(view) = &mut self.live.view {
                    view.show_until_dismissed(picture);
                }
            }
            Activity::StoppedOn(panel) => {
                if self.scrolling.last_drawn() == LastDrawn::Lcd && !is_dumb_terminal() {
                    scrolling::erase_row_above(&mut self.output);
                    self.show(panel);
                }
            }
        }
    }

    fn remark(&mut self, text: &str) {
        if self.live.is_active() {
            self.live.hold_remark(text);
            return;
        }
        self.end_line();
        if self.pager.is_none() {
            self.output.remark(text);
            return;
        }
        for line in text.split('\n') {
            let (columns, _) = window();
            if self.pager_admits(&wrapped(line, Some(columns))) {
                self.output.remark(line);
            }
        }
    }

    fn seed(&mut self) -> i64 {
        system::seed(self.seed)
    }

    fn drive(&mut self) -> Option<&mut dyn Drive> {
        if self.program_disk.drive.is_some() { Some(self) } else { None }
    }

    fn clock(&mut self) -> Duration {
        system::clock()
    }

    fn poll_key(&mut self) -> Option<Key> {
        match &mut self.live.view {
            Some(view) => view.take_key(),
            // Keys that were typed ahead wait for the view, which knows what they stand for.
            None if self.live.keyboard != Keyboard::Typing => None,
            None => keys::next(Duration::ZERO).ok().flatten(),
        }
    }

    fn show(&mut self, panel: &Panel) {
        // A live screen shows these already. They are sent for transcripts.
        if let Panel::Picture { is_last: false, .. } | Panel::Text { is_last: false, .. } = panel {
            return;
        }
        if let Panel::Menu { labels, .. } = panel {
            self.editor.has_menu = !labels.is_empty();
        }
        let previous = self.scrolling.last_drawn();
        self.end_line();
        let window = Window::current(self.live.graphics, Abilities::default());
        self.scrolling.draw_panel(panel, previous, window, &mut self.output);
    }

    fn sound(&mut self, tone: Tone) {
        self.sync_mute();
        let is_too_soon = self.live.is_active() && self.bell.rang_recently();
        let needs_bell = self.speaker.play(tone);
        if needs_bell && tone.is_audible() && !is_too_soon {
            self.bell.ring(&mut self.output);
        }
    }
}

impl Frontend for Terminal {
    fn report(&mut self, finding: &Finding) {
        self.end_line();
        if self.pager_admits(&self.output.rendered(finding)) {
            self.output.report(finding);
        }
    }

    fn list(&mut self, line: &str, styles: &Styles) {
        self.end_line();
        if !self.pager_admits(line) {
            return;
        }
        if colour_is_wanted() {
            self.output.print(&(paint(line, styles) + "\n"));
        } else {
            self.output.list(line);
        }
    }

    fn annotate(&mut self, note: &str, subject: &str) {
        let columns = self.editor.columns();
        if let Some(typed_width) = self.typed_width.take()
            && let Some(codes) = annotation::beside_typed_line(note, typed_width, columns)
        {
            self.output.print(&codes);
        } else if !subject.is_empty() {
            self.remark(&format!("{subject}: code {note}"));
        }
    }

    fn set_paging(&mut self, is_on: bool) {
        let previous = self.pager.take();
        if is_on && !is_dumb_terminal() && !self.has_input_waiting() {
            self.pager = Some(Pager::new());
        }
        let Some(Pager { typed, .. }) = previous else { return };
        // Of the text typed at the pager, whole lines are read next, and the unfinished one is put
        // after the next prompt.
        let mut lines = typed.rsplit('\r');
        self.typed_ahead = lines.next().unwrap_or_default().to_owned();
        for line in lines {
            self.editor.pasted.unread(line.to_owned());
        }
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn add_to_history(&mut self, line: &str) {
        self.editor.add_to_history(&printable(line));
    }

    fn use_folder_of(&mut self, listing: &Path) {
        self.program_disk.follow(listing);
        self.consent = Consent::default();
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.disk
    }
}
