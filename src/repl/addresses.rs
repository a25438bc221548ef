//! EXPLAIN, and the forms that INSERT and RENUM take where line numbers are addresses.

use std::ops::RangeInclusive;

use super::document::EditScope;
use super::editing::NOTHING_CHANGED;
use super::{CommandResult, Turn};
use crate::diagnostic::Finding;
use crate::machine::AddressedListing;

/// The end of the remark that follows any move of rows.
const RELOCATION_CAVEAT: &str =
    "with the addresses in its instructions mended, but none that it computes";

impl Turn<'_> {
    /// Shows what a row that has just been stored means, and how it fits with its neighbours.
    pub(super) fn review_row(&mut self, address: u32) {
        let Some(addressing) = self.session.addressing() else { return };
        let (meaning, findings) = addressing.review(self.session.listing(), address);
        if !meaning.is_empty() {
            self.front.remark(&meaning);
        }
        for finding in &findings {
            self.front.report(finding);
        }
    }

    pub(super) fn explain(&mut self, range: RangeInclusive<u32>) -> CommandResult {
        let Some(addressing) = self.session.addressing() else {
            return Err(Finding::note("this listing is in words already: LIST shows it"));
        };
        let mut lines = addressing.explain(self.session.listing());
        lines.retain(|line| range.contains(&line.number));
        if lines.is_empty() {
            return Err(self.session.empty_range_error(&range));
        }
        for line in lines.iter().skip_while(|line| line.text.is_empty()) {
            self.front.list(&line.text, &[]);
        }
        Ok(())
    }

    /// Stores a row at an address that is taken, and moves up all that was there and above.
    pub(super) fn insert_bytes(
        &mut self,
        addressing: &dyn AddressedListing,
        address: u32,
        text: &str,
    ) -> CommandResult {
        let end = address + addressing.length(text);
        if let Some(mistake) = self.session.language().check_line(address, text)
            && mistake.is_error()
        {
            let message = format!("nothing was inserted: {}", mistake.message);
            return Err(Finding { message, ..mistake });
        }
        let mut listing = addressing.shifted(self.session.listing(), address, end)?;
        listing.set(address, Some(text.to_owned()));
        self.replace_listing(&listing, EditScope::Numbers);
        self.relocate_breakpoints(address, end);
        self.review_row(address);
        let from = self.numbering().label(address);
        let to = self.numbering().label(end);
        self.respond(&format!("what was at {from} is now at {to}, {RELOCATION_CAVEAT}"))
    }

    /// Moves the rows of a range to another address. The range must reach the end of the listing,
    /// since any rows after it would be in the way.
    pub(super) fn move_rows(
        &mut self,
        addressing: &dyn AddressedListing,
        range: RangeInclusive<u32>,
        to: u32,
        step: Option<u32>,
    ) -> CommandResult {
        let numbering = self.numbering();
        let from = *range.start();
        if step.is_some() {
            let error = Finding::error("addresses take no step");
            return Err(error.hint("RENUM 600 moves the program to 0600"));
        }
        if self.session.last_number().is_some_and(|last| !range.contains(&last)) {
            let error = Finding::error("rows move with all that follow them");
            return Err(error.hint("leave the range open: 280-"));
        }
        let row_before = self.session.line_before(from);
        if let Some((address, text)) = row_before
            && address + addressing.length(text) > to
        {
            let message = format!("nothing has changed: {} is in the way", numbering.name(address));
            return Err(Finding::error(message));
        }
        if from == to {
            return self.respond(NOTHING_CHANGED);
        }

        let subject = match row_before {
            Some(_) => format!("what was at {} is now", numbering.label(from)),
            None => "the program now starts".to_owned(),
        };
        let listing = addressing.shifted(self.session.listing(), from, to)?;
        self.replace_listing(&listing, EditScope::Numbers);
        self.relocate_breakpoints(from, to);
        self.respond(&format!("{subject} at {}, {RELOCATION_CAVEAT}", numbering.label(to)))
    }

    /// Makes the breakpoints at or above `from` follow their bytes to `to`.
    fn relocate_breakpoints(&mut self, from: u32, to: u32) {
        let new_address = |old: u32| if old < from { old } else { to + (old - from) };
        self.session.debugger.move_breakpoints(new_address);
    }
}
