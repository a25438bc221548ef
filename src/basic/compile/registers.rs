//! Hands out the scratch registers of one bank.

use super::{Reg, SymbolId};
use crate::basic::limits::MAX_NAMES;

/// The register allocator of one bank.
#[derive(Debug, Default)]
pub struct ScratchRegisters {
    /// How many have been handed out for any purpose.
    pub reserved: usize,
    pub temporaries: Temporaries,
}

/// The registers for intermediate results. Statements share one set; the body of each function
/// has its own, since it runs in the middle of its caller's expression.
#[derive(Debug, Default)]
pub struct Temporaries {
    registers: Vec<Reg>,
    pub in_use: usize,
}

impl Temporaries {
    pub fn live(&self) -> impl Iterator<Item = Reg> {
        self.registers.iter().take(self.in_use).copied()
    }
}

impl ScratchRegisters {
    /// A register that nothing else will use, if one is left.
    pub fn reserve(&mut self) -> Option<Reg> {
        if self.reserved >= MAX_NAMES {
            return None;
        }
        let id = SymbolId::try_from(self.reserved).ok()?;
        self.reserved += 1;
        Some(Reg::scratch(id))
    }

    /// A register that is the caller's until `in_use` is set back.
    pub fn temporary(&mut self) -> Option<Reg> {
        if self.temporaries.in_use == self.temporaries.registers.len() {
            let fresh = self.reserve()?;
            self.temporaries.registers.push(fresh);
        }
        let register = self.temporaries.registers.get(self.temporaries.in_use).copied();
        self.temporaries.in_use += 1;
        register
    }
}
