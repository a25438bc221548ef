//! The steps from a file to a listing, which are the same for every machine.

use super::check_codes::verify;
use super::{Language, Loaded};
use crate::codes::Carried;
use crate::diagnostic::{Finding, Place};
use crate::listing::{Unreadable, is_encoded_mail, rows, unwrap};

/// Finds the listing in a file. `extension` is as [`Language::read_bytes`] takes it.
///
/// # Errors
/// The reason why the file holds none.
pub fn read(
    language: &dyn Language,
    bytes: &[u8],
    extension: Option<&str>,
) -> Result<Loaded, Unreadable> {
    if let Some(binary) = language.read_bytes(bytes, extension) {
        return binary;
    }
    let text = language.decode(bytes)?;
    if is_encoded_mail(&text) {
        return Err(Unreadable::Document("a mail as it was sent, in quoted-printable or base64"));
    }
    let unwrapped = unwrap(&text, language);
    let carried = Carried::find(&unwrapped.text);
    let mut loaded =
        language.extract(carried.as_ref().map_or(&unwrapped.text, |carried| &carried.text))?;
    let damage = undecodable(&text);
    loaded.holds_more |= unwrapped.text != text || damage.is_some();
    loaded.findings.splice(..0, unwrapped.notes.into_iter().chain(damage));
    if let Some(carried) = carried {
        verify(language, &carried, &mut loaded);
    }
    Ok(loaded)
}

/// The warning about the first byte that stood for no character.
fn undecodable(text: &str) -> Option<Finding> {
    let (row, text) = rows(text).find(|(_, text)| text.contains(char::REPLACEMENT_CHARACTER))?;
    let warning =
        Finding::warning("a character here is not in the encoding that the file says it has");
    Some(warning.at(Place::row(row, text)).hint("type that character again"))
}
