//! Numbers as text: for PRINT and STR$, and from VAL, READ and INPUT.

use crate::basic::fault::{Fault, Message};
use crate::basic::number::format;

/// A number as STR$ gives it.
pub fn to_text(x: f64) -> Result<String, Fault> {
    format(x as f32).ok_or_else(|| {
        Message::InvalidArgument.because(
            "this is no number: it comes of something like (-8)^.5, or infinity less infinity",
        )
    })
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
    }
}
