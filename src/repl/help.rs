//! The banner, HELP, and the guess at a mistyped command.

use super::command::{COMMANDS, Declaration, declaration, first_word};
use super::{Outcome, Repl};
use crate::catalog::{Model, PROGRAMS};
use crate::diagnostic::{Finding, abridged, did_you_mean, nearest, wrapped};
use crate::machine::{Language, Topic};

const WIDTH: usize = 79;
/// What other systems call our commands.
const KNOWN_ELSEWHERE: [(&str, &str); 7] = [
    ("QUIT", "BYE"),
    ("EXIT", "BYE"),
    ("SYSTEM", "BYE"),
    ("RENUMBER", "RENUM"),
    ("CONTINUE", "CONT"),
    ("TRACE", "TRON"),
    ("OLD", "LOAD"),
];
/// These replace the usual examples where lines are addresses, since a program starts at 0200.
const ADDRESS_EXAMPLES: [&str; 7] = [
    "LIST 200-2FF",
    "EDIT 200",
    "DELETE 300-3FF",
    "AUTO 300",
    "INSERT 202 00E0",
    "BREAK 202",
    "WATCH V3",
];
/// The column in which HELP's summaries of the commands start.
const SUMMARY_COLUMN: usize = 23;

pub fn banner(model: &Model) -> String {
    let game = PROGRAMS.iter().find(|program| program.model == model);
    let game = game.map(|game| format!("RUN \"{}\" plays a game. ", game.name)).unwrap_or_default();
    let version = env!("CARGO_PKG_VERSION");
    format!(
        "typein {version}, {}\n{}\n{game}MACHINE changes machine. HELP explains; BYE leaves.",
        model.title, model.greeting
    )
}

/// The help for a command, with an example that suits the machine.
fn command_topic(command: &Declaration, language: &dyn Language) -> Topic {
    let own =
        ADDRESS_EXAMPLES.into_iter().find(|example| first_word(example).0 == command.topic.name);
    let example =
        own.filter(|_| language.addressed_listing().is_some()).unwrap_or(command.topic.example);
    Topic { example, ..command.topic }
}

/// The first word of a line and the rest, unless the line assigns to it or the machine has that
/// word.
fn foreign_word<'a>(line: &'a str, language: &dyn Language) -> Option<(&'a str, &'a str)> {
    let (word, rest) = first_word(line);
    let is_own = || language.topics().iter().any(|topic| topic.name.eq_ignore_ascii_case(word));
    (!word.is_empty() && !rest.contains('=') && !is_own()).then_some((word, rest))
}

/// The error for a line that starts with the name of a command, ours or another system's, and is
/// none.
pub fn misformed_command(line: &str, language: &dyn Language) -> Option<Finding> {
    let (word, rest) = first_word(line);
    let error = match (
        declaration(word),
        KNOWN_ELSEWHERE.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(word)),
    ) {
        (Some(command), _) => {
            let Topic { form, example, .. } = command_topic(command, language);
            Finding::error(format!("the command is written {form}"))
                .hint(format!("for example: {example}"))
        }
        (None, Some((theirs, ours))) => {
            Finding::error(format!("there is no command {theirs}")).hint(did_you_mean(ours))
        }
        (None, None) => return None,
    };
    let is_whole_word = !rest.starts_with(|c: char| c.is_alphanumeric() || "$%(".contains(c));
    foreign_word(line, language).filter(|_| is_whole_word).map(|_| error)
}

/// Adds a guess to the error for a line whose first word is nearly a command.
pub fn suggest_command(line: &str, language: &dyn Language, error: &mut Finding) {
    let Some((word, rest)) = foreign_word(line, language).filter(|_| !error.has_guess()) else {
        return;
    };
    let is_at_fault =
        error.place.as_ref().is_none_or(|place| place.span.start <= line.len() - rest.len());
    if let Some(meant) =
        nearest(word, COMMANDS.iter().map(|command| command.topic.name)).filter(|_| is_at_fault)
    {
        error.hint = Some(did_you_mean(meant));
    }
}

impl Repl<'_> {
    pub(super) fn help(&mut self, word: Option<&str>) -> Outcome {
        let keywords = self.desk.model.language.topics();
        let Some(word) = word else {
            return self.say(&overview(self.desk.model, &keywords));
        };
        let commands =
            COMMANDS.each_ref().map(|command| command_topic(command, self.desk.model.language));
        let topics = || commands.iter().chain(&keywords);
        let standard = self.desk.model.language.standard_name(word);
        let is_meant = |name: &str| {
            Some(name) == standard
                || [name, name.trim_end_matches('$')]
                    .iter()
                    .any(|name| name.eq_ignore_ascii_case(word))
        };
        let exact: Vec<String> = topics().filter(|topic| is_meant(topic.name)).map(entry).collect();
        if !exact.is_empty() {
            return self.say(&exact.join("\n"));
        }
        if let Some(absent) = self.desk.model.language.why_absent(word) {
            return Err(absent.into());
        }
        let hint = nearest(word, topics().map(|topic| topic.name)).map(did_you_mean);
        let hint = hint.unwrap_or_else(|| "HELP alone lists every word".to_owned());
        Err(Finding::error(format!("there is no help for {}", abridged(word))).hint(hint).into())
    }
}

fn entry(topic: &Topic) -> String {
    let example = topic.example.replace('\n', "\n           ");
    format!("{}\n{}\n  Example: {example}", topic.form, indented(topic.summary))
}

fn overview(model: &Model, keywords: &[Topic]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for group in COMMANDS.chunk_by(|a, b| a.topic.group == b.topic.group) {
        lines.extend(group.first().map(|command| command.topic.group.to_owned()));
        for Topic { form, summary, .. } in group.iter().map(|command| command.topic) {
            let mut start = format!("  {form}");
            if start.len() >= SUMMARY_COLUMN {
                lines.push(std::mem::take(&mut start));
            }
            lines.push(format!("{start:SUMMARY_COLUMN$}{summary}"));
        }
    }
    for group in keywords.chunk_by(|a, b| a.group == b.group) {
        lines.extend(group.first().map(|topic| format!("{}: {}", model.title, topic.group)));
        lines.push(indented(&group.iter().map(|topic| topic.name).collect::<Vec<_>>().join(" ")));
    }
    lines.push("HELP and any of these words explains it, with an example.".to_owned());
    lines.join("\n")
}

/// Words in indented lines.
fn indented(words: &str) -> String {
    wrapped(&format!("  {words}"), Some(WIDTH))
}
