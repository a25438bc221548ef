//! Reads a source several times over, each time with what the last has taught.

use std::collections::{BTreeMap, BTreeSet};

use super::judge::{Judge, Verdict};
use super::lessons::{Lesson, lessons};
use super::model::LineModel;
use super::numbers::{numbers_at, promise};
use super::print::Row;
use super::sequence::Head;
use super::wrapping::PrintedLine;
use super::{Clues, Recovered, RecoveredLine, Source};
use super::{columns, doubts, ordering, sequence, torn, unnumbered, wrapping};
use crate::catalog::{Choice, Model};
use crate::diagnostic::Finding;
use crate::machine::{Language, Scheme};
use crate::repair::Cost;
use crate::sorting::SharedSort;

const PASSES: usize = 3;
/// Fewer lines than this, one after another, may be chance.
const SHORTEST_RUN: usize = 6;
/// How many rows are looked at to tell which machine a page is for.
const SAMPLE_ROWS: usize = 150;
/// How far from its true place a character of OCR text may stand.
const TEXT_SLACK: f32 = 6.0;
/// By how little another reading must trail the best, to be a doubt. The network is surer of itself
/// than it should be.
const CLOSE_IN_A_PICTURE: Cost = 4.5;
const CLOSE_IN_TEXT: Cost = 2.5;

/// `None` if the source holds no listing.
pub fn recover(source: &mut dyn Source, clues: Clues) -> Option<Recovered> {
    let mut reader = Reader::new(likeliest_machine(source, clues.choice), clues, source.is_exact());
    let mut pass = reader.read(source.rows(), false);
    for count in 2..=PASSES {
        if pass.lines.is_empty() && source.is_exact() {
            return None;
        }
        source.learn(&pass.lessons);
        pass = reader.read(source.rows(), count == PASSES);
    }
    // OCR may lose every number. The user must hear of that, and not that there is no listing.
    let numbering = reader.machine.language.numbering();
    let bare_numbers =
        || source.rows().iter().filter(|row| torn::is_number(row, numbering)).count();
    if !pass.has_clear_line
        && !source.is_exact()
        && (pass.note.is_some() || bare_numbers() >= SHORTEST_RUN)
    {
        pass.lines.clear();
        let warning =
            Finding::warning("this looks like a listing, but no whole line of it is left");
        pass.note.get_or_insert(warning.hint("a picture of the page may do better, with scan"));
    } else if !pass.has_clear_line {
        return None;
    }
    let (lines, mut notes) = ordering::in_order(pass.lines, reader.machine.language);
    notes.extend(pass.note);
    Some(Recovered { model: reader.machine, lines, notes, line_starts: pass.starts })
}

