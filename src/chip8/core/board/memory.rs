//! A board's memory as its interpreter uses it: for variables, for calls and for what is at I.

use super::Board;
use crate::chip8::core::fault::Fault;
use crate::chip8::core::instruction::Register;
use crate::chip8::core::interpreter::Interpreter;

impl Board {
    /// The byte at any address at all. The VIP's ROM reads as zeros.
    pub fn read(&self, memory: &[u8], address: u16) -> u8 {
        let at = usize::from(address) % self.map.bytes;
        if self.is_rom(address) && !self.design.habits.wraps_addresses {
            return 0;
        }
        memory.get(at).copied().unwrap_or(0)
    }

    pub(super) fn write(&self, memory: &mut [u8], address: u16, byte: u8) {
        if !self.is_rom(address)
            && let Some(cell) = memory.get_mut(usize::from(address) % self.map.bytes)
        {
            *cell = byte;
        }
    }

    fn is_rom(&self, address: u16) -> bool {
        self.design.wiring.is_some_and(|wiring| wiring.is_rom(address))
    }

    pub(super) fn read_word(&self, memory: &[u8], address: u16) -> u16 {
        u16::from_be_bytes([0, 1].map(|offset| self.read(memory, address.wrapping_add(offset))))
    }

    /// The address of a variable.
    pub(super) fn address_of(&self, register: Register) -> u16 {
        self.variables + u16::from(register.0)
    }

    /// Memory holds the variables. The interpreter's registers are a copy, which this renews.
    pub fn fetch_variables(&self, interpreter: &mut Interpreter) {
        for (register, address) in interpreter.registers.iter_mut().zip(self.variables..=u16::MAX) {
            *register = self.read(&interpreter.memory, address);
        }
    }

    /// Writes that copy back, after it has been changed.
    pub fn store_variables(&self, interpreter: &mut Interpreter) {
        for (&register, address) in interpreter.registers.iter().zip(self.variables..=u16::MAX) {
            self.write(&mut interpreter.memory, address, register);
        }
    }

    /// The addresses of so many bytes from I on.
    pub(super) fn at_index(
        &self,
        interpreter: &Interpreter,
        length: u8,
    ) -> Result<impl Iterator<Item = u16> + use<>, Fault> {
        let index = interpreter.index;
        let end = usize::from(index) + usize::from(length);
        if end > interpreter.platform.memory_bytes && !self.design.habits.wraps_addresses {
            return Err(Fault::IndexOutsideMemory(index));
        }
        Ok((0..length).map(move |offset| index.wrapping_add(offset.into())))
    }

    /// How many calls wait for their return. Machine code may have put the stack anywhere.
    fn call_depth(&self) -> usize {
        usize::from(self.map.stack.wrapping_sub(self.stack) / 2)
    }

    pub(super) fn push(&mut self, memory: &mut [u8], address: u16) -> Result<(), Fault> {
        let habits = self.design.habits;
        if self.call_depth() != habits.call_depth {
            self.stack = self.stack.wrapping_sub(2);
        } else if habits.forgets_oldest_call {
            for address in (self.stack..self.map.stack - 2).rev() {
                self.write(memory, address + 2, self.read(memory, address));
            }
        } else {
            return Err(Fault::StackFull);
        }
        let [high, low] = address.to_be_bytes();
        self.write(memory, self.stack, high);
        self.write(memory, self.stack.wrapping_add(1), low);
        Ok(())
    }

    pub(super) fn pop(&mut self, memory: &[u8]) -> Result<u16, Fault> {
        if self.stack == self.map.stack {
            return Err(Fault::StackEmpty);
        }
        let address = self.read_word(memory, self.stack);
        self.stack = self.stack.wrapping_add(2);
        Ok(address)
    }

    /// The return address of each call, the newest first.
    pub fn returns(&self, memory: &[u8]) -> Vec<u16> {
        let addresses = (self.stack..self.map.stack).step_by(2).take(self.design.habits.call_depth);
        addresses.map(|address| self.read_word(memory, address)).collect()
    }
}
