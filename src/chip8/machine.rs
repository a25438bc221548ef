//! CHIP-8 as a [`Machine`]: loading, starting and stopping, keys, and a frame's instructions.

use super::core::{Cpu, CpuStop, Fault, PLATFORMS, Platform, Random};
use super::disassembly::describe;
use super::image::{self, Image};
use super::keypad::{KEYPAD, LEAVE, RESET};
use super::registers;
use super::run::Run;
use super::settings::Settings;
use super::text::row_mistakes;
use crate::diagnostic::Finding;
use crate::listing::Listing;
use crate::machine::{
    Activity, Answer, Host, Key, KeyCode, Keyboard, Machine, Panel, Picture, Position, Start, Stop,
    Suspension,
};

/// A frame of more instructions than this is run in several slices.
const INSTRUCTIONS_A_SLICE: u32 = 200_000;

/// A computer that runs CHIP-8.
pub struct Chip8 {
    listing: Listing,
    image: Image,
    settings: Settings,
    cpu: Cpu,
    run: Option<Run>,
    /// Whether `start` has run a typed line already, and left `run` nothing to do.
    is_line_done: bool,
}

/// What came of running a frame, or a slice of one.
enum Progress {
    /// The run stops for this reason, and can go on from there.
    Paused(Stop),
    /// The program has ended itself.
    Ended,
}

impl Chip8 {
    pub fn new() -> Self {
        let platform = Platform::usual();
        Self {
            listing: Listing::default(),
            image: Image::default(),
            settings: Settings::default(),
            cpu: Cpu::new(platform, platform.quirks, Random::seeded(0)),
            run: None,
            is_line_done: false,
        }
    }

    /// Switches the processor off and on, and loads the program. The record of which instructions
    /// have run is kept.
    fn reset(&mut self, start: u16, host: &mut dyn Host) {
        let random = match self.settings.random.as_slice() {
            [] => Random::seeded(host.seed()),
            given => Random::Given { bytes: given.to_vec(), taken: 0 },
        };
        let fresh = Cpu::new(self.settings.platform(), self.settings.quirks(), random);
        let old = std::mem::replace(&mut self.cpu, fresh);
        self.cpu.reached = old.reached;
        self.cpu.pc = start;
        for (address, byte) in self.image.iter() {
            store(&mut self.cpu, address.into(), byte);
        }
    }

    /// Refuses a program that has an error in a row, or that does not fit the platform's memory.
    fn validate_program(&self) -> Result<(), Vec<Finding>> {
        let mistakes = self.listing.iter().flat_map(|(address, text)| row_mistakes(address, text));
        let errors: Vec<Finding> = mistakes.filter(Finding::is_error).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let platform = self.settings.platform();
        if self.image.end() > platform.memory_bytes {
            let error = format!(
                "the program reaches {:04X}, and the memory of {} ends at {:04X}",
                self.image.end() - 1,
                platform.title,
                platform.memory_bytes - 1
            );
            return Err(vec![Finding::error(error).hint(Platform::largest().advice())]);
        }
        Ok(())
    }

    /// Applies the keys that the setting `keys` gives for a frame.
    fn apply_scripted_keys(&mut self, frame: u64) {
        let events = &self.settings.keys;
        let first_due = events.partition_point(|event| event.frame < frame);
        for event in events.iter().skip(first_due).take_while(|event| event.frame == frame) {
            self.cpu.set_key(event.key, event.is_down);
        }
    }

    /// Applies the keys for a new frame. Returns false if there is to be none: the run has had its
    /// number of frames, or the player has left.
    fn begin_frame(&mut self, run: &Run, host: &mut dyn Host) -> bool {
        if run.last_frame == Some(run.frame) {
            return false;
        }
        self.apply_scripted_keys(run.frame);
        while run.is_live()
            && let Some(key) = host.poll_key()
        {
            let is_down = matches!(key, Key::Press(_));
            match key.code() {
                LEAVE if is_down => return false,
                RESET if is_down => self.reset(run.start, host),
                KeyCode::Character(character) => {
                    if let Some(digit) = character.to_digit(16) {
                        self.cpu.set_key(digit as u8, is_down);
                    }
                }
                _ => {}
            }
        }
        true
    }

