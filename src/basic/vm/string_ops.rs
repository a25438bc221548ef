//! The instructions on strings, most of them named for BASIC's function. Each counts the
//! characters that it handles against the slice.

use super::State;
use super::numbers::{invalid_argument, to_index};
use super::single::Single;
use super::strings::too_long;
use crate::basic::compile::Reg;
use crate::basic::fault::{Fault, Message};
use crate::basic::syntax::ast::Relation;

impl State {
    pub(super) fn set_text(&mut self, dst: Reg, text: &str) -> Result<(), Fault> {
        let length = self.strings.set(dst, text.chars())?;
        self.meter.spend_on_chars(length);
        Ok(())
    }

    pub(super) fn copy_text(&mut self, dst: Reg, text: Reg) -> Result<(), Fault> {
        self.substring(dst, text, 0, usize::MAX)
    }

    pub(super) fn join(&mut self, dst: Reg, a: Reg, b: Reg) -> Result<(), Fault> {
        let Some(length) = self.strings.join(dst, a, b) else {
            return Err(too_long(self.strings.get(a).len() + self.strings.get(b).len()));
        };
        self.meter.spend_on_chars(length);
        Ok(())
    }

    pub(super) fn compare_text(&mut self, a: Reg, b: Reg, relation: Relation) -> Single {
        let holds = relation.holds(self.strings.get(a), self.strings.get(b));
        self.meter.spend_on_chars(self.strings.get(a).len());
        Single::truth(holds)
    }

    pub(super) fn asc(&self, text: Reg) -> Result<f32, Fault> {
        let Some(&first) = self.strings.get(text).first() else {
            let cause = "ASC needs a character, but the string is empty";
            return Err(Message::InvalidArgument.because(cause));
        };
        Ok(u32::from(first) as f32)
    }

    pub(super) fn chr(&mut self, dst: Reg, code: f32) -> Result<(), Fault> {
        let Some(byte) = to_index(code).and_then(|code| u8::try_from(code).ok()) else {
            return Err(invalid_argument("CHR$ needs a code from 0 to 255", code));
        };
        let length = self.strings.set(dst, [char::from(byte)])?;
        self.meter.spend_on_chars(length);
        Ok(())
    }

    pub(super) fn spc(&mut self, dst: Reg, count: f32) -> Result<(), Fault> {
        let length = self.strings.set_spaces(dst, to_length(count)?)?;
        self.meter.spend_on_chars(length);
        Ok(())
    }

    pub(super) fn left(&mut self, dst: Reg, text: Reg, count: f32) -> Result<(), Fault> {
        self.substring(dst, text, 0, to_length(count)?)
    }

    pub(super) fn right(&mut self, dst: Reg, text: Reg, count: f32) -> Result<(), Fault> {
        let skipped = self.strings.get(text).len().saturating_sub(to_length(count)?);
        self.substring(dst, text, skipped, usize::MAX)
    }

    pub(super) fn mid(&mut self, dst: Reg, text: Reg, from: f32, count: f32) -> Result<(), Fault> {
        let Some(skipped) = to_index(from).and_then(|from| from.checked_sub(1)) else {
            return Err(invalid_argument("MID$ needs a position of 1 or more", from));
        };
        self.substring(dst, text, skipped, to_length(count)?)
    }

    fn substring(
        &mut self,
        dst: Reg,
        text: Reg,
        skipped: usize,
        count: usize,
    ) -> Result<(), Fault> {
        let length = self.strings.substring(dst, text, skipped, count)?;
        self.meter.spend_on_chars(length);
        Ok(())
    }
}

/// A length or a column, rounded down.
#[inline]
pub fn to_length(x: f32) -> Result<usize, Fault> {
    to_index(x).ok_or_else(|| invalid_argument("a length or column must be 0 or more", x))
}
