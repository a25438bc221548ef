//! `--screenshot`: a PNG of the screen as it is when a run or a session ends.

use std::path::Path;

use crate::catalog::Model;
use crate::console::Disk;
use crate::diagnostic::Finding;
use crate::frontend::{Files, plain_reason};
use crate::machine::{Picture, Setup};
use crate::subcommand::Photographer;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Finds out before a run what would keep its picture from being written. `model` is the machine,
/// unless the user can still change that.
pub fn prepare(path: &Path, model: Option<&Model>) -> Result<(), Finding> {
    if let Some(model) = model
        && !has_screen(model)
    {
        return Err(no_screen_error(path, model));
    }
    if Disk.is_stream(path) {
        return Ok(());
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    match Disk.read(path) {
        Ok(bytes) if bytes.is_empty() || bytes.starts_with(PNG_SIGNATURE) => Ok(()),
        Ok(_) => Err(refusal(path, "it exists, and is not a PNG file")),
        Err(_) if !path.exists() && folder.is_none_or(Path::is_dir) => Ok(()),
        Err(error) => Err(refusal(path, &plain_reason(&error))),
    }
}

/// What writes the screenshot, if one is wanted.
pub fn photographer(path: Option<&Path>) -> Option<Photographer<'_>> {
    let path = path?;
    Some(Box::new(|screen, model| write(path, screen, model)))
}

fn write(path: &Path, screen: Option<Picture>, model: &Model) -> Result<(), Finding> {
    let picture = screen.ok_or_else(|| no_screen_error(path, model))?;
    let png = picture.to_png().map_err(|error| refusal(path, &error.to_string()))?;
    Disk.write(path, &png).map_err(|error| refusal(path, &plain_reason(&error)))
}

fn has_screen(model: &Model) -> bool {
    model.switch_on(&Setup::default()).screenshot().is_some()
}

fn no_screen_error(path: &Path, model: &Model) -> Finding {
    let mut dialects = Model::with_dialects().filter(|other| other.is_same_machine(model));
    let hint = dialects
        .find(|other| has_screen(other))
        .map(|other| format!("{} has one: --dialect {}", other.title, other.own_name()));
    refusal(path, &format!("{} only prints, and has no screen", model.title)).maybe_hint(hint)
}

fn refusal(path: &Path, reason: &str) -> Finding {
    Finding::error(format!("cannot write a screenshot to {}: {reason}", path.display()))
}
