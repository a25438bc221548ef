//! `typein check`: finds typing mistakes without running.

use std::path::Path;

use super::{Printer, SubcommandError};
use crate::catalog::Settings;
use crate::diagnostic::{Finding, printable};
use crate::frontend::Opened;
use crate::machine::{check_summary, count_mistakes};
use crate::repair;

/// What was found while the file was read, and then in its listing. Advice on a setting is left out
/// if the file or the user has chosen that.
pub fn findings(opened: &Opened, settings: &Settings) -> Vec<Finding> {
    let mut loaded = opened.loaded.clone();
    let machine = settings.switch_on_for(opened.model, &mut loaded);
    let mut findings = loaded.findings;
    findings.extend(repair::findings(opened.model.language_of(machine.as_ref()), &loaded.listing));
    findings.retain(|finding| !machine.already_follows(finding));
    findings
}

/// Prints each finding and a summary. It fails if any finding is more than a note.
pub fn check(
    path: &Path,
    opened: &Opened,
    settings: &Settings,
    printer: &mut dyn Printer,
) -> Result<(), SubcommandError> {
    let findings = findings(opened, settings);
    for finding in &findings {
        printer.print_finding(finding);
    }
    for part in opened.model.language.sizes_of_parts(&opened.loaded.listing) {
        printer.remark(&part);
    }
    let summary = check_summary(opened.model.language, &opened.loaded.listing, &findings);
    printer.print(&format!("{}: {summary}\n", printable(&path.to_string_lossy())));
    if count_mistakes(&findings) > 0 { Err(SubcommandError::Failed) } else { Ok(()) }
}
