//! FIND, REPLACE and XREF.

use std::collections::{BTreeMap, BTreeSet};

use super::command::Replacement;
use super::document::{Edit, Reach};
use super::editing::NOTHING_CHANGED;
use super::{Outcome, Repl};
use crate::console::Reply;
use crate::diagnostic::{Finding, abridged, counted, did_you_mean, nearest};
use crate::listing::{Line, MAX_LINE_BYTES};
use crate::machine::{Mention, Role};

/// A text with each of some old one replaced, or `None` if it holds none.
fn replaced(text: &str, replacement: &Replacement<'_>, minds_case: bool) -> Option<String> {
    let Replacement { old, new, is_word, .. } = *replacement;
    // Changing the case of ASCII moves no byte.
    let folded = |text: &str| if minds_case { text.to_owned() } else { text.to_ascii_uppercase() };
    let mut result = String::new();
    let mut copied = 0;
    for (at, _) in folded(text).match_indices(&folded(old)) {
        let (before, after) = (text.get(..at)?, text.get(at + old.len()..)?);
        let starts_within =
            before.ends_with(char::is_alphanumeric) && old.starts_with(char::is_alphanumeric);
        let ends_within = after.starts_with(|c: char| c.is_alphanumeric() || "$%".contains(c))
            && old.ends_with(char::is_alphanumeric);
        if !(is_word && (starts_within || ends_within)) && result.len() <= MAX_LINE_BYTES {
            result.extend([before.get(copied..)?, new]);
            copied = at + old.len();
        }
    }
    (copied > 0).then(|| result + text.get(copied..).unwrap_or_default())
}

/// Whether a name that was typed is one that the listing has, with or without its quotes or leading
/// zeros.
fn is_same_name(typed: &str, name: &str, minds_case: bool) -> bool {
    let bare = |name: &str| {
        name.trim_matches(['"', '\''])
            .trim_end_matches("()")
            .trim_start_matches('0')
            .replace(' ', "")
    };
    if minds_case {
        bare(typed) == bare(name)
    } else {
        bare(typed).eq_ignore_ascii_case(&bare(name))
    }
}

