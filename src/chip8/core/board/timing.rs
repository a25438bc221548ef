//! How long each instruction took, in machine cycles, with its fetch.

use crate::chip8::core::instruction::{Instruction, V0};
use crate::chip8::core::interpreter::Interpreter;

/// One computer's speed.
#[derive(Debug)]
pub struct Timing {
    /// The cycles in a frame that the video leaves to the program.
    pub frame: u32,
    /// Those in a frame with the display off.
    pub blank_frame: u32,
    /// What counting down the delay timer takes of a frame.
    pub delay_tick: u32,
    /// The same for the sound timer.
    pub sound_tick: u32,
    /// The cost of every plain instruction, where no more is known. Otherwise each has the VIP's.
    flat_rate: Option<u32>,
    clear: u32,
    key_test: u32,
    sprite: fn(&Sprite) -> Cost,
}

/// What the time to draw a sprite depends on.
pub struct Sprite {
    pub column: u8,
    pub rows: u32,
    pub rows_on_screen: u32,
    /// How many bytes of the screen lost a pixel.
    pub collisions: u32,
    pub reaches_bottom: bool,
}

/// An instruction's cycles.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub cycles: u32,
    /// What it spends after it has waited for the next frame.
    pub after_wait: u32,
}

pub static VIP: Timing = Timing {
    frame: 1_836,
    blank_frame: 3_668,
    delay_tick: 8,
    sound_tick: 4,
    flat_rate: None,
    clear: 3_118,
    key_test: 82,
    sprite: |sprite| {
        let writing = 28 + sprite.rows_on_screen * if sprite.is_in_last_byte() { 34 } else { 50 };
        Cost {
            cycles: 134 + sprite.rows * (46 + sprite.shifting()),
            after_wait: writing + 4 * sprite.collisions - 4 * u32::from(sprite.reaches_bottom),
        }
    },
};

/// Its clearing loop takes ten cycles for each of 512 bytes.
pub static TWO_PAGE_VIP: Timing = Timing { clear: 5_184, ..VIP };

pub static ETI_660: Timing = Timing {
    frame: 1_640,
    blank_frame: 4_368,
    clear: 4_656,
    key_test: 310,
    sprite: |sprite| {
        let writing = sprite.rows_on_screen * if sprite.is_in_last_byte() { 45 } else { 61 };
        Cost::of(176 + sprite.rows * (45 + sprite.shifting()) + writing)
    },
    ..VIP
};

/// Only proportions are known, so the unit here is one plain instruction.
pub static DREAM_6800: Timing = Timing {
    frame: 45,
    blank_frame: 45,
    delay_tick: 0,
    sound_tick: 0,
    flat_rate: Some(1),
    clear: 1,
    key_test: 15,
    sprite: |sprite| Cost::of(1 + sprite.rows),
};

/// What a skip that is taken adds.
const SKIP: u32 = 4;

impl Sprite {
    /// The cycles that move one row to its place within a byte.
    fn shifting(&self) -> u32 {
        20 * u32::from(self.column % 8)
    }

    /// Whether each row is written to one byte, and not to two.
    fn is_in_last_byte(&self) -> bool {
        self.column >= 56
    }
}

impl Cost {
    pub fn of(cycles: u32) -> Self {
        Self { cycles, after_wait: 0 }
    }
}

impl Timing {
    pub fn of_sprite(&self, sprite: &Sprite) -> Cost {
        (self.sprite)(sprite)
    }

    pub fn of_skipping(&self) -> u32 {
        if self.flat_rate.is_some() { 0 } else { SKIP }
    }

    /// The cycles of an instruction that is about to run, but for drawing and skipping.
    pub fn of_instruction(&self, instruction: Instruction, before: &Interpreter) -> u32 {
        if instruction == Instruction::Clear {
            self.clear
        } else if matches!(instruction, Instruction::SkipIfDown(_) | Instruction::SkipIfUp(_)) {
            self.key_test
        } else {
            self.flat_rate.unwrap_or_else(|| on_vip(instruction, before))
        }
    }
}

#[allow(clippy::wildcard_enum_match_arm, reason = "the rest take about as long as FX07")]
fn on_vip(instruction: Instruction, before: &Interpreter) -> u32 {
    use Instruction as Is;
    let passes_page =
        |address: u16, step: u8| u32::from((address as u8).checked_add(step).is_none());
    match instruction {
        Is::MachineCode(_) => 40,
        Is::Return => 50,
        Is::Set(..) => 74,
        Is::Jump(_) | Is::Index(_) | Is::Copy(..) => 80,
        Is::SkipIfEqual(..) | Is::SkipIfUnequal(..) => 82,
        Is::AddToIndex(x) => 84 + 6 * passes_page(before.index, before.get(x)),
        Is::SmallDigit(_) => 88,
        Is::JumpPlus(_, base) => 90 + 2 * passes_page(base, before.get(V0)),
        Is::Call(_) => 94,
        Is::Store(last) | Is::Load(last) => 100 + 14 * u32::from(last.0),
        Is::Random(..) => 104,
        Is::Or(..)
        | Is::And(..)
        | Is::Xor(..)
        | Is::Add(..)
        | Is::Subtract(..)
        | Is::SubtractFrom(..)
        | Is::ShiftRight(..)
        | Is::ShiftLeft(..) => 112,
        Is::Decimal(x) => 152 + 16 * u32::from(before.decimal_digits(x).iter().sum::<u8>()),
        _ => 78,
    }
}
