//! The examples of each machine's own words.

use typein::{Answer, Drive, Host, Key, Machine, MemoryDrive, Start, Stop};

use super::{Session, Topic, assert_results, replay, topics};
use crate::support::{Folder, assert_has};

/// A machine, and what its examples need.
struct Page {
    /// The name of the reference page, which is also the library's name for the machine.
    name: &'static str,
    /// The line of a transcript's header that chooses the machine.
    header: &'static str,
    settings: &'static [(&'static str, &'static str)],
    /// An example that starts so is a listing, and must be run.
    first_number: Option<&'static str>,
    /// For some words, the transcript's input that follows the example.
    replies: &'static [(&'static str, &'static str)],
    /// Whether the result includes the registers that the example has changed.
    shows_registers: bool,
    /// An example that must fail, which proves that a failure would be seen.
    failing: &'static str,
}

const VINTAGE: Page = Page {
    name: "vintage",
    header: "dialect: vintage",
    settings: &[],
    first_number: Some("10 "),
    replies: &[("INPUT", ">> 21\n"), ("STOP", ">> CONT\n")],
    shows_registers: false,
    failing: "PRINT SQR(-1)",
};

const GW: Page = Page {
    name: "gw",
    header: "dialect: gw",
    replies: &[
        ("INPUT", ">> 21\n"),
        ("LINE", ">> WELL, HELLO\n"),
        ("STOP", ">> CONT\n"),
        ("INKEY$", "{KEY A}\n"),
        ("INPUT$", "{KEY A}\n"),
    ],
    ..VINTAGE
};

const DEC: Page = Page {
    name: "dec",
    header: "dialect: dec",
    replies: &[
        ("INPUT", ">> 21\n"),
        ("INPUT LINE", ">> WELL, HELLO\n"),
        ("LINPUT", ">> WELL, HELLO\n"),
        ("NUM", ">> 7,8,9\n"),
        ("STOP", ">> CONT\n"),
    ],
    failing: "PRINT A(11)",
    ..VINTAGE
};

const HP2000: Page = Page {
    name: "hp2000",
    header: "dialect: hp2000",
    replies: &[("INPUT", ">> 21\n"), ("ENTER", ">> 21\n"), ("STOP", ">> CONT\n")],
    ..DEC
};

const HP41: Page = Page {
    name: "hp41",
    header: "machine: hp41",
    settings: &[("printer", "on")],
    first_number: Some("01 "),
    replies: &[
        ("AON", ">> HELLO ALPHA\n"),
        ("GETKEY", "{KEY A}\n"),
        ("GETKEYX", "{KEY 7}\n"),
        ("KEYS", "{KEY 7}{KEY C}{KEY ESC}\n"),
        ("ED", ">> A RECORD\n>> \n"),
    ],
    shows_registers: true,
    failing: "-1 SQRT",
};

const RPL: Page = Page {
    name: "rpl",
    header: "machine: rpl",
    settings: &[],
    first_number: None,
    replies: &[
        ("HALT", ">> CONT\n"),
        ("DBUG", ">> CONT\n"),
        ("PROMPT", ">> 12 CONT\n"),
        ("INPUT", ">> 41\n"),
        ("MSGBOX", ">> \n"),
        ("CHOOSE", ">> 2\n"),
        ("INFORM", ">> 41\n"),
        ("PICTURE", "{KEY A}\n"),
        ("KEY", "{KEY A}\n"),
    ],
    shows_registers: false,
    failing: "1 0 /",
};

const CHIP8: Page = Page {
    name: "chip8",
    header: "machine: chip8",
    settings: &[("frames", "4"), ("keys", "1:7+,2:7-")],
    first_number: Some("0"),
    replies: &[],
    shows_registers: true,
    failing: "0200 00EE",
};

impl Page {
    fn is_listing(&self, example: &str) -> bool {
        self.first_number.is_some_and(|number| example.starts_with(number))
    }

