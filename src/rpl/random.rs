//! RAND and RDZ, digit for digit as on the calculator.

use super::object::Real;
use crate::decimal::Rounding;

const FIRST_SEED: u64 = 999_500_333_083_533;
const MULTIPLIER: u128 = 2_851_130_928_467;
const MODULUS: u128 = 1_000_000_000_000_000;

/// The calculator's multiplicative congruential generator.
pub struct Generator {
    state: u64,
}

impl Generator {
    /// The generator of a calculator whose memory has been cleared.
    pub fn new() -> Self {
        Self { state: FIRST_SEED }
    }

    /// The generator after `x RDZ`.
    pub fn seeded(x: Real) -> Self {
        let state = match x.magnitude() + 1 {
            exponent @ 0.. => x.digits() * 1000 + exponent as u64 % 100 * 10 + 1,
            _ => x.abs().to_places(12, Rounding::Truncate).units(12).unwrap_or(0) * 1000 + 1,
        };
        Self { state }
    }

    /// The next number, between 0 and 1.
    pub fn draw(&mut self) -> Real {
        self.state = (u128::from(self.state) * MULTIPLIER % MODULUS) as u64;
        Real::new(false, self.state, -15, Rounding::Truncate)
    }
}