    /// Runs a frame, or a slice of it.
    fn advance(&mut self, run: &mut Run, host: &mut dyn Host) -> Progress {
        if run.budget.is_none() && !self.begin_frame(run, host) {
            run.show_last(&self.cpu.screen.bitmap, host);
            return Progress::Paused(Stop::Finished);
        }
        let is_waiting = self.cpu.key_wait.is_some();
        let whole_frame = if is_waiting { 0 } else { self.settings.instructions_a_frame() };
        let budget = *run.budget.get_or_insert(whole_frame);
        if budget > 0 && run.is_watched && !run.is_step_announced {
            run.is_step_announced = true;
            return Progress::Paused(Stop::Step(self.position()));
        }
        run.is_step_announced = false;

        let count = budget.min(if run.is_watched { 1 } else { INSTRUCTIONS_A_SLICE });
        match self.cpu.run(count) {
            Ok(()) if count < budget => {
                run.budget = Some(budget - count);
                Progress::Paused(Stop::Yield)
            }
            Ok(()) | Err(CpuStop::EndOfFrame) => {
                Progress::Paused(run.end_frame(&mut self.cpu, is_waiting, host))
            }
            Err(CpuStop::Fault(fault)) => {
                run.show_last(&self.cpu.screen.bitmap, host);
                Progress::Paused(Stop::Failed(self.finding(fault)))
            }
            Err(CpuStop::JumpToSelf) => self.finish(run, "jumps to itself", host),
            Err(CpuStop::Exit) => self.finish(run, "exits", host),
        }
    }

    /// Tells the host that the program has ended itself, and how.
    fn finish(&self, run: &mut Run, how: &str, host: &mut dyn Host) -> Progress {
        let bitmap = &self.cpu.screen.bitmap;
        run.play_sound(&self.cpu, host);
        host.note_activity(Activity::Finished(&bitmap.picture()));
        run.show_last(bitmap, host);
        host.remark(&format!("the program has finished: it {how} at {:04X}", self.cpu.pc));
        Progress::Ended
    }

    fn position(&self) -> Position {
        let here = self.cpu.pc;
        let word = self.cpu.word(here).unwrap_or(0);
        let next = self.cpu.word(here.wrapping_add(2)).unwrap_or(0);
        let text = format!("{word:04X}  {}", describe(word, next));
        Position { line: here.into(), span: 0..text.len(), opens_line: true, text: Some(text) }
    }

    fn finding(&self, fault: Fault) -> Finding {
        let here = self.cpu.pc;
        let message = match self.cpu.word(here) {
            Some(word) => format!("{word:04X} at {here:04X} {fault}"),
            None => format!("{here:04X} {fault}"),
        };
        let error = Finding::error(message).maybe_hint(fault.hint(self.cpu.platform));
        Finding { place: image::place(&self.listing, here, 2), ..error }
    }
}

/// Writes a byte, unless the platform's memory ends before the address.
fn store(cpu: &mut Cpu, address: usize, byte: u8) {
    if let Some(cell) = cpu.memory.get_mut(address) {
        *cell = byte;
    }
}

impl Machine for Chip8 {
    /// Only the bytes that were edited change in memory, so a stopped program keeps what it wrote.
    fn load(&mut self, listing: &Listing) {
        let old = std::mem::replace(&mut self.image, Image::of(listing));
        for address in 0..old.end().max(self.image.end()) {
            let byte = self.image.byte(address);
            if byte != old.byte(address) {
                store(&mut self.cpu, address, byte.unwrap_or(0));
            }
        }
        self.listing = listing.clone();
    }

    fn clear_program_state(&mut self) {
        self.run = None;
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.settings.set(name, value)?;
        self.cpu.quirks = self.settings.quirks();
        if name == "platform" {
            // A stopped run has the memory and fonts of the old platform.
            self.run = None;
        }
        Ok(())
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        self.settings.values()
    }

