//! How far each row of a text can be trusted. A text that is nearly right must not be spoilt, so
//! there a line that parses is left alone.

use std::collections::BTreeSet;

use crate::listing::Listing;
use crate::machine::Language;
use crate::repair::Cost;
use crate::repair::ocr::judge::fault;

/// A text is nearly right if a smaller share of its lines than this show a sign of misreading.
const NEARLY_RIGHT: f32 = 0.1;
/// In a worse text, changing a line that parses costs this much more.
const CAUTION: Cost = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// It is a line, and right.
    Whole,
    /// It is a line, and its number is right.
    Number,
    /// Any of it may change, at this extra cost.
    Little(Cost),
}

/// What a row is, if it is taken as it stands.
#[derive(Clone, Copy)]
struct Line {
    number: u32,
    parses: bool,
    /// Whether its jumps all land.
    is_sound: bool,
}

/// The trust in each row. `dialects` are the languages of the machine that the text is for.
pub fn trust_in(text: &str, dialects: &[&dyn Language]) -> Vec<Trust> {
    let rows = lines(text, dialects);
    let lines: Vec<Line> = rows.iter().flatten().copied().collect();
    let disorder =
        lines.array_windows().filter(|[above, below]| above.number >= below.number).count();
    let unsound = lines.iter().filter(|line| !line.parses || !line.is_sound).count();
    let is_nearly_right =
        ((unsound + 2 * disorder) as f32) < NEARLY_RIGHT * lines.len().max(15) as f32;
    let trust = |row: &Option<Line>| match (row, is_nearly_right) {
        (Some(Line { parses: true, .. }), true) => Trust::Whole,
        (Some(_), true) => Trust::Number,
        (Some(Line { parses: true, is_sound: true, .. }), false) => Trust::Little(CAUTION),
        _ => Trust::Little(0.0),
    };
    rows.iter().map(trust).collect()
}

fn lines(text: &str, dialects: &[&dyn Language]) -> Vec<Option<Line>> {
    let Some(language) = dialects.first() else { return Vec::new() };
    let numbering = language.numbering();
    let split = |row| {
        let (digits, text) = numbering.split(row).filter(|(_, text)| !text.trim().is_empty())?;
        Some((numbering.parse(digits)?, text))
    };
    let rows: Vec<Option<(u32, &str)>> = text.lines().map(split).collect();
    // In a calculator's listing without numbers, a few rows start with one all the same.
    let printed = text.lines().filter(|row| !row.trim().is_empty()).count();
    if language.is_calculator() && 2 * rows.iter().flatten().count() <= printed {
        return vec![None; rows.len()];
    }
    let numbers: BTreeSet<u32> = rows.iter().flatten().map(|&(number, _)| number).collect();
    let line = |(number, text): (u32, &str)| Line {
        number,
        parses: fault(dialects, number, text).is_none()
            && language.split_columns(&numbering.show(number, text), &Listing::default()).is_none(),
        is_sound: language.references(text).iter().all(|(_, target)| numbers.contains(target)),
    };
    rows.into_iter().map(|row| row.map(line)).collect()
}
