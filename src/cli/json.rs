//! A finding as a line of JSON.

use std::path::Path;

use serde_json::{Value, json};

use crate::diagnostic::{Finding, Fix, Origin, Place, printable};

/// `row` is that of the finding's line in the file, if it is known. `is_fixed` says that the
/// finding's first fix has just been made there.
pub fn line(file: &Path, finding: &Finding, row: Option<usize>, is_fixed: bool) -> String {
    let row = match finding.place.as_ref().map(|place| &place.origin) {
        Some(&Origin::Row(row)) => Some(row),
        _ => row,
    };
    let mut fixes = finding.fixes.iter().filter_map(|fix| fix_object(finding.place.as_ref()?, fix));
    let object = json!({
        "file": file.to_string_lossy(),
        "line": finding.line(),
        "row": row,
        "column": finding.column(),
        "severity": finding.severity.name(),
        "message": finding.message,
        "hint": finding.hint,
        "fix": fixes.next(),
        "other_fixes": fixes.collect::<Vec<Value>>(),
        "fixed": is_fixed,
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

/// Its columns count as the finding's do, in characters of the line with its number.
fn fix_object(place: &Place, fix: &Fix) -> Option<Value> {
    let (number, text) = place.number_and_text()?;
    let column = |at: usize| Some(number.chars().count() + text.get(..at)?.chars().count() + 1);
    Some(json!({
        "column": column(fix.span().start)?,
        "end_column": column(fix.span().end)?,
        "replacement": fix.replacement(),
        "sure": fix.is_sure(),
        "text": format!("{number}{}", fix.apply(text)?),
    }))
}
