//! The RCA 1802, or COSMAC, which is the processor of the VIP and of the ETI-660.

mod opcode;
mod processor;

pub use opcode::{Condition, Opcode, Operand, Operation, Test};
pub use processor::{Bus, Cosmac};
