//! The steps from a file to a listing, which are the same for every machine.

use super::check_codes::verify_codes;
use super::{Language, Loaded};
use crate::codes::CodedText;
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
    let coded = CodedText::parse(&unwrapped.text);
    let without_codes = coded.as_ref().map_or(&unwrapped.text, |coded| &coded.text);
    let mut loaded = language.extract(without_codes)?;

    let encoding_warning = undecodable(&text);
    loaded.has_extra_text |= unwrapped.text != text || encoding_warning.is_some();
    // What was noticed about the file as a whole comes before the language's own findings.
    let mut findings = unwrapped.notes;
    findings.extend(encoding_warning);
    findings.append(&mut loaded.findings);
    loaded.findings = findings;
    if let Some(coded) = coded {
        loaded.findings.extend(verify_codes(language, &coded, &loaded.listing));
        loaded.has_extra_text = true;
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
