//! What sets each computer of the period apart: its memory map, its habits and its wiring.

use super::timing::{self, Timing};
use crate::chip8::core::interpreter::MAX_CALL_DEPTH;

/// So many return addresses fit between the ETI-660's ROM and the top of its stack.
const MAX_ETI_CALL_DEPTH: usize = 28;

/// How one computer was built.
#[derive(Debug)]
pub struct Design {
    /// The height of the screen, whose every row is eight bytes.
    pub rows: u8,
    pub map: MemoryMap,
    /// The map for a program that reaches into the top of the usual one, as if the computer had
    /// more memory.
    pub roomier_map: Option<MemoryMap>,
    /// `None` if the processor is not an 1802.
    pub wiring: Option<Wiring>,
    pub timing: &'static Timing,
    pub habits: Habits,
}

/// Where the interpreter keeps things.
#[derive(Clone, Copy, Debug)]
pub struct MemoryMap {
    /// How much memory there is. It is a power of two, and higher addresses repeat it.
    pub bytes: usize,
    /// Where V0 is.
    pub variables: u16,
    pub screen: u16,
    /// The call stack grows down from here.
    pub stack: u16,
    /// The first address of what is kept above the program.
    pub top: u16,
}

/// What an 1802 is connected to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    Vip,
    Eti660,
}

/// The ways in which an interpreter departs from the VIP's.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// FX0A ends when a key goes down, and not when it comes up.
    pub takes_key_on_press: bool,
    /// Of the keys that are down, only the highest is seen.
    pub sees_highest_key_only: bool,
    /// FX18 waits until the tone is over.
    pub waits_for_tone: bool,
    /// 8XY4 and 8XY5 write VF first, so that the result wins if VX is VF.
    pub writes_flag_first: bool,
    /// How many rows DXY0 draws.
    pub rows_of_dxy0: u8,
    /// I and the program counter go on from 0 past the end of memory.
    pub wraps_addresses: bool,
    /// How many calls can wait for their returns.
    pub call_depth: usize,
    /// A call too many is no error, and the oldest is forgotten. Several games start again from
    /// within a subroutine, and so leave one more call waiting each time.
    pub forgets_oldest_call: bool,
    /// Where FX29 writes the digit out, if the font is not kept in memory.
    pub digit_buffer: Option<u16>,
}

impl Wiring {
    /// The interpreter's own code is below this address.
    pub fn interpreter_end(self) -> u16 {
        match self {
            Self::Vip => 0x200,
            Self::Eti660 => 0x400,
        }
    }

    /// Whether an address is in read-only memory.
    pub fn is_rom(self, address: u16) -> bool {
        match self {
            Self::Vip => address >= 0x8000,
            Self::Eti660 => address & 0xFFF < self.interpreter_end(),
        }
    }

    /// Whether the maker's own code is at an address. typein has none of that.
    pub fn is_makers(self, address: u16) -> bool {
        address < self.interpreter_end() || self.is_rom(address)
    }
}

const VIP_HABITS: Habits = Habits {
    takes_key_on_press: false,
    sees_highest_key_only: false,
    waits_for_tone: false,
    writes_flag_first: false,
    rows_of_dxy0: 0,
    wraps_addresses: false,
    call_depth: MAX_CALL_DEPTH,
    forgets_oldest_call: false,
    digit_buffer: None,
};

/// The VIP keeps its screen at the very top of memory, and all else in the page below that.
const fn vip_map(bytes: u16, screen_bytes: u16) -> MemoryMap {
    let screen = bytes - screen_bytes;
    MemoryMap {
        bytes: bytes as usize,
        variables: screen - 0x10,
        screen,
        stack: screen - 0x31,
        top: screen - 0x60,
    }
}

pub static VIP: Design = Design {
    rows: 32,
    map: vip_map(0x1000, 0x100),
    roomier_map: Some(vip_map(0x2000, 0x100)),
    wiring: Some(Wiring::Vip),
    timing: &timing::VIP,
    habits: VIP_HABITS,
};

pub static TWO_PAGE_VIP: Design = Design {
    rows: 64,
    map: vip_map(0x1000, 0x200),
    roomier_map: Some(vip_map(0x2000, 0x200)),
    timing: &timing::TWO_PAGE_VIP,
    ..VIP
};

pub static ETI_660: Design = Design {
    rows: 48,
    map: MemoryMap { bytes: 0x1000, variables: 0x470, screen: 0x480, stack: 0x438, top: 0x1000 },
    roomier_map: None,
    wiring: Some(Wiring::Eti660),
    timing: &timing::ETI_660,
    habits: Habits {
        takes_key_on_press: true,
        sees_highest_key_only: true,
        wraps_addresses: true,
        call_depth: MAX_ETI_CALL_DEPTH,
        forgets_oldest_call: true,
        ..VIP_HABITS
    },
};

pub static DREAM_6800: Design = Design {
    rows: 32,
    map: MemoryMap { bytes: 0x1000, variables: 0x030, screen: 0x100, stack: 0x060, top: 0x1000 },
    roomier_map: None,
    wiring: None,
    timing: &timing::DREAM_6800,
    habits: Habits {
        takes_key_on_press: true,
        waits_for_tone: true,
        writes_flag_first: true,
        rows_of_dxy0: 16,
        digit_buffer: Some(0x008),
        ..VIP_HABITS
    },
};

impl Design {
    /// Whether an address is among the variables or on the screen.
    pub fn keeps_state_at(&self, address: usize) -> bool {
        let screen_end = usize::from(self.map.screen) + 8 * usize::from(self.rows);
        let is_variable = address / 16 == usize::from(self.map.variables) / 16;
        is_variable || (self.map.screen.into()..screen_end).contains(&address)
    }

    /// The map for a program that ends before an address.
    pub fn map_for(&self, program_end: usize) -> MemoryMap {
        match self.roomier_map {
            Some(roomier) if program_end > self.map.top.into() => roomier,
            Some(_) | None => self.map,
        }
    }
}
