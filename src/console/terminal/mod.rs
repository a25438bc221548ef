//! The console of a person at a terminal.

mod colours;
mod editor;
mod helper;
mod keys;
mod live;
mod open_line;
mod pager;
mod panel;
#[cfg(unix)]
mod quiet;

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use colours::paint;
use crossterm::style::Stylize;
pub use editor::LineEditor;
use live::{Monitor, Player};
use open_line::OpenLine;
use pager::Pager;
use unicode_width::UnicodeWidthStr;

use super::output::{colour_is_wanted, is_dumb_terminal, window};
use super::system::{self, Interrupts};
use super::{Console, ConsoleError, Disk, Files, Output, Prompt, Reply, Speaker, Styles};
use crate::diagnostic::{Finding, printable, wrapped};
use crate::machine::{Activity, Frame, Host, Key, Panel, Tone};

/// While waiting, Ctrl-C is noticed within this time.
const HEARTBEAT: Duration = Duration::from_millis(20);
/// A game may sound a tone in every frame, and the bell rings no more often than this.
const BELL_REST: Duration = Duration::from_millis(150);
/// In a wider window, a note beside a typed line still ends about here.
const ANNOTATED_COLUMNS: usize = 80;
/// The last so many remarks made during play, such as TRON's, are shown when it ends.
const MAX_REMARKS_HELD: usize = 1_000;