    fn replies_to(&self, word: &str) -> &'static str {
        self.replies.iter().find(|(asking, _)| *asking == word).map_or("", |(_, replies)| replies)
    }

    fn session(&self, topic: &Topic) -> Session {
        let mut header = self.header.to_owned();
        for (name, value) in self.settings {
            header += &format!("\n{name}: {value}");
        }
        let mut input = topic.typed();
        if self.is_listing(&topic.example) {
            input += ">> RUN\n";
        }
        input += self.replies_to(&topic.word);
        if self.shows_registers {
            input = format!(">> VARS\n{input}>> VARS\n");
        }
        // BASIC's words are asked for in small letters, which HELP must accept too.
        let is_basic = self.header.starts_with("dialect");
        let help_word = if is_basic { topic.word.to_lowercase() } else { topic.word.clone() };
        Session { header, help_word, input }
    }

    /// What each example gives at the REPL.
    fn results(&self, topics: &[Topic]) -> Vec<String> {
        let sessions: Vec<Session> = topics.iter().map(|topic| self.session(topic)).collect();
        let results = replay(&Folder::new(), topics, &sessions);
        if self.shows_registers {
            results.iter().map(|result| with_only_changed_registers(result)).collect()
        } else {
            results
        }
    }

    /// Runs an example in the library. Unlike the REPL, that reports a failure as a value.
    fn run(&self, example: &str, replies: &str) -> Outcome {
        let mut host = Printer::default();
        let mut machine = Machine::named(self.name).unwrap();
        for (name, value) in self.settings {
            machine.set(name, value).unwrap();
        }
        if self.is_listing(example) {
            machine.load(example.as_bytes(), "").unwrap();
            machine.start(Start::Run(None), &mut host).unwrap();
        } else if self.name == RPL.name {
            // RPL gives `Stop::Failed` for every error in a listing, but not in a typed line.
            machine.load(format!("01 {example}").as_bytes(), "").unwrap();
            machine.start(Start::Run(None), &mut host).unwrap();
        } else {
            machine.start(Start::Line(example), &mut host).unwrap();
        }
        let mut lines = replies.lines().filter_map(|reply| reply.strip_prefix(">> "));
        for _ in 0..1_000 {
            match machine.run(&mut host) {
                Stop::WantsLine => machine.answer(Answer::Line(lines.next().unwrap().to_owned())),
                Stop::WantsKey(_) if replies.contains("ESC") => machine.answer(Answer::Nothing),
                Stop::WantsKey(_) => machine.answer(Answer::Key(Key::Press('A'))),
                Stop::Wait(_) | Stop::Yield => {}
                stop => return Outcome { stop, printed: host.printed },
            }
        }
        panic!("{example} does not end");
    }

    /// Each example runs to its end and prints something.
    fn assert_examples_succeed(&self, topics: &[Topic]) {
        assert!(matches!(self.run(self.failing, "").stop, Stop::Failed(_)));
        for Topic { word, example, .. } in topics {
            let Outcome { stop, printed } = self.run(example, self.replies_to(word));
            assert_eq!(stop, Stop::Finished, "{word}");
            assert!(!printed.is_empty(), "{word} prints nothing");
        }
    }
}

struct Outcome {
    stop: Stop,
    printed: String,
}

/// A host that keeps what is printed, and has no screen.
#[derive(Default)]
struct Printer {
    printed: String,
    drive: MemoryDrive,
}

impl Host for Printer {
    fn print(&mut self, text: &str) {
        self.printed.push_str(text);
    }

    fn seed(&mut self) -> i64 {
        0
    }

    fn can_animate(&self) -> bool {
        false
    }

    fn drive(&mut self) -> Option<&mut dyn Drive> {
        Some(&mut self.drive)
    }
}

