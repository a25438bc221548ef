//! One fuzzer for every reader and machine. `FUZZ_TARGET` says which; `fuzz/run` starts it.

#![no_main]

use std::sync::LazyLock;

use typein::{Answer, Host, Key, Machine, Model, Setup, Start, Stop, Suspension};

/// A run is cut off after this many stops, of which a slice of work is one.
const MOST_STOPS: usize = 12;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_TARGET").unwrap_or_default());

struct Nowhere;

impl Host for Nowhere {
    fn print(&mut self, _text: &str) {}

    fn seed(&mut self) -> i64 {
        1
    }
}

fn drive(machine: &mut dyn Machine, start: Start<'_>, is_watched: bool, answer: &str) {
    if let Err(findings) = machine.start(start, is_watched, &mut Nowhere) {
        return findings.iter().take(3).for_each(|finding| _ = finding.render(false));
    }
    for _ in 0..MOST_STOPS {
        match machine.run(&mut Nowhere) {
            Stop::Finished => return,
            Stop::Failed(finding) => return _ = finding.render(false),
            Stop::WantsLine => machine.answer(Answer::Line(answer.to_owned())),
            Stop::WantsKey(_) => machine.answer(answer.chars().next().map_or(Answer::Nothing, |c| Answer::Key(Key::Press(c)))),
            Stop::Yield | Stop::Wait(_) | Stop::Step(_) => {}
        }
    }
    machine.suspend(Suspension::Interrupt, &mut Nowhere);
}

/// Reads, checks, colours and runs a file, and then types its first line and goes on.
fn exercise(model: &Model, extension: &str, bytes: &[u8]) {
    let mut machine = model.switch_on(&Setup { at_prompt: true });
    let language = machine.language();
    let Ok(loaded) = language.read(bytes, extension) else { return };
    for finding in loaded.findings.iter().chain(&language.check(&loaded.listing)).take(5) {
        finding.render(false);
    }
    for (number, text) in loaded.listing.iter().take(50) {
        _ = (language.highlight(text), language.references(text), language.signs(text));
        _ = (language.check_line(number, &language.mend(text)), language.unpack(text));
    }
    ["raw", "ch8"].iter().for_each(|format| _ = language.export(&loaded.listing, format));
    if let Some(map) = language.memory_map() {
        _ = (map.explain(&loaded.listing), map.shifted(&loaded.listing, 0x202, 0x204));
        _ = machine.set("platform", ["vip", "schip", "xo"].get(bytes.len() % 3).unwrap_or(&"vip"));
    }
    machine.load(&loaded.listing);
    let first = loaded.listing.iter().next().map_or("", |(_, text)| text);
    for start in [Start::Run(None), Start::Line(first), Start::Continue] {
        drive(machine.as_mut(), start, bytes.len().is_multiple_of(7), if bytes.len().is_multiple_of(2) { "1" } else { first });
    }
    machine.variables();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let model = |name: &str| Model::named(name).or(Model::of_dialect(name)).expect("FUZZ_TARGET names a target");
    match TARGET.as_str() {
        "transcript" => typein::fuzz_transcript(bytes),
        "tokenised" => exercise(model("gw"), "bas", &[&[0xFF], bytes].concat()),
        "raw" => exercise(model("hp41"), "raw", bytes),
        "ch8" => exercise(model("chip8"), "ch8", bytes),
        name => exercise(model(name), "txt", bytes),
    }
});
