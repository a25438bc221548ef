//! Text that is pasted at the prompt. A page of a listing is read as LOAD reads a file; anything
//! else is taken a line at a time.

use super::document::EditScope;
use super::machines::machine_offer;
use super::paste_reader::{PageKind, PasteReader, PastedPage};
use super::questions::Question;
use super::{CommandResult, Turn};
use crate::catalog::Model;
use crate::diagnostic::Finding;
use crate::frontend::Reply;

impl Turn<'_> {
    pub(super) fn paste_reader(&self) -> PasteReader {
        PasteReader {
            model: self.session.model,
            dialect: self.state.dialect,
            has_listing: !self.session.listing().is_empty(),
        }
    }

    pub(super) fn paste(&mut self, text: &str) -> CommandResult {
        let reader = self.paste_reader();
        let Some(page) = reader.read(text) else {
            if reader.is_only_prose(text) {
                let message = "nothing was stored or run: no listing was found in this text";
                return Err(Finding::error(message));
            }
            self.handle_rows(text);
            return Ok(());
        };
        let text = text.to_owned();
        if page.model.is_same_machine(self.session.model) {
            self.store_or_offer_page(page, text);
        } else if self.may_offer_machine() {
            self.ask(machine_offer(page.model, "listing"), Question::MachineForPage { page, text });
        } else {
            return Err(other_machine_error(page.model));
        }
        Ok(())
    }

    pub(super) fn answer_machine_for_page(
        &mut self,
        page: PastedPage,
        text: String,
        reply: Reply,
    ) -> CommandResult {
        self.answer_machine_offer(page.model, reply);
        if reply != Reply::Yes {
            return Err(other_machine_error(page.model));
        }
        self.store_or_offer_page(page, text);
        Ok(())
    }

    fn store_or_offer_page(&mut self, page: PastedPage, text: String) {
        if page.kind == PageKind::ListingOrObject {
            let lines = self.session.count_lines(page.loaded.listing.len());
            let wording =
                format!("Make these {lines} the listing? n puts the program on the stack.");
            self.ask(wording, Question::StorePage { page, text });
        } else {
            self.store_page(page);
        }
    }

    pub(super) fn answer_store_page(&mut self, page: PastedPage, text: &str, reply: Reply) {
        match reply {
            Reply::Yes => self.store_page(page),
            Reply::No | Reply::Nobody => self.handle_rows(text),
            Reply::Neither => self.front.remark("it was neither stored nor run"),
        }
    }

    fn store_page(&mut self, page: PastedPage) {
        self.switch_to(page.model);
        if self.session.is_calculator() && !self.session.listing().is_empty() {
            // As when its lines are typed over the old ones, it is still the same file's program.
            self.replace_listing(&page.loaded.listing, EditScope::Lines);
            self.session.abandon_run("the program has been replaced");
            let size = self.session.size_summary();
            self.front
                .remark(&format!("stored {size} in place of the listing, which UNDO brings back"));
        } else {
            self.store_lines(&page.loaded.listing);
        }
        self.session.is_in_program_mode = page.kind == PageKind::NumberedProgram;
        self.report_loading(page.loaded.findings);
    }
}

fn other_machine_error(model: &Model) -> Finding {
    Finding::error(format!("nothing was stored: this is a listing for {}", model.title))
        .hint(format!("type MACHINE {}, and paste it again", model.name()))
}
