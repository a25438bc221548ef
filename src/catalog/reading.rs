//! From the bytes of a file to a listing, and the machine and dialect that it is for.

use std::cmp::Reverse;

use super::recognise::recognise;
use super::saved::read_marked;
use super::{Choice, Model, Unrecognised};
use crate::diagnostic::Finding;
use crate::machine::{self, Claim, Loaded};

/// What a file holds, with the machine and dialect that it was read for.
pub type Reading = Result<(&'static Model, Loaded), Unrecognised>;

/// Reads a file. `in_use` is the machine to take if the file suits several.
///
/// The machine is the first of these that there is: the one that the user chose, the one that SAVE
/// marked the file with, the one that the extension names, and the one that the content suits.
pub fn read(
    bytes: &[u8],
    extension: &str,
    choice: Choice,
    in_use: Option<&'static Model>,
) -> Reading {
    if let Some((marked, loaded)) = read_marked(bytes)
        && is_allowed(marked, choice.machine)
    {
        return Ok((choice.applied_to(marked), loaded));
    }
    let extension = extension.to_lowercase();
    match choice.machine.or_else(|| Model::for_extension(&extension)) {
        Some(machine) => read_for_machine(bytes, &extension, machine, choice),
        None => read_by_content(bytes, &extension, choice, in_use),
    }
}

/// Reads a file whose machine is known.
fn read_for_machine(
    bytes: &[u8],
    extension: &str,
    machine: &'static Model,
    choice: Choice,
) -> Reading {
    let reading = read_as(choice.applied_to(machine), bytes, extension);
    match choice.dialect {
        Some(_) => reading,
        None => detect_dialect(bytes, Some(machine), reading),
    }
}

/// Reads a file whose machine only its content can tell.
fn read_by_content(
    bytes: &[u8],
    extension: &str,
    choice: Choice,
    in_use: Option<&'static Model>,
) -> Reading {
    let reading = recognise(bytes, in_use);
    let machine = reading.as_ref().ok().map(|&(model, _)| model);
    match choice.dialect {
        Some(dialect) if is_allowed(dialect, machine) => read_as(dialect, bytes, extension),
        Some(_) => reading,
        None => detect_dialect(bytes, machine, reading),
    }
}

/// Lets each dialect of a machine claim a file as plainly its own, or those of every machine if
/// none is known. If no dialect does, the `usual` reading stands.
fn detect_dialect(bytes: &[u8], machine: Option<&Model>, usual: Reading) -> Reading {
    let usual_loaded = usual.as_ref().ok().map(|(_, loaded)| loaded);
    let rivals = Model::with_dialects().filter(|dialect| is_allowed(dialect, machine));
    let Some((dialect, claim)) = best_claim(rivals, bytes, usual_loaded) else { return usual };
    let mut loaded = claim.loaded.map_err(Unrecognised::Unreadable)?;
    let note = format!("this is read as {}, because {}", dialect.title, claim.reason);
    loaded.findings.insert(0, Finding::note(note));
    Ok((dialect, loaded))
}

/// The claim with the highest score. A tie goes to the first.
fn best_claim<'m>(
    rivals: impl Iterator<Item = &'m Model>,
    bytes: &[u8],
    usual: Option<&Loaded>,
) -> Option<(&'m Model, Claim)> {
    rivals
        .filter_map(|dialect| Some((dialect, dialect.language.claim(bytes, usual)?)))
        .min_by_key(|(_, claim)| Reverse(claim.score))
}

/// Whether a model is a dialect of the machine that the file is for. Any is, if that is not known.
fn is_allowed(model: &Model, machine: Option<&Model>) -> bool {
    machine.is_none_or(|machine| machine.is_same_machine(model))
}

fn read_as(model: &'static Model, bytes: &[u8], extension: &str) -> Reading {
    let loaded =
        machine::read(model.language, bytes, Some(extension)).map_err(Unrecognised::Unreadable)?;
    Ok((model, loaded))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::dialects::{gw, tests::DOUBLES};
    use crate::catalog::basic;

    static RIVALS: [Model; 2] = [basic(&&gw::DIALECT), basic(&&DOUBLES)];

    #[test]
    fn the_best_evidence_wins_wherever_its_dialect_stands() {
        let winner = |listing: &str| {
            let (first, _) = best_claim(RIVALS.iter(), listing.as_bytes(), None)?;
            let (second, _) = best_claim(RIVALS.iter().rev(), listing.as_bytes(), None)?;
            Some([first.own_name(), second.own_name()])
        };
        assert_eq!(winner("10 CLS\n20 CLS\n30 FILL A,1\n"), Some(["gw", "gw"]));
        assert_eq!(winner("10 CLS\n20 FILL A,1\n30 FILL B,1\n"), Some(["doubles", "doubles"]));
        assert_eq!(winner("10 CLS\n20 FILL A,1\n"), Some(["gw", "doubles"]));
        assert_eq!(winner("10 PRINT\n"), None);
    }
}
