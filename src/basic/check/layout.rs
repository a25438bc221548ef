//! Lines that hold more than was meant: a second column of the page, or a statement within a
//! string.

use std::rc::Rc;

use super::{Lint, RelatedTo};
use crate::basic::dialect::Dialect;
use crate::basic::gw::accepts;
use crate::basic::language::NUMBERING;
use crate::basic::program::ParsedLine;
use crate::basic::syntax::{Token, tokens};
use crate::diagnostic::Finding;

/// Of the wide gaps in one line, or the colons in one string, only so many are looked at.
const PLACES_TRIED: usize = 8;

/// Where a line goes on, after a wide gap or a rule, with a higher number and a statement.
fn second_column(line: &ParsedLine) -> Option<(usize, u32)> {
    let text = line.text.as_str();
    let numbers = text
        .match_indices(|c: char| c.is_ascii_digit())
        .filter_map(|(at, _)| text.split_at_checked(at));
    let after_gaps =
        numbers.filter(|(left, _)| ["  ", "\t", "| "].iter().any(|gap| left.ends_with(gap)));
    after_gaps.take(PLACES_TRIED).find_map(|(left, right)| {
        let (digits, statement) = NUMBERING.split(right)?;
        let number = NUMBERING.parse(digits).filter(|&number| Some(number) > line.id.number())?;
        let statement = statement.trim_start().split("  ").next()?;
        let is_in_string = left.matches('"').count() % 2 == 1;
        let is_line = statement.starts_with(char::is_alphabetic)
            && [Dialect::Vintage, Dialect::Gw].iter().any(|&dialect| accepts(dialect, statement));
        (is_line && !is_in_string && !left.trim().is_empty()).then_some((left.len(), number))
    })
}

/// A page in two columns, copied row by row. A remark may hold anything, so there it takes a
/// neighbour whose second column is in order with it.
pub fn two_columns(lines: &[Rc<ParsedLine>]) -> Vec<Lint<'_>> {
    let found: Vec<Option<(usize, u32)>> = lines.iter().map(|line| second_column(line)).collect();
    let number_in = |at: usize| found.get(at).copied().flatten().map(|(_, number)| number);
    let has_mistake = |at: usize| lines.get(at).is_some_and(|line| line.first_error().is_some());
    let mut lints: Vec<Lint<'_>> = Vec::new();
    for (at, (line, second)) in lines.iter().zip(&found).enumerate() {
        let Some((start, number)) = *second else { continue };
        let above = at.wrapping_sub(1);
        let is_in_column = number_in(above).is_some_and(|it| it < number) && has_mistake(above)
            || number_in(at + 1).is_some_and(|it| it > number) && has_mistake(at + 1);
        if has_mistake(at) || is_in_column {
            let error = Finding::error(format!(
                "line {number} stands beside this one: the listing is in two columns"
            ));
            let finding = error.hint("put each line on a row of its own");
            lints.push(Lint {
                finding,
                line,
                span: start..line.text.len(),
                related_to: RelatedTo::OwnLine,
            });
        }
    }
    lints
}

/// A string that runs to the end of its line, and ends in what reads as code.
pub fn open_string(line: &ParsedLine) -> Option<Lint<'_>> {
    let (Token::Text(inside), span) = tokens(&line.text, line.dialect).last()? else { return None };
    if span.len() != inside.len() + 1 {
        return None;
    }
    let is_code = |&(at, mark): &(usize, &str)| {
        let rest = inside.get(at + 1..).unwrap_or_default();
        if mark == ":" {
            !rest.trim().is_empty() && accepts(line.dialect, rest)
        } else {
            !rest.starts_with(' ') && accepts(line.dialect, &format!("PRINT {rest}"))
        }
    };
    let (at, _) = inside.match_indices([':', ';']).take(PLACES_TRIED).find(is_code)?;
    let warning = Finding::warning("this is a part of the string, which has no closing quote");
    let finding = warning.hint("is a \" missing before it?");
    Some(Lint {
        finding,
        line,
        span: span.start + 1 + at..span.end,
        related_to: RelatedTo::OwnLine,
    })
}
