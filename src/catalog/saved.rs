//! The text that SAVE writes, which always loads as the same lines.
//!
//! It is the listing as LIST shows it. But a few typed lines look just like what the loader must
//! undo in files from elsewhere: a gap in the HP-41's numbers, a wrapping, two columns. A listing
//! with such a line gets a first row that tells the loader to take the rest as it stands.

use super::{Choice, Model, read};
use crate::listing::{Line, Listing, MAX_FILE_BYTES, MAX_FILE_LINES, MAX_LINE_BYTES};
use crate::machine::Loaded;

/// The mark in the first row is these two, around the name of the machine or dialect. 1 is the
/// format version.
const MARK_START: &str = "# typein listing 1: ";
const MARK_END: &str = ", as typed";

/// A listing as the text of a file that has this extension.
pub fn text_file(model: &'static Model, listing: &Listing, extension: &str) -> String {
    let plain = model.language.as_text_file(listing);
    // Whoever loads the file may have chosen the dialect, or not.
    let loads_back = [Some(model), None].into_iter().all(|dialect| {
        let choice = Choice { machine: None, dialect };
        match read(plain.as_bytes(), extension, choice, Some(model)) {
            Ok((read_as, loaded)) => read_as.is_same_machine(model) && loaded.listing == *listing,
            Err(_) => false,
        }
    });
    if loads_back || listing.is_empty() {
        return plain;
    }
    marked_file(model, listing)
}

/// A listing as a text that always loads as the same lines, for the same machine and dialect.
pub fn marked_file(model: &Model, listing: &Listing) -> String {
    let lines = model.language.numbering().show_all(listing);
    format!("{MARK_START}{}{MARK_END}\n{lines}", model.own_name())
}

/// The listing in a file that starts with the mark, and has nothing but lines below that.
pub fn read_marked(bytes: &[u8]) -> Option<(&'static Model, Loaded)> {
    if bytes.len() > MAX_FILE_BYTES {
        return None;
    }
    let text = str::from_utf8(bytes).ok()?;
    let (mark, rows) =
        text.trim_start_matches('\u{feff}').strip_prefix(MARK_START)?.split_once('\n')?;
    let model = Model::of_own_name(mark.trim_end().strip_suffix(MARK_END)?)?;
    // A typed line may end in CR, so only the first row can tell that the line ends were changed.
    let rows = if mark.ends_with('\r') { rows.replace("\r\n", "\n") } else { rows.to_owned() };
    let lines: Vec<Line> = model.language.numbering().saved_lines(&rows)?;
    if lines.len() > MAX_FILE_LINES || lines.iter().any(|line| line.text.len() > MAX_LINE_BYTES) {
        return None;
    }
    Some((model, Loaded { listing: lines.into_iter().collect(), ..Loaded::default() }))
}
