//! The terminal as a [`Console`]: all that waits for the user or for time.

use super::live::LiveScreens;
#[cfg(unix)]
use super::no_echo;
use super::scrolling::CURSOR_UP;
use super::{POLL_INTERVAL, Terminal, keys, question};
use crate::console::output::is_dumb_terminal;
use crate::console::{Console, ConsoleError};
use crate::diagnostic::printable;
use crate::frontend::{Prompt, Reply};
use crate::machine::{Host, Key, Keyboard};
use std::time::{Duration, Instant};
use unicode_width::UnicodeWidthStr;

impl Console for Terminal {
    fn read_command(&mut self, prompt: &Prompt) -> Result<String, ConsoleError> {
        self.end_line();
        self.flush_and_check()?;
        if let Some(pasted) = self.editor.pasted.next_command(prompt.assistant.as_ref()) {
            return Ok(pasted);
        }
        if is_dumb_terminal() && !prompt.initial.is_empty() {
            self.remark(&prompt.initial);
        }
        let initial = std::mem::take(&mut self.typed_ahead) + &prompt.initial;
        let line = self.editor.read_command(&Prompt { initial, ..prompt.clone() })?;

        let is_one_line = self.editor.pasted.is_empty() && !line.contains(['\t', '\n']);
        if !is_one_line {
            self.typed_width = None;
            return Ok(line);
        }
        self.typed_width = Some(prompt.text.width() + line.width());
        if line.is_empty()
            && let Some(default) = prompt.default
        {
            if !is_dumb_terminal() {
                // Show the default as if the user had typed it.
                self.output.print(&format!("{CURSOR_UP}{}{default}\n", prompt.text));
            }
            return Ok(default.to_owned());
        }
        Ok(line)
    }

    fn read_answer(&mut self) -> Result<String, ConsoleError> {
        self.scrolling.keep_last_screen();
        self.flush_and_check()?;
        if self.live.is_active() && self.live.keyboard == Keyboard::Typing {
            self.read_answer_on_screen()
        } else {
            self.leave_live_screen();
            self.read_answer_in_text()
        }
    }

    fn read_key(&mut self, timeout: Option<Duration>) -> Result<Option<Key>, ConsoleError> {
        self.poll_until(timeout, |live, timeout| match &mut live.view {
            Some(view) => view.next_key(timeout),
            None => keys::next(timeout),
        })
    }

    fn wait(&mut self, time: Duration) -> Result<(), ConsoleError> {
        self.speaker.advance(time);
        if let Some(view) = &mut self.live.view
            && view.player().is_some()
        {
            return view.wait_for_next_frame(time, || {
                self.output.flush()?;
                self.interrupts.check()
            });
        }
        self.poll_until::<()>(Some(time), |_, timeout| {
            std::thread::sleep(timeout);
            Ok(None)
        })?;
        Ok(())
    }

    fn poll_interrupt(&mut self) -> Result<(), ConsoleError> {
        if let Some(view) = &mut self.live.view {
            view.poll_input(Duration::ZERO)?;
        }
        // Ctrl-C cannot get past a paste that fills the terminal's queue, so the paste is read
        // ahead.
        #[cfg(unix)]
        while !self.live.is_active() && no_echo::is_queue_nearly_full() {
            self.end_line();
            self.flush_and_check()?;
            self.editor.read_ahead()?;
        }
        self.flush_and_check()
    }

    fn confirm(&mut self, question: &str) -> Reply {
        self.end_line();
        question::ask_for_line(question, &mut self.editor, &mut self.output)
    }

    fn confirm_by_key(&mut self, question: &str) -> Reply {
        self.end_line();
        question::ask_for_key(question, &mut self.editor, &mut self.output)
    }

    fn close(&mut self) -> Result<(), ConsoleError> {
        let recorded = self.speaker.close();
        let flushed = self.output.flush();
        recorded.and(flushed)
    }
}

impl Terminal {
    /// Flushes the output and checks for Ctrl-C. That also drops the rest of a paste, so that
    /// answers meant for the program are not taken for commands.
    fn flush_and_check(&mut self) -> Result<(), ConsoleError> {
        self.output.flush()?;
        let checked = self.interrupts.check();
        if checked.is_err() {
            self.editor.drop_pasted();
        }
        checked
    }

    /// Calls `attempt` until it gives a value or `timeout` has passed, and checks for Ctrl-C before
    /// each call. `attempt` is told how long it may block.
    fn poll_until<T>(
        &mut self,
        timeout: Option<Duration>,
        attempt: impl Fn(&mut LiveScreens, Duration) -> Result<Option<T>, ConsoleError>,
    ) -> Result<Option<T>, ConsoleError> {
        let began = Instant::now();
        loop {
            self.poll_interrupt()?;
            let time_left = match timeout {
                Some(timeout) => timeout.saturating_sub(began.elapsed()),
                None => POLL_INTERVAL,
            };
            let found = attempt(&mut self.live, time_left.min(POLL_INTERVAL))?;
            if found.is_some() || time_left.is_zero() {
                return Ok(found);
            }
        }
    }

    /// Reads a program's line of input at the cursor of its screen.
    fn read_answer_on_screen(&mut self) -> Result<String, ConsoleError> {
        if let Some(pasted) = self.editor.pasted.next_line() {
            return Ok(pasted);
        }
        let line = self.poll_until(None, |live, timeout| match &mut live.view {
            Some(view) => view.next_line(timeout),
            None => Ok(None),
        })?;
        // Without a timeout, only a line or an error ends the wait.
        Ok(line.unwrap_or_default())
    }

    /// Reads a program's line of input after what it has printed in the scrolling text.
    fn read_answer_in_text(&mut self) -> Result<String, ConsoleError> {
        if let Some(pasted) = self.editor.pasted.next_line() {
            self.print(&format!("{}\n", printable(&pasted)));
            return Ok(pasted);
        }
        // The editor clears the row that it works in, so the text of that row becomes its prompt.
        let prompt = self.scrolling.take_last_row(self.editor.columns());
        self.output.note_line_end();
        self.editor.read_plain(if is_dumb_terminal() { "" } else { &prompt })
    }
}
