//! Which machine a file is for, when nothing but its content can tell.

use std::collections::BTreeSet;

use super::Model;
use crate::diagnostic::Finding;
use crate::listing::Unreadable;
use crate::machine::{Loaded, Style, read};

pub enum Unrecognised {
    Unreadable(Unreadable),
    /// It reads equally well on each of these.
    Ambiguous(Vec<&'static Model>),
}

impl Unrecognised {
    /// What to tell the user about the file of this name.
    pub fn refusal(&self, name: &str) -> Finding {
        match self {
            Self::Unreadable(why) => Finding::error(format!("cannot read {name}: {why}")),
            Self::Ambiguous(models) => {
                let options: Vec<String> =
                    models.iter().map(|model| format!("--machine {}", model.name())).collect();
                Finding::error(format!("cannot read {name}: it could be for more than one machine"))
                    .hint(format!("choose with {}", options.join(" or ")))
            }
        }
    }
}

/// Every machine reads and checks all that it is given, so a longer file is first judged by its
/// start.
const SAMPLE_BYTES: usize = 16 << 10;

/// The machine on which most of a file is right. A tie goes to `in_use`, if there is one.
pub fn recognise(
    bytes: &[u8],
    in_use: Option<&'static Model>,
) -> Result<(&'static Model, Loaded), Unrecognised> {
    let sample = bytes.get(..SAMPLE_BYTES).and_then(|sample| compare(sample, None).ok());
    let is_mostly_code = |(model, loaded): &(&'static Model, Loaded)| {
        let start = bytes.get(..SAMPLE_BYTES).unwrap_or(bytes);
        right_text(model, loaded).max(right_in_other_dialects(model, start)) > SAMPLE_BYTES / 3
    };
    match sample.filter(is_mostly_code) {
        Some((model, _)) => read(model.language, bytes, None)
            .map(|loaded| (model, loaded))
            .map_err(Unrecognised::Unreadable),
        None => compare(bytes, in_use),
    }
}

fn compare(
    bytes: &[u8],
    in_use: Option<&'static Model>,
) -> Result<(&'static Model, Loaded), Unrecognised> {
    let mut reasons: Vec<Unreadable> = Vec::new();
    let mut readings: Vec<(usize, &'static Model, Loaded)> = Vec::new();
    let mut rival: usize = 0;
    for model in Model::all() {
        match read(model.language, bytes, None) {
            Ok(loaded) if !model.language.is_recognisable(&loaded.listing) => {
                // It still ties with machines on which nothing is right.
                let is_in_use = in_use.is_some_and(|it| it.name == model.name);
                readings.extend(
                    (is_in_use && right_text(model, &loaded) > 0).then_some((0, model, loaded)),
                );
            }
            Ok(loaded) => {
                let right = right_text(model, &loaded).max(right_in_other_dialects(model, bytes));
                readings.push((right, model, loaded));
            }
            // Another dialect may read what the usual one cannot. The caller asks each for its
            // claim.
            Err(Unreadable::NoListing(_)) => {
                rival = rival.max(right_in_other_dialects(model, bytes))
            }
            Err(reason) => reasons.push(reason),
        }
    }
    readings.retain(|&(right, ..)| right >= rival);
    let best = readings.iter().map(|&(right, ..)| right).max();
    readings.retain(|&(right, ..)| Some(right) == best);
    let chosen = if readings.len() == 1 {
        Some(0)
    } else {
        readings.iter().position(|&(_, model, _)| in_use.is_some_and(|it| it.name == model.name))
    };
    match (chosen.map(|at| readings.swap_remove(at)), best) {
        (Some((_, model, loaded)), _) => Ok((model, loaded)),
        (None, Some(_)) => {
            Err(Unrecognised::Ambiguous(readings.into_iter().map(|(_, model, _)| model).collect()))
        }
        (None, None) => {
            let reason = reasons
                .into_iter()
                .next()
                .unwrap_or(Unreadable::NoListing("no machine can read its lines as a program"));
            Err(Unrecognised::Unreadable(reason))
        }
    }
}

/// The most that any other dialect of a machine finds right in a file.
fn right_in_other_dialects(usual: &Model, bytes: &[u8]) -> usize {
    let others = Model::with_dialects().filter(|model| model.name == usual.name && *model != usual);
    let right = |model: &Model| Some(right_text(model, &read(model.language, bytes, None).ok()?));
    others.filter_map(right).max().unwrap_or(0)
}

/// How much of the listing is code without an error. Any machine can take the rest for comments.
fn right_text(model: &Model, loaded: &Loaded) -> usize {
    let findings = model.language.check(&loaded.listing);
    let wrong: BTreeSet<u32> =
        findings.iter().filter(|finding| finding.is_error()).filter_map(Finding::line).collect();
    let code = |text: &str| {
        let remarks =
            model.language.highlight(text).into_iter().filter(|(_, style)| *style == Style::Remark);
        1 + text.len() - remarks.map(|(span, _)| span.len()).sum::<usize>().min(text.len())
    };
    loaded
        .listing
        .iter()
        .filter(|(number, _)| !wrong.contains(number))
        .map(|(_, text)| code(text))
        .sum()
}
