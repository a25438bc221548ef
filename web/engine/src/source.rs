//! A listing as the page holds it.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use typein::{Draft, Finding, Model};
use wasm_bindgen::prelude::*;

/// The text of the editor, with its machine and the settings that have been chosen for that.
#[derive(Clone, Deserialize, Serialize, Tsify)]
pub struct Source {
    pub machine: String,
    pub settings: Vec<(String, String)>,
    pub text: String,
}

impl Source {
    pub fn of(draft: &Draft) -> Self {
        let owned = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
        Self {
            machine: draft.model().name().to_owned(),
            settings: draft.settings().into_iter().map(owned).collect(),
            text: draft.text().to_owned(),
        }
    }

    pub fn to_draft(&self) -> Result<Draft, JsError> {
        let mut draft = Draft::new(model_named(&self.machine)?, &self.text);
        for (name, value) in &self.settings {
            draft.set(name, value).map_err(thrown)?;
        }
        Ok(draft)
    }
}

pub fn draft_of(source: &Ts<Source>) -> Result<Draft, JsError> {
    source.to_rust()?.to_draft()
}

pub fn model_named(name: &str) -> Result<Model, JsError> {
    Model::named(name).ok_or_else(|| JsError::new("its machine is none that this page has"))
}

/// A finding as an exception, in one line.
pub fn thrown(finding: Finding) -> JsError {
    let mut message = finding.message.clone();
    if let Some((line, _)) = finding.excerpt() {
        message += &format!(" ({})", line.trim());
    }
    if let Some(hint) = &finding.hint {
        message += &format!("; {hint}");
    }
    JsError::new(&message)
}

/// Throws if the machine or a setting is unknown.
#[wasm_bindgen]
pub fn validate(source: Ts<Source>) -> Result<(), JsError> {
    draft_of(&source).map(drop)
}
