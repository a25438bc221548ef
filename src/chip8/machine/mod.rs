//! CHIP-8 as a [`Machine`]: loading, choosing the platform, starting and stopping.

mod frames;

use super::analysis::{Detection, detect};
use super::core::{Computer, Platform, Random, VIP, XO};
use super::image::Image;
use super::keypad::KEYPAD;
use super::language::Chip8Language;
use super::run::Run;
use super::settings::Settings;
use super::text::row_mistakes;
use super::{placement, registers};
use crate::diagnostic::Finding;
use crate::listing::Listing;
use crate::machine::speed::Speed;
use crate::machine::{
    Answer, Host, Keyboard, Language, Loaded, Machine, Panel, Picture, Start, Stop, Suspension,
};
use frames::Progress;

/// A computer that runs CHIP-8.
pub struct Chip8 {
    listing: Listing,
    image: Image,
    settings: Settings,
    computer: Computer,
    /// The last that was said about the choice of a platform, which need not be said again.
    platform_note: Option<Finding>,
    run: Option<Run>,
    /// Whether `start` has run a typed line already, and left `run` nothing to do.
    is_line_done: bool,
}

impl Chip8 {
    pub fn new() -> Self {
        Self {
            listing: Listing::default(),
            image: Image::default(),
            settings: Settings::default(),
            computer: Computer::new(&VIP, VIP.quirks, Random::seeded(0), 0),
            platform_note: None,
            run: None,
            is_line_done: false,
        }
    }

    /// The platform that has been chosen, or else the one that the listing shows.
    fn choice(&self) -> Detection {
        match self.settings.platform {
            Some(platform) => Detection { platform, note: None },
            None => detect(&self.image),
        }
    }

    /// Says what the user would not expect of a run that is about to start.
    fn announce(&mut self, Detection { platform, note }: Detection, host: &mut dyn Host) {
        if let Some(new) = &note
            && note != self.platform_note
        {
            host.remark(new.to_string().trim_end());
        }
        self.platform_note = note;
        if self.settings.speed == Speed::Period && platform.design.is_none() {
            host.remark(&format!("{} has no period speed, so it runs by its ipf", platform.title));
        }
    }

    /// Switches the computer off and on, and loads the program. The record of which instructions
    /// have run is kept.
    fn reset(&mut self, platform: &'static Platform, start: u16, host: &mut dyn Host) {
        let random = match self.settings.random.as_slice() {
            [] => Random::seeded(host.seed()),
            given => Random::Given { bytes: given.to_vec(), taken: 0 },
        };
        let fresh =
            Computer::new(platform, self.settings.quirks(platform), random, self.image.end());
        let old = std::mem::replace(&mut self.computer, fresh);
        self.computer.interpreter.reached = old.interpreter.reached;
        self.computer.load(self.image.iter(), start);
    }

    /// Refuses a program that has an error in a row, or that does not fit the platform's memory.
    fn validate_program(&self, platform: &Platform) -> Result<(), Vec<Finding>> {
        let mistakes = self.listing.iter().flat_map(|(address, text)| row_mistakes(address, text));
        let errors: Vec<Finding> = mistakes.filter(Finding::is_error).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        if self.image.end() > platform.memory_bytes {
            let error = format!(
                "the program reaches {:04X}, and the memory of {} ends at {:04X}",
                self.image.end() - 1,
                platform.title,
                platform.memory_bytes - 1
            );
            return Err(vec![Finding::error(error).hint(XO.advice())]);
        }
        Ok(())
    }
}

impl Machine for Chip8 {
    /// Only the bytes that were edited change in memory, so a stopped program keeps what it wrote.
    fn load(&mut self, listing: &Listing) {
        let old = std::mem::replace(&mut self.image, Image::of(listing));
        for address in 0..old.end().max(self.image.end()) {
            let byte = self.image.byte(address);
            if byte != old.byte(address) {
                self.computer.store(address, byte.unwrap_or(0));
            }
        }
        self.listing = listing.clone();
    }

    fn adapt(&self, loaded: &mut Loaded) {
        if let Some(platform) = self.settings.platform {
            placement::place_for(platform, loaded);
        }
    }

