//! XREF, which shows where each variable, label and line is used.

use std::collections::{BTreeMap, BTreeSet};

use super::searching::Case;
use super::{CommandResult, Turn};
use crate::diagnostic::{Finding, abridged, did_you_mean, nearest};
use crate::machine::{Mention, Role};

impl Turn<'_> {
    pub(super) fn cross_reference(&mut self, name: Option<&str>) -> CommandResult {
        self.session.require_listing()?;
        let mentions = self.session.language().mentions(self.session.listing());
        match name {
            Some(name) => self.show_mentions_of(name, &mentions),
            None => self.show_all_mentions(&mentions),
        }
    }

    /// Lists the lines that mention a name. Case is ignored only if nothing matches exactly.
    fn show_mentions_of(&mut self, name: &str, mentions: &[Mention]) -> CommandResult {
        let mut wanted = symbols_named(name, mentions, Case::Sensitive);
        if wanted.is_empty() {
            wanted = symbols_named(name, mentions, Case::Insensitive);
        }
        if wanted.is_empty() {
            return Err(unknown_name_note(name, mentions));
        }
        for (symbol, places) in group_by_symbol(mentions) {
            if wanted.contains(symbol.text) {
                self.front.remark(&format!("{}:", symbol.text));
                for (number, role) in places {
                    self.show_mention(number, role)?;
                }
            }
        }
        Ok(())
    }

    /// Shows the line of a number, or the row that holds an address.
    fn show_mention(&mut self, number: u32, role: Role) -> CommandResult {
        let numbering = self.numbering();
        let (first, text) = self.session.line_holding(number)?;
        let mut row = format!("{:>2} {}", role_marker(role), numbering.show(first, text));
        if number != first {
            row += &format!("   (at {})", numbering.label(number));
        }
        self.respond(&row)
    }

    fn show_all_mentions(&mut self, mentions: &[Mention]) -> CommandResult {
        let widths = mentions.iter().map(|mention| abridged(&mention.symbol).chars().count());
        let Some(width) = widths.max() else {
            return self.respond("the listing names no variable, label or line");
        };
        for (symbol, places) in group_by_symbol(mentions) {
            let mut labels: Vec<String> = Vec::new();
            for (number, role) in places {
                labels.push(self.numbering().label(number) + role_marker(role));
            }
            self.front.remark(&format!("{:width$}  {}", abridged(symbol.text), labels.join(" ")));
        }
        self.respond("* marks where it is set or defined")
    }
}

fn role_marker(role: Role) -> &'static str {
    match role {
        Role::Sets => "*",
        Role::Uses => "",
    }
}

/// The symbols that a typed name stands for.
fn symbols_named<'a>(name: &str, mentions: &'a [Mention], case: Case) -> BTreeSet<&'a str> {
    let wanted = comparable_name(name, case);
    let mut symbols: BTreeSet<&str> = BTreeSet::new();
    for mention in mentions {
        if comparable_name(&mention.symbol, case) == wanted
            || comparable_name(&mention.spelling, case) == wanted
        {
            symbols.insert(&mention.symbol);
        }
    }
    symbols
}

/// A name without the quotes, brackets, leading zeros and spaces that the user may leave out.
fn comparable_name(name: &str, case: Case) -> String {
    let bare = name.trim_matches(['"', '\'']).trim_end_matches("()").trim_start_matches('0');
    case.fold(&bare.replace(' ', ""))
}

fn unknown_name_note(name: &str, mentions: &[Mention]) -> Finding {
    let hint = match nearest(name, mentions.iter().map(|mention| mention.spelling.as_str())) {
        Some(meant) => did_you_mean(meant),
        None => "XREF alone shows all that it names".to_owned(),
    };
    Finding::note(format!("nothing in the listing names {}", abridged(name))).hint(hint)
}

/// A symbol, in an order that has `line 90` before `line 100`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortedSymbol<'a> {
    kind: &'a str,
    number: Option<u32>,
    text: &'a str,
}

impl<'a> SortedSymbol<'a> {
    fn new(text: &'a str) -> Self {
        match text.split_once(' ') {
            // Decimal numbers are in the same order when they are read as hex.
            Some((kind, name)) => Self { kind, number: u32::from_str_radix(name, 16).ok(), text },
            None => Self { kind: "", number: None, text },
        }
    }
}

/// For each symbol, the lines that name it. A line that both sets and uses it counts as setting it.
fn group_by_symbol(mentions: &[Mention]) -> BTreeMap<SortedSymbol<'_>, BTreeMap<u32, Role>> {
    let mut table: BTreeMap<SortedSymbol<'_>, BTreeMap<u32, Role>> = BTreeMap::new();
    for mention in mentions {
        let places = table.entry(SortedSymbol::new(&mention.symbol)).or_default();
        let role = places.entry(mention.line).or_insert(mention.role);
        *role = mention.role.min(*role);
    }
    table
}
