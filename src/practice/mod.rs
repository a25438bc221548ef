//! Typing a listing in, line by line, against the original.

mod model_line;
mod progress;

use std::rc::Rc;

use model_line::ModelLine;
use progress::Progress;

use crate::catalog::Model;
use crate::console::{Console, ConsoleError, Prompt, Reply, plain_reason};
use crate::diagnostic::{Finding, counted};
use crate::listing::Listing;
use crate::machine::{highlight_numbered, line_code};

const BAR_CELLS: usize = 20;

/// Returns whether the user has finished, and wants to run the program.
pub fn practise(
    model: &'static Model,
    listing: &Listing,
    starts_over: bool,
    console: &mut dyn Console,
) -> Result<bool, ConsoleError> {
    let (language, noun) = (model.language, model.language.numbering().noun);
    let mut progress = Progress::of(language, listing, starts_over);
    console.remark(&format!(
        "Type each {noun} as it is shown. SKIP passes one; BYE or Ctrl-C stops, and keeps your place."
    ));
    if progress.done > 0 {
        console.remark(&format!(
            "You have {} behind you. --restart starts over.",
            counted(progress.done, noun)
        ));
    }
    let mut is_kept = true;
    for (number, text) in listing.iter().skip(progress.done) {
        let filled = BAR_CELLS * progress.done / listing.len();
        let bar = "█".repeat(filled) + &"░".repeat(BAR_CELLS - filled);
        console.remark(&format!("\n{bar} {} of {}", progress.done + 1, listing.len()));
        if !take_line(
            &Rc::new(ModelLine { language, number, text: text.to_owned() }),
            &mut progress,
            console,
        )? {
            console.remark(&format!("stopped before {}", language.numbering().name(number)));
            return Ok(false);
        }
        progress.done += 1;
        if let Err(error) = progress.save()
            && std::mem::take(&mut is_kept)
        {
            console.report(&Finding::warning(format!(
                "cannot keep your place: {}",
                plain_reason(&error)
            )));
        }
    }
    let skipped = if progress.skipped > 0 {
        format!(", {} skipped", progress.skipped)
    } else {
        String::new()
    };
    console.remark(&format!(
        "\nFinished: {}{skipped}, {}.",
        counted(listing.len(), noun),
        counted(progress.slips, "slip")
    ));
    progress.forget();
    Ok(console.confirm("RUN it?") == Reply::Yes)
}

/// Asks for one line until it is right or skipped. Returns false if the user stops.
fn take_line(
    line: &Rc<ModelLine>,
    progress: &mut Progress,
    console: &mut dyn Console,
) -> Result<bool, ConsoleError> {
    let shown = line.language.numbering().show(line.number, &line.text);
    console.list(&shown, &highlight_numbered(line.language, &shown).unwrap_or_default());
    let mut typed = String::new();
    loop {
        typed = match console.read_command(&Prompt {
            text: "",
            initial: &typed,
            default: None,
            assistant: Rc::<ModelLine>::clone(line),
        }) {
            Err(ConsoleError::EndOfInput) => return Ok(false),
            read => read?,
        };
        match (line.slip(&typed), typed.trim().to_uppercase().as_str()) {
            (None, _) => {
                console.annotate(
                    &format!("✓ {}", line_code(line.language, line.number, &line.text)),
                    "",
                );
                return Ok(true);
            }
            (_, "BYE") => return Ok(false),
            (_, "SKIP") => {
                progress.skipped += 1;
                return Ok(true);
            }
            (_, "") => {}
            (Some(slip), _) => {
                progress.slips += 1;
                console.report(&slip.finding(&typed));
            }
        }
    }
}
