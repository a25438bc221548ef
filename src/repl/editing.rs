//! Typing lines, and the commands that show and change the listing.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::document::{Edit, Reach};
use super::{Outcome, Repl};
use crate::diagnostic::{Finding, counted};
use crate::listing::{Line, Listing, MAX_LINE_BYTES};
use crate::machine::highlight_numbered;

/// It warns that UNDO would take back an earlier change.
pub const NOTHING_CHANGED: &str = "the listing was so already, and nothing has changed";

/// The state of AUTO.
pub struct Auto {
    pub next: u32,
    step: u32,
}

fn checked_step(step: u32) -> Result<u32, Finding> {
    if step == 0 { Err(Finding::error("the step must be 1 or more")) } else { Ok(step) }
}

impl Repl<'_> {
    /// Every change to the listing goes through here or through `undo`, and so into the journal.
    pub(super) fn change(&mut self, edits: Vec<Edit>, reach: Reach) {
        let changed = self.desk.document.apply(edits, reach);
        self.note_change(reach, &changed);
    }

    pub(super) fn replace_listing(&mut self, listing: &Listing, reach: Reach) {
        self.change(self.desk.document.edits_to(listing), reach);
    }

    fn note_change(&mut self, reach: Reach, changed: &[u32]) {
        match reach {
            Reach::Numbers if !changed.is_empty() => {
                // R/S would start again without a word, where CONT explains.
                if self.desk.model.language.is_calculator() && self.desk.machine().is_suspended() {
                    self.console.remark("the numbers have moved, so the program is back at its start");
                }
                self.desk.abandon("the lines have been renumbered");
            }
            Reach::Lines | Reach::Numbers => {}
            Reach::Program => self.desk.clear(),
        }
        self.journal_lines(changed);
    }

    pub(super) fn undo(&mut self) -> Outcome {
        let (reach, changed) = self.desk.document.undo().ok_or_else(|| Finding::error("there is nothing to undo"))?;
        self.note_change(reach, &changed);
        self.unshelve();
        if self.desk.document.is_saved() {
            self.journal_saved();
        }
        let what = match changed.as_slice() {
            _ if reach == Reach::Numbers => "the renumbering".to_owned(),
            [only] => format!("the change to {}", self.numbering().name(*only)),
            _ => format!("the change to {}", counted(changed.len(), self.numbering().noun)),
        };
        self.say(&format!("took back {what}"))
    }

    /// Stores the lines that one typed line held.
    pub(super) fn enter_several(&mut self, lines: &[Line]) {
        let lines: BTreeMap<u32, Option<String>> =
            lines.iter().map(|line| (line.number, Some(self.checked(line.number, &line.text)))).collect();
        let stored = counted(lines.len(), self.numbering().noun);
        self.change(lines.into_iter().collect(), Reach::Lines);
        self.console.remark(&format!("stored {stored}"));
    }

    /// Stores a numbered line, or deletes the line of a bare number.
    pub(super) fn enter(&mut self, digits: &str, text: &str) -> Outcome {
        let number = self.numbering().parse(digits).ok_or_else(|| self.numbering().too_large())?;
        if text.trim().is_empty() {
            return self.delete(number..=number);
        }
        self.store(number, text);
        Ok(())
    }

    fn store(&mut self, number: u32, text: &str) {
        let text = self.checked(number, text);
        self.change(vec![(number, Some(text))], Reach::Lines);
        self.review_row(number);
    }

    /// A typed line as it will be kept, which it is even if a mistake in it has to be reported.
    fn checked(&mut self, number: u32, text: &str) -> String {
        let language = self.desk.model.language;
        let text = language.mend(text);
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
        let has_size = range == (0..=u32::MAX) && self.desk.model.language.size_in_bytes(listing).is_some();
        for (number, text) in listing.range(range) {
            let line = numbering.show(number, text);
            self.console.list(&line, &highlight_numbered(self.desk.model.language, &line).unwrap_or_default());
        }
        if has_size { self.say(&self.extent()) } else { Ok(()) }
    }

    pub(super) fn nothing_in(&self, range: &RangeInclusive<u32>) -> Finding {
        match (range.start(), range.end()) {
            (start, end) if start == end => {
                let holder = self.line_holding(*start).ok().map(|(first, _)| self.numbering().name(first));
                self.no_such_line(*start).maybe_hint(holder.map(|holder| format!("that address is within {holder}")))
            }
            (start, end) if start > end => {
                Finding::error("that range runs backwards").hint("put the lower number first")
            }
            _ if self.desk.document.listing().is_empty() => self.empty_listing(),
            _ => Finding::error(format!("there is no {} in that range", self.numbering().noun)),
        }
    }

    pub(super) fn delete(&mut self, range: RangeInclusive<u32>) -> Outcome {
        let edits: Vec<Edit> =
            self.desk.document.listing().range(range.clone()).map(|(number, _)| (number, None)).collect();
        let what = match edits.as_slice() {
            [] => return Err(self.nothing_in(&range).into()),
            [(only, _)] => self.numbering().name(*only),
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
            return Err(Finding::note("a numbered line is always stored here, so there is no program mode").into());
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
        let length = self.memory_map().map(|map| if is_wrong() { 0 } else { map.length(text) });
        self.numbering().advanced(number, length.unwrap_or(step))
    }

    fn offer_line(&mut self, auto: Auto) {
        if let Some(text) = self.desk.document.listing().get(auto.next) {
            self.console.remark(&format!("typing here replaces: {}", self.numbering().show(auto.next, text)));
        }
        self.auto = Some(auto);
    }

    /// The lines in the way are those whose numbers follow on from the new one without a gap.
    pub(super) fn insert(&mut self, number: u32, text: &str) -> Outcome {
        if let Some(map) = self.memory_map().filter(|_| self.line_holding(number).is_ok()) {
            return self.insert_bytes(map, number, text);
        }
        let numbers = self.desk.document.listing().range(number..=u32::MAX).map(|(number, _)| number);
        let in_the_way = numbers.zip(number..).take_while(|(taken, wanted)| taken == wanted);
        let moves: BTreeMap<u32, u32> =
            in_the_way.map(|(old, _)| Ok((old, self.numbering().advanced(old, 1)?))).collect::<Result<_, Finding>>()?;
        if moves.is_empty() {
            self.store(number, text);
            return Ok(());
        }
        let mut listing = self.moved(&moves)?;
        listing.set(number, Some(self.checked(number, text)));
        self.replace_listing(&listing, Reach::Numbers);
        Ok(())
    }

    pub(super) fn renumber(&mut self, start: Option<u32>, step: Option<u32>) -> Outcome {
        self.require_listing()?;
        if let Some(map) = self.memory_map() {
            return self.move_program(map, start, step);
        }
        let (numbering, language) = (self.numbering(), self.desk.model.language);
        let step = checked_step(step.unwrap_or(numbering.step))?;
        let mut moves: BTreeMap<u32, u32> = BTreeMap::new();
        for (old, _) in self.desk.document.listing().iter() {
            let last = moves.last_key_value().map(|(_, &last)| last);
            moves
                .insert(old, last.map_or(Ok(start.unwrap_or(numbering.first)), |last| numbering.advanced(last, step))?);
        }
        for ((_, text), &new) in self.desk.document.listing().iter().zip(moves.values()) {
            for (_, missing) in language.references(text).into_iter().filter(|(_, target)| !moves.contains_key(target))
            {
                let (from, to) = (numbering.name(new), numbering.name(missing));
                let warning =
                    Finding::warning(format!("the new {from} names {to}, which did not exist, and is left so"));
                self.console
                    .report(&warning.hint("put it right now: that number may belong to another line from here on"));
            }
        }
        if moves.iter().all(|(old, new)| old == new) {
            return self.say(NOTHING_CHANGED);
        }
        let listing = self.moved(&moves)?;
        self.replace_listing(&listing, Reach::Numbers);
        self.say(&format!("renumbered {}", counted(moves.len(), numbering.noun)))
    }

    /// The listing with some lines at new numbers, and every jump to them mended. Breakpoints
    /// move with their lines.
    fn moved(&mut self, moves: &BTreeMap<u32, u32>) -> Result<Listing, Finding> {
        let (numbering, language) = (self.numbering(), self.desk.model.language);
        let new = |number: u32| moves.get(&number).copied().unwrap_or(number);
        let mend = |(number, text): (u32, &str)| {
            let (mut mended, mut done) = (String::new(), 0);
            for (span, target) in language.references(text).into_iter().filter(|&(_, target)| new(target) != target) {
                mended.extend([text.get(done..span.start).unwrap_or_default(), &numbering.label(new(target))]);
                done = span.end;
            }
            mended += text.get(done..).unwrap_or_default();
            if numbering.show(new(number), &mended).len() > MAX_LINE_BYTES {
                let cause =
                    format!("nothing has changed: {} would grow too long to load again", numbering.name(number));
                return Err(Finding::error(cause).hint("split it, or choose lower numbers"));
            }
            Ok(Line { number: new(number), text: mended })
        };
        let listing = self.desk.document.listing().iter().map(mend).collect::<Result<Listing, Finding>>()?;
        self.desk.breakpoints = self.desk.breakpoints.iter().map(|&number| new(number)).collect();
        Ok(listing)
    }
}
