//! What the editor asks about its text.

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein::{Draft, Mark};
use wasm_bindgen::prelude::*;

use crate::source::{Source, draft_of, model_named, thrown};
use crate::text::{Colour, Completions, Level, byte_at, colours, units_before};

/// What one row shows by itself.
#[derive(Serialize, Tsify)]
pub struct RowReading {
    /// The number of its line, unless it holds none.
    number: Option<u32>,
    code: Option<String>,
    colours: Vec<Colour>,
}

#[wasm_bindgen(js_name = readRow)]
pub fn read_row(machine: &str, row: &str) -> Result<Ts<RowReading>, JsError> {
    let model = model_named(machine)?;
    let reading = RowReading {
        number: model.line_number(row),
        code: model.check_code(row),
        colours: colours(row, &model.colours(row)),
    };
    Ok(reading.into_ts()?)
}

/// What HELP says of a word of a row.
#[derive(Serialize, Tsify)]
pub struct Help {
    from: usize,
    to: usize,
    text: String,
}

#[wasm_bindgen]
pub fn help(machine: &str, row: &str, at: usize) -> Result<Option<Ts<Help>>, JsError> {
    let Some((span, text)) = model_named(machine)?.help(row, byte_at(row, at)) else {
        return Ok(None);
    };
    let help = Help { from: units_before(row, span.start), to: units_before(row, span.end), text };
    Ok(Some(help.into_ts()?))
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Mistake {
    /// Counted from 0.
    row: usize,
    from: usize,
    to: usize,
    level: Level,
    message: String,
    hint: Option<String>,
    /// The label of each fix, with the row as that leaves it.
    fixes: Vec<(String, String)>,
    lacks_number: bool,
}

impl Mistake {
    fn new(mark: Mark, row: &str) -> Self {
        Self {
            row: mark.row,
            from: units_before(row, mark.span.start),
            to: units_before(row, mark.span.end),
            level: mark.finding.severity.into(),
            message: mark.finding.message,
            hint: mark.finding.hint,
            fixes: mark.corrections.into_iter().map(|fix| (fix.label, fix.row)).collect(),
            lacks_number: mark.lacks_number,
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Mistakes {
    /// The first of them, in the order of the rows.
    shown: Vec<Mistake>,
    /// How many errors and warnings there are in all.
    count: usize,
}

/// The editor underlines no more mistakes than this.
const MAX_MISTAKES_MARKED: usize = 1_000;

#[wasm_bindgen]
pub fn check(source: Ts<Source>) -> Result<Ts<Mistakes>, JsError> {
    let draft = draft_of(&source)?;
    let rows: Vec<&str> = draft.text().split('\n').collect();
    let marks = draft.check();
    let count = marks.iter().filter(|mark| mark.finding.severity > typein::Severity::Note).count();
    let mut shown: Vec<Mistake> = Vec::new();
    for mark in marks.into_iter().take(MAX_MISTAKES_MARKED) {
        let row = rows.get(mark.row).copied().unwrap_or_default();
        shown.push(Mistake::new(mark, row));
    }
    Ok(Mistakes { shown, count }.into_ts()?)
}

#[wasm_bindgen]
pub fn complete(source: Ts<Source>, before: &str) -> Result<Ts<Completions>, JsError> {
    Ok(Completions::new(before, draft_of(&source)?.complete(before)).into_ts()?)
}

/// The text with numbers for a row that has none, and for those that adjoin it.
#[wasm_bindgen]
pub fn numbered(source: Ts<Source>, row: usize) -> Result<String, JsError> {
    draft_of(&source)?.numbered(row).map_err(thrown)
}

/// The text with the changes that turned one listing into another.
#[wasm_bindgen]
pub fn merged(source: Ts<Source>, before: &str, after: &str) -> Result<String, JsError> {
    let draft = draft_of(&source)?;
    let model = draft.model();
    Ok(draft.merged(&Draft::new(model, before), &Draft::new(model, after)))
}

#[wasm_bindgen(js_name = rowOf)]
pub fn row_of(source: Ts<Source>, line: u32) -> Result<Option<usize>, JsError> {
    Ok(draft_of(&source)?.row_of(line))
}
