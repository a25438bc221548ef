//! CHIP-8 as a [`Machine`]: frames, keys, sound, and what the host is shown.

use std::time::Duration;

use super::core::{Cpu, Fault, PLATFORMS, Pause, Platform, Random};
use super::image::{self, Image};
use super::meaning::meaning;
use super::pokes::{peek, poke};
use super::settings::Settings;
use super::text::row_mistakes;
use crate::diagnostic::Finding;
use crate::listing::Listing;
use crate::machine::{
    Activity, Answer, FRAME, Frame, Host, Key, Machine, Panel, Picture, Position, Start, Stop,
    Suspension, Tone,
};

/// A frame of more instructions than this is run in several slices.
const INSTRUCTIONS_A_SLICE: u32 = 200_000;

pub struct Chip8 {
    listing: Listing,
    image: Image,
    settings: Settings,
    cpu: Cpu,
    run: Option<Run>,
    /// Whether the last line typed has done its work already.
    is_poked: bool,
}

/// A run, in progress or set aside.
#[derive(Default)]
struct Run {
    start: u16,
    frame: u64,
    /// The frame at which a run without a live screen stops.
    last_frame: Option<u64>,
    /// How many instructions the frame may still run, once it has begun.
    budget: Option<u32>,
    is_watched: bool,
    is_step_announced: bool,
    /// For how many more frames the last tone lasts.
    sounding: u8,
    shown: Option<Picture>,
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
            is_poked: false,
        }
    }

    fn reset(&mut self, start: u16, host: &mut dyn Host) {
        let random = match self.settings.random.as_slice() {
            [] => Random::seeded(host.seed()),
            given => Random::Given(given.to_vec(), 0),
        };
        let old = std::mem::replace(
            &mut self.cpu,
            Cpu::new(self.settings.platform(), self.settings.quirks(), random),
        );
        self.cpu.reached = old.reached;
        self.cpu.counter = start;
        self.image.iter().for_each(|(address, byte)| store(&mut self.cpu, address.into(), byte));
    }

    fn check_fit(&self) -> Result<(), Vec<Finding>> {
        let mistakes = self.listing.iter().flat_map(|(address, text)| row_mistakes(address, text));
        let errors: Vec<Finding> = mistakes.filter(Finding::is_error).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let (platform, end) = (self.settings.platform(), self.image.end());
        if end > platform.memory_bytes {
            let (title, last) = (platform.title, platform.memory_bytes - 1);
            let error = format!(
                "the program reaches {:04X}, and the memory of {title} ends at {last:04X}",
                end - 1
            );
            return Err(vec![Finding::error(error).hint(Platform::largest().advice())]);
        }
        Ok(())
    }

    /// Applies the frame's keys. Returns false if the player has left.
    fn read_keys(&mut self, run: &Run, host: &mut dyn Host) -> bool {
        let due = self.settings.keys.partition_point(|event| event.frame < run.frame);
        for event in
            self.settings.keys.iter().skip(due).take_while(|event| event.frame == run.frame)
        {
            self.cpu.set_key(event.key, event.is_down);
        }
        while let Some(key) = run.last_frame.is_none().then(|| host.poll_key()).flatten() {
            match key {
                Key::ESCAPE => return false,
                Key::BACKSPACE => self.reset(run.start, host),
                Key::Press(c) | Key::Release(c) => {
                    c.to_digit(16)
                        .into_iter()
                        .for_each(|digit| self.cpu.set_key(digit as u8, key == Key::Press(c)));
                }
            }
        }
        true
    }

    /// Runs the frame, or a slice of it. Returns the reason to stop, and whether the run lives on.
    fn advance(&mut self, run: &mut Run, host: &mut dyn Host) -> (Stop, bool) {
        if run.budget.is_none() && (run.last_frame == Some(run.frame) || !self.read_keys(run, host))
        {
            self.show_last(run, host);
            return (Stop::Finished, true);
        }
        let is_waiting = self.cpu.awaiting.is_some();
        let budget = *run.budget.get_or_insert(if is_waiting {
            0
        } else {
            self.settings.instructions_a_frame()
        });
        if budget > 0 && run.is_watched && !std::mem::replace(&mut run.is_step_announced, true) {
            return (Stop::Step(self.position()), true);
        }
        let count = budget.min(if run.is_watched { 1 } else { INSTRUCTIONS_A_SLICE });
        run.is_step_announced = false;
        let outcome = self.cpu.run(count);
        let here = self.cpu.counter;
        let remark = match outcome {
            Ok(()) if count < budget => {
                run.budget = Some(budget - count);
                return (Stop::Yield, true);
            }
            Ok(()) | Err(Pause::Frame) => return (self.end_frame(run, is_waiting, host), true),
            Err(Pause::Fault(fault)) => {
                self.show_last(run, host);
                return (Stop::Failed(self.finding(fault)), true);
            }
            Err(Pause::Spins) => {
                format!("the program has finished: it jumps to itself at {here:04X}")
            }
            Err(Pause::Exit) => format!("the program has finished: it exits at {here:04X}"),
        };
        self.sound(run, host);
        host.note_activity(Activity::Finished(&self.cpu.screen.picture));
        self.show_last(run, host);
        host.remark(&remark);
        (Stop::Finished, false)
    }

    fn end_frame(&mut self, run: &mut Run, was_waiting: bool, host: &mut dyn Host) -> Stop {
        self.sound(run, host);
        self.cpu.tick_timers();
        (run.frame, run.budget, run.sounding) =
            (run.frame + 1, None, run.sounding.saturating_sub(1));
        if run.last_frame.is_some() {
            // A host that cannot animate does not wait either, but may be recording the sound.
            return if host.can_animate() { Stop::Yield } else { Stop::Wait(FRAME) };
        }
        if self.cpu.awaiting.is_some() && !was_waiting && self.is_news(run) {
            host.show(&Panel::Picture {
                picture: Box::new(self.cpu.screen.picture.clone()),
                is_last: false,
            });
        }
        host.animate(Frame::Pixels(&self.cpu.screen.picture));
        host.note_activity(Activity::AwaitsKey(self.cpu.awaiting.is_some()));
        Stop::Wait(FRAME)
    }

    /// A program may wind the timer up again in each frame, so only what that adds is sounded.
    fn sound(&self, run: &mut Run, host: &mut dyn Host) {
        let (added, hertz) = (self.cpu.sound.saturating_sub(run.sounding), self.cpu.hertz());
        run.sounding += added;
        if added > 0 && hertz > 0.0 && (run.last_frame.is_none() || !host.can_animate()) {
            host.sound(Tone { hertz, length: Duration::saturating_mul(FRAME, added.into()) });
        }
    }

    /// Whether the screen has changed since this was last asked.
    fn is_news(&self, run: &mut Run) -> bool {
        run.shown.replace(self.cpu.screen.picture.clone()).as_ref()
            != Some(&self.cpu.screen.picture)
    }

    fn show_last(&self, run: &mut Run, host: &mut dyn Host) {
        let picture = &self.cpu.screen.picture;
        run.shown = Some(picture.clone());
        if run.last_frame.is_some() {
            host.print(&picture.plain());
        } else {
            host.show(&Panel::Picture { picture: Box::new(picture.clone()), is_last: true });
        }
    }

    fn position(&self) -> Position {
        let here = self.cpu.counter;
        let word = |address: u16| self.cpu.word(address).unwrap_or(0);
        let text = format!(
            "{:04X}  {}",
            word(here),
            meaning(word(here), word(here.wrapping_add(2)), &|_| None)
        );
        Position { line: here.into(), span: 0..text.len(), opens_line: true, text: Some(text) }
    }

    fn finding(&self, fault: Fault) -> Finding {
        let here = self.cpu.counter;
        let word = self.cpu.word(here).map(|word| format!("{word:04X} at ")).unwrap_or_default();
        let error = Finding::error(format!("{word}{here:04X} {fault}"))
            .maybe_hint(fault.hint(self.cpu.platform));
        Finding { place: image::place(&self.listing, here, 2), ..error }
    }
}

