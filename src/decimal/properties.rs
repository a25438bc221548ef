//! Holds the arithmetic to an exact reference, at both precisions that calculators use.

use std::num::NonZero;

use bigdecimal::{BigDecimal, RoundingMode, Zero};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Decimal, Precision, Rounding, Wide};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Digits<const COUNT: u32>;

impl<const COUNT: u32> Precision for Digits<COUNT> {
    const DIGITS: u32 = COUNT;
    const MAX_EXPONENT: i32 = 99;
    const ROUNDING: Rounding = if COUNT == 10 { Rounding::HalfAway } else { Rounding::HalfEven };
}

fn exact<P: Precision>(x: Decimal<P>) -> BigDecimal {
    BigDecimal::new(x.mantissa.into(), (-x.exponent).into())
}

/// Few digits and runs of nines make ties and carries common. Near exponents cause cancellation.
fn operand() -> impl Strategy<Value = (i64, i32)> {
    let digits = prop_oneof![
        -999_999_999_999..1_000_000_000_000_i64,
        -30..30_i64,
        (0..20_i64).prop_map(|n| 9_999_999_990 + n)
    ];
    (digits, prop_oneof![-2..2, -14..14, -40..40])
}

fn check<P: Precision>((a, a_exponent): (i64, i32), (b, b_exponent): (i64, i32)) {
    let mode = if P::ROUNDING == Rounding::HalfAway {
        RoundingMode::HalfUp
    } else {
        RoundingMode::HalfEven
    };
    let rounded =
        |x: BigDecimal| x.with_precision_round(NonZero::new(P::DIGITS.into()).unwrap(), mode);
    let a = Decimal::<P>::scaled(a, a_exponent);
    let b = Decimal::<P>::scaled(b, b_exponent);
    let x = exact(a);
    let y = exact(b);
    assert_eq!(exact(a + b), rounded(&x + &y));
    assert_eq!(exact(a - b), rounded(&x - &y));
    assert_eq!(exact(a * b), rounded(&x * &y));
    assert_eq!((Wide::from(a) * Wide::from(b)).round(), a * b);
    let quotient = if y.is_zero() { None } else { Some(rounded(&x / &y)) };
    assert_eq!(a.checked_div(b).map(exact), quotient);
    assert_eq!(a.checked_sqrt().map(exact), x.sqrt().map(rounded));
    assert_eq!(
        exact(a.modulo(b)),
        if y.is_zero() { x.clone() } else { rounded((&x % &y + &y) % &y) }
    );
    assert_eq!(exact(a.trunc()), x.with_scale_round(0, RoundingMode::Down));
    assert_eq!(
        exact(a.to_places(2, Rounding::HalfAway)),
        x.with_scale_round(2, RoundingMode::HalfUp)
    );
    assert_eq!(a.cmp(&b), x.cmp(&y));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn ten_digits_with_ties_away_from_zero(a in operand(), b in operand()) {
        check::<Digits<10>>(a, b);
    }

    #[test]
    fn twelve_digits_with_ties_to_even(a in operand(), b in operand()) {
        check::<Digits<12>>(a, b);
    }
}
