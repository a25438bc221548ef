//! One machine by itself, without the REPL.

use crate::catalog::{self, Choice, FileSettings, Model};
use crate::diagnostic::Finding;
use crate::listing::Listing;
use crate::machine::{self, Answer, Host, Picture, Setup, Start, Stop, Suspension};
use crate::repair;

/// A computer or calculator, with a program and the state that it leaves.
///
/// It does no I/O and never blocks: [`Machine::run`] works until it needs something, and returns
/// the reason.
pub struct Machine {
    model: &'static Model,
    inner: Box<dyn machine::Machine>,
    listing: Listing,
    file_settings: FileSettings,
}

impl Machine {
    /// Switches on `basic` (which is `vintage`), `gw`, `dec`, `hp2000`, `hp41`, `rpl` or `chip8`.
    pub fn named(name: &str) -> Option<Self> {
        let model = Model::of_own_name(name)?;
        let inner = model.switch_on(&Setup { at_prompt: true });
        Some(Self {
            model,
            inner,
            listing: Listing::default(),
            file_settings: FileSettings::default(),
        })
    }

    /// Changes a setting, which has the name and takes the values of its command-line option.
    ///
    /// # Errors
    /// What is wrong with the name or the value.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Finding> {
        self.inner.set(name, value).map_err(Finding::error)?;
        self.file_settings.note_choice(name, value);
        Ok(())
    }

    /// Replaces the program with the listing in a file, and returns what was noticed on the way.
    /// The file's `extension` tells `raw` and `ch8` from text, and may be empty.
    ///
    /// # Errors
    /// Why the file does not give a whole listing. The old program then stays.
    pub fn load(&mut self, bytes: &[u8], extension: &str) -> Result<Vec<Finding>, Vec<Finding>> {
        let (_, mut loaded) = catalog::read(bytes, extension, Choice::of(self.model), None)
            .map_err(|error| vec![error.to_finding("the listing")])?;
        if loaded.findings.iter().any(Finding::is_error) {
            return Err(loaded.findings);
        }
        self.inner.clear_program_state();
        self.file_settings.apply(&mut loaded, self.inner.as_mut());
        self.inner.load(&loaded.listing);
        self.listing = loaded.listing;
        Ok(loaded.findings)
    }

    /// The program as plain text, which loads again.
    pub fn listing(&self) -> String {
        catalog::text_file(self.model, &self.listing, self.model.text_extension())
    }

    /// The typing mistakes that show in the program without running it, with their fixes.
    pub fn check(&self) -> Vec<Finding> {
        repair::findings(self.model.language_of(self.inner.as_ref()), &self.listing)
    }

    /// Sets up the work that [`Machine::run`] will do.
    ///
    /// # Errors
    /// The reasons why it cannot start.
    pub fn start(&mut self, start: Start<'_>, host: &mut dyn Host) -> Result<(), Vec<Finding>> {
        self.inner.start(start, false, host)
    }

    /// Works until there is a reason to stop, usually for about a millisecond.
    pub fn run(&mut self, host: &mut dyn Host) -> Stop {
        match self.inner.run(host) {
            Stop::Checkpoint => Stop::Yield,
            stop => stop,
        }
    }

    /// Hands over what [`Stop::WantsLine`] or [`Stop::WantsKey`] asked for.
    pub fn answer(&mut self, answer: Answer) {
        self.inner.answer(answer);
    }

    /// What the screen shows, if the machine has one. It is the same whatever the host.
    pub fn screenshot(&self) -> Option<Picture> {
        self.inner.screenshot()
    }

    /// Sets the run aside, as Ctrl-C does, for [`Start::Continue`] to take up.
    pub fn interrupt(&mut self, host: &mut dyn Host) {
        self.inner.suspend(Suspension::Interrupt, host);
    }
}
