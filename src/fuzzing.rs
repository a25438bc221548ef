//! What the fuzzer in `fuzz/` does with its bytes. The inputs that found a fault are kept in
//! `tests/fuzzed/`, and a test feeds them to the same code.

use crate::catalog::{self, Choice, Model};
use crate::embed::{self, Draft, Proof};
use crate::machine::{
    Answer, Drive, Host, Key, Language, Loaded, Machine, MemoryDrive, Setup, Start, Stop,
    Suspension, read,
};
use crate::repair;
use crate::scan::{GLYPH_WEIGHTS, Pages, Plane};
use crate::screen::Font;

/// A run is cut off after this many stops, of which a slice of work is one.
const MOST_STOPS: usize = 12;

// Programs in GW-BASIC that take in the file F. Its length chooses the screen.
const PREAMBLE: &str = r#"1 DIM C(9):A=3:B%=-200:A$="C=A;":B$="XB$;":OPEN "I",1,"F.BAS"
2 SCREEN VAL(MID$("012789",LOF(1) MOD 6+1,1)):ON ERROR GOTO 99
99 RESUME NEXT
"#;
const DRAW: &str = "10 WHILE NOT EOF(1):LINE INPUT #1,S$:DRAW S$:PAINT STEP(1,1),S$:WEND:END";
const PLAY: &str = r#"10 WHILE NOT EOF(1):LINE INPUT #1,S$:PLAY "MB"+S$:WEND:END"#;
const BLOAD: &str = r#"10 BLOAD "F":DEF SEG=&HB800:BLOAD "F",9:DEF SEG=&HA000:BLOAD "F",0
20 DEF SEG:BLOAD "F",VARPTR(C(0)):PUT(0,0),C:END"#;
const FILE_INPUT: &str = r##"10 FOR I=1 TO 9:INPUT #1,A,A$,B%,D#
15 LINE INPUT #1,S$:S$=INPUT$(3,1):NEXT
20 CLOSE:OPEN "R",1,"F.BAS",32:FIELD 1,4 AS A$,8 AS B$:GET 1:INPUT #1,A,S$
30 PRINT CVS(A$);CVD(B$)*CVI(A$):PRINT USING "#.#^^^^";CVD(B$):CHAIN MERGE "F",,ALL:END"##;

/// Takes some bytes for a file of one kind. There is no result if there is no such target.
pub fn fuzz(target: &str, bytes: &[u8]) -> Option<()> {
    match target {
        "transcript" => crate::transcript::Transcript::replay_briefly(bytes),
        "tokenised" => exercise(Model::of_dialect("gw")?, "bas", &[&[0xFF], bytes].concat()),
        "raw" => exercise(Model::named("hp41")?, "raw", bytes),
        "ch8" => exercise(Model::named("chip8")?, "ch8", bytes),
        "draw" => feed(DRAW, bytes),
        "play" => feed(PLAY, bytes),
        "bload" => feed(BLOAD, bytes),
        "input" => feed(FILE_INPUT, bytes),
        "draft" => edit(bytes),
        "mend" => _ = Proof::mend("ocr.txt", bytes, model_for(bytes)),
        "picture" => scan(bytes),
        "recovery" => crate::repl::read_journal_briefly(bytes),
        name => exercise(Model::of_own_name(name)?, "txt", bytes),
    }
    Some(())
}

/// A host that discards all output.
#[derive(Default)]
struct NullHost {
    drive: MemoryDrive,
}

impl Host for NullHost {
    fn print(&mut self, _text: &str) {}

    fn seed(&mut self) -> i64 {
        1
    }

    fn drive(&mut self) -> Option<&mut dyn Drive> {
        Some(&mut self.drive)
    }
}

/// Runs a program that takes in some bytes as a file.
fn feed(program: &str, bytes: &[u8]) {
    let Some(model) = Model::of_dialect("gw") else { return };
    let text = format!("{PREAMBLE}{program}");
    let Ok(loaded) = read(model.language, text.as_bytes(), None) else { return };
    let mut host = NullHost::default();
    _ = host.drive.write("F.BAS", bytes);
    let mut machine = model.switch_on(&Setup { at_prompt: false });
    machine.load(&loaded.listing);
    if machine.start(Start::Run(None), false, &mut host).is_ok() {
        run(machine.as_mut(), "1", &mut host);
    }
}

