//! From the name of a file or of a bundled program to a listing and the machine that it is for.

use std::io::ErrorKind;
use std::path::Path;

use super::files::{Files, plain_reason};
use crate::catalog::{Choice, Model, PROGRAMS, Program, read};
use crate::diagnostic::{Finding, nearest};
use crate::machine::Loaded;

/// A listing, read.
pub struct Opened {
    pub model: &'static Model,
    pub loaded: Loaded,
    /// What the file held, unless it is a bundled program.
    pub file_bytes: Option<Vec<u8>>,
    /// How to play, if it is a bundled program that does not say.
    pub rules: Option<&'static str>,
}

/// Reads a listing. `in_use` is the machine to take if the
/// file suits several. A file wins over a bundled program of its name.
pub fn open(
    path: &Path,
    choice: Choice,
    in_use: Option<&'static Model>,
    files: &mut dyn Files,
) -> Result<Opened, Finding> {
    let name = path.to_string_lossy();
    let (bytes, bundled) = match (files.read(path), Program::named(&name)) {
        (Ok(bytes), _) => (bytes, None),
        (Err(error), Some(program))
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory) =>
        {
            (program.text.into(), Some(program))
        }
        (Err(error), _) => {
            let meant = nearest(
                &path.file_stem().unwrap_or_default().to_string_lossy(),
                PROGRAMS.iter().map(|program| program.name),
            );
            let hint = meant.map(|name| format!("there is a bundled program named {name}"));
            return Err(Finding::error(format!("cannot read {name}: {}", plain_reason(&error)))
                .maybe_hint(hint));
        }
    };
    let (extension, applied) = match bundled {
        Some(program) => (Default::default(), Choice::of(program.model)),
        None => (path.extension().unwrap_or_default().to_string_lossy(), choice),
    };
    let (model, mut loaded) =
        read(&bytes, &extension, applied, in_use).map_err(|why| why.refusal(&name))?;
    let is_overruled = choice.machine.is_some_and(|it| it.name() != model.name())
        || choice.applied_to(model) != model;
    loaded.findings.extend(
        is_overruled.then(|| {
            Finding::note(format!("the bundled {name} is always read as {}", model.title))
        }),
    );
    Ok(Opened {
        model,
        loaded,
        file_bytes: bundled.is_none().then_some(bytes),
        rules: bundled.and_then(|program| program.rules),
    })
}
