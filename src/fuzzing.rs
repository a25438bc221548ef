//! What the fuzzer in `fuzz/` does with its bytes. The inputs that found a fault are kept in
//! `tests/fuzzed/`, and take the same way in a test.

use crate::catalog::{self, Choice, Model};
use crate::machine::{
    Answer, Host, Key, Language, Loaded, Machine, Setup, Start, Stop, Suspension,
};

/// A run is cut off after this many stops, of which a slice of work is one.
const MOST_STOPS: usize = 12;

/// Takes some bytes for a file of one kind. There is no result if there is no such target.
pub fn fuzz(target: &str, bytes: &[u8]) -> Option<()> {
    match target {
        "transcript" => crate::transcript::Transcript::replay_briefly(bytes),
        "tokenised" => exercise(Model::of_dialect("gw")?, "bas", &[&[0xFF], bytes].concat()),
        "raw" => exercise(Model::named("hp41")?, "raw", bytes),
        "ch8" => exercise(Model::named("chip8")?, "ch8", bytes),
        name => exercise(Model::named(name).or(Model::of_dialect(name))?, "txt", bytes),
    }
    Some(())
}

struct Nowhere;

impl Host for Nowhere {
    fn print(&mut self, _text: &str) {}

    fn seed(&mut self) -> i64 {
        1
    }
}

/// Reads, proofreads and runs a file, and then types its first line and goes on. Its length makes
/// the choices, so that the fuzzer can reach each.
fn exercise(model: &'static Model, extension: &str, bytes: &[u8]) {
    let Ok((_, loaded)) = catalog::read(bytes, extension, Choice::of(model), None) else { return };
    proofread(model.language, &loaded);
    let mut machine = model.switch_on(&Setup { at_prompt: true });
    _ = machine.set("platform", ["vip", "schip", "xo"].get(bytes.len() % 3).unwrap_or(&"vip"));
    machine.load(&loaded.listing);
    let first = loaded.listing.iter().next().map_or("", |(_, text)| text);
    let answer = if bytes.len().is_multiple_of(2) { "1" } else { first };
    for start in [Start::Run(None), Start::Line(first), Start::Continue] {
        match machine.start(start, bytes.len().is_multiple_of(7), &mut Nowhere) {
            Ok(()) => run(machine.as_mut(), answer),
            Err(findings) => {
                findings.iter().take(3).for_each(|finding| _ = finding.render(false, None))
            }
        }
    }
    machine.variables();
}

fn proofread(language: &dyn Language, Loaded { listing, findings, .. }: &Loaded) {
    findings
        .iter()
        .chain(&language.check(listing))
        .take(5)
        .for_each(|finding| _ = finding.render(false, None));
    _ = (language.mentions(listing), language.runnable(listing));
    for (number, text) in listing.iter().take(50) {
        _ = (language.highlight(text), language.references(text), language.code_chars(text));
        _ = (
            language.check_line(number, &language.normalise(text)),
            language.unpack(text, listing),
        );
    }
    language.formats().iter().for_each(|format| _ = language.export(listing, format.name));
    if let Some(map) = language.addressed_listing() {
        _ = (map.explain(listing), map.shifted(listing, 0x202, 0x204));
    }
}

fn run(machine: &mut dyn Machine, answer: &str) {
    let key = answer.chars().next().map_or(Answer::Nothing, |first| Answer::Key(Key::Press(first)));
    for _ in 0..MOST_STOPS {
        match machine.run(&mut Nowhere) {
            Stop::Finished => return,
            Stop::Failed(finding) => return drop(finding.render(false, None)),
            Stop::WantsLine => machine.answer(Answer::Line(answer.to_owned())),
            Stop::WantsKey(_) => machine.answer(key.clone()),
            Stop::Yield | Stop::Checkpoint | Stop::Wait(_) | Stop::Step(_) => {}
        }
    }
    machine.suspend(Suspension::Interrupt, &mut Nowhere);
}

#[test]
#[allow(clippy::disallowed_methods)]
fn no_input_that_once_found_a_fault_panics() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzzed")).unwrap();
    let files: Vec<_> = folder.map(|entry| entry.unwrap()).collect();
    assert!(!files.is_empty());
    for file in files {
        let name = file.file_name().into_string().unwrap();
        assert!(
            fuzz(name.split('-').next().unwrap(), &std::fs::read(file.path()).unwrap()).is_some(),
            "{name}"
        );
    }
}
