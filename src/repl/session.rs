//! One machine, with its listing and all else that the REPL keeps for it.

use std::ops::RangeInclusive;

use super::debugger::Debugger;
use super::document::{Document, FileSnapshot};
use super::journalling::ReplacedListing;
use crate::catalog::{FileSettings, Model, Settings};
use crate::diagnostic::{Finding, counted};
use crate::listing::{Listing, Numbering};
use crate::machine::{AddressedListing, Language, Loaded, Machine, Setup, TextMode, size_summary};

/// A program that is held in one of the machine's variables: the name, and the text.
type StoredProgram = (String, String);

/// A machine and the work that is being done on it. MACHINE changes from one to another.
pub struct MachineSession {
    pub model: &'static Model,
    pub document: Document,
    pub debugger: Debugger,
    machine: Box<dyn Machine>,
    /// The revision of the document that the machine has.
    loaded_revision: u64,
    pub load_findings: LoadFindings,
    /// Whether a calculator takes a line that starts with a number as a step.
    pub is_in_program_mode: bool,
    /// The unsaved listings that LOAD has replaced.
    pub replaced_listings: Vec<ReplacedListing>,
    pub file_settings: FileSettings,
    /// What the user has chosen for this machine, in order.
    pub settings: Settings,
    /// The programs in the machine's variables that a file holds too.
    pub saved_programs: Vec<StoredProgram>,
    /// The unsaved programs in the machine's variables, as the journal has them.
    pub journalled_programs: Vec<StoredProgram>,
    /// The file that the variables were last saved to or loaded from.
    pub variables_file: Option<FileSnapshot>,
    /// Why the last run cannot be continued, if an edit ended it.
    pub abandon_reason: Option<&'static str>,
}

/// What the loader found in the last file or pasted page.
#[derive(Default)]
pub struct LoadFindings {
    pub findings: Vec<Finding>,
    /// The revision of the document that the findings are true of.
    pub revision: u64,
}

impl MachineSession {
    pub fn new(model: &'static Model, settings: &Settings) -> Self {
        Self {
            model,
            document: Document::default(),
            debugger: Debugger::default(),
            machine: settings.switch_on(model, &Setup { at_prompt: true }),
            loaded_revision: 0,
            load_findings: LoadFindings::default(),
            is_in_program_mode: false,
            replaced_listings: Vec::new(),
            file_settings: FileSettings::below(settings),
            settings: settings.own_to(model),
            saved_programs: Vec::new(),
            journalled_programs: Vec::new(),
            variables_file: None,
            abandon_reason: None,
        }
    }

    pub fn listing(&self) -> &Listing {
        self.document.listing()
    }

