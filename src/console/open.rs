//! From the name of a file or of a bundled program to a listing and the machine that it is for.

use std::io::ErrorKind;
use std::path::Path;

use super::files::{Files, plain_reason};
use crate::catalog::{Choice, Model, PROGRAMS, Program, Unrecognised, recognise};
use crate::codes::Carried;
use crate::diagnostic::{Finding, nearest};
use crate::machine::{Loaded, verify};

/// A listing, read.
pub struct Opened {
    pub model: &'static Model,
    pub loaded: Loaded,
    /// What the file held, unless it is a bundled program.
    pub file_bytes: Option<Vec<u8>>,
}

/// Reads a listing. `in_use` is the machine to take if the
/// file suits several. A file wins over a bundled program of its name.
pub fn open(
    path: &Path,
    choice: Choice,
    in_use: Option<&'static Model>,
    files: &mut dyn Files,
) -> Result<Opened, Finding> {
    let refusal = |reason: &str| Finding::error(format!("cannot read {}: {reason}", path.display()));
    let name = path.to_string_lossy();
    let (bytes, bundled) = match (files.read(path), Program::named(&name)) {
        (Ok(bytes), _) => (bytes, None),
        (Err(error), Some(program)) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory) => {
            (program.text.into(), Some(program))
        }
        (Err(error), _) => {
            let meant = nearest(
                &path.file_stem().unwrap_or_default().to_string_lossy(),
                PROGRAMS.iter().map(|program| program.name),
            );
            let hint = meant.map(|name| format!("there is a bundled program named {name}"));
            return Err(refusal(&plain_reason(&error)).maybe_hint(hint));
        }
    };
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let carried = (extension != "ch8").then(|| Carried::find(&bytes)).flatten();
    let bare = carried.as_ref().map_or(&bytes, |carried| &carried.bytes);
    let read = match bundled {
        Some(program) => read_as(program.model, bare, ""),
        None => read(bare, &extension, choice, in_use),
    };
    let (model, mut loaded) = read.map_err(|why| match why {
        Unrecognised::Unreadable(why) => refusal(&why.to_string()),
        Unrecognised::Ambiguous(models) => {
            let options: Vec<String> = models.iter().map(|model| format!("--machine {}", model.name())).collect();
            refusal("it could be for more than one machine").hint(format!("choose with {}", options.join(" or ")))
        }
    })?;
    carried.iter().for_each(|carried| verify(model.language, carried, &mut loaded));
    Ok(Opened { model, loaded, file_bytes: bundled.is_none().then_some(bytes) })
}

type Reading = Result<(&'static Model, Loaded), Unrecognised>;

fn read_as(model: &'static Model, bytes: &[u8], extension: &str) -> Reading {
    model.language.read(bytes, extension).map(|loaded| (model, loaded)).map_err(Unrecognised::Unreadable)
}

fn read(bytes: &[u8], extension: &str, choice: Choice, in_use: Option<&'static Model>) -> Reading {
    let named = choice.machine.or_else(|| Model::for_extension(extension));
    let usual = match named {
        Some(model) => read_as(choice.applied_to(model), bytes, extension),
        None => recognise(bytes, in_use),
    };
    let machine = named.or(usual.as_ref().ok().map(|&(model, _)| model));
    let could_be = |dialect: &&Model| machine.is_none_or(|machine| machine.name() == dialect.name());
    if let Some(dialect) = choice.dialect {
        return if named.is_none() && could_be(&dialect) { read_as(dialect, bytes, extension) } else { usual };
    }
    let claim = |model: &'static Model| {
        Some((model, model.language.claim(bytes, usual.as_ref().ok().map(|(_, loaded)| loaded))?))
    };
    let Some((model, claimed)) = Model::with_dialects().filter(could_be).find_map(claim) else { return usual };
    let (mut loaded, reason) = claimed.map_err(Unrecognised::Unreadable)?;
    loaded.findings.insert(0, Finding::note(format!("this is read as {}, because {reason}", model.title)));
    Ok((model, loaded))
}
