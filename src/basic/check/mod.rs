//! Finds typing mistakes without running. Nearly all that survive in published listings are valid
//! syntax, so most checks look for what a program that was meant would not do.

mod arguments;
mod arrays;
mod data;
mod dialects;
mod errors;
mod flow;
mod jumps;
mod layout;
mod loops;
mod mentions;
mod oddities;
mod suspects;
mod uses;
mod variables;

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use flow::Flow;
pub use mentions::{mentions, runnable};
use uses::{Role, Use, uses};

use super::compile::DefaultTypes;
use super::dialect::Dialect;
use super::program::{LineId, ParsedLine};
use super::syntax::ast::{Action, Statement};
use crate::diagnostic::Finding;
use crate::diagnostic::MAX_FINDINGS_IN_A_LINE;
use crate::listing::Listing;

/// A statement, with the line that it is in.
#[derive(Clone, Copy)]
struct Site<'a> {
    line: &'a ParsedLine,
    statement: &'a Statement,
}

/// A finding, before it has been given a copy of its line.
struct Doubt<'a> {
    finding: Finding,
    line: &'a ParsedLine,
    span: Range<usize>,
    /// The errors of a run that it could explain, beside those in its own line.
    bearing: Bearing,
}

#[derive(Clone, PartialEq)]
enum Bearing {
    /// Not even those: the error says as much itself.
    Nothing,
    OwnLine,
    /// Those in a statement with one of these names.
    Names(Vec<String>),
    Reads,
    /// Those of NEXT and RETURN.
    Flow,
}

impl<'a> Site<'a> {
    fn number(self) -> u32 {
        self.line.id.number().unwrap_or_default()
    }

    fn action(self) -> &'a Action {
        &self.statement.action
    }

    fn text(self, span: &Range<usize>) -> &'a str {
        self.line.text.get(span.clone()).unwrap_or_default()
    }

    fn doubt(self, span: &Range<usize>, message: impl Into<String>) -> Doubt<'a> {
        Doubt {
            finding: Finding::warning(message),
            line: self.line,
            span: span.clone(),
            bearing: Bearing::OwnLine,
        }
    }
}

impl Doubt<'_> {
    fn hint(self, hint: impl Into<Option<String>>) -> Self {
        Self { finding: self.finding.maybe_hint(hint.into()), ..self }
    }

    fn bearing(self, bearing: Bearing) -> Self {
        Self { bearing, ..self }
    }
}

fn parsed(listing: &Listing, dialect: Dialect) -> Vec<Rc<ParsedLine>> {
    listing
        .iter()
        .map(|(number, text)| ParsedLine::new(LineId::Numbered(number), text, dialect))
        .collect()
}

fn sites(lines: &[Rc<ParsedLine>]) -> Vec<Site<'_>> {
    lines
        .iter()
        .flat_map(|line| line.statements.iter().map(move |statement| Site { line, statement }))
        .collect()
}

/// The types that all the DEFINTs and their kin make, taken in the order of the text.
fn default_types(sites: &[Site<'_>]) -> DefaultTypes {
    sites.iter().fold(DefaultTypes::default(), |types, site| match site.action() {
        Action::DefType(kind, ranges) => types.with(*kind, ranges),
        _ => types,
    })
}

/// The errors. Those in a line that holds two columns only follow from that.
fn certain_doubts(lines: &[Rc<ParsedLine>], types: Option<DefaultTypes>) -> Vec<Doubt<'_>> {
    let mut doubts = layout::two_columns(lines);
    let explained: BTreeSet<LineId> = doubts.iter().map(|doubt| doubt.line.id).collect();
    doubts.extend(
        errors::errors(lines, types)
            .into_iter()
            .filter(|error| !explained.contains(&error.line.id)),
    );
    doubts
}

/// The errors for the lines that hold a second column of the page.
pub fn two_columns(lines: &[Rc<ParsedLine>]) -> Vec<Finding> {
    findings(layout::two_columns(lines))
}