/// The languages of a machine: the chosen dialect's, or else all.
pub fn dialects_of(machine: &'static Model, choice: Choice) -> Vec<&'static dyn Language> {
    let is_chosen = choice.dialect.is_some_and(|dialect| dialect.is_same_machine(machine));
    let dialects = Model::with_dialects().filter(|dialect| {
        if is_chosen { choice.dialect == Some(*dialect) } else { dialect.is_same_machine(machine) }
    });
    dialects.map(|dialect| dialect.language).collect()
}

/// The machine that was chosen, or else the one whose lines a source looks most like.
pub fn likeliest_machine(source: &dyn Source, choice: Choice) -> &'static Model {
    if let Some(chosen) = choice.machine.or(choice.dialect) {
        return choice.applied_to(chosen);
    }
    let rows = source.rows();
    let mut best: (Cost, &'static Model) = (0.0, Model::usual());
    for machine in Model::all() {
        let model = LineModel::new(&dialects_of(machine, choice));
        let mut total: Cost = 0.0;
        for row in rows.iter().step_by(rows.len() / SAMPLE_ROWS + 1) {
            let starts = row.word_starts().into_iter().take(2);
            let numbering = machine.language.numbering();
            let numbers = starts.flat_map(|(start, _)| numbers_at(row, start, &model, numbering));
            let as_lines = numbers.map(|number| number.promise - number.cost + 3.0);
            total += as_lines.fold(promise(&model, &row.cells).max(0.0), Cost::max);
        }
        if total > best.0 {
            best = (total, machine);
        }
    }
    best.1
}

struct Reader {
    machine: &'static Model,
    dialects: Vec<&'static dyn Language>,
    model: LineModel,
    scheme: Option<Scheme>,
    slack: f32,
    /// The lines that the model has learnt, each by the id of its first cell.
    learnt: BTreeMap<usize, String>,
    /// For each page, where print that is no part of the listing starts, beside every line.
    right_margins: BTreeMap<usize, f32>,
}

/// One reading of all the rows.
#[derive(Default)]
struct Pass {
    lines: Vec<RecoveredLine>,
    lessons: Vec<Lesson>,
    starts: Vec<usize>,
    note: Option<Finding>,
    /// Whether any line parses, and has a number that is not just letters. Prose has none such.
    has_clear_line: bool,
}

impl Reader {
    fn new(machine: &'static Model, clues: Clues, is_exact: bool) -> Self {
        let dialects = dialects_of(machine, clues.choice);
        Self {
            machine,
            model: LineModel::new(&dialects),
            dialects,
            scheme: clues.scheme,
            slack: if is_exact { 0.0 } else { TEXT_SLACK },
            learnt: BTreeMap::new(),
            right_margins: BTreeMap::new(),
        }
    }

    fn read(&mut self, rows: Vec<Row>, is_last: bool) -> Pass {
        let (rows, heads) = self.find_lines(rows);
        let numbers = listed_numbers(&heads);
        let judge = self.judge(&numbers);
        let printed = wrapping::lines(&rows, &heads, &judge, self.slack);

        let mut pass = Pass::default();
        let mut verdicts: Vec<Verdict> = Vec::new();
        let mut learnt: BTreeMap<usize, String> = BTreeMap::new();
        for line in &printed {
            // A line must not vouch for itself.
            let id = line
                .cells
                .iter()
                .rev()
                .find_map(|cell| cell.id.filter(|id| self.learnt.contains_key(id)));
            let own = id.and_then(|id| self.learnt.get(&id));
            if let Some(own) = own {
                self.model.learn(own, -1);
            }
            let judge = self.judge(&numbers);
            let verdict = judge.verdict(line);
            let recovered = recovered_line(line, &verdict, &judge);
            if recovered.is_sound
                && let Some(&(_, id)) = recovered.text_cells.first()
            {
                learnt.insert(id, verdict.best.text.clone());
            }
            if let Some(own) = own {
                self.model.learn(own, 1);
            }
            pass.lessons.extend(lessons(line, &verdict));
            pass.starts.extend(
                line.row.cells_from(line.head.number.start).iter().find_map(|cell| cell.id),
            );
            let is_credible = recovered.doubts.is_empty() || printed.len() >= SHORTEST_RUN;
            pass.has_clear_line |= recovered.is_sound && is_credible && has_plain_number(line);
            if !recovered.text.is_empty() {
                pass.lines.push(recovered);
            }
            verdicts.push(verdict);
        }

        if is_last {
            pass.note = doubts::lines_without_numbers(&rows, &printed, &self.model);
            return pass;
        }
        self.scheme = self.scheme.or_else(|| scheme_of(&printed, &verdicts, &self.judge(&numbers)));
        self.right_margins.append(&mut right_margins(&printed, &verdicts));
        for line in std::mem::replace(&mut self.learnt, learnt).values() {
            self.model.learn(line, -1);
        }
        for line in self.learnt.values() {
            self.model.learn(line, 1);
        }
        pass
    }

    fn judge<'a>(&'a self, numbers: &'a BTreeSet<u32>) -> Judge<'a> {
        Judge {
            model: &self.model,
            dialects: &self.dialects,
            language: self.machine.language,
            scheme: self.scheme,
            close: if self.slack == 0.0 { CLOSE_IN_A_PICTURE } else { CLOSE_IN_TEXT },
            numbers,
        }
    }

    /// The rows in the order of reading, and those of them that start lines.
    fn find_lines(&self, mut rows: Vec<Row>) -> (Vec<Row>, Vec<Head>) {
        let language = self.machine.language;
        let numbering = language.numbering();
        if self.slack > 0.0 {
            rows = torn::rejoined(rows, &self.model, language);
        }
        let pages = rows.chunk_by(|above, below| above.page == below.page);
        let mut rows: Vec<Row> = pages
            .flat_map(|page| columns::unfolded(page, &self.model, numbering, self.slack))
            .collect();
        for row in &mut rows {
            if let Some(&margin) = self.right_margins.get(&row.page) {
                let mut words = row.word_starts().into_iter().skip(1);
                let beyond =
                    words.find(|&(start, gap)| gap >= 2 && (row.x_of(start) - margin).abs() < 3.0);
                *row = row.with_cells(
                    row.cells
                        .get(..beyond.map_or(row.cells.len(), |word| word.0))
                        .unwrap_or_default(),
                );
            }
        }
        let heads = sequence::heads(&rows, &self.model, numbering, self.slack);
        // A calculator's numbers are consecutive, and its code is full of others.
        let in_step = heads.array_windows().filter(|[above, below]| {
            below.number.value == above.number.value + 1 && below.number.cost < 2.0
        });
        let numbered = in_step.count() + 1;
        if language.is_calculator() && numbered * 2 <= rows.len() {
            let (unnumbered_rows, unnumbered_heads) =
                unnumbered::numbered(&rows, &self.model, language);
            if unnumbered_heads.len() >= (numbered * 3).max(heads.len()) {
                return (unnumbered_rows, unnumbered_heads);
            }
        }
        (rows, heads)
    }
}

/// The numbers of the lines, without a few stray ones after which the numbers start again.
fn listed_numbers(heads: &[Head]) -> BTreeSet<u32> {
    let runs = || heads.chunk_by(|above, below| above.number.value < below.number.value);
    let enough = runs().map(<[Head]>::len).max().unwrap_or(0).min(SHORTEST_RUN);
    runs().filter(|run| run.len() >= enough).flatten().map(|head| head.number.value).collect()
}

/// Whether a line's number has a character that looks like a digit, or is one that we gave it.
fn has_plain_number(line: &PrintedLine<'_>) -> bool {
    let number = &line.head.number;
    let cells = line.row.cells.get(number.start..number.end).unwrap_or_default();
    cells.is_empty() || cells.iter().any(|cell| cell.likeliest().is_ascii_digit())
}

fn recovered_line(line: &PrintedLine<'_>, verdict: &Verdict, judge: &Judge<'_>) -> RecoveredLine {
    let number = &line.head.number;
    let number_cells = line.row.cells.get(number.start..number.end).unwrap_or_default();
    let mut text_cells: Vec<(usize, usize)> = Vec::new();
    let mut at: usize = 0;
    for (index, guess) in &verdict.best.guesses {
        text_cells.extend(line.cells.get(*index).and_then(|cell| Some((at, cell.id?))));
        at += guess.characters().map(char::len_utf8).sum::<usize>();
    }
    RecoveredLine {
        number: verdict.number,
        text: verdict.best.text.clone(),
        doubts: doubts::doubts(line, verdict, judge),
        number_cells: number_cells.iter().filter_map(|cell| cell.id).collect(),
        text_cells,
        page: line.row.page,
        is_certain: line.row.is_certain,
        is_torn: line.row.doubt.is_some(),
        is_sound: judge.fault(verdict.number, &verdict.best.text).is_none(),
    }
}

/// The scheme whose codes stand before many of the lines, if there is one.
fn scheme_of(lines: &[PrintedLine<'_>], verdicts: &[Verdict], judge: &Judge<'_>) -> Option<Scheme> {
    Scheme::names().filter_map(Scheme::named).find(|&scheme| {
        let right = lines.iter().zip(verdicts).filter(|(line, verdict)| {
            judge.gives_code(scheme, line, verdict.number, &verdict.best.text)
        });
        right.count() * 3 >= lines.len().max(9)
    })
}

/// Where most lines of a page were found to have something else beside them, such as the numbers
/// of punched cards. A remark would take that for its own.
fn right_margins(lines: &[PrintedLine<'_>], verdicts: &[Verdict]) -> BTreeMap<usize, f32> {
    let mut starts: BTreeMap<usize, Vec<f32>> = BTreeMap::new();
    for (line, verdict) in lines.iter().zip(verdicts) {
        let read = verdict.best.guesses.last().map_or(0, |&(index, _)| index + 1);
        let beside = line.cells.iter().skip(read).find(|cell| cell.is_solid());
        starts.entry(line.row.page).or_default().push(beside.map_or(f32::INFINITY, |cell| cell.x));
    }
    let mut margins: BTreeMap<usize, f32> = BTreeMap::new();
    for (page, mut starts) in starts {
        let lines = starts.len();
        starts.retain(|start| start.is_finite());
        starts.sort_by_number(|&item| item);
        if let Some(&middle) = starts.get(starts.len() / 2)
            && starts.iter().filter(|&start| (start - middle).abs() < 2.0).count() * 3
                >= lines.max(18)
        {
            margins.insert(page, middle);
        }
    }
    margins
}
