//! Typing lines, and the commands that show and change the listing.

use std::ops::RangeInclusive;

use super::document::{Edit, Made, Reach};
use super::{Outcome, Repl};
use crate::diagnostic::{Finding, counted};
use crate::listing::{Line, Listing};
use crate::machine::{highlight_numbered, listing_code};

/// It warns that UNDO would take back an earlier change.
pub const NOTHING_CHANGED: &str = "the listing was so already, and nothing has changed";

/// The check codes of more lines than this, entered at once, would only fill the window.
const MAX_CODES_SHOWN: usize = 8;

/// The state of AUTO.
pub struct Auto {
    pub next: u32,
    step: u32,
}

pub fn checked_step(step: u32) -> Result<u32, Finding> {
    if step == 0 { Err(Finding::error("the step must be 1 or more")) } else { Ok(step) }
}

/// Whether one text could be the other with a slip mended.
pub fn are_alike(old: &str, new: &str) -> bool {
    /// Comparing takes the product of the lengths, so only the starts are compared.
    const COMPARED_CHARS: usize = 200;
    let start =
        |text: &str| text.trim().chars().take(COMPARED_CHARS).collect::<String>().to_uppercase();
    strsim::normalized_levenshtein(&start(old), &start(new)) > 0.6
}

impl Repl<'_> {
    /// Every change to the listing goes through `note_change`, and so into the journal.
    pub(super) fn change(&mut self, edits: Vec<Edit>, reach: Reach) {
        let made = self.desk.document.apply(edits, reach);
        self.note_change(&made);
    }

    pub(super) fn replace_listing(&mut self, listing: &Listing, reach: Reach) {
        self.change(self.desk.document.edits_to(listing), reach);
    }

    fn note_change(&mut self, made: &Made) {
        match made.reach {
            Reach::Numbers if !made.edits.is_empty() => {
                // R/S would start again without a word, where CONT explains.
                if self.desk.model.language.is_calculator()
                    && self.desk.idle_machine().is_suspended()
                {
                    self.console
                        .remark("the numbers have moved, so the program is back at its start");
                }
                self.desk.abandon("the lines have been renumbered");
            }
            Reach::Lines | Reach::Numbers => {}
            Reach::Program => self.desk.clear(),
        }
        self.desk.forget_reached(&made.edits);
        self.journal_edits(&made.edits);
    }

    pub(super) fn undo(&mut self) -> Outcome {
        let made =
            self.desk.document.undo().ok_or_else(|| Finding::error("there is nothing to undo"))?;
        self.note_change(&made);
        self.unshelve();
        self.conclude_revisit("took back", &made)
    }

    pub(super) fn redo(&mut self) -> Outcome {
        let unsaved = if self.desk.document.would_redo_replace() {
            self.desk.document.unsaved_lines()
        } else {
            0
        };
        if unsaved > 0 {
            self.shelve(unsaved);
        }
        let nothing = || {
            Finding::error("there is nothing to redo")
                .hint("REDO follows UNDO, before any other change")
        };
        let made = self.desk.document.redo().ok_or_else(nothing)?;
        self.note_change(&made);
        self.conclude_revisit("made again", &made)
    }

    fn conclude_revisit(&mut self, verb: &str, made: &Made) -> Outcome {
        if self.desk.document.is_saved() {
            self.journal_saved();
        }
        let what = match made.edits.as_slice() {
            _ if made.reach == Reach::Numbers => "the renumbering".to_owned(),
            [Edit::Line(only, _)] => format!("the change to {}", self.numbering().name(*only)),
            all => format!("the change to {}", counted(all.len(), self.numbering().noun)),
        };
        self.say(&format!("{verb} {what}"))
    }

    /// Stores the lines that one typed line held.
    pub(super) fn enter_several(&mut self, lines: Vec<Line>) {
        let language = self.desk.model.language;
        let listing: Listing = lines
            .into_iter()
            .map(|line| Line { text: language.tidy(&line.text), ..line })
            .collect();
        for (number, text) in listing.iter() {
            if listing.len() <= MAX_CODES_SHOWN {
                self.show_code(number, text);
            }
            if let Some(mistake) = language.check_line(number, text) {
                self.console.report(&mistake);
            }
        }
        self.store_all(&listing);
    }

    /// Adds lines to the listing as one change. A line without text deletes the one of its number.
    pub(super) fn store_all(&mut self, lines: &Listing) {
        let old = self.desk.document.listing();
        let replaced = lines
            .iter()
            .filter(|&(number, text)| old.get(number).is_some_and(|old| old != text))
            .count();
        let edit = |(number, text): (u32, &str)| {
            Edit::Line(number, (!text.trim().is_empty()).then(|| text.to_owned()))
        };
        self.change(lines.iter().map(edit).collect(), Reach::Lines);

        let (listing, noun) = (self.desk.document.listing(), self.numbering().noun);
        let mut remark = format!("stored {}", counted(lines.len(), noun));
        if replaced > 0 {
            remark += &format!(", replacing {replaced} that UNDO brings back");
        }
        if lines.len() > MAX_CODES_SHOWN && listing.len() > lines.len() {
            remark += &format!("; the listing has {}", listing.len());
        } else if lines.len() > MAX_CODES_SHOWN && self.scheme.is_some() {
            let code = listing_code(self.desk.model.language, listing);
            remark += &format!(
                "; the whole listing's check code is {code}, and CODES gives each {noun}'s"
            );
        }
        self.console.remark(&remark);
    }

    /// Stores a numbered line, or deletes the line of a bare number. Unless it `is_edit`, the user
    /// may not know that its number is taken.
    pub(super) fn enter(&mut self, digits: &str, text: &str, is_edit: bool) -> Outcome {
        let number = self.numbering().parse(digits).ok_or_else(|| self.numbering().too_large())?;
        if text.trim().is_empty() {
            return self.delete(number..=number);
        }
        let old = self.desk.document.listing().get(number).map(str::to_owned);
        self.store(number, text);
        let new = self.desk.document.listing().get(number).unwrap_or_default();
        let is_mended = |old: &str| {
            are_alike(old, new) && self.desk.model.language.check_line(number, old).is_some()
        };
        if let Some(old) = old.filter(|old| !is_edit && old != new && !is_mended(old))
            && self.console.wants_reminders()
        {
            self.console
                .remark(&format!("UNDO brings back: {}", self.numbering().show(number, &old)));
        }
        Ok(())
    }

    pub(super) fn store(&mut self, number: u32, text: &str) {
        let text = self.checked(number, text);
        self.change(vec![Edit::Line(number, Some(text))], Reach::Lines);
        self.review_row(number);
    }

    /// A typed line as it will be kept, which it is even if a mistake in it has to be reported.
    pub(super) fn checked(&mut self, number: u32, text: &str) -> String {
        let language = self.desk.model.language;
        let text = language.tidy(text);
        self.show_code(number, &text);
        if let Some(mistake) = language.check_line(number, &text) {
            self.console.report(&mistake);
        }
        text
    }

    pub(super) fn list(&mut self, range: RangeInclusive<u32>) -> Outcome {
        let numbering = self.numbering();
        let listing = self.desk.document.listing();
        if listing.range(range.clone()).next().is_none() {
            return Err(self.nothing_in(&range).into());
        }
        let has_size =
            range == (0..=u32::MAX) && self.desk.model.language.size_in_bytes(listing).is_some();
        for (number, text) in listing.range(range) {
            let line = numbering.show(number, text);
            self.console.list(
                &line,
                &highlight_numbered(self.desk.model.language, &line).unwrap_or_default(),
            );
        }
        if has_size { self.say(&self.extent()) } else { Ok(()) }
    }

    pub(super) fn nothing_in(&self, range: &RangeInclusive<u32>) -> Finding {
        match (range.start(), range.end()) {
            (start, end) if start == end => {
                let holder =
                    self.line_holding(*start).ok().map(|(first, _)| self.numbering().name(first));
                self.no_such_line(*start)
                    .maybe_hint(holder.map(|holder| format!("that address is within {holder}")))
            }
            (start, end) if start > end => {
                Finding::error("that range runs backwards").hint("put the lower number first")
            }
            _ if self.desk.document.listing().is_empty() => self.empty_listing(),
            _ => Finding::error(format!("there is no {} in that range", self.numbering().noun)),
        }
    }

    pub(super) fn delete(&mut self, range: RangeInclusive<u32>) -> Outcome {
        let edits: Vec<Edit> = self
            .desk
            .document
            .listing()
            .range(range.clone())
            .map(|(number, _)| Edit::Line(number, None))
            .collect();
        let what = match edits.as_slice() {
            [] => return Err(self.nothing_in(&range).into()),
            [Edit::Line(only, _)] => self.numbering().name(*only),
            _ => counted(edits.len(), self.numbering().noun),
        };
        self.change(edits, Reach::Lines);
        self.say(&format!("deleted {what}"))
    }

    pub(super) fn erase(&mut self) -> Outcome {
        let unsaved = self.desk.document.unsaved_lines();
        self.replace_listing(&Listing::default(), Reach::Program);
        self.mention_undo(unsaved);
        Ok(())
    }

    pub(super) fn mention_undo(&mut self, unsaved: usize) {
        if unsaved > 0 {
            let lines = counted(unsaved, &format!("unsaved {}", self.numbering().noun));
            self.console.remark(&format!("UNDO brings back the last listing, with its {lines}"));
        }
    }

    pub(super) fn edit(&mut self, number: u32) -> Outcome {
        let (number, text) = self.line_holding(number)?;
        let line = self.filled_in.insert(self.numbering().show(number, text));
        if !self.console.is_interactive() {
            self.console.remark(line);
        }
        Ok(())
    }

    pub(super) fn toggle_program_mode(&mut self) -> Outcome {
        if !self.desk.model.language.is_calculator() {
            return Err(Finding::note(
                "a numbered line is always stored here, so there is no program mode",
            )
            .into());
        }
        self.desk.is_in_program_mode ^= true;
        self.say(if self.desk.is_in_program_mode {
            "program entry is on: a line that starts with a number is stored"
        } else {
            "program entry is off: every line is run at once"
        })
    }

    /// Without a start, AUTO carries on after the last line.
    pub(super) fn begin_auto(&mut self, start: Option<u32>, step: Option<u32>) -> Outcome {
        let step = checked_step(step.unwrap_or(self.numbering().step))?;
        let next = match (start, self.desk.document.listing().iter().next_back()) {
            (Some(start), _) => start,
            (None, Some((last, text))) => self.number_after(last, text, step)?,
            (None, None) => self.numbering().first,
        };
        if self.console.is_interactive() {
            self.console.remark("an empty line ends AUTO");
        }
        self.desk.is_in_program_mode = self.desk.model.language.is_calculator();
        self.offer_line(Auto { next, step });
        Ok(())
    }

    pub(super) fn enter_automatically(&mut self, Auto { next, step }: Auto, text: &str) -> Outcome {
        if !text.trim().is_empty() {
            self.store(next, text);
            self.offer_line(Auto { next: self.number_after(next, text, step)?, step });
        }
        Ok(())
    }

    /// Addresses go by the length of a row, so one with a mistake is offered again.
    fn number_after(&self, number: u32, text: &str, step: u32) -> Result<u32, Finding> {
        let is_wrong = || self.desk.model.language.check_line(number, text).is_some();
        let length =
            self.addressed_listing().map(|map| if is_wrong() { 0 } else { map.length(text) });
        self.numbering().advanced(number, length.unwrap_or(step))
    }

    fn offer_line(&mut self, auto: Auto) {
        if let Some(text) = self.desk.document.listing().get(auto.next) {
            self.console.remark(&format!(
                "typing here replaces: {}",
                self.numbering().show(auto.next, text)
            ));
        }
        self.auto = Some(auto);
    }
}
