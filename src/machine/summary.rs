//! What is said about a listing as a whole: its size, its mistakes, and why a run of it failed.

use super::Language;
use crate::diagnostic::{Finding, Severity, counted};
use crate::listing::Listing;

/// An error is followed by no more than this many findings.
const MAX_EXPLANATIONS: usize = 3;

/// The error in which a run ended, and after it the findings that could explain it.
pub fn error_with_causes(
    language: &dyn Language,
    listing: &Listing,
    mut error: Finding,
) -> Vec<Finding> {
    let mut others =
        if error.line().is_some() { language.explanations(listing, &error) } else { Vec::new() };
    let is_same = |other: &mut Finding| {
        other.place == error.place && (other.is_error() || other.message == error.message)
    };
    let same: Vec<Finding> = others.extract_if(.., is_same).collect();
    error.hint = error.hint.or(same.into_iter().find_map(|same| same.hint));
    others.truncate(MAX_EXPLANATIONS);
    let bridge = (!others.is_empty()).then(|| Finding::note("this may be the cause:"));
    std::iter::once(error).chain(bridge).chain(others).collect()
}

/// `222 steps (422 bytes)`.
pub fn size_summary(language: &dyn Language, listing: &Listing) -> String {
    let size =
        language.size_in_bytes(listing).map(|bytes| format!(" ({})", counted(bytes, "byte")));
    counted(listing.len(), language.numbering().noun) + &size.unwrap_or_default()
}

/// How many findings are more than notes.
pub fn count_mistakes(findings: &[Finding]) -> usize {
    findings.iter().filter(|finding| finding.severity > Severity::Note).count()
}

/// CHECK's last words: `2 findings in 40 lines`.
pub fn check_summary(language: &dyn Language, listing: &Listing, findings: &[Finding]) -> String {
    let count = count_mistakes(findings);
    let found = if count == 0 { "no mistakes found".to_owned() } else { counted(count, "finding") };
    format!("{found} in {}", size_summary(language, listing))
}
