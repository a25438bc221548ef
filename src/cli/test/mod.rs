//! `typein test`.

mod discovery;
mod junit;
mod progress;
mod report;
mod workers;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use discovery::{Case, Suite};
use progress::Progress;
use report::{CaseResult, Report};
use workers::Workers;

use crate::diagnostic::Finding;
use crate::subcommand::SubcommandError;
use crate::transcript::{Update, Verdict};

#[derive(Args)]
pub struct TestOptions {
    /// Transcripts, and folders to search for them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Rewrite the expected text where it differs, unless it came from a reference
    #[arg(long)]
    update: bool,
    /// Replay only the sessions with TEXT in their name or their file's path; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Replay at most N sessions at once [default: one for each processor]
    #[arg(short, long, value_name = "N", value_parser = job_count)]
    jobs: Option<NonZeroUsize>,
    /// Also write the results to FILE, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

fn job_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "it is a whole number, from 1 up")
}

/// The verdict on a session, and how long its replay took.
type Timed = (Verdict, Duration);

pub fn test(options: &TestOptions) -> Result<(), SubcommandError> {
    let suites = discovery::read_suites(&options.paths)?;
    if let Some(path) = &options.junit {
        junit::check_destination(path)?;
    }
    let mut cases: Vec<Case<'_>> = suites.iter().flat_map(Suite::cases).collect();
    let found = cases.len();
    cases.retain(|case| case.is_selected_by(&options.filter));

    let mut report = Report::new(Progress::new(cases.len()));
    let replay = |case: &Case<'_>| -> Timed {
        let start = Instant::now();
        (case.test(options.update), start.elapsed())
    };
    thread::scope(|scope| -> Result<(), SubcommandError> {
        let mut workers = Workers::start(scope, &cases, options.jobs, &replay)?;
        for cases_of_one_file in cases.chunk_by(Case::is_in_same_file) {
            test_file(cases_of_one_file, &mut workers, &mut report)?;
        }
        Ok(())
    })?;

    let result = report.finish(found - cases.len());
    if let Some(path) = &options.junit {
        junit::write(path, report.results())?;
    }
    result
}

/// Reports on the sessions of one file, and then rewrites it if any is outdated.
fn test_file<'a>(
    cases: &'a [Case<'a>],
    workers: &mut Workers<Timed>,
    report: &mut Report<'a>,
) -> Result<(), SubcommandError> {
    let mut outdated: Vec<(CaseResult<'a>, Update)> = Vec::new();
    for case in cases {
        let (verdict, time) = await_verdict(case, workers, report)?;
        let result = CaseResult { case, time, failure: None };
        match verdict {
            Verdict::Passed => report.add(result)?,
            Verdict::Failed(failure) => {
                report.add(CaseResult { failure: Some(failure), ..result })?
            }
            Verdict::Outdated(update) => outdated.push((result, update)),
        }
    }
    let Some((first, _)) = outdated.first() else { return Ok(()) };
    let updates: Vec<&Update> = outdated.iter().map(|(_, update)| update).collect();
    let failure = first.case.update_file(&updates).err();
    for (result, _) in outdated {
        if failure.is_none() {
            report.note_update(result.case);
        }
        report.add(CaseResult { failure: failure.clone(), ..result })?;
    }
    Ok(())
}

fn await_verdict(
    case: &Case<'_>,
    workers: &mut Workers<Timed>,
    report: &mut Report<'_>,
) -> Result<Timed, Finding> {
    loop {
        report.show_progress(case);
        if let Some(verdict) = workers.next_within(progress::INTERVAL)? {
            return Ok(verdict);
        }
    }
}
