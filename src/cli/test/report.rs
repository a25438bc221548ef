//! What `typein test` prints: each failure and update as it comes, and then the totals.

use std::time::Duration;

use super::discovery::Case;
use super::progress::Progress;
use crate::console::Output;
use crate::diagnostic::{Finding, printable};
use crate::frontend::ConsoleError;
use crate::subcommand::SubcommandError;
use crate::transcript::TestFailure;

pub struct CaseResult<'a> {
    pub case: &'a Case<'a>,
    pub time: Duration,
    pub failure: Option<TestFailure>,
}

pub struct Report<'a> {
    output: Output,
    progress: Progress,
    results: Vec<CaseResult<'a>>,
    failed: usize,
}

impl<'a> Report<'a> {
    pub fn new(progress: Progress) -> Self {
        Self { output: Output::new(), progress, results: Vec::new(), failed: 0 }
    }

    pub fn results(&self) -> &[CaseResult<'a>] {
        &self.results
    }

    pub fn show_progress(&mut self, awaited: &Case<'_>) {
        self.progress.show(self.results.len(), self.failed, || title(awaited));
    }

    pub fn note_update(&mut self, case: &Case<'_>) {
        self.print(&format!("updated {}\n", printable(&title(case))));
    }

    pub fn add(&mut self, result: CaseResult<'a>) -> Result<(), ConsoleError> {
        if let Some(failure) = &result.failure {
            self.failed += 1;
            self.print(&format!("FAIL {}", describe(result.case, failure)));
        }
        self.results.push(result);
        self.output.flush()
    }

    /// Prints the totals. It fails if any session did, or if there was none.
    pub fn finish(&mut self, filtered_out: usize) -> Result<(), SubcommandError> {
        self.progress.clear();
        if self.results.is_empty() {
            self.output.report(&why_nothing_ran(filtered_out));
        }
        let passed = self.results.len() - self.failed;
        let mut totals = format!("{passed} passed, {} failed", self.failed);
        if filtered_out > 0 {
            totals += &format!(", {filtered_out} filtered out");
        }
        self.print(&format!("{totals}\n"));
        self.output.flush()?;
        if self.failed > 0 || passed == 0 { Err(SubcommandError::Failed) } else { Ok(()) }
    }

    fn print(&mut self, text: &str) {
        self.progress.clear();
        self.output.print(text);
    }
}

/// A failure in whole lines, starting with `FILE:ROW:` as an editor expects.
pub fn describe(case: &Case<'_>, failure: &TestFailure) -> String {
    let place = format!("{}:{}", case.path().display(), failure.row);
    let headline = match case.name {
        Some(name) => format!("{place}: [{name}] {}", failure.reason),
        None => format!("{place}: {}", failure.reason),
    };
    format!("{}\n{}", printable(&headline), failure.detail)
}

fn title(case: &Case<'_>) -> String {
    match case.name {
        Some(name) => format!("{} [{name}]", case.path().display()),
        None => case.path().display().to_string(),
    }
}

fn why_nothing_ran(filtered_out: usize) -> Finding {
    if filtered_out > 0 {
        Finding::error("no session has the text of a --filter in its name or its file's path")
    } else {
        Finding::error("no transcript was found")
            .hint("`typein run FILE --record NAME.transcript` makes one")
    }
}
