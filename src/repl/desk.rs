//! One machine, with its listing and its debugging settings.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::document::{Document, Edit};
use super::recovery::Shelf;
use crate::catalog::{FileSettings, Model, Settings};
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
    /// The variables and registers whose change stops a run.
    pub watched: Vec<String>,
    /// The lines, or the addresses, that some run has reached since they were last edited.
    pub reached: BTreeSet<u32>,
    pub is_tracing: bool,
    /// The line of the step at which the run stopped, if it had reached it, so that a breakpoint
    /// there is spent.
    pub held_at: Option<u32>,
    pub file_settings: FileSettings,
    /// The programs in the machine's variables that a file holds too, and those that the journal
    /// does.
    pub saved_programs: Vec<(String, String)>,
    pub journalled_programs: Vec<(String, String)>,
    /// The file that the variables were last saved to or loaded from, with its bytes.
    pub variables_file: Option<(PathBuf, Vec<u8>)>,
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
            watched: Vec::new(),
            reached: BTreeSet::new(),
            held_at: None,
            file_settings: FileSettings::below(settings),
            saved_programs: Vec::new(),
            journalled_programs: Vec::new(),
            variables_file: None,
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

    /// The machine as it stands, for questions that do not depend on the listing.
    pub fn idle_machine(&self) -> &dyn Machine {
        self.machine.as_ref()
    }

    pub fn apply_file_settings(&mut self, wanted: &[(&'static str, &'static str)]) {
        self.file_settings.apply(wanted, self.machine.as_mut());
    }

    /// The programs in the machine's variables that no file holds: each name with its text.
    pub fn unsaved_programs(&self) -> Vec<(String, String)> {
        let mut programs = self.machine.stored_programs();
        programs.retain(|program| !self.saved_programs.contains(program));
        programs
    }

    /// Notes the lines that the last run reached, and says whether there were any.
    pub fn collect_reached(&mut self) -> bool {
        let reached = self.machine.take_reached();
        self.reached.extend(&reached);
        !reached.is_empty()
    }

    /// A line that has been edited has not run as it is now.
    pub fn forget_reached(&mut self, edits: &[Edit]) {
        for edit in edits {
            match edit {
                Edit::Line(number, text) => {
                    let length = self
                        .model
                        .language
                        .addressed_listing()
                        .zip(text.as_deref())
                        .map(|(map, text)| map.length(text));
                    self.reached
                        .extract_if(*number..number + length.unwrap_or(1), |_| true)
                        .for_each(drop);
                }
                Edit::Shift { numbers, is_up } => {
                    let moving: Vec<u32> =
                        self.reached.extract_if(numbers.clone(), |_| true).collect();
                    self.reached.extend(
                        moving
                            .into_iter()
                            .map(|number| if *is_up { number + 1 } else { number - 1 }),
                    );
                }
            }
        }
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
        self.watched.clear();
        self.reached.clear();
    }
}
