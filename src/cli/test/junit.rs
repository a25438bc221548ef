//! The results as JUnit XML, which CI services read. A file is a test suite, and each of its
//! sessions a test case.

use std::path::Path;
use std::time::Duration;

use super::report::{CaseResult, describe};
use crate::console::{Disk, send};
use crate::diagnostic::{Finding, xml_escaped};
use crate::frontend::{Files, plain_reason};

/// Refuses a file that is not an earlier report. `--junit *.transcript` is an easy slip to make.
pub fn check_destination(path: &Path) -> Result<(), Finding> {
    if Disk.is_stream(path) || !path.exists() {
        return Ok(());
    }
    let bytes = Disk.read(path).map_err(|error| refusal(path, &plain_reason(&error)))?;
    let text = String::from_utf8_lossy(&bytes);
    if text.is_empty() || text.trim_start().starts_with('<') && text.contains("<testsuite") {
        return Ok(());
    }
    Err(refusal(path, "it exists, and is not a JUnit report").hint("name another after --junit"))
}

pub fn write(path: &Path, results: &[CaseResult<'_>]) -> Result<(), Finding> {
    let bytes = document(results).into_bytes();
    let written = if Disk.is_stream(path) { send(path, &bytes) } else { Disk.write(path, &bytes) };
    written.map_err(|error| refusal(path, &plain_reason(&error)))
}

fn refusal(path: &Path, reason: &str) -> Finding {
    Finding::error(format!("cannot write {}: {reason}", path.display()))
}

fn document(results: &[CaseResult<'_>]) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<testsuites name=\"typein\" {}>\n", totals(results));
    for suite in results.chunk_by(|a, b| a.case.is_in_same_file(b.case)) {
        let Some(first) = suite.first() else { continue };
        let file = attribute(&first.case.path().to_string_lossy());
        xml += &format!("  <testsuite name=\"{file}\" {}>\n", totals(suite));
        for result in suite {
            xml += &test_case(result, &file);
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

/// The attributes that sum up some results.
fn totals(results: &[CaseResult<'_>]) -> String {
    let tests = results.len();
    let failures = results.iter().filter(|result| result.failure.is_some()).count();
    let time = results.iter().map(|result| result.time).sum::<Duration>().as_secs_f64();
    format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"0\" time=\"{time:.3}\"")
}

fn test_case(result: &CaseResult<'_>, file: &str) -> String {
    let name = result.case.name.map_or_else(|| file.to_owned(), attribute);
    let time = result.time.as_secs_f64();
    let attributes = format!("name=\"{name}\" classname=\"{file}\" time=\"{time:.3}\"");
    let Some(failure) = &result.failure else {
        return format!("    <testcase {attributes}/>\n");
    };
    let message = attribute(&failure.reason);
    let rows: Vec<String> = describe(result.case, failure).split('\n').map(xml_escaped).collect();
    let element = format!("<failure message=\"{message}\">{}</failure>", rows.join("\n"));
    format!("    <testcase {attributes}>\n      {element}\n    </testcase>\n")
}

fn attribute(text: &str) -> String {
    xml_escaped(text).replace('"', "&quot;")
}
