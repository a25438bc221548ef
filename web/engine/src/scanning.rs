//! Reading a listing from pictures, or from OCR text.

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein::{Doubt, Finding, Model, Proof, ProofLine, Scanner};
use wasm_bindgen::prelude::*;

use crate::source::{Source, model_named, thrown};
use crate::text::units_before;

#[derive(Serialize, Tsify)]
pub struct ProofSheet {
    source: Source,
    lines: Vec<ReadLine>,
    notes: Vec<Note>,
}

#[derive(Serialize, Tsify)]
pub struct Note {
    message: String,
    hint: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct ReadLine {
    row: String,
    strip: Option<PictureStrip>,
    doubts: Vec<DoubtfulPlace>,
}

#[derive(Serialize, Tsify)]
pub struct PictureStrip {
    width: usize,
    pitch: usize,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    grey: Vec<u8>,
}

#[derive(Serialize, Tsify)]
pub struct DoubtfulPlace {
    from: usize,
    to: usize,
    message: String,
    hint: Option<String>,
    /// Its left, top, width and height in the strip.
    region: Option<(usize, usize, usize, usize)>,
    /// Where the other reading starts and ends in the row, and its text.
    other: Option<(usize, usize, String)>,
}

impl ProofSheet {
    fn of(proof: Proof) -> Self {
        let note = |note: Finding| Note { message: note.message, hint: note.hint };
        Self {
            source: Source::of(&proof.draft),
            notes: proof.notes.into_iter().map(note).collect(),
            lines: proof.lines.into_iter().map(ReadLine::of).collect(),
        }
    }
}

impl ReadLine {
    fn of(line: ProofLine) -> Self {
        let doubts = line.doubts.iter().map(|doubt| DoubtfulPlace::of(doubt, &line.row)).collect();
        let strip = line.strip.map(|strip| PictureStrip {
            width: strip.width,
            pitch: strip.pitch,
            grey: strip.grey,
        });
        Self { row: line.row, strip, doubts }
    }
}

impl DoubtfulPlace {
    fn of(doubt: &Doubt, row: &str) -> Self {
        let at = |byte: usize| units_before(row, byte);
        Self {
            from: at(doubt.span.start),
            to: at(doubt.span.end),
            message: doubt.finding.message.clone(),
            hint: doubt.finding.hint.clone(),
            region: doubt.region.as_ref().map(|region| {
                (region.across.start, region.down.start, region.across.len(), region.down.len())
            }),
            other: doubt.other.clone().map(|(span, text)| (at(span.start), at(span.end), text)),
        }
    }
}

/// The pages of one listing.
#[wasm_bindgen]
pub struct Pages(Scanner);

#[wasm_bindgen]
impl Pages {
    #[wasm_bindgen(constructor)]
    pub fn new(weights: &[u8]) -> Result<Self, JsError> {
        Ok(Self(Scanner::new(weights).map_err(thrown)?))
    }

    pub fn add(&mut self, name: &str, width: usize, rgba: &[u8]) -> Result<(), JsError> {
        self.0.add(name, width, rgba).map_err(thrown)
    }

    /// Without a machine, the listing is for the one that it looks like.
    pub fn read(self, machine: Option<String>) -> Result<Ts<ProofSheet>, JsError> {
        Ok(ProofSheet::of(self.0.read(chosen(machine)?).map_err(thrown)?).into_ts()?)
    }
}

/// Throws if a picture has too many pixels to be decoded.
#[wasm_bindgen(js_name = checkPictureSize)]
pub fn check_picture_size(name: &str, width: usize, height: usize) -> Result<(), JsError> {
    Scanner::check_size(name, width, height).map_err(thrown)
}

#[wasm_bindgen]
pub fn mend(name: &str, bytes: &[u8], machine: Option<String>) -> Result<Ts<ProofSheet>, JsError> {
    Ok(ProofSheet::of(Proof::mend(name, bytes, chosen(machine)?).map_err(thrown)?).into_ts()?)
}

fn chosen(machine: Option<String>) -> Result<Option<Model>, JsError> {
    machine.as_deref().map(model_named).transpose()
}