pub struct Terminal {
    output: Output,
    open_line: OpenLine,
    /// The rows of a screen that is the last thing drawn, and so can be drawn over.
    screen_rows: usize,
    /// Whether the last thing drawn is the row of an LCD.
    ends_in_lcd: bool,
    pager: Option<Pager>,
    /// The start of the next line, which was typed at the pager.
    typed_ahead: String,
    /// The program that has the whole window, with pixels or with text. It must go before `_quiet`
    /// does.
    player: Option<Player>,
    monitor: Option<Monitor>,
    held_remarks: VecDeque<String>,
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
            ends_in_lcd: false,
            pager: None,
            typed_ahead: String::new(),
            player: None,
            monitor: None,
            held_remarks: VecDeque::new(),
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
        if let Some(player) = self.player.take() {
            (self.has_key_releases, self.speaker.is_muted) =
                (player.has_releases(), player.is_muted);
        }
        self.monitor = None;
        self.held_remarks.drain(..).for_each(|remark| self.output.remark(&remark));
    }

    fn is_live(&self) -> bool {
        self.player.is_some() || self.monitor.is_some()
    }

    fn end_line(&mut self) {
        self.typed_cells = None;
        self.ends_in_lcd = false;
        self.end_play();
        self.screen_rows = 0;
        if !self.open_line.is_empty() {
            self.print("\n");
        }
    }

    /// Whether the next text is to be shown. If it would push another out of the window, the user
    /// says.
    fn pager_admits(&mut self, text: &str) -> bool {
        self.pager
            .as_mut()
            .is_none_or(|pager| pager.admits(text, &mut self.output, &self.interrupts))
    }

    /// Whether lines are waiting, which a pause would take for its keys.
    fn has_input_waiting(&self) -> bool {
        #[cfg(unix)]
        if quiet::bytes_waiting() > 0 {
            return true;
        }
        self.editor.has_pasted()
    }

    /// Ctrl-C also drops what is left of a paste: answers meant for the program are no commands.
    fn flush_and_check(&mut self) -> Result<(), ConsoleError> {
        self.output.flush()?;
        self.interrupts.check().inspect_err(|_| self.editor.drop_pasted())
    }

    /// Calls `attempt` with a short time that it may take, until it gives something or time is up.
    fn keep_trying<T>(
        &mut self,
        patience: Option<Duration>,
        attempt: impl Fn(Option<&mut Monitor>, Duration) -> Result<Option<T>, ConsoleError>,
    ) -> Result<Option<T>, ConsoleError> {
        let began = Instant::now();
        loop {
            self.poll_interrupt()?;
            let left =
                patience.map_or(HEARTBEAT, |patience| patience.saturating_sub(began.elapsed()));
            let found = attempt(self.monitor.as_mut(), left.min(HEARTBEAT))?;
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
        self.ends_in_lcd = false;
        self.open_line.note(&self.output.print_from_program(text));
    }

    fn can_animate(&self) -> bool {
        !is_dumb_terminal()
    }

    fn animate(&mut self, frame: Frame<'_>) {
        if !self.is_live() {
            self.end_line();
            _ = self.output.flush();
        }
        match frame {
            Frame::Pixels(picture) => self
                .player
                .get_or_insert_with(|| Player::new(self.speaker.is_muted, self.has_key_releases))
                .show(picture),
            Frame::Text(screen) => self.monitor.get_or_insert_with(Monitor::new).show(screen),
        }
    }

    fn note_activity(&mut self, activity: Activity<'_>) {
        match (activity, &mut self.player) {
            (Activity::AwaitsKey(awaits_key), Some(player)) => player.note_waiting(awaits_key),
            (Activity::Finished(picture), Some(player)) => player.hold(picture),
            (Activity::StoppedOn(panel), _) if self.ends_in_lcd && !is_dumb_terminal() => {
                self.output.write(b"\x1b[A\x1b[K");
                self.show(panel);
            }
            _ => {}
        }
    }

    fn remark(&mut self, text: &str) {
        if self.is_live() {
            self.player.iter_mut().for_each(|player| player.show_remark(text));
            self.held_remarks.push_back(text.to_owned());
            self.held_remarks.drain(..self.held_remarks.len().saturating_sub(MAX_REMARKS_HELD));
            return;
        }
        self.end_line();
        if self.pager.is_none() {
            return self.output.remark(text);
        }
        for line in text.split('\n') {
            if self.pager_admits(&wrapped(line, Some(window().0))) {
                self.output.remark(line);
            }
        }
    }

    fn seed(&mut self) -> i64 {
        system::seed(self.seed)
    }

    fn clock(&mut self) -> Duration {
        system::clock()
    }

    fn poll_key(&mut self) -> Option<Key> {
        self.player
            .as_mut()
            .map_or_else(|| keys::next(Duration::ZERO).ok().flatten(), Player::next_key)
    }

    fn show(&mut self, panel: &Panel) {
        if matches!(
            panel,
            Panel::Picture { is_last: false, .. } | Panel::Text { is_last: false, .. }
        ) {
            return;
        }
        let (is_screen, old_rows) =
            (matches!(panel, Panel::Screen { .. }) && !is_dumb_terminal(), self.screen_rows);
        self.end_line();
        if is_screen && old_rows > 0 {
            self.output.write(format!("\x1b[{old_rows}A\x1b[J").as_bytes());
        }
        let drawing = panel::draw(panel, colour_is_wanted(), self.editor.columns());
        self.output.print(&drawing);
        self.ends_in_lcd = matches!(panel, Panel::Lcd { .. });
        self.screen_rows = if is_screen { drawing.lines().count() } else { 0 };
    }

    fn sound(&mut self, tone: Tone) {
        self.speaker.is_muted =
            self.player.as_ref().map_or(self.speaker.is_muted, |player| player.is_muted);
        let is_too_soon =
            self.is_live() && self.last_bell.is_some_and(|last| last.elapsed() < BELL_REST);
        if self.speaker.play(tone) && !is_too_soon {
            self.last_bell = Some(Instant::now());
            self.output.write(b"\x07");
        }
    }
}

impl Console for Terminal {
    fn read_command(&mut self, prompt: &Prompt<'_>) -> Result<String, ConsoleError> {
        self.end_line();
        self.flush_and_check()?;
        if let Some(pasted) = self.editor.next_pasted_command(prompt.assistant.as_ref()) {
            return Ok(pasted);
        }
        if is_dumb_terminal() && !prompt.initial.is_empty() {
            self.remark(prompt.initial);
        }
        let initial = std::mem::take(&mut self.typed_ahead) + prompt.initial;
        let line = self.editor.read_command(&Prompt {
            initial: &initial,
            assistant: Rc::clone(&prompt.assistant),
            ..*prompt
        })?;
        let is_one_line = !self.editor.has_pasted() && !line.contains(['\t', '\n']);
        self.typed_cells = is_one_line.then(|| prompt.text.width() + line.width());
        match prompt.default {
            Some(default) if is_one_line && line.is_empty() => {
                if !is_dumb_terminal() {
                    self.output.print(&format!("\x1b[A{}{default}\n", prompt.text));
                }
                Ok(default.to_owned())
            }
            _ => Ok(line),
        }
    }

