//! Text that is pasted at the prompt. A page of a listing is read as LOAD reads a file; anything
//! else is taken a line at a time.

use super::document::EditScope;
use super::paste_reader::{PageKind, PasteReader, PastedPage};
use super::{CommandResult, Repl};
use crate::console::Reply;
use crate::diagnostic::Finding;

impl Repl<'_> {
    pub(super) fn paste_reader(&self) -> PasteReader {
        PasteReader {
            model: self.session.model,
            dialect: self.dialect,
            has_listing: !self.session.listing().is_empty(),
        }
    }

    pub(super) fn paste(&mut self, text: &str) -> CommandResult {
        let reader = self.paste_reader();
        let Some(page) = reader.read(text) else {
            if reader.is_only_prose(text) {
                let message = "nothing was stored or run: no listing was found in this text";
                return Err(Finding::error(message).into());
            }
            return self.handle_rows(text);
        };
        let model = page.model;
        if !model.is_same_machine(self.session.model) && !self.offer_machine(model, "listing") {
            let message = format!("nothing was stored: this is a listing for {}", model.title);
            let hint = format!("type MACHINE {}, and paste it again", model.name());
            return Err(Finding::error(message).hint(hint).into());
        }
        if page.kind == PageKind::ListingOrObject {
            let lines = self.session.count_lines(page.loaded.listing.len());
            let question =
                format!("Make these {lines} the listing? n puts the program on the stack.");
            match self.console.confirm(&question) {
                Reply::Yes => {}
                Reply::No | Reply::Nobody => return self.handle_rows(text),
                Reply::Neither => return self.respond("it was neither stored nor run"),
            }
        }
        self.store_page(page);
        Ok(())
    }

    fn store_page(&mut self, page: PastedPage) {
        self.switch_to(page.model);
        if self.session.is_calculator() && !self.session.listing().is_empty() {
            // As when its lines are typed over the old ones, it is still the same file's program.
            self.replace_listing(&page.loaded.listing, EditScope::Lines);
            self.session.abandon_run("the program has been replaced");
            let size = self.session.size_summary();
            self.console
                .remark(&format!("stored {size} in place of the listing, which UNDO brings back"));
        } else {
            self.store_lines(&page.loaded.listing);
        }
        self.session.is_in_program_mode = page.kind == PageKind::NumberedProgram;
        self.report_loading(page.loaded.findings);
    }
}