    fn language(&self) -> Option<&'static dyn Language> {
        Some(Chip8Language::on(self.settings.platform?)?)
    }

    fn clear_program_state(&mut self) {
        self.run = None;
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.settings.set(name, value)?;
        self.computer.interpreter.quirks = self.settings.quirks(self.computer.platform());
        if name == "platform" {
            // A stopped run has the memory and fonts of the old platform.
            self.run = None;
        }
        Ok(())
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        self.settings.values(self.choice().platform)
    }

    fn start(
        &mut self,
        start: Start<'_>,
        watched: bool,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>> {
        host.use_keyboard(self.keyboard());
        if let Start::Line(line) = start {
            registers::assign(&mut self.computer, line).map_err(|error| vec![error])?;
            self.is_line_done = true;
            return Ok(());
        }
        let choice = self.choice();
        let platform = choice.platform;
        self.validate_program(platform)?;
        if self.settings.frames.is_none() && !host.can_animate() {
            let hint = "--frames 600, or SET frames 600, runs ten seconds unseen and prints the \
                        screen; --keys 30:5+,34:5- presses 5";
            return Err(vec![Finding::error("a live screen needs a terminal").hint(hint)]);
        }
        if let Start::Run(from) = start {
            self.announce(choice, host);
            let start = from.map_or(self.image.start(platform), |address| address as u16);
            self.reset(platform, start, host);
            self.run = Some(Run::new(&self.computer));
        }
        let Some(run) = &mut self.run else {
            let error = Finding::error("there is no stopped program to continue");
            return Err(vec![error.hint("RUN starts it")]);
        };
        // A run that was stopped short of its last frame goes on to that frame. Any other
        // gets the full number again.
        run.last_frame = match (self.settings.frames, run.last_frame) {
            (None, _) => None,
            (Some(_), Some(last)) if last > run.frame => Some(last),
            (Some(frames), _) => Some(run.frame.saturating_add(frames)),
        };
        run.is_watched = watched;
        run.is_step_announced = false;
        if run.is_live() {
            // Nobody saw the keys come up while the program was stopped.
            self.computer.interpreter.keys.release_all();
        }
        Ok(())
    }

    fn run(&mut self, host: &mut dyn Host) -> Stop {
        if std::mem::take(&mut self.is_line_done) {
            return Stop::Finished;
        }
        let Some(mut run) = self.run.take() else { return Stop::Finished };
        let mut progress = self.advance(&mut run, host);
        // One step is too short to yield after, so the next is announced at once.
        if run.is_watched && run.is_in_frame && matches!(progress, Progress::Paused(Stop::Yield)) {
            progress = self.advance(&mut run, host);
        }
        match progress {
            Progress::Paused(stop) => {
                self.run = Some(run);
                stop
            }
            Progress::Ended => Stop::Finished,
        }
    }

    fn answer(&mut self, _answer: Answer) {}

    fn suspend(&mut self, cause: Suspension, host: &mut dyn Host) {
        let Some(run) = &mut self.run else { return };
        if cause == Suspension::Interrupt {
            run.show_last(&self.computer, host);
            host.remark(&format!("stopped at {:04X}", self.computer.next_address()));
        } else if run.is_live() && !run.has_shown(&self.computer.bitmap()) {
            run.show_last(&self.computer, host);
        } else {
            run.inspect(&self.computer, host);
        }
    }

    fn discard_run(&mut self) {
        self.run = None;
    }

    fn is_suspended(&self) -> bool {
        self.run.is_some()
    }

    fn variables(&self) -> Vec<(String, String)> {
        registers::all_values(&self.computer)
    }

    fn value_of(&self, name: &str) -> Result<String, &'static str> {
        registers::value_of(&self.computer, name)
            .ok_or("V0 to VF, I, DELAY, SOUND, or the byte at an address, as 0300")
    }

    fn take_reached(&mut self) -> Vec<u32> {
        let mut addresses: Vec<u32> = Vec::new();
        let reached = &mut self.computer.interpreter.reached;
        for (address, is_reached) in (0..).zip(reached.iter_mut().take(self.image.end())) {
            if std::mem::take(is_reached) {
                addresses.push(address);
            }
        }
        addresses
    }

    fn screenshot(&self) -> Option<Picture> {
        Some(self.computer.bitmap().picture())
    }

    fn panel_at_rest(&self) -> Option<Panel> {
        Some(Panel::Picture { picture: Box::new(self.screenshot()?), is_last: true })
    }

    fn keyboard(&self) -> Keyboard {
        Keyboard::Keypad(&KEYPAD)
    }
}

#[cfg(test)]
mod tests;
