//! The mistakes that show in a listing without running it.

use super::calculator::Program;
use super::functions::{Function, Takes};
use super::labels::Labels;
use super::language::NUMBERING;
use super::number::has_too_many_digits;
use super::step::{MAX_TEXT_CHARS, Operand, Step};
use super::text::{Reading, gap, instructions, is_evenly_spaced, read_line};
use crate::diagnostic::Finding;
use crate::listing::Listing;

const LONGEST_LABEL: usize = 7;

/// From 128 on an operand is indirect, and synthetic tones are common in print.
fn is_out_of_range(function: &Function, operand: u8) -> bool {
    match function.takes {
        Takes::Flag => (56..128).contains(&operand),
        Takes::Digit => (10..128).contains(&operand) && function.topic.name != "TONE",
        _ => false,
    }
}

pub fn check_line(number: u32, text: &str) -> Option<Finding> {
    let place = |span| NUMBERING.place(number, text, span);
    let warning = match read_line(text) {
        Err(mistake) => return Some(mistake.finding(place)),
        Ok(Reading { step, is_guess: true, .. }) => {
            Finding::warning(format!("this is read as {step}"))
        }
        Ok(Reading { step: Step::Text(codes), .. }) if codes.len() > MAX_TEXT_CHARS => {
            Finding::warning(format!("a real step holds {MAX_TEXT_CHARS} characters at most"))
                .hint("append the rest in the next step")
        }
        Ok(Reading { step: Step::Number(keys, _), .. }) if has_too_many_digits(&keys) => {
            Finding::warning("the keyboard takes only the first ten digits of this")
                .hint("a zero before the point counts as one")
        }
        Ok(Reading { step: Step::Global(_, name), .. }) if name.len() > LONGEST_LABEL => {
            Finding::warning(format!(
                "the keyboard takes {LONGEST_LABEL} characters at most for a label"
            ))
        }
        Ok(Reading { step: Step::Function(function, Operand(number)), .. })
            if is_out_of_range(function, number) =>
        {
            Finding::warning(format!(
                "the keyboard does not take {number} after {}",
                function.topic.name
            ))
        }
        Ok(Reading { step: Step::Text(_), .. }) if text.matches('"').count() == 1 => {
            Finding::warning("this text has no closing quote")
        }
        Ok(Reading { step, .. }) => Finding::warning(step.why_lacking()?)
            .hint("the program stops with NONEXISTENT if it gets here"),
    };
    Some(warning.at(place(0..text.len())))
}

pub fn check(listing: &Listing) -> Vec<Finding> {
    let program = Program::new(instructions(listing));
    let labels = Labels::of(&program, listing.len());
    let is_spaced = is_evenly_spaced(&listing.iter().map(|(number, _)| number).collect::<Vec<_>>());
    let mut findings: Vec<Finding> = Vec::new();
    let mut expected = 1;
    for (at, (number, text)) in listing.iter().enumerate() {
        let whole = || NUMBERING.place(number, text, 0..text.len());
        if number > expected && !is_spaced {
            findings.push(gap(expected, number).at(whole()));
        }
        expected = number + 1;
        findings.extend(check_line(number, text));
        findings.extend(
            labels.missing(at).or_else(|| labels.unreached(at)).map(|finding| finding.at(whole())),
        );
    }
    findings
}
