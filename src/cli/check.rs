//! `typein check`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::options::ListingOptions;
use crate::console::{Opened, Output};
use crate::diagnostic::{Finding, Origin, printable};
use crate::machine::count_mistakes;
use crate::subcommand::{self, SubcommandError};

pub fn check(
    files: &[PathBuf],
    as_json: bool,
    options: &ListingOptions,
) -> Result<(), SubcommandError> {
    let mut output = Output::new();
    let mut has_mistakes = false;
    let mut has_unreadable = false;
    for file in files {
        match options.open(file) {
            Ok(opened) if as_json => has_mistakes |= print_json(file, &opened, &mut output) > 0,
            Ok(opened) => has_mistakes |= subcommand::check(file, &opened, &mut output).is_err(),
            Err(refusal) => {
                output.report(&refusal);
                has_unreadable = true;
            }
        }
        output.flush()?;
    }
    if has_unreadable {
        Err(SubcommandError::Misused)
    } else if has_mistakes {
        Err(SubcommandError::Failed)
    } else {
        Ok(())
    }
}

/// Prints each finding as a line of JSON, and returns how many are mistakes.
fn print_json(file: &Path, opened: &Opened, output: &mut Output) -> usize {
    let findings = subcommand::findings(opened);
    for finding in &findings {
        output.print(&json_line(file, finding));
    }
    count_mistakes(&findings)
}

fn json_line(file: &Path, finding: &Finding) -> String {
    let row = match finding.place.as_ref().map(|place| &place.origin) {
        Some(Origin::Row(row)) => Some(row),
        _ => None,
    };
    let object = json!({
        "file": file.to_string_lossy(),
        "line": finding.line(),
        "row": row,
        "column": finding.column(),
        "severity": finding.severity.name(),
        "message": finding.message,
        "hint": finding.hint,
    });
    let mut line = String::new();
    for c in object.to_string().chars() {
        // JSON lets through some characters that a terminal obeys.
        if printable(c.encode_utf8(&mut [0; 4])).starts_with(c) {
            line.push(c);
        } else {
            line += &format!("\\u{:04x}", u32::from(c));
        }
    }
    line + "\n"
}
