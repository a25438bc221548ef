//! What a check reports, and how the reports become the findings that are shown.

use crate::basic::program::ParsedLine;
use crate::basic::syntax::ast::Span;
use crate::diagnostic::{Finding, Hint, MAX_FINDINGS_IN_A_LINE};
use crate::sorting::SharedSort;

/// A finding that still borrows its line. Only those that are shown get a copy of it.
pub struct Lint<'a> {
    finding: Finding,
    pub line: &'a ParsedLine,
    span: Span,
    pub related_to: RelatedTo,
}

/// Which run-time errors a lint could explain. All but `Nothing` include those in its own line.
#[derive(Clone, PartialEq)]
pub enum RelatedTo {
    /// None, because the error itself says as much as the lint.
    Nothing,
    OwnLine,
    /// Those in a line that uses one of these names.
    Names(Vec<String>),
    /// Those of READ.
    Reads,
    /// Those of NEXT and RETURN.
    ControlFlow,
}

impl<'a> Lint<'a> {
    pub fn error(line: &'a ParsedLine, span: &Span, message: impl Into<String>) -> Self {
        Self::new(line, span, Finding::error(message))
    }

    pub fn warning(line: &'a ParsedLine, span: &Span, message: impl Into<String>) -> Self {
        Self::new(line, span, Finding::warning(message))
    }

    fn new(line: &'a ParsedLine, span: &Span, finding: Finding) -> Self {
        Self { finding, line, span: span.clone(), related_to: RelatedTo::OwnLine }
    }

    pub fn hint(self, hint: impl Into<Hint>) -> Self {
        self.maybe_hint(Some(hint.into()))
    }

    pub fn maybe_hint(self, hint: Option<Hint>) -> Self {
        Self { finding: self.finding.maybe_hint(hint), ..self }
    }

    pub fn related_to(self, related_to: RelatedTo) -> Self {
        Self { related_to, ..self }
    }
}

/// The findings to show, line by line, with a line's errors before its warnings. Of several lints
/// at one place the first is kept, since the earlier checks know most.
pub fn to_findings(mut lints: Vec<Lint<'_>>) -> Vec<Finding> {
    lints.order_by(|lint| (lint.line.id, lint.span.start));
    lints.dedup_by_key(|lint| (lint.line.id, lint.span.start));
    let mut findings: Vec<Finding> = Vec::new();
    for in_line in lints.chunk_by_mut(|a, b| a.line.id == b.line.id) {
        in_line.sort_by_key(|lint| !lint.finding.is_error());
        for lint in in_line.iter().take(MAX_FINDINGS_IN_A_LINE) {
            findings.push(lint.finding.clone().at(lint.line.place(lint.span.clone())));
        }
    }
    findings
}
