//! Words the places where a line may have been misread.

use std::collections::BTreeSet;
use std::ops::Range;

use super::judge::{Judge, Verdict};
use super::model::LineModel;
use super::numbers::promise;
use super::print::{Cell, Row, STRAY_CHARACTER, likeliest_text};
use super::wrapping::PrintedLine;
use crate::diagnostic::{Finding, Fix, Hint, abridged, counted};
use crate::repair::{Cost, span_in_text};
use crate::sorting::SharedSort;

/// A row with this much promise is no prose.
const PLAINLY_CODE: Cost = 14.0;
/// No line gets more doubts about its characters than this.
const MOST_RIVALS: usize = 3;

pub fn doubts(line: &PrintedLine<'_>, verdict: &Verdict, judge: &Judge<'_>) -> Vec<Finding> {
    let numbering = judge.language.numbering();
    let number = verdict.number;
    let text = verdict.best.text.as_str();
    let at = |span: Range<usize>| numbering.place(number, text, span);
    let at_number = || {
        let mut place = at(0..0);
        place.span = 0..numbering.label(number).len();
        place
    };
    if verdict.has_right_code == Some(true) && other_readings(verdict, judge.close).is_empty() {
        return Vec::new();
    }

    let mut doubts: Vec<Finding> = Vec::new();
    if let Some(reason) = line.row.doubt {
        doubts.push(Finding::warning(reason).at(at_number()).hint("compare it with the page"));
    } else if let Some((other, cost)) = line.head.rival
        && cost < judge.close
        && other != number
    {
        let hint = format!("it may be {}", numbering.label(other));
        doubts.push(Finding::warning("this number is not clear").at(at_number()).hint(hint));
    }
    let mut fixes = other_readings(verdict, judge.close);
    if fixes.is_empty() {
        fixes.extend(print_read_as_space(line, verdict));
    }
    for fix in fixes {
        let hint = wording(text, &fix);
        doubts.push(
            Finding::warning("this is not clear")
                .at(at(fix.span()))
                .hint(Hint::explained(&hint, fix)),
        );
    }
    if let Some(lost) = lost_end(line, verdict) {
        let fix = Fix::new(text.len()..text.len(), lost.as_str());
        let hint = format!("it may go on with {}", quoted(lost.trim()));
        let doubt = Finding::warning("what stands beside this line is left out");
        doubts.push(doubt.at(at(text.len()..text.len())).hint(Hint::explained(&hint, fix)));
    }
    for row in &line.passed_over {
        let lost = likeliest_text(&row.cells);
        let fix = Fix::new(text.len()..text.len(), lost.as_str());
        let hint =
            format!("it reads as {}, and may be the rest of this line or another", quoted(&lost));
        let doubt = Finding::warning("the row below has no clear number, and is left out");
        doubts.push(doubt.at(at(text.len()..text.len())).hint(Hint::explained(&hint, fix)));
    }
    if doubts.is_empty() && !line.is_verbatim() {
        doubts.extend(sign_of_misreading(verdict, judge));
    }
    doubts
}

/// The changes that give the close rivals, each at a place of its own.
fn other_readings(verdict: &Verdict, close: Cost) -> Vec<Fix> {
    let close = verdict.rivals.iter().filter(|rival| rival.cost < verdict.best.cost + close);
    let mut fixes: Vec<Fix> = Vec::new();
    for fix in close.map(|rival| difference(&verdict.best.text, &rival.text)) {
        let touches = |other: &Fix| {
            other.span().start <= fix.span().end && fix.span().start <= other.span().end
        };
        if fixes.len() < MOST_RIVALS && !fixes.iter().any(touches) {
            fixes.push(fix);
        }
    }
    fixes.order_by(|fix| fix.span().start);
    fixes
}

/// The first cell within a line that plainly holds print, and is read as a space all the same.
fn print_read_as_space(line: &PrintedLine<'_>, verdict: &Verdict) -> Option<Fix> {
    let mut at: usize = 0;
    for &(index, guess) in &verdict.best.guesses {
        let cell = line.cells.get(index)?;
        if guess.single() == Some(' ')
            && at < verdict.best.text.len()
            && cell.cost_as(' ') > STRAY_CHARACTER
        {
            return Some(Fix::new(at..at + 1, cell.likeliest()));
        }
        at += guess.characters().map(char::len_utf8).sum::<usize>();
    }
    None
}

