//! From the bytes of a file to a listing, and the machine and dialect that it is for.

use super::recognise::recognise;
use super::saved::read_marked;
use super::{Choice, Model, Unrecognised};
use crate::diagnostic::Finding;
use crate::machine::{self, Loaded};

type Reading = Result<(&'static Model, Loaded), Unrecognised>;

fn read_as(model: &'static Model, bytes: &[u8], extension: &str) -> Reading {
    let loaded =
        machine::read(model.language, bytes, Some(extension)).map_err(Unrecognised::Unreadable)?;
    Ok((model, loaded))
}

/// Reads a file. `in_use` is the machine to take if it suits several.
pub fn read(
    bytes: &[u8],
    extension: &str,
    choice: Choice,
    in_use: Option<&'static Model>,
) -> Reading {
    if let Some((model, loaded)) = read_marked(bytes)
        && choice.machine.is_none_or(|chosen| chosen.name() == model.name())
    {
        return Ok((choice.applied_to(model), loaded));
    }
    let extension = &extension.to_lowercase();
    let named = choice.machine.or_else(|| Model::for_extension(extension));
    let usual = match named {
        Some(model) => read_as(choice.applied_to(model), bytes, extension),
        None => recognise(bytes, in_use),
    };
    let machine = named.or(usual.as_ref().ok().map(|&(model, _)| model));
    let could_be =
        |dialect: &&Model| machine.is_none_or(|machine| machine.name() == dialect.name());
    if let Some(dialect) = choice.dialect {
        return if named.is_none() && could_be(&dialect) {
            read_as(dialect, bytes, extension)
        } else {
            usual
        };
    }
    let claim = |model: &'static Model| {
        Some((model, model.language.claim(bytes, usual.as_ref().ok().map(|(_, loaded)| loaded))?))
    };
    let Some((model, claimed)) = Model::with_dialects().filter(could_be).find_map(claim) else {
        return usual;
    };
    let (mut loaded, reason) = claimed.map_err(Unrecognised::Unreadable)?;
    loaded
        .findings
        .insert(0, Finding::note(format!("this is read as {}, because {reason}", model.title)));
    Ok((model, loaded))
}
