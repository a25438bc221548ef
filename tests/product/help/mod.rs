//! Every example in `docs/reference/` is the one that HELP shows, and gives the result that
//! `tests/help/` holds for it. `UPDATE_EXPECT=1 cargo test` rewrites those results: read the diff.
//!
//! Each example is replayed as a transcript of its own. So it starts on a fresh machine, with a
//! fixed seed and a clock that stands still, and one process can replay a whole page.

mod commands;
mod words;

use expect_test::expect_file;

use crate::support::{Folder, PROJECT, assert_has, project_file};

/// Sets a transcript's clock to 12:34:56.25 on 25 December 2026.
const CLOCK: &str = "{CLOCK 1798202096.25}";

/// A row of a reference page.
struct Topic {
    word: String,
    summary: String,
    example: String,
}

impl Topic {
    fn from_row(row: &str) -> Option<Self> {
        let cells: Vec<&str> = row.strip_prefix("| `")?.strip_suffix("` |")?.split(" | ").collect();
        let [word, _form, summary, example] = cells[..] else { panic!("{row}") };
        let code = |cell: &str| cell.replace("`<br>`", "\n").replace("\\|", "|").replace('`', "");
        Some(Self { word: code(word), summary: unescaped(summary), example: code(example) })
    }

    /// The example, as a transcript's input.
    fn typed(&self) -> String {
        self.example.lines().map(|line| format!(">> {line}\n")).collect()
    }

    /// The last lines of HELP's answer.
    fn example_in_help(&self) -> String {
        format!("  Example: {}\n", self.example.replace('\n', "\n           "))
    }
}

/// Markdown prose without the backslashes that guard its signs.
fn unescaped(prose: &str) -> String {
    let pieces: Vec<String> = prose.split("\\\\").map(|piece| piece.replace('\\', "")).collect();
    pieces.join("\\")
}

fn topics(page: &str) -> Vec<Topic> {
    let text = project_file(&format!("docs/reference/{page}.md"));
    let topics: Vec<Topic> = text.lines().filter_map(Topic::from_row).collect();
    assert!(topics.len() > 20, "{page}");
    assert_eq!(topics.len(), text.matches("\n| `").count(), "a row of {page} was not read");
    topics
}

/// A session at the REPL, in the notation of a transcript.
struct Session {
    header: String,
    /// The word that HELP is asked about, before anything else.
    help_word: String,
    input: String,
}

/// Replays the session of each topic, and checks that HELP shows the topic's example. Returns what
/// followed HELP's answer in each.
fn replay(folder: &Folder, topics: &[Topic], sessions: &[Session]) -> Vec<String> {
    // A word may not be fit for a file's name, so only its letters go there, after a number.
    let file_name = |number: usize| {
        let letters = topics[number].word.replace(|c: char| !c.is_alphanumeric(), "");
        format!("{number}-{letters}.transcript")
    };
    for (number, Session { header, help_word, input }) in sessions.iter().enumerate() {
        let transcript = format!(
            "typein transcript 1\nsession: repl\nremarks: shown\n{header}\n---\n\
             {CLOCK}>> CODES OFF\n>> HELP {help_word}\n{input}"
        );
        folder.write(&file_name(number), transcript);
    }
    let run = folder.run("test . --update", "");
    let report: Vec<&str> = run.out.lines().filter(|row| !row.starts_with("updated ")).collect();
    assert_eq!(report.join("\n"), format!("{} passed, 0 failed", topics.len()));

    let mut results: Vec<String> = Vec::new();
    for (number, topic) in topics.iter().enumerate() {
        let transcript = folder.read(&file_name(number));
        let (_, from_help) = transcript.split_once(">> HELP ").unwrap();
        let (help, result) = from_help.split_at(from_help.find("\n>> ").unwrap() + 1);
        assert_has(help, &topic.example_in_help());
        results.push(result.to_owned());
    }
    results
}

/// Compares the results with the page's file in `tests/help/`.
fn assert_results(page: &str, introduction: &str, topics: &[Topic], results: &[String]) {
    let mut text = format!(
        "What each example in docs/reference/{page}.md gives, in the notation of a transcript.\n\
         {introduction}"
    );
    for (topic, result) in topics.iter().zip(results) {
        text += &format!("\n== {}: {}\n{result}", topic.word, topic.summary);
    }
    expect_file![format!("{PROJECT}/tests/help/{page}.txt")].assert_eq(&text);
}
