//! `typein check`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::CliError;
use super::options::ListingOptions;
use crate::console::{Opened, Output};
use crate::diagnostic::{Finding, Origin, printable};
use crate::machine::{check_summary, count_mistakes};

pub fn check(files: &[PathBuf], as_json: bool, options: &ListingOptions) -> Result<(), CliError> {
    let mut output = Output::new();
    let (mut has_mistakes, mut has_unreadable) = (false, false);
    for file in files {
        let Ok(Opened { model, loaded, .. }) =
            options.open(file).inspect_err(|refusal| output.report(refusal))
        else {
            has_unreadable = true;
            continue;
        };
        let findings = [loaded.findings, model.language.check(&loaded.listing)].concat();
        has_mistakes |= count_mistakes(&findings) > 0;
        if as_json {
            findings.iter().for_each(|finding| output.print(&as_object(file, finding)));
        } else {
            findings.iter().for_each(|finding| output.print_finding(finding));
            output.print(&format!(
                "{}: {}\n",
                printable(&file.to_string_lossy()),
                check_summary(model.language, &loaded.listing, &findings)
            ));
        }
        output.flush()?;
    }
    match (has_unreadable, has_mistakes) {
        (true, _) => Err(CliError::Misused),
        (false, true) => Err(CliError::Reported),
        (false, false) => Ok(()),
    }
}

/// A line of JSON.
fn as_object(file: &Path, finding: &Finding) -> String {
    let place = finding.place.as_ref();
    let object = json!({
        "file": file.to_string_lossy(),
        "line": finding.line(),
        "row": place.and_then(|place| if let Origin::Row(row) = place.origin { Some(row) } else { None }),
        "column": finding.column(),
        "severity": finding.severity.name(),
        "message": finding.message,
        "hint": finding.hint,
    });
    // JSON lets through some characters that a terminal obeys.
    let escaped = |c: char| {
        if printable(c.encode_utf8(&mut [0; 4])).starts_with(c) {
            c.to_string()
        } else {
            format!("\\u{:04x}", u32::from(c))
        }
    };
    object.to_string().chars().map(escaped).chain(["\n".to_owned()]).collect()
}
