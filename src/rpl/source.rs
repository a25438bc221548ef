//! A listing as one text, with the way back from a place in it to its line.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::language::NUMBERING;
use super::modes::Modes;
use super::object::{Program, Site};
use super::syntax::{Context, Header, Mistake, Parsed, Scope, Span, parse};
use crate::diagnostic::{Finding, Origin, Place, abridged};
use crate::listing::Listing;

pub struct Source<'a> {
    pub text: String,
    /// Each line: where it starts in `text`, its number, and its own text.
    lines: Vec<(usize, u32, &'a str)>,
    header: Header,
}

/// A mistake, and a note that points at what was left open.
pub fn findings(mistake: Mistake, text: &str, place: impl Fn(Span) -> Place) -> Vec<Finding> {
    let error = Finding::error(mistake.message).at(place(mistake.span));
    let Some(span) = mistake.opener else { return vec![error] };
    let (word, opener) = (abridged(text.get(span.clone()).unwrap_or_default()), place(span));
    let line = if let Origin::Line { name, .. } = &opener.origin {
        format!("{name}, ")
    } else {
        String::new()
    };
    let hint = format!("`{word}` in {line}column {} is still open", opener.column());
    vec![error.hint(hint), Finding::note("it was opened here").at(opener)]
}

impl<'a> Source<'a> {
    pub fn new(listing: &'a Listing, from: u32) -> Self {
        let header = listing.iter().find_map(|(_, text)| Header::of(text)).unwrap_or_default();
        let mut source = Self { text: String::new(), lines: Vec::new(), header };
        for (number, text) in listing.range(from..=u32::MAX) {
            source.text += if source.lines.is_empty() { "" } else { "\n" };
            source.lines.push((source.text.len(), number, text));
            source.text += text;
        }
        source
    }

    /// The line where a span starts, and the part of the span within it.
    pub fn locate(&self, span: &Span) -> (u32, &str, Span) {
        let after = self.lines.partition_point(|&(start, ..)| start <= span.start);
        let (start, number, text) =
            self.lines.get(after.saturating_sub(1)).copied().unwrap_or_default();
        let within = |at: usize| at.saturating_sub(start).min(text.len());
        (number, text, within(span.start)..within(span.end))
    }

    pub fn place(&self, span: Span) -> Place {
        let (number, text, span) = self.locate(&span);
        NUMBERING.place(number, text, span)
    }

    pub fn parse(&self, modes: &Modes) -> Parsed {
        self.parse_noting(modes, &|_| {})
    }

    /// Reads it as if it had been typed at the command line.
    pub fn parse_apart(&self) -> Parsed {
        let context = Context {
            modes: &Modes::new(),
            header: self.header,
            locals: Scope::default(),
            site: &|_| None,
        };
        parse(&self.text, context)
    }

    /// The numbers of the lines in which some operation starts.
    pub fn runnable(&self) -> Vec<u32> {
        let lines: RefCell<BTreeSet<u32>> = RefCell::default();
        self.parse_noting(&Modes::for_any_base(), &|line| _ = lines.borrow_mut().insert(line));
        lines.into_inner().into_iter().collect()
    }

    /// `note` is given the line of each operation.
    fn parse_noting(&self, modes: &Modes, note: &dyn Fn(u32)) -> Parsed {
        let site = |span: Span| {
            // These are done when the rest of their line is passed over, so they do not count as
            // reaching it.
            let only_branches =
                matches!(self.text.get(span.clone()), Some("THEN" | "ELSE" | "REPEAT" | "END"));
            let (line, _, span) = self.locate(&span);
            if !only_branches {
                note(line);
            }
            Some(Site { line, span, opens_line: false, is_noted: Cell::new(only_branches) })
        };
        parse(
            &self.text,
            Context { modes, header: self.header, locals: Scope::default(), site: &site },
        )
    }

    pub fn explain(&self, mistake: Mistake) -> Vec<Finding> {
        findings(mistake, &self.text, |span| self.place(span))
    }

    /// Brackets that are open at the end are closed, as the calculator closes them.
    pub fn program(&self, modes: &Modes) -> Result<Program, Vec<Finding>> {
        let Parsed { program, unfinished } = self.parse(modes);
        program.map_err(|mistake| self.explain(unfinished.unwrap_or(mistake)))
    }
}
