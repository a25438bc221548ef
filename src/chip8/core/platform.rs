//! The machines that ran CHIP-8, and the ways in which they differ.

use std::time::Duration;

use super::board::design::{self, Design, Wiring};
use super::fonts::{self, BigFont, SmallFont};
use super::instruction::Instruction;
use super::{MAX_MEMORY_BYTES, START};

/// Each set of instructions holds those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InstructionSet {
    Base,
    Super,
    Xo,
}

/// A machine that ran CHIP-8.
#[derive(Debug)]
pub struct Platform {
    /// What the setting `platform` calls it.
    pub name: &'static str,
    /// What messages call it.
    pub title: &'static str,
    pub instructions_a_frame: u32,
    pub quirks: Quirks,
    pub memory_bytes: usize,
    pub small_font: &'static SmallFont,
    pub big_font: &'static BigFont,
    pub instructions: InstructionSet,
    decoder: fn(u16) -> Instruction,
    pub frames_a_second: u32,
    /// Where a file without addresses loads.
    pub origin: u16,
    /// Where a program starts.
    pub start: u16,
    /// The computer, if it is one of the period and not just an interpreter.
    pub design: Option<&'static Design>,
}

impl PartialEq for Platform {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// The instructions that platforms run in different ways.
#[derive(Clone, Copy, Debug)]
pub struct Quirks {
    /// 8XY6 and 8XYE shift VX, and not VY.
    pub shift: bool,
    /// BNNN adds VX, and not V0.
    pub jump: bool,
    /// 8XY1, 8XY2 and 8XY3 set VF to 0.
    pub logic: bool,
    /// A sprite wraps round the edges of the screen, and is not clipped.
    pub wrap: bool,
    /// FX55 and FX65 add X to I, and not X + 1.
    pub memory_increment_by_x: bool,
    /// FX55 and FX65 add nothing to I.
    pub memory_leave_i_unchanged: bool,
    /// Drawing ends the frame.
    pub vblank: bool,
}

/// One of the [`Quirks`], for settings to find by name.
pub struct Quirk {
    /// Its name in chip-8-database.
    pub name: &'static str,
    pub switch: fn(&mut Quirks) -> &mut bool,
}

pub static QUIRKS: [Quirk; 7] = [
    Quirk { name: "shift", switch: |quirks| &mut quirks.shift },
    Quirk { name: "jump", switch: |quirks| &mut quirks.jump },
    Quirk { name: "logic", switch: |quirks| &mut quirks.logic },
    Quirk { name: "wrap", switch: |quirks| &mut quirks.wrap },
    Quirk { name: "memoryIncrementByX", switch: |quirks| &mut quirks.memory_increment_by_x },
    Quirk { name: "memoryLeaveIUnchanged", switch: |quirks| &mut quirks.memory_leave_i_unchanged },
    Quirk { name: "vblank", switch: |quirks| &mut quirks.vblank },
];

const NO_QUIRKS: Quirks = Quirks {
    shift: false,
    jump: false,
    logic: false,
    wrap: false,
    memory_increment_by_x: false,
    memory_leave_i_unchanged: false,
    vblank: false,
};

pub static VIP: Platform = Platform {
    name: "vip",
    title: "the COSMAC VIP",
    instructions_a_frame: 15,
    quirks: Quirks { vblank: true, logic: true, ..NO_QUIRKS },
    memory_bytes: 0x1000,
    small_font: &fonts::VIP,
    big_font: &[],
    instructions: InstructionSet::Base,
    decoder: Instruction::decode_on_vip,
    frames_a_second: 60,
    origin: START,
    start: START,
    design: Some(&design::VIP),
};

pub static HIRES: Platform = Platform {
    name: "hires",
    title: "the two-page VIP",
    decoder: Instruction::decode_on_two_page_vip,
    start: 0x260,
    design: Some(&design::TWO_PAGE_VIP),
    ..VIP
};

pub static ETI660: Platform = Platform {
    name: "eti660",
    title: "the ETI-660",
    instructions_a_frame: 10,
    quirks: Quirks { logic: true, ..NO_QUIRKS },
    small_font: &fonts::ETI_660,
    decoder: Instruction::decode_on_eti_660,
    frames_a_second: 50,
    origin: 0x600,
    start: 0x600,
    design: Some(&design::ETI_660),
    ..VIP
};

pub static DREAM: Platform = Platform {
    name: "dream",
    title: "the DREAM 6800",
    quirks: Quirks { wrap: true, ..NO_QUIRKS },
    small_font: &fonts::DREAM_6800,
    decoder: Instruction::decode_on_dream_6800,
    frames_a_second: 50,
    design: Some(&design::DREAM_6800),
    ..VIP
};

static MODERN: Platform = Platform {
    name: "modern",
    title: "modern CHIP-8",
    instructions_a_frame: 12,
    quirks: NO_QUIRKS,
    small_font: &fonts::SMALL,
    decoder: Instruction::decode,
    design: None,
    ..VIP
};

static SCHIP: Platform = Platform {
    name: "schip",
    title: "SUPER-CHIP",
    instructions_a_frame: 30,
    quirks: Quirks { shift: true, jump: true, memory_leave_i_unchanged: true, ..NO_QUIRKS },
    big_font: &fonts::BIG_SCHIP,
    instructions: InstructionSet::Super,
    ..MODERN
};

pub static XO: Platform = Platform {
    name: "xo",
    title: "XO-CHIP",
    instructions_a_frame: 100,
    quirks: Quirks { wrap: true, ..NO_QUIRKS },
    memory_bytes: MAX_MEMORY_BYTES,
    big_font: &fonts::BIG_XO,
    instructions: InstructionSet::Xo,
    ..MODERN
};

pub static PLATFORMS: [&Platform; 7] = [&VIP, &HIRES, &ETI660, &DREAM, &MODERN, &SCHIP, &XO];

impl Platform {
    /// What a word means here. An instruction that only later platforms have is still named.
    pub fn decode(&self, word: u16) -> Instruction {
        (self.decoder)(word)
    }

    /// The time from one frame to the next.
    pub fn frame(&self) -> Duration {
        Duration::from_secs(1) / self.frames_a_second
    }

    /// How its 1802 is connected, if it has one.
    pub fn wiring(&self) -> Option<Wiring> {
        self.design?.wiring
    }

    /// What to tell someone whose program needs this platform.
    pub fn advice(&self) -> String {
        format!("try --platform {0}, or in the REPL: SET platform {0}", self.name)
    }
}

impl InstructionSet {
    /// The first platform that had it.
    pub fn platform(self) -> &'static Platform {
        match self {
            Self::Base => &VIP,
            Self::Super => &SCHIP,
            Self::Xo => &XO,
        }
    }
}