fn store(cpu: &mut Cpu, address: usize, byte: u8) {
    cpu.memory.get_mut(address).into_iter().for_each(|cell| *cell = byte);
}

impl Machine for Chip8 {
    /// Only the bytes that were edited change in memory, so a stopped program keeps what it wrote.
    fn load(&mut self, listing: &Listing) {
        let old = std::mem::replace(&mut self.image, Image::of(listing));
        for at in
            (0..old.end().max(self.image.end())).filter(|&at| old.byte(at) != self.image.byte(at))
        {
            store(&mut self.cpu, at, self.image.byte(at).unwrap_or(0));
        }
        self.listing = listing.clone();
    }

    fn forget(&mut self) {
        self.run = None;
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.settings.set(name, value)?;
        self.cpu.quirks = self.settings.quirks();
        // Its memory and fonts are those of the old platform.
        self.run.take_if(|_| name == "platform");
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
        if let Start::Line(line) = start {
            poke(&mut self.cpu, line).map_err(|error| vec![error])?;
            self.is_poked = true;
            return Ok(());
        }
        self.check_fit()?;
        if self.settings.frames.is_none() && !host.can_animate() {
            let hint = "--frames 600, or SET frames 600, runs ten seconds unseen and prints the screen; --keys 30:5+,34:5- presses 5";
            return Err(vec![Finding::error("a live screen needs a terminal").hint(hint)]);
        }
        if let Start::Run(from) = start {
            let start = from.map_or(self.image.start(), |address| address as u16);
            self.reset(start, host);
            self.run =
                Some(Run { start, shown: Some(self.cpu.screen.picture.clone()), ..Run::default() });
        }
        let nothing = || {
            vec![Finding::error("there is no stopped program to continue").hint("RUN starts it")]
        };
        let run = self.run.as_mut().ok_or_else(nothing)?;
        let unfinished = run.last_frame.filter(|&last| last > run.frame);
        run.last_frame = self
            .settings
            .frames
            .map(|frames| unfinished.unwrap_or(run.frame.saturating_add(frames)));
        (run.is_watched, run.is_step_announced) = (watched, false);
        if run.last_frame.is_none() {
            // Nobody saw the keys come up while the program was stopped.
            self.cpu.release_all_keys();
        }
        Ok(())
    }

