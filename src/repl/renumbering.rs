//! INSERT and RENUM, which move lines to other numbers and update the jumps to them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::document::{Edit, EditScope};
use super::editing::NOTHING_CHANGED;
use super::{ALL_LINES, CommandResult, Turn};
use crate::diagnostic::Finding;
use crate::listing::{Line, Listing, MAX_LINE_BYTES};
use crate::machine::Language;

impl Turn<'_> {
    /// Stores a line, after moving up by one any lines that are in its way.
    pub(super) fn insert(&mut self, number: u32, text: &str) -> CommandResult {
        if let Some(addressing) = self.session.addressing()
            && self.session.line_holding(number).is_ok()
        {
            return self.insert_bytes(addressing, number, text);
        }
        let Some(last) = last_consecutive(self.session.listing(), number) else {
            self.store_line(number, text);
            return Ok(());
        };
        // The last of the lines in the way must have a number to move to.
        self.numbering().advanced(last, 1)?;
        let new_number = |old: u32| if (number..=last).contains(&old) { old + 1 } else { old };
        let mut edits = vec![Edit::Shift { numbers: number..=last, is_up: true }];
        for line in self.retargeted_lines(&new_number)? {
            edits.push(Edit::set(line.number, line.text));
        }
        edits.push(Edit::set(number, self.tidy_and_check(number, text)));
        self.apply_edits(edits, EditScope::Numbers);
        self.session.debugger.move_breakpoints(new_number);
        Ok(())
    }

    /// Numbers all lines, or a range, afresh. Without a start, a range keeps its first number.
    pub(super) fn renumber(
        &mut self,
        start: Option<u32>,
        step: Option<u32>,
        range: Option<RangeInclusive<u32>>,
    ) -> CommandResult {
        self.session.require_listing()?;
        let has_range = range.is_some();
        let range = range.unwrap_or(ALL_LINES);
        let Some((first, _)) = self.session.listing().range(range.clone()).next() else {
            return Err(self.session.empty_range_error(&range));
        };
        let start = start.unwrap_or(if has_range { first } else { self.numbering().first });
        if let Some(addressing) = self.session.addressing() {
            return self.move_rows(addressing, first..=*range.end(), start, step);
        }
        let new_numbers = self.assign_numbers(&range, start, self.step_or_usual(step)?)?;
        self.move_lines(&new_numbers)
    }

    /// The new number of each line in a range. They must stay between the lines around them.
    fn assign_numbers(
        &self,
        range: &RangeInclusive<u32>,
        start: u32,
        step: u32,
    ) -> Result<BTreeMap<u32, u32>, Finding> {
        let numbering = self.numbering();
        let mut new_numbers: BTreeMap<u32, u32> = BTreeMap::new();
        let mut last = start;
        for (old, _) in self.session.listing().range(range.clone()) {
            if !new_numbers.is_empty() {
                last = numbering.advanced(last, step)?;
            }
            new_numbers.insert(old, last);
        }

        let in_the_way = if let Some((before, _)) = self.session.line_before(*range.start())
            && before >= start
        {
            before
        } else if let Some((after, _)) = self.session.line_after(*range.end())
            && after <= last
        {
            after
        } else {
            return Ok(new_numbers);
        };
        let error = Finding::error(format!(
            "nothing has changed: {} to {} would reach or pass {}",
            numbering.label(start),
            numbering.label(last),
            numbering.name(in_the_way)
        ));
        Err(error.hint("the lines must keep their order: choose another start, or a smaller step"))
    }

    /// Gives lines their new numbers, in the listing, in its jumps and in the debugger.
    fn move_lines(&mut self, new_numbers: &BTreeMap<u32, u32>) -> CommandResult {
        let new_number = |old: u32| new_numbers.get(&old).copied().unwrap_or(old);
        let retargeted = self.retargeted_lines(&new_number)?;
        self.warn_of_missing_targets(&new_number);
        if new_numbers.iter().all(|(old, new)| old == new) {
            return self.respond(NOTHING_CHANGED);
        }
        let mut listing = Listing::default();
        for (old, text) in self.session.listing().iter() {
            listing.set(new_number(old), Some(text.to_owned()));
        }
        for line in retargeted {
            listing.set(line.number, Some(line.text));
        }
        // Replacing the listing would count each line that moves as one that has not run.
        let reached: BTreeSet<u32> =
            self.session.debugger.reached.iter().copied().map(new_number).collect();
        self.replace_listing(&listing, EditScope::Numbers);
        self.session.debugger.reached = reached;
        self.session.debugger.move_breakpoints(new_number);
        self.respond(&format!("renumbered {}", self.session.count_lines(new_numbers.len())))
    }

    fn warn_of_missing_targets(&mut self, new_number: &impl Fn(u32) -> u32) {
        let numbering = self.numbering();
        let listing = self.session.listing();
        for (old, text) in listing.iter() {
            for (_, target) in self.session.language().references(text) {
                if listing.get(target).is_some() {
                    continue;
                }
                let from = numbering.name(new_number(old));
                let to = numbering.name(target);
                let message =
                    format!("the new {from} names {to}, which did not exist, and is left so");
                let hint = "put it right now: that number may belong to another line from here on";
                self.front.report(&Finding::warning(message).hint(hint));
            }
        }
    }

    /// The lines that jump to a line that moves, updated and at their own new numbers.
    fn retargeted_lines(&self, new_number: &impl Fn(u32) -> u32) -> Result<Vec<Line>, Finding> {
        let mut lines: Vec<Line> = Vec::new();
        for (number, text) in self.session.listing().iter() {
            if let Some(text) = retarget(self.session.language(), number, text, new_number)? {
                lines.push(Line { number: new_number(number), text });
            }
        }
        Ok(lines)
    }
}

/// The last of the lines whose numbers run on from `first` without a gap, if `first` is taken.
fn last_consecutive(listing: &Listing, first: u32) -> Option<u32> {
    let mut last: Option<u32> = None;
    for ((number, _), expected) in listing.range(first..=u32::MAX).zip(first..) {
        if number != expected {
            break;
        }
        last = Some(number);
    }
    last
}

/// A line's text with its jumps updated, or `None` if none of their targets moves.
fn retarget(
    language: &dyn Language,
    number: u32,
    text: &str,
    new_number: &impl Fn(u32) -> u32,
) -> Result<Option<String>, Finding> {
    let numbering = language.numbering();
    let references = language.references(text);
    let mut updated = String::new();
    let mut copied_to = 0;
    for (span, target) in &references {
        let new_target = new_number(*target);
        if new_target != *target {
            updated += text.get(copied_to..span.start).unwrap_or("");
            updated += &numbering.label(new_target);
            copied_to = span.end;
        }
    }

    let error = |problem: &str| {
        Finding::error(format!("nothing has changed: {} {problem}", numbering.name(number)))
    };
    // A line also grows with its own number. Only a long one is worth measuring with that.
    let length = updated.len() + text.len() - copied_to;
    if length > MAX_LINE_BYTES / 2
        && numbering.label(new_number(number)).len() + " ".len() + length > MAX_LINE_BYTES
    {
        let hint = "split it, or choose lower numbers";
        return Err(error("would grow too long to load again").hint(hint));
    }
    if copied_to == 0 {
        return Ok(None);
    }
    updated += text.get(copied_to..).unwrap_or("");
    // `RESUME 0` and `ON ERROR GOTO 0` name no line.
    if language.references(&updated).len() < references.len() {
        let hint = "start at 1 or more";
        return Err(error("would have 0 where that is no line's number").hint(hint));
    }
    Ok(Some(updated))
}
