//! The instructions of checked arithmetic, which the dialect's own code works out.

use super::numbers::Numbers;
use super::{Context, State};
use crate::basic::arithmetic::{Arithmetic, ArithmeticError, calculate_fast, exact_integer};
use crate::basic::compile::{Subscript, TypedReg};
use crate::basic::fault::{Fault, internal_error};
use crate::basic::real::Real;
use crate::basic::syntax::ast::{Operator, Type};
use crate::basic::system::Report;

/// Each of these instructions takes as long as this many jumps of the dispatch loop, unless it
/// takes the fast path.
pub const INSTRUCTION_COST: i64 = 2;

impl State {
    #[inline]
    pub(super) fn calculate(
        &mut self,
        dst: TypedReg,
        operator: Operator,
        [a, b]: [TypedReg; 2],
        numbers: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), Fault> {
        let Arithmetic::Checked(checked) = context.dialect.numbers.arithmetic else {
            return Err(internal_error(format!("{operator:?} needs checked arithmetic")));
        };
        if checked.has_fast_path
            && [dst, a, b].iter().all(|register| register.is_single())
            && let Some(result) = calculate_fast(operator, numbers[a.reg], numbers[b.reg])
        {
            numbers.put(dst.reg, result);
            return Ok(());
        }
        self.meter.spend(INSTRUCTION_COST);
        let (x, x_type) = numbers.get_typed(a);
        let (y, y_type) = numbers.get_typed(b);
        let kind = match dst.kind {
            Type::Varying => (checked.result_type)(operator, x_type, y_type),
            Type::Number | Type::Integer | Type::Double | Type::Text => dst.kind,
        };
        let result = (checked.calculate)(operator, x, y, kind)
            .or_else(|error| self.recover(error, context))?;
        numbers.set_typed(dst, result, kind);
        Ok(())
    }

    /// Copies a number to a register of another type.
    #[inline]
    pub(super) fn convert_register(
        &mut self,
        dst: TypedReg,
        x: TypedReg,
        numbers: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), Fault> {
        if context.dialect.numbers.arithmetic.has_fast_path()
            && dst.kind == Type::Integer
            && x.is_single()
            && let Some(whole) = exact_integer(numbers[x.reg])
        {
            numbers.put(dst.reg, f32::from(whole));
            return Ok(());
        }
        self.convert(dst, numbers.get_typed(x), numbers, context)
    }

    /// The value of a subscript, which checked arithmetic makes an integer.
    #[inline]
    pub(super) fn subscript(
        &mut self,
        subscript: Subscript,
        numbers: &mut Numbers,
        context: &Context<'_>,
    ) -> Result<f32, Fault> {
        numbers.examine(subscript.reg);
        let x = numbers.subscript(subscript);
        let Arithmetic::Checked(checked) = context.dialect.numbers.arithmetic else { return Ok(x) };
        if exact_integer(x).is_some() {
            return Ok(x);
        }
        self.meter.spend(INSTRUCTION_COST);
        let whole = (checked.fit)(x.into(), Type::Integer).map_err(|error| error.fault)?;
        Ok(whole.nearest as f32)
    }

    #[inline]
    pub(super) fn convert(
        &mut self,
        dst: TypedReg,
        value: (Real, Type),
        numbers: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), Fault> {
        self.meter.spend(INSTRUCTION_COST);
        self.set_fitted(dst, value, numbers, context)
    }

    /// Sets a register to a number, rounded and checked as the register's type requires. A varying
    /// register takes on the number's own type.
    #[inline]
    pub(super) fn set_fitted(
        &mut self,
        dst: TypedReg,
        (x, own_type): (Real, Type),
        numbers: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), Fault> {
        let kind = if dst.kind == Type::Varying { own_type } else { dst.kind };
        let fitted = context.dialect.numbers.arithmetic.fit(x, kind);
        numbers.set_typed(dst, fitted.or_else(|error| self.recover(error, context))?, kind);
        Ok(())
    }

    /// Without ON ERROR, an error that has a substitute only prints a message, and the program goes
    /// on with that value.
    #[cold]
    fn recover(&self, error: ArithmeticError, context: &mut Context<'_>) -> Result<Real, Fault> {
        match error.substitute {
            Some(value) if !self.trap.is_set() => {
                let line = self.line_number(context.image);
                let warning = Report::Warning { message: &error.fault.message, line };
                context.system.report(warning, context.host);
                Ok(value)
            }
            Some(_) | None => Err(error.fault),
        }
    }
}
