//! From the name of a file or of a bundled program to a listing and the machine that it is for.

use std::io::ErrorKind;
use std::path::Path;

use super::files::{Files, plain_reason};
use crate::catalog::{Model, PROGRAMS, Program, Unrecognised, recognise};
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

/// Reads a listing. `chosen` is the user's choice of machine, and `in_use` the one to take if the
/// file suits several. A file wins over a bundled program of its name.
pub fn open(
    path: &Path,
    chosen: Option<&'static Model>,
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
    let read = match bundled.map(|program| program.model).or(chosen).or_else(|| Model::for_extension(&extension)) {
        Some(model) => {
            model.language.read(bare, &extension).map(|loaded| (model, loaded)).map_err(Unrecognised::Unreadable)
        }
        None => recognise(bare, in_use),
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