impl Repl<'_> {
    pub(super) fn find(&mut self, wanted: &str) -> Outcome {
        self.require_listing()?;
        let (numbering, wanted_in_capitals) = (self.numbering(), wanted.to_uppercase());
        let found = self
            .desk
            .document
            .listing()
            .iter()
            .filter(|(_, text)| text.to_uppercase().contains(&wanted_in_capitals));
        let mut count = 0;
        for (number, text) in found {
            self.console.remark(&numbering.show(number, text));
            count += 1;
        }
        if count == 0 {
            return self.say(&format!("no {} holds {}", numbering.noun, abridged(wanted)));
        }
        self.say(&format!("found in {}", counted(count, numbering.noun)))
    }

    pub(super) fn replace(&mut self, replacement: &Replacement<'_>) -> Outcome {
        self.require_listing()?;
        let (numbering, language) = (self.numbering(), self.desk.model.language);
        let changed = |minds_case: bool| -> Vec<Line> {
            let lines = self.desk.document.listing().range(replacement.lines.clone());
            lines
                .filter_map(|(number, text)| {
                    Some(Line { number, text: replaced(text, replacement, minds_case)? })
                })
                .collect()
        };
        let mut lines = changed(true);
        if lines.is_empty() {
            lines = changed(false);
        }
        if lines.is_empty() {
            let place = if replacement.lines == (0..=u32::MAX) { "" } else { " in that range" };
            let error = Finding::error(format!(
                "no {}{place} holds {}",
                numbering.noun,
                abridged(replacement.old)
            ));
            let hint =
                replacement.is_word.then(|| "in quotes it is found within a word too".to_owned());
            return Err(error.maybe_hint(hint).into());
        }
        if let Some(line) =
            lines.iter().find(|line| numbering.show(line.number, &line.text).len() > MAX_LINE_BYTES)
        {
            let name = numbering.name(line.number);
            return Err(Finding::error(format!(
                "nothing has changed: {name} would grow too long to load again"
            ))
            .into());
        }
        lines.retain(|line| self.desk.document.listing().get(line.number) != Some(&line.text));
        if lines.is_empty() {
            return self.say(NOTHING_CHANGED);
        }

        self.console.set_paging(true);
        for Line { number, text } in &lines {
            let old = self.desk.document.listing().get(*number).unwrap_or_default();
            self.console.remark(&format!(
                "- {}\n+ {}",
                numbering.show(*number, old),
                numbering.show(*number, text)
            ));
        }
        self.console.set_paging(false);
        let count = counted(lines.len(), numbering.noun);
        // UNDO has the old lines, so a script loses nothing and needs no answer.
        if let Reply::No | Reply::Neither = self.console.confirm(&format!("Change {count}?")) {
            return self.say("nothing has changed");
        }
        for mistake in lines.iter().filter_map(|line| language.check_line(line.number, &line.text))
        {
            self.console.report(&mistake);
        }
        let edit = |line: Line| {
            Edit::Line(
                line.number,
                Some(language.tidy(&line.text)).filter(|text| !text.trim().is_empty()),
            )
        };
        self.change(lines.into_iter().map(edit).collect(), Reach::Lines);
        self.say(&format!("changed {count}; one UNDO takes that back"))
    }

    pub(super) fn cross_reference(&mut self, name: Option<&str>) -> Outcome {
        self.require_listing()?;
        let mentions = self.desk.model.language.mentions(self.desk.document.listing());
        let Some(name) = name else { return self.show_all_mentions(&mentions) };
        let meant = |minds_case: bool| -> BTreeSet<&str> {
            let is_meant = |it: &&Mention| {
                [&it.symbol, &it.spelling].iter().any(|its| is_same_name(name, its, minds_case))
            };
            mentions.iter().filter(is_meant).map(|mention| mention.symbol.as_str()).collect()
        };
        let symbols =
            Some(meant(true)).filter(|symbols| !symbols.is_empty()).unwrap_or_else(|| meant(false));
        if symbols.is_empty() {
            let hint = nearest(name, mentions.iter().map(|mention| mention.spelling.as_str()))
                .map(did_you_mean);
            let note = Finding::note(format!("nothing in the listing names {}", abridged(name)));
            return Err(note
                .hint(hint.unwrap_or_else(|| "XREF alone shows all that it names".to_owned()))
                .into());
        }
        for (symbol, places) in
            by_symbol(&mentions).into_iter().filter(|(symbol, _)| symbols.contains(symbol.text))
        {
            self.console.remark(&format!("{}:", symbol.text));
            for (number, role) in places {
                let (first, text) = self.line_holding(number)?;
                let within = if first == number {
                    String::new()
                } else {
                    format!("   (at {})", self.numbering().label(number))
                };
                let line =
                    format!("{:>2} {}{within}", mark(role), self.numbering().show(first, text));
                self.console.remark(&line);
            }
        }
        Ok(())
    }

    fn show_all_mentions(&mut self, mentions: &[Mention]) -> Outcome {
        if mentions.is_empty() {
            return self.say("the listing names no variable, label or line");
        }
        let width = mentions
            .iter()
            .map(|mention| abridged(&mention.symbol).chars().count())
            .max()
            .unwrap_or(0);
        for (symbol, places) in by_symbol(mentions) {
            let place = |(number, role): (u32, Role)| {
                format!("{}{}", self.numbering().label(number), mark(role))
            };
            let places: Vec<String> = places.into_iter().map(place).collect();
            self.console.remark(&format!("{:width$}  {}", abridged(symbol.text), places.join(" ")));
        }
        self.say("* marks where it is set or defined")
    }
}

fn mark(role: Role) -> &'static str {
    match role {
        Role::Sets => "*",
        Role::Uses => "",
    }
}

/// A symbol, in an order that has `line 90` before `line 100`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Symbol<'a> {
    kind: &'a str,
    number: Option<u32>,
    text: &'a str,
}

/// For each symbol, the lines that name it. A line that both sets and uses it counts as setting it.
fn by_symbol(mentions: &[Mention]) -> BTreeMap<Symbol<'_>, BTreeMap<u32, Role>> {
    let mut table: BTreeMap<Symbol<'_>, BTreeMap<u32, Role>> = BTreeMap::new();
    for mention in mentions {
        let (kind, name) = mention.symbol.split_once(' ').unwrap_or_default();
        // Decimal numbers are in the same order when they are read as hex.
        let symbol =
            Symbol { kind, number: u32::from_str_radix(name, 16).ok(), text: &mention.symbol };
        let role = table.entry(symbol).or_default().entry(mention.line).or_insert(mention.role);
        *role = mention.role.min(*role);
    }
    table
}
