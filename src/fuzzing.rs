//! What the fuzzer in `fuzz/` does with its bytes. The inputs that found a fault are kept in
//! `tests/fuzzed/`, and a test feeds them to the same code.

use crate::catalog::{self, Choice, Model};
use crate::machine::{
    Answer, Host, Key, Language, Loaded, Machine, Setup, Start, Stop, Suspension,
};
use crate::repair;

/// A run is cut off after this many stops, of which a slice of work is one.
const MOST_STOPS: usize = 12;

/// Takes some bytes for a file of one kind. There is no result if there is no such target.
pub fn fuzz(target: &str, bytes: &[u8]) -> Option<()> {
    match target {
        "transcript" => crate::transcript::Transcript::replay_briefly(bytes),
        "tokenised" => exercise(Model::of_dialect("gw")?, "bas", &[&[0xFF], bytes].concat()),
        "raw" => exercise(Model::named("hp41")?, "raw", bytes),
        "ch8" => exercise(Model::named("chip8")?, "ch8", bytes),
        name => exercise(Model::of_own_name(name)?, "txt", bytes),
    }
    Some(())
}

/// A host that discards all output.
struct NullHost;

impl Host for NullHost {
    fn print(&mut self, _text: &str) {}

    fn seed(&mut self) -> i64 {
        1
    }
}

/// Reads, proofreads and runs a file, and then types its first line and continues. The file's
/// length chooses the platform, the answer and whether to watch, so that the fuzzer can reach each.
fn exercise(model: &'static Model, extension: &str, bytes: &[u8]) {
    let Ok((_, loaded)) = catalog::read(bytes, extension, Choice::of(model), None) else { return };
    proofread(model.language, &loaded);

    let first_line = loaded.listing.iter().next().map_or("", |(_, text)| text);
    let platform = match bytes.len() % 3 {
        0 => "vip",
        1 => "schip",
        _ => "xo",
    };
    let answer = if bytes.len().is_multiple_of(2) { "1" } else { first_line };
    let is_watched = bytes.len().is_multiple_of(7);

    let mut machine = model.switch_on(&Setup { at_prompt: true });
    _ = machine.set("platform", platform);
    machine.load(&loaded.listing);
    for start in [Start::Run(None), Start::Line(first_line), Start::Continue] {
        match machine.start(start, is_watched, &mut NullHost) {
            Ok(()) => run(machine.as_mut(), answer),
            Err(findings) => {
                for finding in findings.iter().take(3) {
                    _ = finding.render(false, None);
                }
            }
        }
    }
    machine.variables();
}

/// Calls all that a language does with a listing short of running it. Only a panic matters.
fn proofread(language: &dyn Language, loaded: &Loaded) {
    let listing = &loaded.listing;
    // The search for fixes is too slow to make on every input.
    let findings = if listing.len() <= 2 {
        repair::findings(language, listing)
    } else {
        language.check(listing)
    };
    for finding in loaded.findings.iter().chain(&findings).take(5) {
        _ = finding.render(false, None);
    }
    _ = language.mentions(listing);
    _ = language.runnable(listing);
    for (number, text) in listing.iter().take(50) {
        _ = language.highlight(text);
        _ = language.references(text);
        _ = language.code_chars(text);
        _ = language.check_line(number, &language.normalise(text));
        _ = language.split_columns(text, listing);
    }
    for format in language.formats() {
        _ = language.export(listing, format.name);
    }
    if let Some(addressing) = language.addressed_listing() {
        _ = addressing.explain(listing);
        _ = addressing.shifted(listing, 0x202, 0x204);
    }
}

/// Runs a machine briefly, and gives the same answer to all that it asks.
fn run(machine: &mut dyn Machine, answer: &str) {
    let key = match answer.chars().next() {
        Some(first) => Answer::Key(Key::Press(first)),
        None => Answer::Nothing,
    };
    for _ in 0..MOST_STOPS {
        match machine.run(&mut NullHost) {
            Stop::Finished => return,
            Stop::Failed(finding) => {
                _ = finding.render(false, None);
                return;
            }
            Stop::WantsLine => machine.answer(Answer::Line(answer.to_owned())),
            Stop::WantsKey(_) => machine.answer(key.clone()),
            Stop::Yield | Stop::Checkpoint | Stop::Wait(_) | Stop::Step(_) => {}
        }
    }
    machine.suspend(Suspension::Interrupt, &mut NullHost);
}

#[test]
#[allow(clippy::disallowed_methods)]
fn no_input_that_once_found_a_fault_panics() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzzed")).unwrap();
    let files: Vec<_> = folder.map(|entry| entry.unwrap()).collect();
    assert!(!files.is_empty());
    for file in files {
        let name = file.file_name().into_string().unwrap();
        let target = name.split('-').next().unwrap();
        let bytes = std::fs::read(file.path()).unwrap();
        assert!(fuzz(target, &bytes).is_some(), "{name}");
    }
}
