//! What editing and debugging do otherwise on a machine whose line numbers are addresses.

use std::ops::RangeInclusive;

use super::document::Reach;
use super::editing::NOTHING_CHANGED;
use super::{Outcome, Repl};
use crate::diagnostic::Finding;
use crate::machine::AddressedListing;

impl Repl<'_> {
    pub(super) fn addressed_listing(&self) -> Option<&'static dyn AddressedListing> {
        self.desk.model.language.addressed_listing()
    }

    /// The line of this number, or the row that holds this address.
    pub(super) fn line_holding(&self, number: u32) -> Result<(u32, &str), Finding> {
        let length = |text: &str| self.addressed_listing().map_or(1, |map| map.length(text).max(1));
        let below = self.desk.document.listing().range(0..=number).next_back();
        below
            .filter(|&(first, text)| number - first < length(text))
            .ok_or_else(|| self.no_such_line(number))
    }

    /// Echoes a row that has just been stored.
    pub(super) fn review_row(&mut self, address: u32) {
        let Some((meaning, findings)) =
            self.addressed_listing().map(|map| map.review(self.desk.document.listing(), address))
        else {
            return;
        };
        if !meaning.is_empty() {
            self.console.remark(&meaning);
        }
        findings.iter().for_each(|finding| self.console.report(finding));
    }

    pub(super) fn explain(&mut self, range: RangeInclusive<u32>) -> Outcome {
        let map = self
            .addressed_listing()
            .ok_or_else(|| Finding::note("this listing is in words already: LIST shows it"))?;
        let mut lines = map.explain(self.desk.document.listing());
        lines.retain(|line| range.contains(&line.number));
        if lines.is_empty() {
            return Err(self.nothing_in(&range).into());
        }
        lines
            .iter()
            .skip_while(|line| line.text.is_empty())
            .for_each(|line| self.console.list(&line.text, &[]));
        Ok(())
    }

    pub(super) fn insert_bytes(
        &mut self,
        map: &dyn AddressedListing,
        address: u32,
        text: &str,
    ) -> Outcome {
        let (numbering, to) = (self.numbering(), address + map.length(text));
        if let Some(mistake) =
            self.desk.model.language.check_line(address, text).filter(Finding::is_error)
        {
            return Err(Finding {
                message: format!("nothing was inserted: {}", mistake.message),
                ..mistake
            }
            .into());
        }
        let mut listing = map.shifted(self.desk.document.listing(), address, to)?;
        listing.set(address, Some(text.to_owned()));
        self.replace_listing(&listing, Reach::Numbers);
        self.move_breakpoints(address, to);
        self.review_row(address);
        self.say(&format!(
            "what was at {} is now at {}, {MENDED}",
            numbering.label(address),
            numbering.label(to)
        ))
    }

    /// Moves the rows from the start of a range on, since those behind it would be in the way.
    pub(super) fn move_rows(
        &mut self,
        map: &dyn AddressedListing,
        range: RangeInclusive<u32>,
        to: u32,
        step: Option<u32>,
    ) -> Outcome {
        if step.is_some() {
            let hint = "RENUM 600 moves the program to 0600";
            return Err(Finding::error("addresses take no step").hint(hint).into());
        }
        let (listing, from) = (self.desk.document.listing(), *range.start());
        if listing.iter().next_back().is_some_and(|(last, _)| !range.contains(&last)) {
            return Err(Finding::error("rows move with all that follow them")
                .hint("leave the range open: 280-")
                .into());
        }
        let before = from.checked_sub(1).and_then(|below| listing.range(0..=below).next_back());
        if let Some((address, _)) =
            before.filter(|&(address, text)| address + map.length(text) > to)
        {
            return Err(Finding::error(format!(
                "nothing has changed: {} is in the way",
                self.numbering().name(address)
            ))
            .into());
        }
        if from == to {
            return self.say(NOTHING_CHANGED);
        }
        let (from_label, to_label) = (self.numbering().label(from), self.numbering().label(to));
        let what = if before.is_some() {
            format!("what was at {from_label} is now")
        } else {
            "the program now starts".to_owned()
        };
        let listing = map.shifted(listing, from, to)?;
        self.replace_listing(&listing, Reach::Numbers);
        self.move_breakpoints(from, to);
        self.say(&format!("{what} at {to_label}, {MENDED}"))
    }

    fn move_breakpoints(&mut self, from: u32, to: u32) {
        let moved =
            |&address: &u32| address.checked_sub(from).map_or(address, |offset| to + offset);
        self.desk.breakpoints = self.desk.breakpoints.iter().map(moved).collect();
    }
}

const MENDED: &str = "with the addresses in its instructions mended, but none that it computes";