/// The one change that turns a text into another.
pub fn difference(text: &str, other: &str) -> Fix {
    fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
        a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    }
    let start = shared(text.chars(), other.chars());
    let rest = text.get(start..).unwrap_or_default();
    let other_rest = other.get(start..).unwrap_or_default();
    let end = shared(rest.chars().rev(), other_rest.chars().rev());
    Fix::new(start..text.len() - end, other_rest.get(..other_rest.len() - end).unwrap_or_default())
}

fn wording(text: &str, fix: &Fix) -> String {
    let named = |text: &str| if text == " " { "a space".to_owned() } else { quoted(text) };
    match (text.get(fix.span()).unwrap_or_default(), fix.replacement()) {
        ("", other) => format!("there may be {} here", named(other)),
        (" ", "") => "the space may not be there".to_owned(),
        (read, "") => format!("{} may not be there", named(read)),
        (read, other) => format!("{} may be {}", named(read), named(other)),
    }
}

fn quoted(text: &str) -> String {
    format!("`{}`", abridged(text))
}

/// Clear print that follows a line closely, and is not read as part of it.
fn lost_end(line: &PrintedLine<'_>, verdict: &Verdict) -> Option<String> {
    let last =
        verdict.best.guesses.iter().rfind(|(_, guess)| guess.characters().any(|c| c != ' '))?;
    let rest = line.cells.get(last.0 + 1 + usize::from(last.1.takes_next)..)?;
    let gap = rest.iter().position(Cell::is_solid)?;
    if gap < 3 { Some(likeliest_text(rest)) } else { None }
}

/// What shows that a line is wrong, though no other reading of it is close.
fn sign_of_misreading(verdict: &Verdict, judge: &Judge<'_>) -> Option<Finding> {
    let numbering = judge.language.numbering();
    let text = verdict.best.text.as_str();
    let at = |span: Range<usize>| numbering.place(verdict.number, text, span);
    let doubt = if verdict.has_right_code == Some(false) {
        Finding::warning("this does not give its check code").at(at(0..text.len()))
    } else if let Some(fault) = judge.fault(verdict.number, text) {
        let span = span_in_text(&fault, text).unwrap_or(0..text.len());
        Finding::warning(format!("this may be misread: {}", fault.message)).at(at(span))
    } else {
        let (span, target) = judge.jumps_to_nowhere(text).into_iter().next()?;
        Finding::warning(format!("no {} was read", numbering.name(target))).at(at(span))
    };
    Some(match verdict.rivals.first() {
        Some(rival) => {
            let fix = difference(text, &rival.text);
            doubt.hint(Hint::explained(&wording(text, &fix), fix))
        }
        None => doubt.hint("compare it with the page"),
    })
}

/// The warning about rows that plainly hold statements, and are part of no line.
pub fn lines_without_numbers(
    rows: &[Row],
    lines: &[PrintedLine<'_>],
    model: &LineModel,
) -> Option<Finding> {
    let own_cells = lines.iter().flat_map(|line| line.cells.iter().chain(&line.row.cells));
    let shown = lines.iter().flat_map(|line| &line.passed_over).flat_map(|row| &row.cells);
    let used: BTreeSet<usize> = own_cells.chain(shown).filter_map(|cell| cell.id).collect();
    let is_unused =
        |row: &&Row| row.cells.iter().filter_map(|cell| cell.id).all(|id| !used.contains(&id));
    let lost: Vec<&Row> = rows
        .iter()
        .filter(is_unused)
        .filter(|row| promise(model, &row.cells) > PLAINLY_CODE)
        .collect();
    let first = abridged(likeliest_text(&lost.first()?.cells).trim());
    let message =
        format!("no number was found for {} of code, from {first}", counted(lost.len(), "row"));
    Some(Finding::warning(message).hint("any that belong to the listing must be typed in"))
}