/// Takes a result that has VARS at both ends. Drops the first VARS, and the rows of the last that
/// are the same as in the first.
fn with_only_changed_registers(result: &str) -> String {
    let (before, rest) = result.split_at(result.find("\n>> ").unwrap() + 1);
    let (session, after) = rest.rsplit_once(">> VARS\n").unwrap();
    let mut shortened = format!("{session}>> VARS\n");
    for row in after.lines() {
        if !before.lines().any(|old| old == row) {
            shortened += &format!("{row}\n");
        }
    }
    shortened
}

fn is_row_of_pixels(row: &str) -> bool {
    row.len() >= 64 && row.chars().all(|pixel| ".#+@".contains(pixel))
}

/// The smallest rectangle that holds all of a screen's lit pixels, under a row that places it.
fn lit_part(screen: &[&str]) -> String {
    let size = format!("a screen of {} by {}", screen[0].len(), screen.len());
    let is_lit = |pixel: char| pixel != '.';
    let Some(top) = screen.iter().position(|row| row.contains(is_lit)) else {
        return format!("({size}, blank)\n");
    };
    let bottom = screen.iter().rposition(|row| row.contains(is_lit)).unwrap();
    let left = screen.iter().filter_map(|row| row.find(is_lit)).min().unwrap();
    let right = screen.iter().filter_map(|row| row.rfind(is_lit)).max().unwrap();
    let mut text = format!("({size}, with this at x={left}, y={top})\n");
    for row in &screen[top..=bottom] {
        text += &format!("{}\n", &row[left..=right]);
    }
    text
}

fn with_cropped_screen(result: &str) -> String {
    let rows: Vec<&str> = result.lines().collect();
    let mut cropped = String::new();
    for rows in rows.chunk_by(|above, below| is_row_of_pixels(above) && is_row_of_pixels(below)) {
        if is_row_of_pixels(rows[0]) {
            cropped += &lit_part(rows);
        } else {
            cropped += &format!("{}\n", rows[0]);
        }
    }
    cropped
}

const ONLY_CHANGES: &str = "Of VARS, only the rows that the example has changed are kept.\n";

fn assert_examples_work(page: &Page) {
    let topics = topics(page.name);
    let introduction = if page.shows_registers { ONLY_CHANGES } else { "" };
    assert_results(page.name, introduction, &topics, &page.results(&topics));
    for topic in &topics {
        assert_has(&topic.example, &topic.word);
    }
    page.assert_examples_succeed(&topics);
}

#[test]
fn every_vintage_basic_word_has_an_example_that_uses_it_and_works() {
    assert_examples_work(&VINTAGE);
}

#[test]
fn every_gw_basic_word_has_an_example_that_uses_it_and_works() {
    assert_examples_work(&GW);
}

#[test]
fn every_dec_word_has_an_example_that_uses_it_and_works() {
    assert_examples_work(&DEC);
}

#[test]
fn every_hp2000_word_has_an_example_that_uses_it_and_works() {
    assert_examples_work(&HP2000);
}

#[test]
fn every_hp41_function_has_an_example_that_uses_it_and_works() {
    assert_examples_work(&HP41);
}

#[test]
fn every_rpl_word_has_an_example_that_uses_it_and_works() {
    assert_examples_work(&RPL);
}

/// Whether a word of hex, such as `6108`, is an instance of a pattern, such as `6XNN`.
fn fits_pattern(word: &str, pattern: &str) -> bool {
    word.chars().zip(pattern.chars()).all(|(digit, due)| digit == due || "XYN".contains(due))
}

#[test]
fn every_chip8_instruction_has_an_example_that_uses_it_and_works() {
    let topics = topics(CHIP8.name);
    let results: Vec<String> =
        CHIP8.results(&topics).iter().map(|result| with_cropped_screen(result)).collect();
    let introduction =
        format!("{ONLY_CHANGES}Each runs for four frames, with key 7 pressed once.\n");
    assert_results(CHIP8.name, &introduction, &topics, &results);
    for Topic { word: pattern, example, .. } in &topics {
        assert!(example.split(' ').skip(1).any(|word| fits_pattern(word, pattern)), "{pattern}");
    }
    CHIP8.assert_examples_succeed(&topics);
}
