//! The processor's singles: rounding them down, and writing them in as few digits as tell them
//! apart.

use crate::digits::Digits;

/// Plain notation may use this many places before the point, or after it.
const PLAIN_PLACES: i32 = 8;
/// Nine digits tell any two single-precision numbers apart.
const MOST_DIGITS: usize = 9;
/// From here on, every single-precision number is whole.
const ALL_WHOLE_FROM: f32 = 8_388_608.0;

/// A sign or a space, and then the digits. NaN has no text.
pub fn format(x: f32) -> Option<String> {
    let sign = if x < 0.0 { '-' } else { ' ' };
    let magnitude = x.abs();
    if magnitude.is_nan() {
        return None;
    }
    if magnitude < ALL_WHOLE_FROM && magnitude == floor(magnitude) {
        return Some(format!("{sign}{}", magnitude as u32));
    }
    if magnitude.is_infinite() {
        return Some(format!("{sign}3.4028237E+38"));
    }
    let digits = Digits::from_scientific(&shortest_digits(magnitude));
    let (mantissa, exponent) = digits.scientific();
    Some(if digits.fits(PLAIN_PLACES) {
        format!("{sign}{}", digits.plain())
    } else {
        format!("{sign}{mantissa}E{exponent:+}")
    })
}

/// A number for one of our own messages.
pub fn describe(x: f32) -> String {
    format(x).map_or_else(|| "not a number".to_owned(), |text| text.trim_start().to_owned())
}

/// The fewest digits that lie nearer to `magnitude` than to its neighbours. Rust also allows digits
/// that lie exactly halfway, and so writes 33554448 as 33554450.
fn shortest_digits(magnitude: f32) -> String {
    let halfway_to = |neighbour: f32| f64::from(magnitude).midpoint(f64::from(neighbour));
    let low = halfway_to(magnitude.next_down());
    let high = halfway_to(magnitude.next_up());
    let is_inside = |text: &String| text.parse().is_ok_and(|x: f64| low < x && x < high);
    let shortest = format!("{magnitude:e}");
    if is_inside(&shortest) {
        return shortest;
    }
    (0..MOST_DIGITS)
        .map(|places| format!("{magnitude:.places$e}"))
        .find(is_inside)
        .unwrap_or(shortest)
}

/// Rounds down. `f32::floor` is a library call on the baseline x86-64, and INT is everywhere.
#[inline]
pub fn floor(x: f32) -> f32 {
    if x.abs() < ALL_WHOLE_FROM {
        let whole = x as i32 as f32;
        if whole > x { whole - 1.0 } else { whole }
    } else {
        x
    }
}

/// SGN. Unlike `f32::signum`, it gives 0 for 0 and for NaN.
pub fn sign(x: f32) -> f32 {
    f32::from(i8::from(x > 0.0) - i8::from(x < 0.0))
}

/// The value of up to six digits, perhaps after a space, which every dialect reads alike.
#[inline]
pub fn few_digits(text: &[char]) -> Option<i32> {
    let digits = text.strip_prefix(&[' ']).unwrap_or(text);
    if !(1..=6).contains(&digits.len()) {
        return None;
    }
    let mut whole = 0;
    for digit in digits {
        whole = 10 * whole + digit.to_digit(10)?;
    }
    Some(whole.cast_signed())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000,
            rng_seed: RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn floor_agrees_with_the_library(x in prop_oneof![any::<f32>(), -1e7f32..1e7]) {
            prop_assert_eq!(floor(x), x.floor());
        }
    }
}
