//! Typing a listing in, line by line, against the original.

mod progress;
mod target_line;

use std::rc::Rc;

use progress::Progress;
use target_line::TargetLine;

use crate::catalog::Model;
use crate::console::{Console, ConsoleError, Prompt, Reply, plain_reason};
use crate::diagnostic::{Finding, counted};
use crate::listing::Listing;
use crate::machine::{highlight_numbered, line_code};

/// The width of the progress bar.
const BAR_CELLS: usize = 20;

/// How the practice of one line ended.
enum LineOutcome {
    Correct,
    Skipped,
    Stopped,
}

/// Has the user type each line of a listing, from where they last stopped. Returns whether they
/// have finished, and want to run the program.
pub fn practise(
    model: &'static Model,
    listing: &Listing,
    starts_over: bool,
    console: &mut dyn Console,
) -> Result<bool, ConsoleError> {
    let language = model.language;
    let noun = language.numbering().noun;
    let mut progress = Progress::load(language, listing, starts_over);
    introduce(&progress, noun, console);

    let mut has_warned = false;
    for (number, text) in listing.iter().skip(progress.done) {
        console.remark(&progress_bar(progress.done, listing.len()));
        let target = Rc::new(TargetLine { language, number, text: text.to_owned() });
        match practise_line(&target, &mut progress, console)? {
            LineOutcome::Correct => {}
            LineOutcome::Skipped => progress.skipped += 1,
            LineOutcome::Stopped => {
                console.remark(&format!("stopped before {}", language.numbering().name(number)));
                return Ok(false);
            }
        }
        progress.done += 1;
        if let Err(error) = progress.save()
            && !has_warned
        {
            has_warned = true;
            let message = format!("cannot keep your place: {}", plain_reason(&error));
            console.report(&Finding::warning(message));
        }
    }
    console.remark(&final_score(&progress, listing.len(), noun));
    progress.remove();
    Ok(console.confirm("RUN it?") == Reply::Yes)
}

fn introduce(progress: &Progress, noun: &str, console: &mut dyn Console) {
    console.remark(&format!(
        "Type each {noun} as it is shown. SKIP passes one; \
         BYE or Ctrl-C stops, and keeps your place."
    ));
    if progress.done > 0 {
        let done = counted(progress.done, noun);
        console.remark(&format!("You have {done} behind you. --restart starts over."));
    }
}

fn progress_bar(done: usize, total: usize) -> String {
    let filled = BAR_CELLS * done / total;
    let bar = "█".repeat(filled) + &"░".repeat(BAR_CELLS - filled);
    format!("\n{bar} {} of {total}", done + 1)
}

fn final_score(progress: &Progress, total: usize, noun: &str) -> String {
    let mut counts = vec![counted(total, noun)];
    if progress.skipped > 0 {
        counts.push(format!("{} skipped", progress.skipped));
    }
    counts.push(counted(progress.mistakes, "slip"));
    format!("\nFinished: {}.", counts.join(", "))
}

/// Asks for one line until it is right or skipped, or the user stops.
fn practise_line(
    target: &Rc<TargetLine>,
    progress: &mut Progress,
    console: &mut dyn Console,
) -> Result<LineOutcome, ConsoleError> {
    let language = target.language;
    let shown = language.numbering().show(target.number, &target.text);
    console.list(&shown, &highlight_numbered(language, &shown).unwrap_or_default());
    // A wrong attempt is put back at the prompt, to be corrected.
    let mut attempt = String::new();
    loop {
        let assistant = Rc::<TargetLine>::clone(target);
        let prompt = Prompt { text: "", initial: &attempt, default: None, assistant };
        attempt = match console.read_command(&prompt) {
            Ok(line) => line,
            Err(ConsoleError::EndOfInput) => return Ok(LineOutcome::Stopped),
            Err(error) => return Err(error),
        };
        let Some(mismatch) = target.first_mismatch(&attempt) else {
            let code = line_code(language, target.number, &target.text);
            console.annotate(&format!("✓ {code}"), "");
            return Ok(LineOutcome::Correct);
        };
        match attempt.trim().to_uppercase().as_str() {
            "BYE" => return Ok(LineOutcome::Stopped),
            "SKIP" => return Ok(LineOutcome::Skipped),
            "" => {}
            _ => {
                progress.mistakes += 1;
                console.report(&mismatch.finding(&attempt));
            }
        }
    }
}