    fn read_answer(&mut self) -> Result<String, ConsoleError> {
        self.screen_rows = 0;
        self.flush_and_check()?;
        if self.monitor.is_some() {
            let line = |monitor: Option<&mut Monitor>, time: Duration| {
                monitor.map_or(Ok(None), |monitor| monitor.next_line(time))
            };
            return self
                .editor
                .next_pasted()
                .map_or_else(|| self.keep_trying(None, line).map(Option::unwrap_or_default), Ok);
        }
        if let Some(pasted) = self.editor.next_pasted() {
            self.print(&format!("{}\n", printable(&pasted)));
            return Ok(pasted);
        }
        // The editor clears the row that it works in, so what is on it becomes the prompt.
        let prompt = self.open_line.take_last_row(self.editor.columns());
        self.output.note_line_end();
        self.editor.read_plain(if is_dumb_terminal() { "" } else { &prompt })
    }

    fn read_key(&mut self, patience: Option<Duration>) -> Result<Option<Key>, ConsoleError> {
        self.keep_trying(patience, |monitor, time| {
            monitor.map_or_else(|| keys::next(time), |monitor| monitor.next_key(time))
        })
    }

    fn wait(&mut self, time: Duration) -> Result<(), ConsoleError> {
        self.speaker.pass(time);
        if let Some(player) = &mut self.player {
            return player
                .pace(time, || self.output.flush().and_then(|()| self.interrupts.check()));
        }
        let doze = |_: Option<&mut Monitor>, time: Duration| {
            std::thread::sleep(time);
            Ok(None::<()>)
        };
        self.keep_trying(Some(time), doze).map(drop)
    }

    fn poll_interrupt(&mut self) -> Result<(), ConsoleError> {
        self.monitor.as_mut().map_or(Ok(()), |monitor| monitor.listen(Duration::ZERO))?;
        self.player.as_mut().map_or(Ok(()), Player::listen)?;
        // Ctrl-C cannot get past a paste that fills the terminal's queue, so that is read ahead.
        #[cfg(unix)]
        while !self.is_live() && quiet::is_queue_nearly_full() {
            self.end_line();
            self.flush_and_check()?;
            self.editor.read_ahead()?;
        }
        self.flush_and_check()
    }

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
        let (columns, typed) = (self.editor.columns(), self.typed_cells.take());
        let column = columns.min(ANNOTATED_COLUMNS).saturating_sub(note.width());
        let beside = typed
            .map(|cells| column.max(cells % columns.max(1) + 3))
            .filter(|column| column + note.width() <= columns);
        match beside.filter(|_| !is_dumb_terminal()) {
            Some(column) => {
                let note =
                    if colour_is_wanted() { note.dim().to_string() } else { note.to_owned() };
                self.output.print(&format!("\x1b[A\x1b[{column}G{note}\n"));
            }
            None if subject.is_empty() => {}
            None => self.remark(&format!("{subject}: code {note}")),
        }
    }

    fn set_paging(&mut self, is_on: bool) {
        let wants_pager = is_on && !is_dumb_terminal() && !self.has_input_waiting();
        let Some(Pager { typed, .. }) =
            std::mem::replace(&mut self.pager, wants_pager.then(Pager::new))
        else {
            return;
        };
        let mut lines = typed.rsplit('\r');
        self.typed_ahead = lines.next().unwrap_or_default().to_owned();
        for line in lines {
            self.editor.unread(line.to_owned());
        }
    }

    fn confirm(&mut self, question: &str) -> Reply {
        self.end_line();
        _ = self.output.flush();
        let question =
            wrapped(&format!("{} (y/n)", printable(question)), Some(window().0.saturating_sub(4)))
                + " ";
        let pasted = self.editor.next_pasted_among(&["y", "yes", "n", "no"]);
        let answer = pasted.map_or_else(|| self.editor.read_plain(&question), Ok);
        match answer.as_ref().map(|answer| answer.trim().to_lowercase()).as_deref() {
            Ok("y" | "yes") => Reply::Yes,
            Ok("n" | "no") => Reply::No,
            Ok(_) | Err(ConsoleError::Interrupt) => {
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

    fn close(&mut self) -> Result<(), ConsoleError> {
        self.speaker.close().and(self.output.flush())
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.disk
    }
}
