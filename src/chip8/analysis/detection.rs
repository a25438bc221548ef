//! Which platform a program is for, where it plainly shows.

use std::ops::Range;

use super::flow::FlowAnalysis;
use crate::chip8::core::{
    Computer, DREAM, ETI660, HIRES, Halt, Instruction, InstructionSet, Pace, Platform, Random,
    Register, VIP, XO,
};
use crate::chip8::image::Image;
use crate::diagnostic::Finding;

/// The memory below the DREAM's screen that its listings fill. On the VIP it is the interpreter's.
const DREAM_SCRATCH: Range<u16> = 0x080..0x100;
const DREAM_SCREEN: Range<usize> = 0x100..0x200;
/// The rows that the ETI-660 has and the VIP lacks.
const ETI_ROWS: Range<u8> = 32..48;
/// A program that may be for a later platform is tried on the VIP for so many frames.
const TRIAL_FRAMES: u32 = 600;
const OVERRULING: &str = "--platform chooses another, as SET platform does in the REPL";

/// The platform to take when the user has chosen none.
pub struct Detection {
    pub platform: &'static Platform,
    /// Why, unless it is the VIP. Then this names another that the program may be for.
    pub note: Option<Finding>,
}

/// The note that a platform has been chosen for the user.
pub fn choice_note(platform: &Platform, reason: &str) -> Finding {
    Finding::note(format!("this is taken to be for {}, because {reason}", platform.title))
        .hint(OVERRULING)
}

pub fn is_choice_note(finding: &Finding) -> bool {
    finding.hint.as_deref() == Some(OVERRULING)
}

pub fn detect(image: &Image) -> Detection {
    let evidence = Evidence::of(image);
    let found = (evidence.of_two_pages())
        .or_else(|| evidence.of_eti_660())
        .or_else(|| evidence.of_dream())
        .or_else(|| evidence.of_later_platform());
    match found {
        Some((platform, reason)) => {
            Detection { platform, note: Some(choice_note(platform, &reason)) }
        }
        None => Detection { platform: &VIP, note: evidence.doubt() },
    }
}

/// Whether bytes that came without addresses make sense at 0600, and less so at 0200.
pub fn belongs_at_0600(at_0200: &Image, at_0600: &Image) -> bool {
    let moved = FlowAnalysis::on(at_0600, &ETI660);
    let mut targets: Vec<u16> = Vec::new();
    for &instruction in moved.code.values() {
        if let Instruction::Jump(to)
        | Instruction::Call(to)
        | Instruction::MachineCode(to @ 0x600..) = instruction
        {
            targets.push(to);
        }
    }
    if targets.iter().any(|&to| to < ETI660.origin) || at_0600.end() > ETI660.memory_bytes {
        return false;
    }
    let unmoved = FlowAnalysis::on(at_0200, &VIP);
    let named = unmoved.code.keys().filter_map(|&here| unmoved.operand(at_0200, here));
    let against = named.filter(|to| (VIP.origin..ETI660.origin).contains(to)).count();
    let in_favour = targets.iter().filter(|&&to| at_0600.word(to).is_some()).count();
    in_favour > against && moved.dead_ends(at_0600) < unmoved.dead_ends(at_0200)
}

/// Whether a program gets through its first seconds on the VIP. It is given a key whenever it waits
/// for one.
fn runs_on_vip(image: &Image) -> bool {
    let mut computer = Computer::new(&VIP, VIP.quirks, Random::seeded(0), image.end());
    computer.load(image.iter(), image.start(&VIP));
    for _ in 0..TRIAL_FRAMES {
        computer.set_key(0, false);
        computer.begin_frame(Pace::Instructions(VIP.instructions_a_frame));
        if let Err(halt) = computer.run(u32::MAX) {
            return !matches!(halt, Halt::Fault(_));
        }
        computer.end_frame();
    }
    true
}

/// A platform, and why it is chosen in words that can follow "because".
type Verdict = Option<(&'static Platform, String)>;

/// What shows when a program is read as one for the VIP.
struct Evidence<'a> {
    image: &'a Image,
    flow: FlowAnalysis,
    /// The instructions that run as they were typed.
    code: Vec<Word>,
}

#[derive(Clone, Copy)]
struct Word {
    address: u16,
    bits: u16,
    on_vip: Instruction,
}

impl std::fmt::Display for Word {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{:04X} at {:04X}", self.bits, self.address)
    }
}

impl<'a> Evidence<'a> {
    fn of(image: &'a Image) -> Self {
        let flow = FlowAnalysis::on(image, &VIP);
        let doubtful = flow.doubtful_words();
        let mut code: Vec<Word> = Vec::new();
        for (&address, &on_vip) in &flow.code {
            if !doubtful.contains(&address) {
                code.push(Word { address, bits: image.word(address).unwrap_or(0), on_vip });
            }
        }
        Self { image, flow, code }
    }

    fn find(&self, is_wanted: impl Fn(Word) -> bool) -> Option<Word> {
        self.code.iter().copied().find(|&word| is_wanted(word))
    }

    fn of_two_pages(&self) -> Verdict {
        if self.image.has_two_page_patch() {
            return Some((&HIRES, "it opens with 1260 017A".to_owned()));
        }
        let clear = self.find(|word| word.bits == 0x0230 && self.image.is_empty_at(0x230))?;
        Some((&HIRES, format!("{clear} clears the screen only there")))
    }

