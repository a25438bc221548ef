//! The console of a person at a terminal.

mod colours;
mod editor;
mod helper;
mod keys;
mod live;
mod open_line;
mod panel;
#[cfg(unix)]
mod quiet;

use std::time::{Duration, Instant};

use colours::paint;
use crossterm::style::Stylize;
pub use editor::LineEditor;
use live::Player;
use open_line::OpenLine;
use unicode_width::UnicodeWidthStr;

use super::output::{colour_is_wanted, is_dumb_terminal};
use super::system::{self, Interrupts};
use super::{Console, Cut, Disk, Files, Output, Prompt, Reply, Speaker, Styles};
use crate::diagnostic::{Finding, printable};
use crate::machine::{Host, Key, Panel, Picture, Tone};

/// While waiting, Ctrl-C is noticed within this time.
const HEARTBEAT: Duration = Duration::from_millis(20);
/// A game may sound a tone in every frame, and the bell rings no more often than this.
const BELL_REST: Duration = Duration::from_millis(150);
/// In a wider window, a note beside a typed line still ends about here.
const ANNOTATED_COLUMNS: usize = 80;

pub struct Terminal {
    output: Output,
    open_line: OpenLine,
    /// The rows of a screen that is the last thing drawn, and so can be drawn over.
    screen_rows: usize,
    /// The program that has the whole window, if one has. It must go before `_quiet` does.
    player: Option<Player>,
    has_key_releases: bool,
    last_bell: Option<Instant>,
    /// The width of the line that was just typed, if nothing has been shown since.
    typed_cells: Option<usize>,
    editor: LineEditor,
    disk: Disk,
    speaker: Speaker,
    seed: Option<i64>,
    interrupts: Interrupts,
    #[cfg(unix)]
    _quiet: Option<quiet::Quiet>,
}

impl Terminal {
    pub fn new(editor: LineEditor, seed: Option<i64>, speaker: Speaker) -> Self {
        Self {
            output: Output::new(),
            open_line: OpenLine::default(),
            screen_rows: 0,
            player: None,
            has_key_releases: false,
            last_bell: None,
            typed_cells: None,
            interrupts: Interrupts::catch(),
            editor,
            disk: Disk,
            speaker,
            seed,
            #[cfg(unix)]
            _quiet: if is_dumb_terminal() { None } else { quiet::Quiet::begin() },
        }
    }

    /// Goes back to the scrolling text, and shows the remarks that were made meanwhile.
    fn end_play(&mut self) {
        let Some(mut player) = self.player.take() else { return };
        (self.has_key_releases, self.speaker.is_muted) = (player.has_releases(), player.is_muted);
        let remarks = std::mem::take(&mut player.remarks);
        drop(player);
        remarks.iter().for_each(|remark| self.output.remark(remark));
    }

    fn end_line(&mut self) {
        self.typed_cells = None;
        self.end_play();
        self.screen_rows = 0;
        if !self.open_line.is_empty() {
            self.print("\n");
        }
    }

    /// Ctrl-C also drops what is left of a paste: answers meant for the program are no commands.
    fn flush_and_check(&mut self) -> Result<(), Cut> {
        self.output.flush()?;
        self.interrupts.check().inspect_err(|_| self.editor.drop_pasted())
    }

    /// Calls `attempt` with a short time that it may take, until it gives something or time is up.
    fn keep_trying<T>(
        &mut self,
        patience: Option<Duration>,
        attempt: impl Fn(Duration) -> Result<Option<T>, Cut>,
    ) -> Result<Option<T>, Cut> {
        let began = Instant::now();
        loop {
            self.check_in()?;
            let left = patience.map_or(HEARTBEAT, |patience| patience.saturating_sub(began.elapsed()));
            let found = attempt(left.min(HEARTBEAT))?;
            if found.is_some() || left.is_zero() {
                return Ok(found);
            }
        }
    }
}

/// The shell's prompt starts on a fresh line.
impl Drop for Terminal {
    fn drop(&mut self) {
        self.end_line();
    }
}

impl Host for Terminal {
    fn print(&mut self, text: &str) {
        self.end_play();
        self.screen_rows = 0;
        self.open_line.note(text);
        self.output.print(text);
    }

    fn can_animate(&self) -> bool {
        !is_dumb_terminal()
    }

    fn animate(&mut self, picture: &Picture) {
        if self.player.is_none() {
            self.end_line();
            _ = self.output.flush();
        }
        self.player.get_or_insert_with(|| Player::new(self.speaker.is_muted, self.has_key_releases)).show(picture);
    }

    fn remark(&mut self, text: &str) {
        if let Some(player) = &mut self.player {
            return player.hold_remark(text);
        }
        self.end_line();
        self.output.remark(text);
    }

    fn seed(&mut self) -> i64 {
        system::seed(self.seed)
    }

    fn clock(&mut self) -> Duration {
        system::clock()
    }

    fn poll_key(&mut self) -> Option<Key> {
        self.player.as_mut().map_or_else(|| keys::next(Duration::ZERO).ok().flatten(), Player::next_key)
    }

