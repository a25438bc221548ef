//! Which machine a file is for, when nothing but its content can tell.

use std::collections::BTreeSet;

use super::Model;
use super::reading::Reading;
use crate::diagnostic::Finding;
use crate::listing::Unreadable;
use crate::machine::{Language, Loaded, Style, read};

/// Why a file gave no listing.
pub enum Unrecognised {
    Unreadable(Unreadable),
    /// The file reads equally well on each of these.
    Ambiguous(Vec<&'static Model>),
}

impl Unrecognised {
    /// What to tell the user about the file of this name.
    pub fn to_finding(&self, name: &str) -> Finding {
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

/// A machine that can read a file.
struct Candidate {
    model: &'static Model,
    loaded: Loaded,
    /// How many bytes of the file are valid code on this machine.
    score: usize,
}

/// The machine on which most of a file is valid code. A tie goes to `in_use`, if there is one.
pub fn recognise(bytes: &[u8], in_use: Option<&'static Model>) -> Reading {
    if let Some(sample) = bytes.get(..SAMPLE_BYTES)
        && let Ok((model, loaded)) = compare_machines(sample, None)
        && score(model, &loaded, sample) > SAMPLE_BYTES / 3
    {
        let whole = read(model.language, bytes, None).map_err(Unrecognised::Unreadable)?;
        return Ok((model, whole));
    }
    compare_machines(bytes, in_use)
}

/// Has every machine read a file, and takes the one with the best score.
fn compare_machines(bytes: &[u8], in_use: Option<&'static Model>) -> Reading {
    let is_in_use = |model: &Model| in_use.is_some_and(|in_use| in_use.is_same_machine(model));
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut best_score: usize = 0;
    let mut first_failure: Option<Unreadable> = None;
    for model in Model::all() {
        match read(model.language, bytes, None) {
            Ok(loaded) if model.language.is_recognisable(&loaded.listing) => {
                let score = score(model, &loaded, bytes);
                best_score = best_score.max(score);
                candidates.push(Candidate { model, loaded, score });
            }
            // The machine in use still ties with machines on which nothing is valid.
            Ok(loaded) => {
                if is_in_use(model) && valid_code_bytes(model.language, &loaded) > 0 {
                    candidates.push(Candidate { model, loaded, score: 0 });
                }
            }
            // Another dialect may read what the usual one cannot, and so beat every candidate. The
            // caller then asks each dialect for its claim.
            Err(Unreadable::NoListing(_)) => {
                best_score = best_score.max(score_in_other_dialects(model, bytes));
            }
            Err(reason) => first_failure = first_failure.or(Some(reason)),
        }
    }

    candidates.retain(|candidate| candidate.score == best_score);
    if candidates.iter().any(|candidate| is_in_use(candidate.model)) {
        candidates.retain(|candidate| is_in_use(candidate.model));
    }
    if candidates.len() > 1 {
        let models = candidates.iter().map(|candidate| candidate.model).collect();
        return Err(Unrecognised::Ambiguous(models));
    }
    match candidates.pop() {
        Some(winner) => Ok((winner.model, winner.loaded)),
        None => {
            let no_listing = Unreadable::NoListing("no machine can read its lines as a program");
            Err(Unrecognised::Unreadable(first_failure.unwrap_or(no_listing)))
        }
    }
}

/// The most valid code that any dialect of a machine finds in a file. `loaded` is what the usual
/// dialect read there.
fn score(usual: &Model, loaded: &Loaded, bytes: &[u8]) -> usize {
    valid_code_bytes(usual.language, loaded).max(score_in_other_dialects(usual, bytes))
}

fn score_in_other_dialects(usual: &Model, bytes: &[u8]) -> usize {
    let mut best: usize = 0;
    for dialect in Model::with_dialects() {
        if dialect.is_same_machine(usual)
            && dialect != usual
            && let Ok(loaded) = read(dialect.language, bytes, None)
        {
            best = best.max(valid_code_bytes(dialect.language, &loaded));
        }
    }
    best
}

/// How much of a listing is code without an error. Comments do not count, since any machine can
/// take text that it does not know for one.
fn valid_code_bytes(language: &dyn Language, loaded: &Loaded) -> usize {
    let findings = language.check(&loaded.listing);
    let faulty_lines: BTreeSet<u32> =
        findings.iter().filter(|finding| finding.is_error()).filter_map(Finding::line).collect();
    let mut total: usize = 0;
    for (number, text) in loaded.listing.iter() {
        if !faulty_lines.contains(&number) {
            // Even a line that is all comment counts for one.
            total += 1 + text.len().saturating_sub(comment_bytes(language, text));
        }
    }
    total
}

fn comment_bytes(language: &dyn Language, text: &str) -> usize {
    let styles = language.highlight(text);
    styles.iter().filter(|(_, style)| *style == Style::Remark).map(|(span, _)| span.len()).sum()
}
