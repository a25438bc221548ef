//! What a typed line is: a line of the listing, a command, or something for the machine.

use std::ops::ControlFlow;

use super::command::Command;
use super::editing::are_alike;
use super::{CommandError, Outcome, Repl};
use crate::catalog::Model;
use crate::codes::{is_listing_label, split_code};
use crate::console::Reply;
use crate::diagnostic::Finding;
use crate::listing::{Fit, is_fence, is_heading, unwrap};

impl Repl<'_> {
    /// Obeys what one read gave: a line, or the rows of a page that was pasted.
    pub(super) fn handle_line(&mut self, text: &str) -> Result<ControlFlow<()>, CommandError> {
        let is_edit = self.filled_in.take().is_some();
        let is_code = !is_edit && self.auto.is_none() && self.desk.text_mode().is_none();
        if text.contains('\n') || is_code && self.paste_reader().is_page_in_one_row(text) {
            return self.paste(text).map(ControlFlow::Continue);
        }
        match self.without_wrappings(text) {
            Some(rows) => self.obey_rows(&rows).map(ControlFlow::Continue),
            None => self.obey_line(text, is_edit),
        }
    }

    /// Obeys rows that were never meant as commands, so none of them ends the REPL.
    pub(super) fn obey_rows(&mut self, rows: &str) -> Outcome {
        for row in rows.lines().filter(|row| !row.trim().is_empty()) {
            let outcome = self.obey_line(row, false);
            self.report_error(outcome).map_err(CommandError::Console)?;
        }
        Ok(())
    }

    /// The rows in a line that came in wrappings, as each line of a paste does in a pipe.
    fn without_wrappings(&self, line: &str) -> Option<String> {
        let language = self.desk.model.language;
        let is_text =
            self.desk.text_mode().is_some_and(|mode| !mode.takes_code) || self.desk.claims(line);
        if is_text || line.trim().is_empty() || Command::parse(line, self.numbering()).is_some() {
            return None;
        }
        let rows = unwrap(line, language).text;
        if rows == line {
            return None;
        }
        // In RPL a line may well start with `>` or `|`.
        let could_be_code =
            line.trim_start().starts_with(['>', '|']) && language.fit(line) != Fit::Foreign;
        let is_listed = self.numbering().split(&rows).is_some_and(|(digits, text)| {
            self.desk.takes_numbered_lines()
                && digits.len() >= self.numbering().width
                && !text.trim().is_empty()
        });
        (!could_be_code || is_listed || language.opens_program(&rows)).then_some(rows)
    }

    fn obey_line(&mut self, line: &str, is_edit: bool) -> Result<ControlFlow<()>, CommandError> {
        if let Some(auto) = self.auto.take() {
            let text = split_code(line).map_or(line, |(_, line)| line);
            return self.enter_automatically(auto, text).map(ControlFlow::Continue);
        }
        let command = Command::parse(line, self.numbering());
        let is_text = self.desk.text_mode().is_some() || self.desk.claims(line);
        let is_numbered =
            self.numbering().split(line).is_some() && (is_edit || self.desk.is_in_program_mode);
        if is_text && !is_numbered {
            let is_lost = matches!(command, Some(Command::Bye | Command::Help(None)))
                && self.console.is_interactive();
            if is_lost && let Some(mode) = self.desk.text_mode() {
                self.console.report(
                    &Finding::note("at this prompt no line is a command").hint(mode.way_out),
                );
            }
            let is_alpha = self.desk.text_mode().is_some_and(|mode| !mode.takes_code);
            let is_like_code =
                line.contains('"') || self.desk.model.language.fit(line) == Fit::Typical;
            if is_alpha && is_like_code {
                self.take_keystrokes(line, true)?;
            } else if !line.trim().is_empty() {
                self.run_at_once(line, true)?;
            }
        } else if let Some(command) = command {
            return self.perform(command);
        } else if !line.trim().is_empty() {
            self.take_code(line, is_edit)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Takes a line that is no command, after seeing whether it is for this machine at all.
    fn take_code(&mut self, line: &str, is_edit: bool) -> Outcome {
        let bare = split_code(line).map_or(line, |(_, line)| line);
        if is_fence(line) || is_heading(line) && self.desk.model.language.fit(line) == Fit::Foreign
        {
            return self.say("that is no part of the listing, and is skipped");
        }
        let other = if is_edit { None } else { self.other_machine_for(bare) };
        if let Some(other) = other
            && self.offer_machine(other, "line")
        {
            return self.take_own_code(line, false);
        }
        let outcome = self.take_own_code(line, is_edit);
        self.report_error(outcome).map_err(CommandError::Console)?;
        // A whole listing for another machine needs telling once.
        let was_named = std::mem::replace(&mut self.last_other_machine, other.map(Model::name))
            == other.map(Model::name);
        if !was_named && let Some(other) = other {
            let note = Finding::note(format!("this looks like a line for {}", other.title));
            self.console.report(&note.hint(format!("MACHINE {} changes to it", other.name())));
        }
        Ok(())
    }

    /// The machine of which a line is typical, if it makes no sense on this one.
    fn other_machine_for(&self, line: &str) -> Option<&'static Model> {
        let own = self.desk.model;
        let fit = own.language.fit(line);
        // Hex that happens to have no letters would pass on a calculator for so many numbers.
        let is_rival = |model: &&Model| {
            fit == Fit::Foreign
                || fit == Fit::Plausible && model.language.addressed_listing().is_some()
        };
        let others = Model::all().filter(|model| model.name() != own.name());
        others.filter(is_rival).filter(|model| model.language.fit(line) == Fit::Typical).last()
    }

    fn take_own_code(&mut self, line: &str, is_edit: bool) -> Outcome {
        let language = self.desk.model.language;
        let (code, line) = split_code(line).map_or((None, line), |(code, line)| (Some(code), line));
        if is_listing_label(line)
            && let Some(printed) = code
        {
            return self.verify_whole(printed);
        }
        if language.opens_program(line) || code.is_some() && language.is_calculator() {
            self.desk.is_in_program_mode = true;
        }
        if !is_edit && !self.desk.takes_numbered_lines() {
            return self.take_keystrokes(line, false);
        }
        if let Some(lines) = language.unpack(line, self.desk.document.listing()) {
            self.enter_several(lines);
        } else if let Some((digits, text)) = self.numbering().split(line) {
            self.enter(digits, text, is_edit)?;
            if let Some(printed) = code {
                self.verify(digits, printed);
            }
        } else {
            self.run_at_once(line, false)?;
        }
        Ok(())
    }

    /// Runs a line typed at a calculator outside program entry, but never a retyped step in
    /// silence.
    fn take_keystrokes(&mut self, line: &str, is_text: bool) -> Outcome {
        let Some((number, text)) = self.retyped_step(line) else {
            return self.run_at_once(line, is_text);
        };
        let (name, label) = (self.numbering().name(number), self.numbering().label(number));
        let question = if text.trim().is_empty() {
            format!("Delete {name}?")
        } else {
            format!("Store this as {name}?")
        };
        // One who has said that `12 XEQ "CUBE"` is keystrokes means the same by `13 XEQ "CUBE"`.
        let is_known = self.known_keystrokes.contains(text) && !line.trim_start().starts_with('0');
        let reply = if is_known {
            Reply::Nobody
        } else {
            self.console.confirm(&format!("{question} n runs it at once."))
        };
        match reply {
            Reply::Yes => return self.take_own_code(line, true),
            Reply::Neither => return self.say("it was neither stored nor run"),
            Reply::No => _ = self.known_keystrokes.insert(text.to_owned()),
            Reply::Nobody => {
                let warning =
                    Finding::warning(format!("this is run at once, and does not change {name}"));
                self.console.report(
                    &warning.hint(format!("to change {name}, type PRGM first, or EDIT {label}")),
                );
            }
        }
        self.run_at_once(line, is_text)
    }

    /// The number and text of the step that a line of keystrokes could well be meant as.
    fn retyped_step<'l>(&self, line: &'l str) -> Option<(u32, &'l str)> {
        let language = self.desk.model.language;
        let listing = self.desk.document.listing();
        let (digits, text) = self.numbering().split(line)?;
        let number = self.numbering().parse(digits).filter(|&number| number > 0)?;
        let stands_apart =
            line.trim_start().strip_prefix(digits)?.chars().next().is_none_or(char::is_whitespace);
        if language.is_answer(line) || !stands_apart && !text.contains("LBL") {
            return None;
        }
        let old = listing.get(number);
        let is_alike = old.is_some_and(|old| are_alike(old, text) && old.trim() != text.trim());
        let is_in_listing = old.is_some() || listing.get(number - 1).is_some();
        let is_step = match digits.len() {
            // No constant is keyed with a leading zero.
            _ if digits.starts_with('0') => old.is_some() || !text.trim().is_empty(),
            _ if text.trim().is_empty() => false,
            // LIST shows two digits, and `3 +` is the commonest kind of keystrokes.
            1 => is_alike,
            _ => {
                is_alike
                    || is_in_listing
                        && language.check_line(number, text).is_none_or(|it| !it.is_error())
            }
        };
        is_step.then_some((number, text))
    }
}
