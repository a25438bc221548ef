//! The text that SAVE writes, which always loads as the same lines.
//!
//! It is the listing as LIST shows it. But a few typed lines look just like what the loader must
//! undo in files from elsewhere: a gap in the HP-41's numbers, a wrapping, two columns. A listing
//! with such a line gets a first row that tells the loader to take the rest as it stands.

use super::{Choice, Model, read};
use crate::listing::{Line, Listing, MAX_FILE_BYTES, MAX_FILE_LINES, MAX_LINE_BYTES};
use crate::machine::Loaded;

/// The first row is these two, around the name of the machine or dialect. 1 is the format version.
const MARK_START: &str = "# typein listing 1: ";
const MARK_END: &str = ", as typed";

/// A listing as the text of a file that has this extension.
pub fn text_file(model: &'static Model, listing: &Listing, extension: &str) -> String {
    let plain = model.language.as_text_file(listing);
    let loads_back = |dialect: Option<&'static Model>| {
        read(plain.as_bytes(), extension, Choice { machine: None, dialect }, Some(model)).is_ok_and(
            |(read_as, loaded)| read_as.name() == model.name() && loaded.listing == *listing,
        )
    };
    // Whoever loads it may have chosen the dialect, or not.
    let comes_back = loads_back(Some(model)) && loads_back(None);
    if comes_back || listing.is_empty() {
        return plain;
    }
    format!(
        "{MARK_START}{}{MARK_END}\n{}",
        model.own_name(),
        model.language.numbering().show_all(listing)
    )
}

/// The listing in a file that has the first row, and nothing but lines below it.
pub fn read_marked(bytes: &[u8]) -> Option<(&'static Model, Loaded)> {
    let text = str::from_utf8(bytes).ok().filter(|text| text.len() <= MAX_FILE_BYTES)?;
    let (mark, rows) =
        text.trim_start_matches('\u{feff}').strip_prefix(MARK_START)?.split_once('\n')?;
    let model = Model::of_own_name(mark.trim_end().strip_suffix(MARK_END)?)?;
    // A typed line may end in CR, so only the first row can tell that the line ends were changed.
    let rows = if mark.ends_with('\r') { rows.replace("\r\n", "\n") } else { rows.to_owned() };
    let lines: Vec<Line> = model.language.numbering().saved_lines(&rows)?;
    let is_within_limits =
        lines.len() <= MAX_FILE_LINES && lines.iter().all(|line| line.text.len() <= MAX_LINE_BYTES);
    is_within_limits
        .then(|| (model, Loaded { listing: lines.into_iter().collect(), ..Loaded::default() }))
}
