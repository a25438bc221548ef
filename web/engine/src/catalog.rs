//! The machines and the bundled programs.

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein::{Model, Program};
use wasm_bindgen::prelude::*;

use crate::source::Source;

#[derive(Serialize, Tsify)]
pub struct Catalog {
    machines: Vec<Machine>,
    programs: Vec<Bundled>,
}

/// A machine in one dialect.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Machine {
    name: &'static str,
    /// The name that its dialects share.
    family: &'static str,
    title: &'static str,
    entry_hint: &'static str,
    extension: &'static str,
    formats: Vec<&'static str>,
    /// The name of each setting, with the form of its value and its help.
    settings: Vec<(&'static str, &'static str, &'static str)>,
}

#[derive(Serialize, Tsify)]
pub struct Bundled {
    name: &'static str,
    description: &'static str,
    source: Source,
}

#[wasm_bindgen]
pub fn catalog() -> Result<Ts<Catalog>, JsError> {
    let machine = |model: Model| Machine {
        name: model.name(),
        family: model.machine(),
        title: model.title(),
        entry_hint: model.entry_hint(),
        extension: model.extension(),
        formats: model.formats(),
        settings: model
            .settings()
            .iter()
            .map(|setting| (setting.name, setting.value, setting.help))
            .collect(),
    };
    let bundled = |program: Program| Bundled {
        name: program.name,
        description: program.description,
        source: Source::of(&program.draft),
    };
    let catalog = Catalog {
        machines: Model::all().into_iter().map(machine).collect(),
        programs: Program::all().into_iter().map(bundled).collect(),
    };
    Ok(catalog.into_ts()?)
}

/// The lit segments of each place of a calculator's display.
#[derive(Serialize, Tsify)]
pub struct Segments(Vec<Vec<[(usize, usize); 2]>>);

#[wasm_bindgen]
pub fn segments(text: &str) -> Result<Ts<Segments>, JsError> {
    Ok(Segments(typein::lcd_segments(text)).into_ts()?)
}
