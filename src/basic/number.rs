//! Numbers as text: printing them, and reading them from VAL, READ and INPUT.

use crate::digits::Digits;

/// Plain notation may use this many places before the point, or after it.
const PLAIN_PLACES: i32 = 8;
/// Nine digits tell any two single-precision numbers apart.
const MOST_DIGITS: usize = 9;
/// From here on, every single-precision number is whole.
const ALL_WHOLE_FROM: f32 = 8_388_608.0;

/// A number as STR$ gives it: a sign or a space, then its digits. NaN has no text.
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
/// that lie exactly halfway, and so writes 33554448 as 33554450; Vintage BASIC does not.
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

/// The number that a text starts with. An `E` with no digits after it spoils the whole number.
pub fn parse_prefix(text: &str) -> Option<f32> {
    let (mantissa, rest) = split_signed(text, skip_decimal)?;
    let (exponent, _) = match rest.strip_prefix(['E', 'e']) {
        Some(after_e) => split_signed(after_e, skip_digits)?,
        None => ("0", rest),
    };
    // Rust wants a digit, but a point alone is zero here.
    let zero = if mantissa.ends_with('.') { "0" } else { "" };
    format!("{mantissa}{zero}e{exponent}").parse().ok()
}

/// Splits a text after an optional sign and what `skip` passes over, which must not be empty.
fn split_signed(text: &str, skip: fn(&str) -> &str) -> Option<(&str, &str)> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let rest = skip(unsigned);
    if rest.len() == unsigned.len() {
        return None;
    }
    Some((text.strip_suffix(rest)?, rest))
}

fn skip_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

/// Skips digits that may have one point among them.
fn skip_decimal(text: &str) -> &str {
    let rest = skip_digits(text);
    rest.strip_prefix('.').map_or(rest, skip_digits)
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
        fn a_printed_number_reads_back_the_same(x in any::<f32>()) {
            prop_assert_eq!(parse_prefix(format(x).unwrap().trim_start()), Some(x));
        }

        #[test]
        fn floor_agrees_with_the_library(x in prop_oneof![any::<f32>(), -1e7f32..1e7]) {
            prop_assert_eq!(floor(x), x.floor());
        }
    }
}