    /// What bears out an address that is typical of a computer: an instruction of its own, or a
    /// call to machine code, which is written for just one.
    fn sign_of(&self, platform: &Platform) -> Option<String> {
        let is_own = |word: Word| {
            let is_nothing_on_vip = matches!(
                word.on_vip,
                Instruction::Unknown | Instruction::MachineCode(_) | Instruction::Extended(_)
            );
            is_nothing_on_vip && matches!(platform.decode(word.bits), Instruction::Peculiar(_))
        };
        if let Some(word) = self.find(is_own) {
            return Some(format!("{word} is an instruction of that computer"));
        }
        let call = self.find(|word| matches!(word.on_vip, Instruction::MachineCode(_)))?;
        Some(format!("{call} calls machine code"))
    }

    /// The VIP runs a program at 0600 too, so the address alone settles nothing.
    fn of_eti_660(&self) -> Verdict {
        if self.flow.start != ETI660.start {
            return None;
        }
        let sign = match self.sign_of(&ETI660) {
            Some(sign) => sign,
            None => format!("{} names a row that the VIP lacks", self.use_of_eti_rows()?),
        };
        Some((&ETI660, format!("it starts at 0600, and {sign}")))
    }

    /// An instruction that puts a row below the VIP's screen in a variable that sprites are drawn
    /// by, or that tests for one.
    fn use_of_eti_rows(&self) -> Option<Word> {
        let mut row_variables: Vec<Register> = Vec::new();
        for word in &self.code {
            if let Instruction::Draw(_, y, _) = word.on_vip
                && !row_variables.contains(&y)
            {
                row_variables.push(y);
            }
        }
        self.find(|word| match word.on_vip {
            Instruction::Set(y, row) | Instruction::Random(y, row) => {
                ETI_ROWS.contains(&row) && row_variables.contains(&y)
            }
            // A loop over the VIP's rows ends at 32.
            Instruction::SkipIfIs(y, row) | Instruction::SkipIfIsNot(y, row) => {
                ETI_ROWS.contains(&row.wrapping_sub(1)) && row_variables.contains(&y)
            }
            _ => false,
        })
    }

    /// An address in the DREAM's low memory that the program fills and uses.
    fn use_of_dream_scratch(&self) -> Option<u16> {
        let (lowest, _) = self.image.iter().next()?;
        if !DREAM_SCRATCH.contains(&lowest) {
            return None;
        }
        let flow = FlowAnalysis::on(self.image, &DREAM);
        let mut named = flow.code.keys().filter_map(|&here| flow.operand(self.image, here));
        named.find(|&to| DREAM_SCRATCH.contains(&to) && self.image.word(to).is_some())
    }

    /// Here too the address alone settles nothing.
    fn of_dream(&self) -> Verdict {
        let used = self.use_of_dream_scratch()?;
        let dumps_screen =
            DREAM_SCREEN.into_iter().all(|address| self.image.byte(address).is_some());
        let sign = if dumps_screen {
            "it runs on through that computer's screen".to_owned()
        } else {
            self.sign_of(&DREAM)?
        };
        Some((&DREAM, format!("a part of it is at {used:04X}, and {sign}")))
    }

    fn of_later_platform(&self) -> Verdict {
        if self.image.end() > VIP.memory_bytes {
            return Some((&XO, "no other platform has the memory for it".to_owned()));
        }
        let (platform, word) = self.newest_instruction()?;
        // Some programs are written for several platforms, and use it only where they find it.
        if runs_on_vip(self.image) {
            return None;
        }
        Some((platform, format!("{word} is an instruction of that platform")))
    }

    /// An instruction that the VIP lacks, from the latest platform that any is from.
    fn newest_instruction(&self) -> Option<(&'static Platform, Word)> {
        let needed = self.code.iter().map(|word| word.on_vip.instruction_set()).max()?;
        // A program with machine code is for no later platform, whatever else it holds.
        if needed == InstructionSet::Base || !self.flow.machine_code.code.is_empty() {
            return None;
        }
        Some((needed.platform(), self.find(|word| word.on_vip.instruction_set() == needed)?))
    }

    /// The note for a program that runs on the VIP, but might be meant to do something else.
    fn doubt(&self) -> Option<Finding> {
        let is_xo = |word: Word| XO.decode(word.bits).instruction_set() == InstructionSet::Xo;
        let (other, sign) = if self.flow.start == ETI660.start {
            (&ETI660, "it starts at 0600".to_owned())
        } else if let Some((platform, word)) = self.newest_instruction() {
            (platform, format!("{word} is an instruction of {}", platform.title))
        } else if let Some(used) = self.use_of_dream_scratch() {
            (&DREAM, format!("a part of it is at {used:04X}"))
        } else {
            (
                &XO,
                format!(
                    "{} means more on XO-CHIP",
                    self.find(|word| word.on_vip.is_skip() && is_xo(word))?
                ),
            )
        };
        let note = format!("this is taken to be for {}, though {sign}", VIP.title);
        Some(Finding::note(note).hint(format!("if it is for {}, {}", other.title, other.advice())))
    }
}
