//! The instructions that load and store the elements of arrays.

use super::numbers::Numbers;
use super::single::Single;
use super::{Context, State};
use crate::basic::compile::{Reg, Subscript, SymbolId, TableIndex, TypedReg};
use crate::basic::fault::Fault;
use crate::basic::syntax::ast::Type;

impl State {
    pub(super) fn load_single<const RANK: usize>(
        &mut self,
        dst: Reg,
        array: SymbolId,
        subscripts: [Subscript; RANK],
        n: &mut Numbers,
        context: &Context<'_>,
    ) -> Result<(), Fault> {
        let element = *self.single_at(array, subscripts, n, context)?;
        n.put(dst, element);
        Ok(())
    }

    /// An element of an array of singles or integers.
    pub(super) fn single_at<const RANK: usize>(
        &mut self,
        array: SymbolId,
        subscripts: [Subscript; RANK],
        n: &mut Numbers,
        context: &Context<'_>,
    ) -> Result<&mut Single, Fault> {
        let mut values = [0.0; RANK];
        for (value, subscript) in values.iter_mut().zip(subscripts) {
            *value = self.subscript(subscript, n, context)?;
        }
        self.arrays.number(array, &values, context.symbols)
    }

    pub(super) fn load_element(
        &mut self,
        dst: TypedReg,
        array: SymbolId,
        subscripts: TableIndex,
        n: &mut Numbers,
        context: &Context<'_>,
    ) -> Result<(), Fault> {
        let subscripts = self.subscript_values(subscripts, n, context)?;
        if dst.kind == Type::Text {
            let element = self.arrays.text(array, &subscripts, context.symbols)?;
            let length = self.strings.set(dst.reg, element.iter().copied())?;
            self.meter.spend_on_chars(length);
        } else {
            n.set(dst, self.arrays.get_number(dst.kind, array, &subscripts, context.symbols)?);
        }
        Ok(())
    }

    pub(super) fn store_element(
        &mut self,
        x: TypedReg,
        array: SymbolId,
        subscripts: TableIndex,
        n: &mut Numbers,
        context: &Context<'_>,
    ) -> Result<(), Fault> {
        let subscripts = self.subscript_values(subscripts, n, context)?;
        if x.kind == Type::Text {
            let element = self.arrays.text(array, &subscripts, context.symbols)?;
            let length = self.strings.set_element(self.strings.get(x.reg).to_vec(), element)?;
            self.meter.spend_on_chars(length);
        } else {
            self.arrays.set_number(x.kind, array, &subscripts, n.get(x), context.symbols)?;
        }
        Ok(())
    }

    fn subscript_values(
        &mut self,
        subscripts: TableIndex,
        n: &mut Numbers,
        context: &Context<'_>,
    ) -> Result<Vec<f32>, Fault> {
        let subscripts = &context.image.subscripts[subscripts];
        subscripts.iter().map(|&subscript| self.subscript(subscript, n, context)).collect()
    }
}
