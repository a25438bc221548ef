//! The six registers of sums: Σx, Σx², Σy, Σy², Σxy and n.

use super::registers::Address;
use super::{Calculator, Value};
use crate::decimal::Wide;
use crate::hp41::fault::Fault;
use crate::hp41::functions::{Flow, Outcome};
use crate::hp41::number::Number;
use crate::hp41::step::Operand;

const SUMS: usize = 6;

impl Calculator {
    fn sums(&self) -> Result<[Number; SUMS], Fault> {
        let mut sums = [Number::ZERO; SUMS];
        for (sum, number) in sums.iter_mut().zip(self.block(self.first_sum, SUMS)?) {
            *sum = self.read(Address::Numbered(number)).number()?;
        }
        Ok(sums)
    }

    pub fn place_sums(&mut self, operand: Operand) -> Outcome {
        self.first_sum = self.block(self.operand_number(operand)?, SUMS)?.start;
        Ok(Flow::Next)
    }

    pub fn clear_sums(&mut self) -> Outcome {
        self.block(self.first_sum, SUMS)?
            .for_each(|number| self.write(Address::Numbered(number), Value::default()));
        Ok(Flow::Next)
    }

    /// Σ+ and Σ-. A sum that overflows stops at the largest number, and is no error.
    pub fn accumulate(&mut self, sign: i64) -> Outcome {
        let sums = self.sums()?;
        let (x, y, one) = (self.x().number()?, self.y().number()?, Number::from(1));
        let terms = [(x, one), (x, x), (y, one), (y, y), (x, y), (one, one)];
        let mut count = Number::ZERO;
        for ((sum, (a, b)), number) in sums.into_iter().zip(terms).zip(self.first_sum..) {
            count = Number::clamped(
                (Wide::from(sum) + Wide::from(a * Number::from(sign)) * b.into()).round(),
            );
            self.write(Address::Numbered(number), count.into());
        }
        self.replace_x(count).map(|_| Flow::NoLift)
    }

    pub fn mean(&mut self) -> Outcome {
        let [x, _, y, _, _, count] = self.sums()?;
        self.replace_both(y.checked_div(count), x.checked_div(count))
    }

    pub fn standard_deviation(&mut self) -> Outcome {
        let [x, xx, y, yy, _, count] = self.sums()?;
        let deviation = |sum: Number, squares: Number| {
            let spread = Wide::from(count) * squares.into() - Wide::from(sum) * sum.into();
            Some(
                spread
                    .checked_div(&(Wide::from(count) * (Wide::from(count) - Wide::from(1))))?
                    .sqrt()?
                    .round(),
            )
        };
        self.replace_both(deviation(y, yy), deviation(x, xx))
    }
}
