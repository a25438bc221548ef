//! The machines that ran CHIP-8, and the ways in which they differ.

use super::MAX_MEMORY_BYTES;
use super::fonts::{self, BigFont, SmallFont};

/// Each set of instructions holds those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InstructionSet {
    Base,
    Super,
    Xo,
}

#[derive(Debug)]
pub struct Platform {
    pub name: &'static str,
    pub title: &'static str,
    pub instructions_a_frame: u32,
    pub quirks: Quirks,
    pub memory_bytes: usize,
    pub small_font: &'static SmallFont,
    pub big_font: &'static BigFont,
    pub instructions: InstructionSet,
}

#[derive(Clone, Copy, Debug)]
pub struct Quirks {
    pub shift: bool,
    pub jump: bool,
    pub logic: bool,
    pub wrap: bool,
    pub memory_increment_by_x: bool,
    pub memory_leave_i_unchanged: bool,
    pub vblank: bool,
}

/// A quirk's name in chip-8-database, and its switch.
pub type Quirk = (&'static str, fn(&mut Quirks) -> &mut bool);

pub static QUIRKS: [Quirk; 7] = [
    ("shift", |it| &mut it.shift),
    ("jump", |it| &mut it.jump),
    ("logic", |it| &mut it.logic),
    ("wrap", |it| &mut it.wrap),
    ("memoryIncrementByX", |it| &mut it.memory_increment_by_x),
    ("memoryLeaveIUnchanged", |it| &mut it.memory_leave_i_unchanged),
    ("vblank", |it| &mut it.vblank),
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

static VIP: Platform = Platform {
    name: "vip",
    title: "the COSMAC VIP",
    instructions_a_frame: 15,
    quirks: Quirks { vblank: true, logic: true, ..NO_QUIRKS },
    memory_bytes: 0x1000,
    small_font: &fonts::VIP,
    big_font: &[],
    instructions: InstructionSet::Base,
};

static MODERN: Platform = Platform {
    name: "modern",
    title: "modern CHIP-8",
    instructions_a_frame: 12,
    quirks: NO_QUIRKS,
    small_font: &fonts::SMALL,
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

static XO: Platform = Platform {
    name: "xo",
    title: "XO-CHIP",
    instructions_a_frame: 100,
    quirks: Quirks { wrap: true, ..NO_QUIRKS },
    memory_bytes: MAX_MEMORY_BYTES,
    big_font: &fonts::BIG_XO,
    instructions: InstructionSet::Xo,
    ..MODERN
};

pub static PLATFORMS: [&Platform; 4] = [&VIP, &MODERN, &SCHIP, &XO];

impl Platform {
    pub fn usual() -> &'static Self {
        &VIP
    }

    pub fn largest() -> &'static Self {
        &XO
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
