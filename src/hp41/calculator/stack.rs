//! The stack, and the ways in which a function takes its arguments from it.

use super::{Calculator, Value, flag};
use crate::decimal::{Turn, Wide};
use crate::hp41::fault::{Fault, Message};
use crate::hp41::functions::{Flow, Outcome};
use crate::hp41::number::Number;

impl Calculator {
    #[inline]
    pub fn x(&self) -> Value {
        self.stack[0]
    }

    #[inline]
    pub fn y(&self) -> Value {
        self.stack[1]
    }

    /// Puts a value in X, lifting the stack unless the last function said not to.
    #[inline]
    pub fn recall(&mut self, value: impl Into<Value>) -> Outcome {
        let [x, y, z, t] = self.stack;
        self.stack = if self.lifts { [value.into(), x, y, z] } else { [value.into(), y, z, t] };
        Ok(Flow::Next)
    }

    /// Replaces X with a result, and keeps it as LASTX.
    #[inline]
    pub fn replace_x(&mut self, result: impl Into<Value>) -> Outcome {
        self.last_x = std::mem::replace(&mut self.stack[0], result.into());
        Ok(Flow::Next)
    }

    /// Replaces X and Y with one result.
    #[inline]
    pub fn replace_x_and_y(&mut self, result: Number) -> Outcome {
        let [x, _, z, t] = self.stack;
        (self.stack, self.last_x) = ([result.into(), z, t, t], x);
        Ok(Flow::Next)
    }

    pub fn enter(&mut self) -> Outcome {
        let [x, y, z, _] = self.stack;
        self.stack = [x, x, y, z];
        Ok(Flow::NoLift)
    }

    pub fn clear_x(&mut self) -> Outcome {
        self.stack[0] = Value::default();
        Ok(Flow::NoLift)
    }

    /// A result within the range. `None` is that of a function outside its domain.
    #[inline]
    pub fn fitted(&self, result: Option<Number>) -> Result<Number, Fault> {
        match result {
            Some(x) if x.is_in_range() => Ok(x),
            Some(x) if x.magnitude() < 0 || self.flags.get(flag::IGNORE_RANGE) => {
                Ok(Number::clamped(x))
            }
            Some(_) => Err(Message::OutOfRange.because("the result is beyond 9.999999999E99")),
            None => Err(self.outside_domain()),
        }
    }

    #[cold]
    fn outside_domain(&self) -> Fault {
        Message::DataError
            .because(format!("there is no result for this, with {} in X", self.x().in_full()))
    }

    #[inline]
    pub fn unary(&mut self, function: impl FnOnce(Number) -> Option<Number>) -> Outcome {
        self.replace_x(self.fitted(function(self.x().number()?))?)
    }

    /// A function of X that is worked out with digits to spare, and may need the angle mode.
    pub fn wide(&mut self, function: impl FnOnce(Wide, Turn) -> Option<Wide>) -> Outcome {
        let turn = self.flags.turn();
        self.unary(|x| Some(function(x.into(), turn)?.round()))
    }

    #[inline]
    pub fn binary(&mut self, function: impl FnOnce(Number, Number) -> Option<Number>) -> Outcome {
        self.replace_x_and_y(self.fitted(function(self.y().number()?, self.x().number()?))?)
    }

    pub fn keeping_y(
        &mut self,
        function: impl FnOnce(Number, Number) -> Option<Number>,
    ) -> Outcome {
        let y = self.y().number()?;
        self.unary(|x| function(y, x))
    }

    /// A function from Y and X to a new Y and X.
    pub fn pair(
        &mut self,
        function: impl FnOnce(Wide, Wide, Turn) -> Option<(Wide, Wide)>,
    ) -> Outcome {
        let (y, x) =
            function(self.y().number()?.into(), self.x().number()?.into(), self.flags.turn())
                .unzip();
        self.replace_both(y.map(|y| y.round()), x.map(|x| x.round()))
    }

    pub fn replace_both(&mut self, y: Option<Number>, x: Option<Number>) -> Outcome {
        let (y, x) = (self.fitted(y)?, self.fitted(x)?);
        self.stack[1] = y.into();
        self.replace_x(x)
    }

    #[inline]
    pub fn compare(&self, with: Value, holds: impl FnOnce(&Number, &Number) -> bool) -> Outcome {
        Ok(Flow::Test(holds(&self.x().number()?, &with.number()?)))
    }

    /// Unlike the other functions of X, this leaves LASTX alone.
    pub fn change_sign(&mut self) -> Outcome {
        self.stack[0] = (-self.x().number()?).into();
        Ok(Flow::Next)
    }

    pub fn sign(&mut self) -> Outcome {
        self.replace_x(Number::from(
            self.x().number().map_or(0, |x| if x.is_negative() { -1 } else { 1 }),
        ))
    }
}
