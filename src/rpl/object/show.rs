//! Objects as text.

use super::{Array, Complex, Flow, Object, Op, Program, Real, show_algebraic};
use crate::decimal::{Notation, Precision, Wide};
use crate::digits::Digits;
use crate::rpl::charset::{character, decode};
use crate::rpl::modes::{Modes, flag};

/// STD: every digit and no more, with an exponent only if twelve places cannot hold them.
pub fn standard(x: Real) -> String {
    let (digits, sign) = (
        Digits::new(&x.digits().to_string(), x.magnitude()),
        if x.is_negative() { "-" } else { "" },
    );
    if digits.fits(super::TwelveDigits::DIGITS as i32) {
        return format!("{sign}{}", digits.plain());
    }
    let (mantissa, exponent) = digits.scientific();
    format!("{sign}{mantissa}E{exponent}")
}

pub fn real(x: Real, modes: &Modes, separator: Option<char>) -> String {
    let Some((notation, places)) = modes.format() else { return standard(x) };
    let layout = x.layout(notation, places);
    format!(
        "{}.{}{}",
        layout.signed_whole(separator.filter(|_| notation == Notation::Fixed)),
        layout.fraction,
        layout.suffix()
    )
}

fn complex(z: Complex, modes: &Modes) -> String {
    if !modes.get(flag::POLAR) {
        return format!("({},{})", real(z.re, modes, None), real(z.im, modes, None));
    }
    let (angle, radius) = Wide::polar(z.im.into(), z.re.into(), modes.turn())
        .map(|(a, r)| (a.round(), r.round()))
        .unwrap_or_default();
    format!(
        "({},∡{})",
        real(Real::clamped(radius), modes, None),
        real(Real::clamped(angle), modes, None)
    )
}

fn binary(bits: u64, modes: &Modes) -> String {
    let (bits, (radix, letter)) = (modes.masked(bits), modes.base());
    match radix {
        2 => format!("# {bits:b}{letter}"),
        8 => format!("# {bits:o}{letter}"),
        16 => format!("# {bits:X}{letter}"),
        _ => format!("# {bits}{letter}"),
    }
}

/// A character that a file might not bring back is written as its code. A string that holds a quote
/// is counted.
fn string_for_file(codes: &[u8]) -> String {
    let spelt = |&code: &u8| match character(code) {
        c if c.is_control() || c.is_whitespace() && c != ' ' || "\\\"\u{ad}".contains(c) => {
            format!("\\{code:03}")
        }
        c => c.to_string(),
    };
    let inside: String = codes.iter().map(spelt).collect();
    if codes.contains(&b'"') {
        format!("C$ {} {inside}", codes.len())
    } else {
        format!("\"{inside}\"")
    }
}

fn bracketed(open: &str, parts: impl Iterator<Item = String>, close: &str) -> String {
    let words: Vec<String> = [open.to_owned()]
        .into_iter()
        .chain(parts)
        .chain([close.to_owned()])
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ")
}

fn array(array: &Array, modes: &Modes) -> String {
    let row = |row: &[Complex]| {
        bracketed("[", row.iter().map(|&element| array.number(element).written(modes)), "]")
    };
    let rows = array.rows().map(row).collect::<Vec<_>>().join(" ");
    if array.shape.rows.is_some() { format!("[{rows}]") } else { rows }
}

fn program(program: &Program, modes: &Modes) -> String {
    let word = |op: &Op| match op {
        Op::Push(object) => object.written(modes),
        Op::Evaluate(name) => name.within_list(modes),
        Op::Command(command) => command.name.to_owned(),
        Op::Structure(word, Flow::Loop(Some(counter))) => format!("{} {counter}", word.name()),
        Op::Structure(word, _) => word.name().to_owned(),
        Op::Bind(names, has_bracket) => bracketed(
            "→",
            names.iter().map(ToString::to_string),
            if *has_bracket { "«" } else { "" },
        ),
        Op::Unbind(_, true) => "»".to_owned(),
        _ => String::new(),
    };
    let (open, close) = if program.is_bare { ("", "") } else { ("«", "»") };
    bracketed(open, program.ops.iter().map(word), close)
}

impl Object {
    /// As it would be typed.
    pub fn written(&self, modes: &Modes) -> String {
        match self {
            Self::Real(x) => real(*x, modes, None),
            Self::Complex(z) => complex(**z, modes),
            Self::Text(codes) if modes.is_for_file => string_for_file(codes),
            Self::Text(codes) => format!("\"{}\"", decode(codes)),
            Self::Array(elements) => array(elements, modes),
            Self::List(items) => {
                bracketed("{", items.iter().map(|item| item.within_list(modes)), "}")
            }
            Self::Global(name) | Self::Local(name) => format!("'{name}'"),
            Self::Program(code) => program(code, modes),
            Self::Algebraic(_) => format!("'{}'", show_algebraic::expression(self, modes)),
            Self::Binary(bits) => binary(*bits, modes),
            Self::Tagged(tagged) => format!(":{}: {}", tagged.0, tagged.1.within_list(modes)),
            Self::Directory(variables) => bracketed(
                "DIR",
                variables
                    .iter()
                    .map(|(name, value)| format!("{name} {}", value.within_list(modes))),
                "END",
            ),
            Self::Command(command) => command.name.to_owned(),
        }
    }

    /// Within another object a name needs no quotes.
    pub fn within_list(&self, modes: &Modes) -> String {
        if let Self::Global(name) | Self::Local(name) = self {
            name.to_string()
        } else {
            self.written(modes)
        }
    }

    /// What →STR and DISP make of it.
    pub fn as_string(&self, modes: &Modes) -> String {
        if let Self::Text(codes) = self { decode(codes) } else { self.written(modes) }
    }

    /// As a level of the stack, on one line.
    pub fn on_stack(&self, modes: &Modes) -> String {
        match self {
            Self::Real(x) => real(*x, modes, Some(',')),
            Self::Tagged(tagged) => format!("{}: {}", tagged.0, tagged.1.within_list(modes)),
            _ => self.written(modes),
        }
        .replace('\n', "▪")
    }
}