    pub fn language(&self) -> &'static dyn Language {
        self.model.language_of(self.machine())
    }

    pub fn numbering(&self) -> &'static Numbering {
        self.language().numbering()
    }

    pub fn is_calculator(&self) -> bool {
        self.language().is_calculator()
    }

    /// What there is to know about the rows, if the numbers of lines are addresses.
    pub fn addressing(&self) -> Option<&'static dyn AddressedListing> {
        self.language().addressed_listing()
    }

    /// The machine as it stands, for questions that do not depend on the listing.
    pub fn machine(&self) -> &dyn Machine {
        self.machine.as_ref()
    }

    /// The machine, with the listing as it is now. Loading waits until here, so that typing a
    /// line costs the same however long the listing is.
    pub fn loaded_machine(&mut self) -> &mut dyn Machine {
        let (machine, _) = self.loaded_machine_and_listing();
        machine
    }

    /// The same, for a caller that reads the listing while the machine runs.
    pub fn loaded_machine_and_listing(&mut self) -> (&mut dyn Machine, &Listing) {
        if self.loaded_revision != self.document.revision() {
            self.loaded_revision = self.document.revision();
            self.machine.load(self.document.listing());
        }
        (self.machine.as_mut(), self.document.listing())
    }

    /// The machine's mode, if it takes the next line as text.
    pub fn text_mode(&self) -> Option<TextMode> {
        if self.is_in_program_mode { None } else { self.machine.text_mode() }
    }

    /// Whether the machine takes the next line as text that is not even program text.
    pub fn takes_plain_text(&self) -> bool {
        self.text_mode().is_some_and(|mode| !mode.takes_code)
    }

    /// Whether a line that starts with a number is a line of the listing.
    pub fn takes_numbered_lines(&self) -> bool {
        self.is_in_program_mode || !self.is_calculator()
    }

    /// The programs in the machine's variables that no file holds.
    pub fn unsaved_programs(&self) -> Vec<StoredProgram> {
        let mut programs = self.machine.stored_programs();
        programs.retain(|program| !self.saved_programs.contains(program));
        programs
    }

    /// Whether there is neither a listing nor a program in a variable.
    pub fn is_empty(&self) -> bool {
        self.listing().is_empty() && self.machine.stored_programs().is_empty()
    }

    /// The line of this number, or the row that holds this address: its own number, and its text.
    pub fn line_holding(&self, number: u32) -> Result<(u32, &str), Finding> {
        if let Some((first, text)) = self.listing().range(0..=number).next_back() {
            let length = self.addressing().map_or(1, |addressing| addressing.length(text).max(1));
            if number - first < length {
                return Ok((first, text));
            }
        }
        Err(self.no_such_line_error(number))
    }

    pub fn number_of_line_holding(&self, number: u32) -> Option<u32> {
        self.line_holding(number).ok().map(|(first, _)| first)
    }

    /// The number of the last line, if there is any.
    pub fn last_number(&self) -> Option<u32> {
        self.listing().iter().next_back().map(|(number, _)| number)
    }

    /// The nearest line whose number is below this one.
    pub fn line_before(&self, number: u32) -> Option<(u32, &str)> {
        self.listing().range(0..=number.checked_sub(1)?).next_back()
    }

    /// The nearest line whose number is above this one.
    pub fn line_after(&self, number: u32) -> Option<(u32, &str)> {
        self.listing().range(number.checked_add(1)?..=u32::MAX).next()
    }

    /// A count in the machine's own word for a line: `3 lines`, `1 step`.
    pub fn count_lines(&self, count: usize) -> String {
        counted(count, self.numbering().noun)
    }

    /// Likewise `3 unsaved lines`.
    pub fn count_unsaved_lines(&self, count: usize) -> String {
        counted(count, &format!("unsaved {}", self.numbering().noun))
    }

    /// How large the listing is, in words.
    pub fn size_summary(&self) -> String {
        size_summary(self.language(), self.listing())
    }

    pub fn require_listing(&self) -> Result<(), Finding> {
        if self.listing().is_empty() { Err(self.empty_listing_note()) } else { Ok(()) }
    }

    pub fn empty_listing_note(&self) -> Finding {
        Finding::note("the listing is empty")
            .hint(format!("type {}, or LOAD a file", self.model.entry))
    }

    fn no_such_line_error(&self, number: u32) -> Finding {
        Finding::error(format!("there is no {}", self.numbering().name(number)))
    }

    /// What to tell the user about a range that holds no line.
    pub fn empty_range_error(&self, range: &RangeInclusive<u32>) -> Finding {
        let numbering = self.numbering();
        if range.start() == range.end() {
            let error = self.no_such_line_error(*range.start());
            match self.line_holding(*range.start()) {
                Ok((row, _)) => {
                    error.hint(format!("that address is within {}", numbering.name(row)))
                }
                Err(_) => error,
            }
        } else if range.start() > range.end() {
            Finding::error("that range runs backwards").hint("put the lower number first")
        } else if self.listing().is_empty() {
            self.empty_listing_note()
        } else {
            Finding::error(format!("there is no {} in that range", numbering.noun))
        }
    }

    /// Switches on a machine of another dialect, and gives it the listing.
    pub fn change_dialect(&mut self, model: &'static Model, settings: &Settings) {
        self.abandon_run("the dialect has changed");
        self.model = model;
        self.settings = settings.own_to(model);
        self.machine = settings.switch_on(model, &Setup { at_prompt: true });
        self.machine.load(self.document.listing());
    }

    pub fn choose_setting(&mut self, name: &str, value: &str) -> Result<(), Finding> {
        self.loaded_machine().set(name, value).map_err(Finding::error)?;
        self.file_settings.note_choice(name, value);
        self.settings.choose(name, value).map_err(Finding::error)
    }

    pub fn apply_file_settings(&mut self, loaded: &mut Loaded) {
        self.file_settings.apply(loaded, self.machine.as_mut());
    }

    /// Keeps what the loader found in the text that the listing has just come from.
    pub fn set_load_findings(&mut self, findings: Vec<Finding>) {
        self.load_findings = LoadFindings { findings, revision: self.document.revision() };
    }

    /// Notes the lines that the last run reached, and says whether there were any.
    pub fn collect_reached(&mut self) -> bool {
        let reached = self.machine.take_reached();
        self.debugger.reached.extend(&reached);
        !reached.is_empty()
    }

    /// Gives up a stopped run, whose positions in the listing no longer hold.
    pub fn abandon_run(&mut self, reason: &'static str) {
        if self.machine.is_suspended() {
            self.abandon_reason = Some(reason);
        }
        self.machine.discard_run();
    }

    /// Forgets all that belonged to the last program.
    pub fn reset_for_new_program(&mut self) {
        self.abandon_run("the program has been replaced");
        self.machine.clear_program_state();
        self.debugger.breakpoints.clear();
        self.debugger.watched.clear();
        self.debugger.reached.clear();
    }
}
