//! Runs the 1802's instructions. It knows nothing of the computer around it.

use super::opcode::{Condition, Opcode, Operand, Test};

/// What the processor is wired to.
pub trait Bus {
    fn read(&self, address: u16) -> u8;
    fn write(&mut self, address: u16, byte: u8);
    fn output(&mut self, port: u8, byte: u8);
    fn input(&mut self, port: u8) -> u8;
    /// Whether one of the lines EF1 to EF4 is active.
    fn flag(&mut self, line: u8) -> bool;
}

/// The registers, under the names that RCA gave them.
#[derive(Clone, Copy, Default)]
pub struct Cosmac {
    registers: [u16; 16],
    /// The accumulator.
    pub d: u8,
    /// The carry.
    pub df: bool,
    /// Which register is the program counter.
    pub p: u8,
    /// Which register points at operands.
    pub x: u8,
    /// X and P, as MARK last saved them.
    t: u8,
    /// The output line.
    pub q: bool,
    pub are_interrupts_enabled: bool,
}

impl Cosmac {
    pub fn get(&self, register: u8) -> u16 {
        self.registers.get(usize::from(register & 15)).copied().unwrap_or(0)
    }

    pub fn put(&mut self, register: u8, value: u16) {
        if let Some(slot) = self.registers.get_mut(usize::from(register & 15)) {
            *slot = value;
        }
    }

    pub fn pc(&self) -> u16 {
        self.get(self.p)
    }

    /// Moves a register on or back, and returns what it held before.
    pub fn advance(&mut self, register: u8, distance: i16) -> u16 {
        let before = self.get(register);
        self.put(register, before.wrapping_add_signed(distance));
        before
    }

    /// Runs one instruction, and says which it was. Waiting after [`Opcode::Idle`] is left to the
    /// caller.
    pub fn step(&mut self, bus: &mut impl Bus) -> Opcode {
        let here = self.pc();
        let opcode = Opcode::decode(bus.read(here));
        let following = [1, 2].map(|offset| bus.read(here.wrapping_add(offset)));
        self.advance(self.p, opcode.length().cast_signed());
        match opcode {
            Opcode::Idle | Opcode::Undefined => {}
            Opcode::Increment(n) => _ = self.advance(n, 1),
            Opcode::Decrement(n) => _ = self.advance(n, -1),
            Opcode::IncrementX => _ = self.advance(self.x, 1),
            Opcode::Load(n) => self.d = bus.read(self.get(n)),
            Opcode::LoadAndAdvance(n) => self.d = bus.read(self.advance(n, 1)),
            Opcode::LoadViaXAndAdvance => self.d = bus.read(self.advance(self.x, 1)),
            Opcode::Store(n) => bus.write(self.get(n), self.d),
            Opcode::StoreViaXAndDecrement => bus.write(self.advance(self.x, -1), self.d),
            Opcode::GetLow(n) => [_, self.d] = self.get(n).to_be_bytes(),
            Opcode::GetHigh(n) => [self.d, _] = self.get(n).to_be_bytes(),
            Opcode::PutLow(n) => self.put(n, self.get(n) & 0xFF00 | u16::from(self.d)),
            Opcode::PutHigh(n) => self.put(n, self.get(n) & 0x00FF | u16::from(self.d) << 8),
            Opcode::SetP(n) => self.p = n,
            Opcode::SetX(n) => self.x = n,
            Opcode::SetQ(is_on) => self.q = is_on,
            Opcode::Arithmetic(operation, operand) => {
                let operand = match operand {
                    Operand::AtX => bus.read(self.get(self.x)),
                    Operand::Immediate => following[0],
                };
                (self.d, self.df) = operation.apply(self.d, operand, self.df);
            }
            Opcode::Shift { is_left, takes_carry } => self.shift(is_left, takes_carry && self.df),
            Opcode::ShortBranch(condition) | Opcode::LongBranch(condition) => {
                if self.holds(condition, bus)
                    && let Some(target) = opcode.target(here, following)
                {
                    self.put(self.p, target);
                }
            }
            Opcode::ShortSkip => _ = self.advance(self.p, 1),
            Opcode::LongSkip(condition) => {
                if self.holds(condition, bus) {
                    self.advance(self.p, 2);
                }
            }
            Opcode::Output(port) => bus.output(port, bus.read(self.advance(self.x, 1))),
            Opcode::Input(port) => {
                self.d = bus.input(port);
                bus.write(self.get(self.x), self.d);
            }
            Opcode::Return { enables_interrupts } => {
                let saved = bus.read(self.advance(self.x, 1));
                self.x = saved >> 4;
                self.p = saved & 15;
                self.are_interrupts_enabled = enables_interrupts;
            }
            Opcode::Save => bus.write(self.get(self.x), self.t),
            Opcode::Mark => {
                self.t = self.x << 4 | self.p;
                bus.write(self.advance(2, -1), self.t);
                self.x = self.p;
            }
        }
        opcode
    }

    fn shift(&mut self, is_left: bool, entering: bool) {
        let entering = u8::from(entering);
        (self.d, self.df) = if is_left {
            (self.d << 1 | entering, self.d >> 7 == 1)
        } else {
            (self.d >> 1 | entering << 7, self.d & 1 == 1)
        };
    }

    fn holds(&self, condition: Condition, bus: &mut impl Bus) -> bool {
        let is_true = match condition.test {
            Test::Always => true,
            Test::Q => self.q,
            Test::Zero => self.d == 0,
            Test::Carry => self.df,
            Test::Flag(line) => bus.flag(line),
            Test::InterruptsEnabled => self.are_interrupts_enabled,
        };
        is_true != condition.is_negated
    }
}
