//! Getting a listing in and out.

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein::{Draft, Drive, MemoryDrive};
use wasm_bindgen::prelude::*;

use crate::source::{Source, draft_of, model_named, thrown};
use crate::text::Report;

/// The listing in a file.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FileReading {
    source: Source,
    reports: Vec<Report>,
    has_extra_text: bool,
}

/// `machine` is the one to take if the file suits several.
#[wasm_bindgen(js_name = readFile)]
pub fn read_file(name: &str, bytes: &[u8], machine: &str) -> Result<Ts<FileReading>, JsError> {
    let reading = Draft::read(name, bytes, model_named(machine)?).map_err(thrown)?;
    let reading = FileReading {
        source: Source::of(&reading.draft),
        reports: reading.findings.iter().map(Report::of).collect(),
        has_extra_text: reading.has_extra_text,
    };
    Ok(reading.into_ts()?)
}

#[wasm_bindgen(js_name = exportFile)]
pub fn export_file(source: Ts<Source>, format: &str, title: &str) -> Result<Vec<u8>, JsError> {
    draft_of(&source)?.export(format, title).map_err(thrown)
}

/// The pages of a magazine, each as an SVG file.
#[wasm_bindgen]
pub fn pages(source: Ts<Source>, title: &str) -> Result<Vec<String>, JsError> {
    draft_of(&source)?.pages(title).map_err(thrown)
}

/// Throws if LOAD and SAVE could not use a name.
#[wasm_bindgen(js_name = checkName)]
pub fn check_name(name: &str) -> Result<(), JsError> {
    Ok(MemoryDrive::default().write(name, b"")?)
}