    fn show(&mut self, panel: &Panel) {
        if matches!(panel, Panel::Picture { is_last: false, .. }) {
            return;
        }
        let (is_screen, old_rows) = (matches!(panel, Panel::Screen { .. }) && !is_dumb_terminal(), self.screen_rows);
        self.end_line();
        if is_screen && old_rows > 0 {
            self.output.write(format!("\x1b[{old_rows}A\x1b[J").as_bytes());
        }
        let drawing = panel::draw(panel, colour_is_wanted(), self.editor.columns());
        self.output.print(&drawing);
        self.screen_rows = if is_screen { drawing.lines().count() } else { 0 };
    }

    fn sound(&mut self, tone: Tone) {
        self.speaker.is_muted = self.player.as_ref().map_or(self.speaker.is_muted, |player| player.is_muted);
        let is_too_soon = self.player.is_some() && self.last_bell.is_some_and(|last| last.elapsed() < BELL_REST);
        if self.speaker.play(tone) && !is_too_soon {
            self.last_bell = Some(Instant::now());
            self.output.write(b"\x07");
        }
    }
}

impl Console for Terminal {
    fn read_command(&mut self, prompt: &Prompt<'_>) -> Result<String, Cut> {
        self.end_line();
        self.flush_and_check()?;
        if let Some(pasted) = self.editor.next_pasted() {
            return Ok(pasted);
        }
        if is_dumb_terminal() && !prompt.initial.is_empty() {
            self.remark(prompt.initial);
        }
        let line = self.editor.read_command(prompt)?;
        self.typed_cells =
            (!self.editor.has_pasted() && !line.contains('\t')).then(|| prompt.text.width() + line.width());
        Ok(line)
    }

    fn read_answer(&mut self) -> Result<String, Cut> {
        self.screen_rows = 0;
        self.flush_and_check()?;
        if let Some(pasted) = self.editor.next_pasted() {
            self.print(&format!("{}\n", printable(&pasted)));
            return Ok(pasted);
        }
        // The editor clears the row that it works in, so what is on it becomes the prompt.
        let prompt = self.open_line.take_last_row(self.editor.columns());
        self.output.note_line_end();
        self.editor.read_plain(if is_dumb_terminal() { "" } else { &prompt })
    }

    fn read_key(&mut self, patience: Option<Duration>) -> Result<Option<Key>, Cut> {
        self.keep_trying(patience, keys::next)
    }

    fn wait(&mut self, time: Duration) -> Result<(), Cut> {
        self.speaker.pass(time);
        if let Some(player) = &mut self.player {
            return player.pace(time, || self.output.flush().and_then(|()| self.interrupts.check()));
        }
        let doze = |time: Duration| {
            std::thread::sleep(time);
            Ok(None::<()>)
        };
        self.keep_trying(Some(time), doze).map(drop)
    }

    fn check_in(&mut self) -> Result<(), Cut> {
        // Ctrl-C cannot get past a paste that fills the terminal's queue, so that is read ahead.
        #[cfg(unix)]
        while self.player.is_none() && quiet::is_queue_nearly_full() {
            self.end_line();
            self.flush_and_check()?;
            self.editor.read_ahead()?;
        }
        self.flush_and_check()
    }

    fn report(&mut self, finding: &Finding) {
        self.end_line();
        self.output.report(finding);
    }

    fn list(&mut self, line: &str, styles: &Styles) {
        self.end_line();
        if colour_is_wanted() {
            self.output.print(&(paint(line, styles) + "\n"));
        } else {
            self.output.list(line);
        }
    }

    fn annotate(&mut self, note: &str, subject: &str) {
        let (columns, typed) = (self.editor.columns(), self.typed_cells.take());
        let column = columns.min(ANNOTATED_COLUMNS).saturating_sub(note.width());
        let beside =
            typed.map(|cells| column.max(cells % columns.max(1) + 3)).filter(|column| column + note.width() <= columns);
        match beside.filter(|_| !is_dumb_terminal()) {
            Some(column) => {
                let note = if colour_is_wanted() { note.dim().to_string() } else { note.to_owned() };
                self.output.print(&format!("\x1b[A\x1b[{column}G{note}\n"));
            }
            None if subject.is_empty() => {}
            None => self.remark(&format!("{subject}: code {note}")),
        }
    }

    fn confirm(&mut self, question: &str) -> Reply {
        self.end_line();
        _ = self.output.flush();
        let question = format!("{} (y/n) ", printable(question));
        let answer = self.editor.next_pasted().map_or_else(|| self.editor.read_plain(&question), Ok);
        match answer.as_ref().map(|answer| answer.trim().to_lowercase()).as_deref() {
            Ok("y" | "yes") => Reply::Yes,
            Ok("n" | "no") => Reply::No,
            Ok(_) | Err(Cut::Interrupt) => {
                answer.into_iter().for_each(|line| self.editor.unread(line));
                Reply::Neither
            }
            Err(_) => Reply::Nobody,
        }
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn recall(&mut self, line: &str) {
        self.editor.remember(&printable(line));
    }

    fn close(&mut self) -> Result<(), Cut> {
        self.speaker.close().and(self.output.flush())
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.disk
    }
}