    fn run(&mut self, host: &mut dyn Host) -> Stop {
        let is_poked = std::mem::take(&mut self.is_poked);
        let Some(mut run) = self.run.take_if(|_| !is_poked) else { return Stop::Finished };
        let (mut stop, mut lives_on) = self.advance(&mut run, host);
        // A step is no slice of time, so the next is announced at once.
        if run.is_watched && run.budget.is_some() && stop == Stop::Yield {
            (stop, lives_on) = self.advance(&mut run, host);
        }
        self.run = lives_on.then_some(run);
        stop
    }

    fn answer(&mut self, _answer: Answer) {}

    fn suspend(&mut self, cause: Suspension, host: &mut dyn Host) {
        let Some(mut run) = self.run.take() else { return };
        if cause == Suspension::Interrupt {
            self.show_last(&mut run, host);
            host.remark(&format!("stopped at {:04X}", self.cpu.counter));
        } else if run.last_frame.is_none() && self.is_news(&mut run) {
            self.show_last(&mut run, host);
        }
        self.run = Some(run);
    }

    fn abandon(&mut self) {
        self.run = None;
    }

    fn is_suspended(&self) -> bool {
        self.run.is_some()
    }

    fn variables(&self) -> Vec<(String, String)> {
        let cpu = &self.cpu;
        let bytes = |values: &[u8]| {
            values.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
        };
        let returns: Vec<String> =
            cpu.returns.iter().rev().map(|address| format!("{address:04X}")).collect();
        let (low, high) = cpu.registers.split_at(8);
        let always = [
            ("V0-V7", bytes(low)),
            ("V8-VF", bytes(high)),
            ("I", format!("{:04X}", cpu.index)),
            ("PC", format!("{:04X}", cpu.counter)),
            ("DELAY", bytes(&[cpu.delay])),
            ("SOUND", bytes(&[cpu.sound])),
        ];
        let returns = (!returns.is_empty()).then(|| ("returns", returns.join(" ")));
        always.into_iter().chain(returns).map(|(name, value)| (name.to_owned(), value)).collect()
    }

    fn value_of(&self, name: &str) -> Result<String, &'static str> {
        peek(&self.cpu, name).ok_or("V0 to VF, I, DELAY, SOUND, or the byte at an address, as 0300")
    }

    fn take_reached(&mut self) -> Vec<u32> {
        let flags = (0..).zip(self.cpu.reached.iter_mut().take(self.image.end()));
        flags.filter_map(|(address, flag)| std::mem::take(flag).then_some(address)).collect()
    }

    fn has_heeded(&self, finding: &Finding) -> bool {
        let mut covered = PLATFORMS
            .iter()
            .filter(|other| other.instructions <= self.settings.platform().instructions);
        covered.any(|platform| finding.hint == Some(platform.advice()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::chip8::Chip8Language;
    use crate::machine::Language;

    struct Page(String);

    impl Host for Page {
        fn print(&mut self, text: &str) {
            self.0.push_str(text);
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
        #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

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

            let (mut machine, mut page) = (Chip8::new(), Page(String::new()));
            machine.set("platform", platform).unwrap();
            machine.set("frames", "20").unwrap();
            machine.load(&listing);
            machine.start(Start::Run(None), false, &mut page).unwrap();
            while machine.run(&mut page) == Stop::Yield {}
            prop_assert!([65 * 32, 129 * 64].contains(&page.0.len()));
        }
    }
}
