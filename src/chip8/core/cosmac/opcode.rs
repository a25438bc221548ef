//! From a byte to the 1802's instruction that it opens.

/// A decoded first byte. A number in it names one of the sixteen registers, or a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    Idle,
    Increment(u8),
    Decrement(u8),
    Load(u8),
    LoadAndAdvance(u8),
    Store(u8),
    GetLow(u8),
    GetHigh(u8),
    PutLow(u8),
    PutHigh(u8),
    /// Makes a register the program counter.
    SetP(u8),
    /// Makes a register the pointer to operands, which is called RX.
    SetX(u8),
    IncrementX,
    LoadViaXAndAdvance,
    StoreViaXAndDecrement,
    Arithmetic(Operation, Operand),
    Shift {
        is_left: bool,
        takes_carry: bool,
    },
    /// Goes to an address in the page that its second byte is in.
    ShortBranch(Condition),
    LongBranch(Condition),
    /// Passes over one byte.
    ShortSkip,
    /// Passes over two bytes.
    LongSkip(Condition),
    Output(u8),
    Input(u8),
    SetQ(bool),
    /// Takes X and P from memory.
    Return {
        enables_interrupts: bool,
    },
    Save,
    Mark,
    Undefined,
}

/// What is done with the accumulator, D, and an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Load,
    Or,
    And,
    Xor,
    Add {
        takes_carry: bool,
    },
    /// The operand less D.
    SubtractD {
        takes_borrow: bool,
    },
    /// D less the operand.
    SubtractMemory {
        takes_borrow: bool,
    },
}

/// Where an operand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    AtX,
    Immediate,
}

/// When a branch or a skip is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub test: Test,
    pub is_negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Always,
    Q,
    Zero,
    Carry,
    /// One of the input lines EF1 to EF4.
    Flag(u8),
    InterruptsEnabled,
}

impl Opcode {
    pub fn decode(byte: u8) -> Self {
        let n = byte & 15;
        let is_upper_half = n >= 8;
        let when = |test: Test, is_negated: bool| Condition { test, is_negated };
        match byte {
            0x00 => Self::Idle,
            0x01..=0x0F => Self::Load(n),
            0x10..=0x1F => Self::Increment(n),
            0x20..=0x2F => Self::Decrement(n),
            0x38 => Self::ShortSkip,
            0x30..=0x3F if n & 4 == 0 => Self::ShortBranch(when(test_of(n), is_upper_half)),
            0x30..=0x3F => Self::ShortBranch(when(Test::Flag(n % 4 + 1), is_upper_half)),
            0x40..=0x4F => Self::LoadAndAdvance(n),
            0x50..=0x5F => Self::Store(n),
            0x60 => Self::IncrementX,
            0x61..=0x67 => Self::Output(n),
            0x68 => Self::Undefined,
            0x69..=0x6F => Self::Input(n - 8),
            0x70 | 0x71 => Self::Return { enables_interrupts: n == 0 },
            0x72 => Self::LoadViaXAndAdvance,
            0x73 => Self::StoreViaXAndDecrement,
            0x78 => Self::Save,
            0x79 => Self::Mark,
            0x7A | 0x7B => Self::SetQ(byte == 0x7B),
            0x74..=0x77 | 0x7C..=0x7F => arithmetic(n, true),
            0x80..=0x8F => Self::GetLow(n),
            0x90..=0x9F => Self::GetHigh(n),
            0xA0..=0xAF => Self::PutLow(n),
            0xB0..=0xBF => Self::PutHigh(n),
            0xC8 => Self::LongSkip(when(Test::Always, false)),
            0xCC => Self::LongSkip(when(Test::InterruptsEnabled, false)),
            0xC0..=0xCF if n & 4 == 0 => Self::LongBranch(when(test_of(n), is_upper_half)),
            0xC0..=0xCF => Self::LongSkip(when(test_of(n), !is_upper_half)),
            0xD0..=0xDF => Self::SetP(n),
            0xE0..=0xEF => Self::SetX(n),
            0xF0..=0xFF => arithmetic(n, false),
        }
    }

    /// How many bytes the instruction takes.
    pub fn length(self) -> u16 {
        if matches!(self, Self::LongBranch(_)) {
            3
        } else if matches!(self, Self::ShortBranch(_) | Self::Arithmetic(_, Operand::Immediate)) {
            2
        } else {
            1
        }
    }

    pub fn cycles(self) -> u32 {
        if matches!(self, Self::LongBranch(_) | Self::LongSkip(_)) { 3 } else { 2 }
    }

    /// Where a branch at `here` goes. `following` are the two bytes after its first.
    pub fn target(self, here: u16, following: [u8; 2]) -> Option<u16> {
        if let Self::ShortBranch(_) = self {
            Some(here.wrapping_add(1) & 0xFF00 | u16::from(following[0]))
        } else if let Self::LongBranch(_) = self {
            Some(u16::from_be_bytes(following))
        } else {
            None
        }
    }
}

fn test_of(n: u8) -> Test {
    match n % 4 {
        0 => Test::Always,
        1 => Test::Q,
        2 => Test::Zero,
        _ => Test::Carry,
    }
}

/// The opcodes 7N do what FN do, but take DF in.
fn arithmetic(n: u8, takes_df: bool) -> Opcode {
    let operation = match n % 8 {
        0 => Operation::Load,
        1 => Operation::Or,
        2 => Operation::And,
        3 => Operation::Xor,
        4 => Operation::Add { takes_carry: takes_df },
        5 => Operation::SubtractD { takes_borrow: takes_df },
        6 => return Opcode::Shift { is_left: n >= 8, takes_carry: takes_df },
        _ => Operation::SubtractMemory { takes_borrow: takes_df },
    };
    Opcode::Arithmetic(operation, if n >= 8 { Operand::Immediate } else { Operand::AtX })
}

impl Operation {
    /// The new D and DF. After a subtraction, DF is set if there was no borrow.
    pub fn apply(self, d: u8, operand: u8, df: bool) -> (u8, bool) {
        match self {
            Self::Load => (operand, df),
            Self::Or => (d | operand, df),
            Self::And => (d & operand, df),
            Self::Xor => (d ^ operand, df),
            Self::Add { takes_carry } => d.carrying_add(operand, takes_carry && df),
            Self::SubtractD { takes_borrow } => operand.carrying_add(!d, !takes_borrow || df),
            Self::SubtractMemory { takes_borrow } => d.carrying_add(!operand, !takes_borrow || df),
        }
    }
}