/// Reads, proofreads and runs a file, and then types its first line and continues. The file's
/// length chooses the settings, the answer and whether to watch, so that the fuzzer can reach each.
fn exercise(model: &'static Model, extension: &str, bytes: &[u8]) {
    let Ok((_, loaded)) = catalog::read(bytes, extension, Choice::of(model), None) else { return };
    proofread(model.language, &loaded);

    let first_line = loaded.listing.iter().next().map_or("", |(_, text)| text);
    let platforms = ["none", "vip", "hires", "eti660", "dream", "schip", "xo"];
    let platform = platforms.get(bytes.len() / 7 % platforms.len()).unwrap_or(&"none");
    let answer = if bytes.len().is_multiple_of(2) { "1" } else { first_line };
    let is_watched = bytes.len().is_multiple_of(7);

    let mut machine = model.switch_on(&Setup { at_prompt: true });
    _ = machine.set("platform", platform);
    if model.language.addressed_listing().is_some() && bytes.len().is_multiple_of(3) {
        _ = machine.set("speed", "period");
    }
    _ = machine.set("printer", if bytes.len().is_multiple_of(5) { "off" } else { "on" });
    _ = machine.set("model", if bytes.len().is_multiple_of(5) { "hp28" } else { "hp48" });
    machine.load(&loaded.listing);
    let mut host = NullHost::default();
    for start in [Start::Run(None), Start::Line(first_line), Start::Continue] {
        match machine.start(start, is_watched, &mut host) {
            Ok(()) => run(machine.as_mut(), answer, &mut host),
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
    _ = language.size(listing);
    _ = language.sizes_of_parts(listing);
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

/// A machine by the length of a file, or now and then none.
fn model_for(bytes: &[u8]) -> Option<embed::Model> {
    let models = embed::Model::all();
    if bytes.len() % 32 == 31 { None } else { models.get(bytes.len() % models.len()).copied() }
}

/// Tells a file's machine from its content, and then takes the same bytes for an editor's text.
fn edit(bytes: &[u8]) {
    let Some(in_use) = model_for(bytes) else { return };
    let text = String::from_utf8_lossy(bytes);
    let typed = Draft::new(in_use, &text);
    _ = typed.numbered(bytes.len() % 3);
    _ = typed.row_without_place();
    _ = typed.complete(text.lines().last().unwrap_or(""));
    _ = typed.to_file();
    for row in text.lines().take(3) {
        _ = in_use.check_code(row);
        _ = in_use.help(row, row.len() / 2);
    }
    if let Ok(reading) = Draft::read("listing", bytes, in_use) {
        _ = reading.draft.pages("listing");
        _ = typed.merged(&typed, &reading.draft);
    }
}

/// Prints bytes as a page, and scans that. Each row leans as far as its first byte says.
fn scan(bytes: &[u8]) {
    const FONT: Font = Font { width: 8, height: 14 };
    const COLUMNS: usize = 40;
    let rows: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').take(8).collect();
    let width = FONT.width * (bytes.len() % COLUMNS + 1);
    let mut pixels: Vec<u8> = vec![u8::MAX; width * FONT.height * rows.len()];
    for (row, text) in rows.iter().enumerate() {
        let lean = usize::from(text.first().map_or(0, |first| first >> 6));
        for (column, &code) in text.iter().take(COLUMNS).enumerate() {
            let top = row * FONT.height + column * lean / 4;
            for (x, y, is_ink) in FONT.dots(char::from(code)) {
                let place = (top + y) * width + column * FONT.width + x;
                if is_ink && let Some(pixel) = pixels.get_mut(place) {
                    *pixel = 0;
                }
            }
        }
    }
    let Ok(mut pages) = Pages::new(GLYPH_WEIGHTS) else { return };
    if pages.add("page", Plane::new(width, pixels)).is_ok() {
        _ = pages.read(repair::Clues { choice: Choice::default(), scheme: None });
    }
}

/// Runs a machine briefly, and gives the same answer to all that it asks.
fn run(machine: &mut dyn Machine, answer: &str, host: &mut NullHost) {
    let key = match answer.chars().next() {
        Some(first) => Answer::Key(Key::Press(first)),
        None => Answer::Nothing,
    };
    for _ in 0..MOST_STOPS {
        match machine.run(host) {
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
    machine.suspend(Suspension::Interrupt, host);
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
