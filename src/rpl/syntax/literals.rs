//! Numbers and names.

use crate::decimal::{Rounding, Turn, Wide};
use crate::diagnostic::abridged;
use crate::rpl::commands::Command;
use crate::rpl::modes::{BASES, Modes};
use crate::rpl::object::{Complex, Real};

const NOT_IN_NAMES: &str = "+-*/^=<>≤≥≠√!∡∫∂|_`\\";
const LONGEST_NAME: usize = 127;

pub fn is_number(word: &str) -> bool {
    word.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit() || c == '.')
}

/// Typed digits round a tie away from zero, unlike arithmetic.
pub fn real(word: &str) -> Result<Real, String> {
    if word.contains('_') {
        return Err("units are not supported".to_owned());
    }
    let read = || {
        let (mantissa, exponent) = word.split_once('E').unwrap_or((word, "0"));
        let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let all = Some([whole, fraction].concat())
            .filter(|all| !all.is_empty() && all.bytes().all(|byte| byte.is_ascii_digit()))?;
        let significant = all.trim_start_matches('0');
        let (taken, dropped) = significant.split_at(significant.len().min(18));
        let exponent =
            i32::from(exponent.parse::<i16>().ok()?) + dropped.len() as i32 - fraction.len() as i32;
        Some(Real::new(
            mantissa.starts_with('-'),
            taken.parse().unwrap_or(0),
            exponent,
            Rounding::HalfAway,
        ))
    };
    let x =
        read().ok_or_else(|| format!("`{}` is no number; is a space missing?", abridged(word)))?;
    if x.is_in_range() { Ok(x) } else { Err("exponents run from -499 to 499".to_owned()) }
}

/// What stands between the brackets of `(1,2)` or `(2,∡90)`.
pub fn complex(inside: &str, turn: Turn) -> Result<Complex, String> {
    let parts: Vec<&str> =
        inside.split([' ', '\n', ',', ';', '∡']).filter(|part| !part.is_empty()).collect();
    let [first, second] = parts.as_slice() else {
        return Err("a complex number has two parts".to_owned());
    };
    let (first, second) = (real(first)?, real(second)?);
    let polar = inside
        .contains('∡')
        .then(|| Wide::rectangular(second.into(), first.into(), turn))
        .flatten();
    Ok(polar.map_or(Complex { re: first, im: second }, |(im, re)| Complex {
        re: Real::clamped(re.round()),
        im: Real::clamped(im.round()),
    }))
}

/// What follows `#`. Without a letter for its base it is in the current one.
pub fn binary(word: &str, modes: &Modes) -> Result<u64, String> {
    let lettered =
        BASES.iter().find_map(|&(radix, letter)| Some((word.strip_suffix(letter)?, radix)));
    let (digits, radix) = lettered.unwrap_or((word, modes.base().0));
    let bits =
        u64::from_str_radix(digits, radix).ok().filter(|_| !digits.contains(char::is_lowercase));
    bits.ok_or_else(|| {
        format!("this is no whole number of 64 bits in base {radix}; end it with h, d, o or b to give its base")
    })
}

pub fn check_name(word: &str) -> Result<(), String> {
    match word.chars().find(|&c| NOT_IN_NAMES.contains(c) || c.is_control()) {
        _ if Command::named(word).is_some() => {
            Err(format!("{word} is a command, and cannot be a name"))
        }
        Some(c) => Err(format!(
            "`{}` is no command, and a name cannot hold `{c}`; is a space missing?",
            abridged(word)
        )),
        None if is_number(word) || word.chars().count() > LONGEST_NAME => {
            Err(format!("`{}` cannot be a name", abridged(word)))
        }
        None => Ok(()),
    }
}

/// Fails for a word that is no number, command or name.
pub fn check_word(word: &str) -> Result<(), String> {
    match Command::named(word) {
        Some(_) => Ok(()),
        None if is_number(word) => real(word).map(drop),
        None => check_name(word),
    }
}
