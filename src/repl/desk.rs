//! One machine, with its listing and its debugging settings.

use std::collections::BTreeSet;

use super::document::Document;
use super::recovery::Shelf;
use crate::catalog::{Model, Settings};
use crate::diagnostic::Finding;
use crate::machine::{Machine, Setup, TextMode};

pub struct Desk {
    pub model: &'static Model,
    pub document: Document,
    machine: Box<dyn Machine>,
    /// The revision of the document that the machine has.
    loaded: u64,
    /// What loading found in the file, and the revision of the document that it is true of.
    pub from_loading: (u64, Vec<Finding>),
    /// Whether a calculator takes a line that starts with a number as a step.
    pub is_in_program_mode: bool,
    /// The unsaved listings that LOAD has replaced.
    pub shelved: Vec<Shelf>,
    pub breakpoints: BTreeSet<u32>,
    pub is_tracing: bool,
    /// Whether the run stopped at a step that it had reached, so that a breakpoint there is spent.
    pub is_held: bool,
    /// Why the last run cannot be continued, if an edit ended it.
    pub abandoned: Option<&'static str>,
}

impl Desk {
    pub fn new(model: &'static Model, settings: &Settings) -> Self {
        Self {
            model,
            document: Document::default(),
            machine: settings.switch_on(model, &Setup { at_prompt: true }),
            loaded: 0,
            shelved: Vec::new(),
            from_loading: (0, Vec::new()),
            is_in_program_mode: false,
            breakpoints: BTreeSet::new(),
            is_tracing: false,
            is_held: false,
            abandoned: None,
        }
    }

    pub fn change_dialect(&mut self, model: &'static Model, settings: &Settings) {
        self.abandon("the dialect has changed");
        self.model = model;
        self.machine = settings.switch_on(model, &Setup { at_prompt: true });
        self.machine.load(self.document.listing());
    }

    /// The machine, with the listing as it is now. Loading waits until here, so that typing a
    /// line costs the same however long the listing is.
    pub fn machine(&mut self) -> &mut dyn Machine {
        self.machine_and_document().0
    }

    pub fn machine_and_document(&mut self) -> (&mut dyn Machine, &Document) {
        if self.loaded != self.document.revision() {
            self.loaded = self.document.revision();
            self.machine.load(self.document.listing());
        }
        (self.machine.as_mut(), &self.document)
    }

    /// The machine's mode, if it takes the next line as text.
    pub fn text_mode(&self) -> Option<TextMode> {
        self.machine.text_mode().filter(|_| !self.is_in_program_mode)
    }

    pub fn claims(&self, line: &str) -> bool {
        self.machine.claims(line)
    }

    /// Whether a line that starts with a number is a line of the listing.
    pub fn takes_numbered_lines(&self) -> bool {
        self.is_in_program_mode || !self.model.language.is_calculator()
    }

    /// Gives up a stopped run, whose places mean nothing now.
    pub fn abandon(&mut self, why: &'static str) {
        if self.machine.is_suspended() {
            self.abandoned = Some(why);
        }
        self.machine.abandon();
    }

    /// Makes ready for another program.
    pub fn clear(&mut self) {
        self.abandon("the program has been replaced");
        self.machine.forget();
        self.breakpoints.clear();
    }
}
