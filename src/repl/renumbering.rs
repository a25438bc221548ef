//! INSERT and RENUM, which move lines to other numbers and mend the jumps to them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::document::{Edit, Reach};
use super::editing::{NOTHING_CHANGED, checked_step};
use super::{Outcome, Repl};
use crate::diagnostic::{Finding, counted};
use crate::listing::{Line, Listing, MAX_LINE_BYTES};

impl Repl<'_> {
    /// The lines in the way are those whose numbers follow on from the new one without a gap.
    pub(super) fn insert(&mut self, number: u32, text: &str) -> Outcome {
        if self.line_holding(number).is_ok()
            && let Some(map) = self.addressed_listing()
        {
            return self.insert_bytes(map, number, text);
        }
        let numbers =
            self.desk.document.listing().range(number..=u32::MAX).map(|(number, _)| number);
        let Some((last, _)) =
            numbers.zip(number..).take_while(|(taken, wanted)| taken == wanted).last()
        else {
            self.store(number, text);
            return Ok(());
        };
        self.numbering().advanced(last, 1)?;
        let moved = |old: u32| if (number..=last).contains(&old) { old + 1 } else { old };
        let mut edits = vec![Edit::Shift { numbers: number..=last, is_up: true }];
        edits.extend(
            self.mended_lines(&moved)?
                .into_iter()
                .map(|line| Edit::Line(line.number, Some(line.text))),
        );
        edits.push(Edit::Line(number, Some(self.checked(number, text))));
        self.change(edits, Reach::Numbers);
        self.desk.breakpoints = self.desk.breakpoints.iter().map(|&old| moved(old)).collect();
        Ok(())
    }

    /// Without a start, a range keeps its first number.
    pub(super) fn renumber(
        &mut self,
        start: Option<u32>,
        step: Option<u32>,
        range: Option<RangeInclusive<u32>>,
    ) -> Outcome {
        self.require_listing()?;
        let lines = range.clone().unwrap_or(0..=u32::MAX);
        let (first, _) = self
            .desk
            .document
            .listing()
            .range(lines.clone())
            .next()
            .ok_or_else(|| self.nothing_in(&lines))?;
        let start = start.unwrap_or(if range.is_some() { first } else { self.numbering().first });
        if let Some(map) = self.addressed_listing() {
            return self.move_rows(map, first..=*lines.end(), start, step);
        }
        let moves =
            self.new_numbers(&lines, start, checked_step(step.unwrap_or(self.numbering().step))?)?;
        let moved = |old: u32| moves.get(&old).copied().unwrap_or(old);
        let mended = self.mended_lines(&moved)?;
        self.warn_of_missing_targets(&moved);
        if moves.iter().all(|(old, new)| old == new) {
            return self.say(NOTHING_CHANGED);
        }
        let as_they_are = self
            .desk
            .document
            .listing()
            .iter()
            .map(|(old, text)| Line { number: moved(old), text: text.to_owned() });
        let listing: Listing = as_they_are.chain(mended).collect();
        let reached: BTreeSet<u32> = self.desk.reached.iter().map(|&old| moved(old)).collect();
        self.replace_listing(&listing, Reach::Numbers);
        self.desk.reached = reached;
        self.desk.breakpoints = self.desk.breakpoints.iter().map(|&old| moved(old)).collect();
        self.say(&format!("renumbered {}", counted(moves.len(), self.numbering().noun)))
    }

    /// The new number of each line in a range. They must stay between the lines around them.
    fn new_numbers(
        &self,
        range: &RangeInclusive<u32>,
        start: u32,
        step: u32,
    ) -> Result<BTreeMap<u32, u32>, Finding> {
        let (numbering, listing) = (self.numbering(), self.desk.document.listing());
        let mut moves: BTreeMap<u32, u32> = BTreeMap::new();
        let mut last = start;
        for (old, _) in listing.range(range.clone()) {
            if !moves.is_empty() {
                last = numbering.advanced(last, step)?;
            }
            moves.insert(old, last);
        }
        let before =
            range.start().checked_sub(1).and_then(|below| listing.range(0..=below).next_back());
        let after =
            range.end().checked_add(1).and_then(|above| listing.range(above..=u32::MAX).next());
        let in_the_way = before
            .filter(|&(number, _)| number >= start)
            .or(after.filter(|&(number, _)| number <= last));
        if let Some((number, _)) = in_the_way {
            let (from, to, other) =
                (numbering.label(start), numbering.label(last), numbering.name(number));
            let refusal = Finding::error(format!(
                "nothing has changed: {from} to {to} would reach or pass {other}"
            ));
            return Err(refusal
                .hint("the lines must keep their order: choose another start, or a smaller step"));
        }
        Ok(moves)
    }

    fn warn_of_missing_targets(&mut self, moved: &impl Fn(u32) -> u32) {
        let (numbering, listing) = (self.numbering(), self.desk.document.listing());
        for (old, text) in listing.iter() {
            let targets =
                self.desk.model.language.references(text).into_iter().map(|(_, target)| target);
            for missing in targets.filter(|&target| listing.get(target).is_none()) {
                let (from, to) = (numbering.name(moved(old)), numbering.name(missing));
                let warning = Finding::warning(format!(
                    "the new {from} names {to}, which did not exist, and is left so"
                ));
                self.console.report(
                    &warning.hint(
                        "put it right now: that number may belong to another line from here on",
                    ),
                );
            }
        }
    }

    /// The lines whose jumps lead to a line that moves, mended and at their own new numbers.
    fn mended_lines(&self, moved: &impl Fn(u32) -> u32) -> Result<Vec<Line>, Finding> {
        let (numbering, language) = (self.numbering(), self.desk.model.language);
        let mut lines: Vec<Line> = Vec::new();
        for (number, text) in self.desk.document.listing().iter() {
            let references = language.references(text);
            let mut mended = String::new();
            let mut copied = 0;
            for (span, target) in references.iter().filter(|&&(_, target)| moved(target) != target)
            {
                mended.extend([
                    text.get(copied..span.start).unwrap_or_default(),
                    &numbering.label(moved(*target)),
                ]);
                copied = span.end;
            }
            let length = mended.len() + text.len() - copied;
            let refusal = |why: &str| {
                Finding::error(format!("nothing has changed: {} {why}", numbering.name(number)))
            };
            if length > MAX_LINE_BYTES / 2
                && numbering.label(moved(number)).len() + " ".len() + length > MAX_LINE_BYTES
            {
                return Err(refusal("would grow too long to load again")
                    .hint("split it, or choose lower numbers"));
            }
            if copied == 0 {
                continue;
            }
            mended += text.get(copied..).unwrap_or_default();
            // `RESUME 0` and `ON ERROR GOTO 0` name no line.
            if language.references(&mended).len() < references.len() {
                return Err(refusal("would have 0 where that is no line's number")
                    .hint("start at 1 or more"));
            }
            lines.push(Line { number: moved(number), text: mended });
        }
        Ok(lines)
    }
}
