//! Gives the numbers and strings of a listing registers of their own, which are loaded once before
//! the run.

use super::{Compiler, Op, Reg, TypedReg};
use crate::basic::limits::MAX_NAMES;
use crate::basic::real::Real;
use crate::basic::syntax::ast::Type;
use crate::basic::vm::CHARS_PER_JUMP;

/// This many different constants of a kind live in registers. Any more are loaded where they are
/// used.
const POOLED_CONSTANTS: usize = MAX_NAMES / 2;
/// So is a string of more bytes than this, which could break a limit.
const LONGEST_POOLED: usize = 255;

impl Compiler<'_> {
    /// A register that holds a constant.
    pub(super) fn constant(&mut self, value: f32) -> Reg {
        if let Some(&reg) = self.constants.get(&value.to_bits()) {
            return reg;
        }
        if self.constants.len() < POOLED_CONSTANTS
            && let Some(reg) = self.scratch.numbers.reserve()
        {
            self.constants.insert(value.to_bits(), reg);
            self.image.constants.push((reg, value));
            return reg;
        }
        let dst = self.temporary(Type::Number).reg;
        self.emit(Op::Constant { dst, value });
        dst
    }

    /// A register that holds a constant of a type.
    pub(super) fn typed_constant(&mut self, value: Real, kind: Type) -> TypedReg {
        let fitted = self.arithmetic().fit(value, kind);
        if !kind.is_wide() && fitted.is_ok_and(|fitted| fitted == value) {
            return TypedReg { kind, reg: self.constant(value.nearest as f32) };
        }
        let dst = self.temporary(kind);
        let number = self.image.wide_constants.add(value);
        self.emit(Op::LoadWide { dst, number });
        dst
    }

    /// A string of the listing, in `wanted` if its type is right.
    pub(super) fn text_constant(&mut self, text: &str, wanted: Option<TypedReg>) -> TypedReg {
        let text = self.dialect.encode(text);
        let count = text.chars().count();
        let Some(reg) = self.pooled_text(&text) else {
            let literal = self.image.literals.add(text);
            return self.emit_result(Type::Text, wanted, |dst| Op::Literal { dst, literal });
        };
        let constant = TypedReg { kind: Type::Text, reg };
        if let Some(wanted @ TypedReg { kind: Type::Text, .. }) = wanted {
            self.copy(wanted, constant);
            return wanted;
        }
        if count >= CHARS_PER_JUMP {
            self.emit(Op::SpendOnChars { count: count as u32 });
        }
        constant
    }

    fn pooled_text(&mut self, text: &str) -> Option<Reg> {
        if let Some(&reg) = self.text_constants.get(text) {
            return Some(reg);
        }
        if text.len() > LONGEST_POOLED || self.text_constants.len() >= POOLED_CONSTANTS {
            return None;
        }
        let reg = self.scratch.texts.reserve()?;
        self.text_constants.insert(text.to_owned(), reg);
        self.image.text_constants.push((reg, text.to_owned()));
        Some(reg)
    }
}