fn doubts(lines: &[Rc<ParsedLine>]) -> Vec<Doubt<'_>> {
    let sites = sites(lines);
    let (flow, types) = (Flow::of(&sites), default_types(&sites));
    let uses: Vec<Use<'_>> =
        sites.iter().enumerate().flat_map(|(at, &site)| uses(at, site, &types)).collect();
    let names: BTreeSet<&str> = uses.iter().map(|it| it.key.as_str()).collect();
    let mut doubts = certain_doubts(lines, Some(types));
    doubts.extend(lines.iter().filter_map(|line| layout::open_string(line)));
    doubts.extend(dialects::needs(&sites));
    // GW-BASIC pairs its loops in the text, so the compiler has checked them.
    if lines.first().is_some_and(|line| line.dialect == Dialect::Vintage) {
        doubts.extend(dialects::gw_words(&uses));
        doubts.extend(loops::check(&sites, &flow));
    }
    doubts.extend(jumps::check(&sites, &flow));
    doubts.extend(lines.iter().flat_map(|line| oddities::check(line, &names)));
    doubts.extend(oddities::small_letters(lines));
    doubts.extend(sites.iter().flat_map(|&site| arguments::check(site)));
    doubts.extend(arrays::check(&uses));
    doubts.extend(variables::check(&uses, &flow));
    doubts.extend(data::check(&sites));
    doubts
}

/// In order, and one for each place: the check that came first knows most.
fn findings(mut doubts: Vec<Doubt<'_>>) -> Vec<Finding> {
    doubts.sort_by_key(|doubt| (doubt.line.id, doubt.span.start));
    doubts.dedup_by_key(|doubt| (doubt.line.id, doubt.span.start));
    let mut findings: Vec<Finding> = Vec::new();
    for line in doubts.chunk_by_mut(|a, b| a.line.id == b.line.id) {
        line.sort_by_key(|doubt| !doubt.finding.is_error());
        let kept = line.iter().take(MAX_FINDINGS_IN_A_LINE);
        findings.extend(
            kept.map(|doubt| doubt.finding.clone().at(doubt.line.place(doubt.span.clone()))),
        );
    }
    findings
}

pub fn check(listing: &Listing, dialect: Dialect) -> Vec<Finding> {
    findings(doubts(&parsed(listing, dialect)))
}

/// The first mistake that shows in a line taken alone.
pub fn check_line(number: u32, text: &str, dialect: Dialect) -> Option<Finding> {
    let line = ParsedLine::new(LineId::Numbered(number), text, dialect);
    let mut doubts = certain_doubts(std::slice::from_ref(&line), None);
    if doubts.is_empty() {
        doubts.extend(layout::open_string(&line));
    }
    findings(doubts).into_iter().next()
}

/// The findings that bear on an error in a line.
pub fn explanations(listing: &Listing, number: u32, dialect: Dialect) -> Vec<Finding> {
    let lines = parsed(listing, dialect);
    let sites = sites(&lines);
    let types = default_types(&sites);
    let failed: Vec<Site<'_>> =
        sites.iter().copied().filter(|site| site.number() == number).collect();
    let mut names: BTreeSet<String> =
        failed.iter().flat_map(|&site| uses(0, site, &types)).map(|it| it.key).collect();
    // A wrong value may have come by way of one assignment.
    let sources = sites.iter().map(|&site| uses(0, site, &types));
    let sources = sources.filter(|uses| {
        uses.last().is_some_and(|it| it.role == Role::Assigned && names.contains(&it.key))
    });
    names.extend(sources.flatten().map(|it| it.key).collect::<Vec<_>>());
    let mut doubts = doubts(&lines);
    doubts.retain(|doubt| match &doubt.bearing {
        Bearing::Nothing => false,
        _ if doubt.line.id == LineId::Numbered(number) => true,
        Bearing::OwnLine => false,
        Bearing::Names(keys) => keys.iter().any(|key| names.contains(key)),
        Bearing::Reads => failed.iter().any(|site| matches!(site.action(), Action::Read(_))),
        Bearing::Flow => {
            failed.iter().any(|site| matches!(site.action(), Action::Next(_) | Action::Return))
        }
    });
    findings(doubts)
}
