//! `typein check --fix`: makes the sure fixes in a file, and shows them.

use std::path::Path;

use crate::catalog::{Choice, Model, read};
use crate::console::{Disk, Output};
use crate::diagnostic::{Finding, counted, printable};
use crate::frontend::{Files, Opened, plain_reason};
use crate::listing::{Listing, rows};
use crate::machine::count_mistakes;
use crate::repair::{MAX_MISTAKES_REPAIRED, Unplaced, place, sure_repairs};

/// What was done to a file.
pub struct Fixed {
    /// The findings whose first fix was made.
    pub findings: Vec<Finding>,
    old_text: String,
    new_text: String,
}

/// Makes all the sure fixes in a file, or none. `None` if there are none to make.
///
/// # Errors
/// Why the file was left alone.
pub fn fix_file(path: &Path, opened: &Opened, choice: Choice) -> Result<Option<Fixed>, Finding> {
    let name = path.to_string_lossy();
    let left_alone = |why: &str| Finding::warning(format!("{name} is left as it is: {why}"));
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let language = opened.model.language;
    let listing = &opened.loaded.listing;

    let mut draft = Draft {
        bytes: opened.file_bytes.clone().unwrap_or_default(),
        extension: &extension,
        findings: Vec::new(),
    };
    let obstacle = match &opened.file_bytes {
        None => Some("it is a bundled program"),
        Some(_) if Disk.is_stream(path) => Some("it is a pipe or a device"),
        Some(bytes) if language.read_bytes(bytes, Some(&extension)).is_some() => {
            Some("it is not a text file")
        }
        Some(_) => None,
    };
    if let Some(obstacle) = obstacle {
        if sure_repairs(language, listing).is_empty() {
            return Ok(None);
        }
        return Err(left_alone(obstacle).hint("`typein convert --to text` makes a copy to fix"));
    }
    draft.fix(opened.model, listing).map_err(|why| left_alone(&why))?;
    if draft.findings.is_empty() {
        if count_mistakes(&language.check(listing)) > MAX_MISTAKES_REPAIRED {
            let why = format!("it has more than {MAX_MISTAKES_REPAIRED} findings");
            return Err(left_alone(&why).hint("is it for another machine or dialect?"));
        }
        return Ok(None);
    }
    // A mistake may have made the listing pass for another dialect, or hidden its own.
    if let Ok((model, loaded)) = read(&draft.bytes, &extension, choice, None)
        && model != opened.model
    {
        draft.fix(model, &loaded.listing).map_err(|why| left_alone(&why))?;
    }

    Disk.write(path, &draft.bytes).map_err(|error| left_alone(&plain_reason(&error)))?;
    let old_bytes = opened.file_bytes.as_deref().unwrap_or_default();
    Ok(Some(Fixed {
        findings: draft.findings,
        old_text: language.decode(old_bytes).unwrap_or_default(),
        new_text: language.decode(&draft.bytes).unwrap_or_default(),
    }))
}

/// A file's bytes, while they are being fixed.
struct Draft<'a> {
    bytes: Vec<u8>,
    extension: &'a str,
    findings: Vec<Finding>,
}

impl Draft<'_> {
    /// Makes the sure fixes of the listing that the bytes hold, or says why one cannot be made.
    fn fix(&mut self, model: &'static Model, listing: &Listing) -> Result<(), String> {
        let load = |bytes: &[u8]| {
            let (_, loaded) = read(bytes, self.extension, Choice::of(model), None).ok()?;
            Some(loaded)
        };
        let line = |number: u32| model.language.numbering().name(number);
        for round in sure_repairs(model.language, listing) {
            self.bytes = place(&self.bytes, &round, &load).map_err(|why| match why {
                Unplaced::NotFound(number) => {
                    format!("the place for the fix of {} is not certain in it", line(number))
                }
                Unplaced::Contradicted(number) => {
                    format!("the rest of it speaks against the fix of {}", line(number))
                }
            })?;
            self.findings.extend(round.into_iter().map(|repair| repair.finding));
        }
        Ok(())
    }
}

impl Fixed {
    /// Prints a unified diff without context. A fix never adds or removes a row.
    pub fn print_diff(&self, path: &Path, output: &mut Output) {
        let name = path.to_string_lossy();
        let name = printable(&name);
        output.print(&format!("--- {name}\n+++ {name}\n"));
        for ((row, old), new) in rows(&self.old_text).zip(self.new_text.lines()) {
            if old != new {
                output.print(&format!("@@ -{row} +{row} @@\n"));
                output.list(&format!("-{old}"));
                output.list(&format!("+{new}"));
            }
        }
        output.print(&format!("{name}: {} put right\n", counted(self.findings.len(), "mistake")));
    }
}
