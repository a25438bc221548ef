//! From the bytes of a file to a listing, and the machine and dialect that it is for.

use super::recognise::recognise;
use super::{Choice, Model, Unrecognised};
use crate::codes::Carried;
use crate::diagnostic::Finding;
use crate::machine::{Loaded, verify};

type Reading = Result<(&'static Model, Loaded), Unrecognised>;

/// Reads a file, and verifies any check codes in it. `in_use` is the machine to take if it suits several.
pub fn read(bytes: &[u8], extension: &str, choice: Choice, in_use: Option<&'static Model>) -> Reading {
    let extension = extension.to_lowercase();
    let carried = Carried::find(bytes).filter(|_| !Model::is_binary_format(&extension));
    let bare = carried.as_ref().map_or(bytes, |carried| &carried.bytes);
    let (model, mut loaded) = read_bare(bare, &extension, choice, in_use)?;
    carried.iter().for_each(|carried| verify(model.language, carried, &mut loaded));
    Ok((model, loaded))
}

fn read_as(model: &'static Model, bytes: &[u8], extension: &str) -> Reading {
    model.language.read(bytes, extension).map(|loaded| (model, loaded)).map_err(Unrecognised::Unreadable)
}

fn read_bare(bytes: &[u8], extension: &str, choice: Choice, in_use: Option<&'static Model>) -> Reading {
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