    fn start(
        &mut self,
        start: Start<'_>,
        watched: bool,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>> {
        host.use_keyboard(self.keyboard());
        if let Start::Line(line) = start {
            registers::assign(&mut self.cpu, line).map_err(|error| vec![error])?;
            self.is_line_done = true;
            return Ok(());
        }
        self.validate_program()?;
        if self.settings.frames.is_none() && !host.can_animate() {
            let hint = "--frames 600, or SET frames 600, runs ten seconds unseen and prints the \
                        screen; --keys 30:5+,34:5- presses 5";
            return Err(vec![Finding::error("a live screen needs a terminal").hint(hint)]);
        }
        if let Start::Run(from) = start {
            let start = from.map_or(self.image.start(), |address| address as u16);
            self.reset(start, host);
            self.run = Some(Run::new(&self.cpu));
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
            self.cpu.release_all_keys();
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
        if run.is_watched
            && run.budget.is_some()
            && matches!(progress, Progress::Paused(Stop::Yield))
        {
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
        let bitmap = &self.cpu.screen.bitmap;
        if cause == Suspension::Interrupt {
            run.show_last(bitmap, host);
            host.remark(&format!("stopped at {:04X}", self.cpu.pc));
        } else if run.is_live() && !run.has_shown(bitmap) {
            run.show_last(bitmap, host);
        }
    }

    fn discard_run(&mut self) {
        self.run = None;
    }

    fn is_suspended(&self) -> bool {
        self.run.is_some()
    }

    fn variables(&self) -> Vec<(String, String)> {
        registers::all_values(&self.cpu)
    }

    fn value_of(&self, name: &str) -> Result<String, &'static str> {
        registers::value_of(&self.cpu, name)
            .ok_or("V0 to VF, I, DELAY, SOUND, or the byte at an address, as 0300")
    }

    fn take_reached(&mut self) -> Vec<u32> {
        let mut addresses: Vec<u32> = Vec::new();
        for (address, is_reached) in (0..).zip(self.cpu.reached.iter_mut().take(self.image.end())) {
            if std::mem::take(is_reached) {
                addresses.push(address);
            }
        }
        addresses
    }

    fn screenshot(&self) -> Option<Picture> {
        Some(self.cpu.screen.bitmap.picture())
    }

    fn panel_at_rest(&self) -> Option<Panel> {
        Some(Panel::Picture { picture: Box::new(self.screenshot()?), is_last: true })
    }

    fn keyboard(&self) -> Keyboard {
        Keyboard::Keypad(&KEYPAD)
    }

    /// The advice to choose a platform is heeded once the chosen one has all of its instructions.
    fn already_follows(&self, finding: &Finding) -> bool {
        let chosen = self.settings.platform();
        PLATFORMS.iter().any(|advised| {
            advised.instructions <= chosen.instructions && finding.hint == Some(advised.advice())
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::chip8::Chip8Language;
    use crate::machine::Language;

    /// A host that keeps what is printed.
    struct TextHost {
        printed: String,
    }

    impl Host for TextHost {
        fn print(&mut self, text: &str) {
            self.printed.push_str(text);
        }

        fn seed(&mut self) -> i64 {
            1
        }
    }

    /// Random words soon fail, so most are bent into instructions that stay in the program.
    fn word() -> impl Strategy<Value = u16> {
        let endings = vec![
            0x07u16, 0x15, 0x18, 0x1E, 0x29, 0x30, 0x33, 0x3A, 0x55, 0x65, 0x75, 0x85, 0x01, 0x02,
            0x00,
        ];
        prop_oneof![
            any::<u16>(),
            0x6000..0x8000u16,
            0xA000..0xE000u16,
            0x00C0..0x0100u16,
            (0x500..0x600u16, 2..4u16).prop_map(|(start, end)| start << 4 | end),
            (1..3u16, 0x200..0x280u16).prop_map(|(kind, address)| kind << 12 | address),
            (0xF0..=0xFFu16, prop::sample::select(endings))
                .prop_map(|(start, end)| start << 8 | end),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 600,
            rng_seed: RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn any_bytes_run_to_a_screen_and_can_be_checked_and_explained(
            words in prop::collection::vec(word(), 1..64),
            platform in prop::sample::select(vec!["vip", "modern", "schip", "xo"]),
        ) {
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
            let listing = Chip8Language.read_bytes(&bytes, Some("ch8")).unwrap().unwrap().listing;
            Chip8Language.check(&listing);
            prop_assert!(!Chip8Language.addressed_listing().unwrap().explain(&listing).is_empty());
            prop_assert_eq!(Chip8Language.export(&listing, "ch8"), Some(Ok(bytes)));

            let mut machine = Chip8::new();
            let mut host = TextHost { printed: String::new() };
            machine.set("platform", platform).unwrap();
            machine.set("frames", "20").unwrap();
            machine.load(&listing);
            machine.start(Start::Run(None), false, &mut host).unwrap();
            while machine.run(&mut host) == Stop::Yield {}
            prop_assert!([65 * 32, 129 * 64].contains(&host.printed.len()));
        }
    }
}
