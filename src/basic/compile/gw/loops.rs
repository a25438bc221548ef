//! FOR with NEXT and WHILE with WEND, which pair by how they nest in the text.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::basic::compile::{Address, Compiler, Id, Op, Reg, Value};
use crate::basic::fault::{Fault, Message};
use crate::basic::gw::errors::{FOR_WITHOUT_NEXT, WEND_WITHOUT_WHILE, WHILE_WITHOUT_WEND, error};
use crate::basic::keywords::Keyword;
use crate::basic::program::{LineId, ParsedLine};
use crate::basic::syntax::ast::{Expr, Name, Span, StatementKind, Type};
use crate::basic::syntax::{Token, tokens};

/// A line, and a statement's place in it.
type Site = (LineId, usize);

#[derive(Default)]
pub struct Pairs {
    /// For each WEND, and each counter of a NEXT, the statement that opens its loop.
    openers: HashMap<(Site, usize), Site>,
    closed: HashSet<Site>,
    /// The loops that have been opened so far.
    open: HashMap<Site, Open>,
}

struct Open {
    /// The jump that passes the loop over.
    skip: Address,
    /// Where WHILE tests its condition.
    top: Address,
    /// FOR's counter: its name, its register, and the loop's place in the VM.
    counter: (String, Reg, Id),
}

impl Pairs {
    /// Pairs the statements of the program, or of one direct line.
    pub fn add(&mut self, lines: &[Rc<ParsedLine>]) {
        let (mut fors, mut whiles): (Vec<Site>, Vec<Site>) = (Vec::new(), Vec::new());
        for (line, site, statement) in lines.iter().flat_map(|line| {
            line.statements.iter().enumerate().map(move |(at, it)| (line, (line.id, at), it))
        }) {
            let (waiting, count) = match &statement.kind {
                StatementKind::For { .. } => (&mut fors, 0),
                StatementKind::While(_) => (&mut whiles, 0),
                StatementKind::Next(names) => (&mut fors, names.len().max(1)),
                StatementKind::Wend => (&mut whiles, 1),
                // One that cannot run still has its partner.
                kind if kind.is_opaque() => {
                    match tokens(
                        line.text.get(statement.span.clone()).unwrap_or_default(),
                        line.dialect,
                    )
                    .next()
                    {
                        Some((Token::Keyword(Keyword::For), _)) => (&mut fors, 0),
                        Some((Token::Keyword(Keyword::While), _)) => (&mut whiles, 0),
                        _ => continue,
                    }
                }
                _ => continue,
            };
            waiting.extend((count == 0).then_some(site));
            for (nth, opener) in (0..count).map_while(|nth| Some((nth, waiting.pop()?))) {
                self.openers.insert((site, nth), opener);
                self.closed.insert(opener);
            }
        }
    }
}

impl Compiler<'_> {
    fn opened(&mut self, index: usize, nth: usize) -> Option<Open> {
        self.pairs.open.remove(self.pairs.openers.get(&((self.line.id, index), nth))?)
    }

    /// If its partner is only faulty, CHECK has that to say, and the empty span keeps it from
    /// saying more.
    fn unpaired(&mut self, index: usize, nth: usize, fault: Fault, span: &Span) {
        let has_partner = self.pairs.openers.contains_key(&((self.line.id, index), nth));
        self.raise(fault, &(if has_partner { span.end } else { span.start }..span.end));
    }

    /// The limit and the step see the counter's old value.
    pub(super) fn open_paired_loop(
        &mut self,
        index: usize,
        name: &Name,
        bounds: [Option<&Expr>; 3],
    ) {
        let (site, (kind, key)) = ((self.line.id, index), self.symbols.default_types.resolve(name));
        if !matches!(kind, Type::Integer | Type::Number) {
            return self.raise(
                Message::TypeMismatch.because("a loop's counter must be an integer or a single"),
                &name.span,
            );
        }
        let [start, limit, step] = bounds.map(|bound| match bound {
            Some(bound) => {
                let value = self.value(bound);
                self.converted(kind, value, &bound.span)
            }
            None => self.typed_constant(1.0, kind),
        });
        if !self.pairs.closed.contains(&site) {
            return self.raise(error(FOR_WITHOUT_NEXT, "no NEXT pairs with this FOR"), &name.span);
        }
        // Each FOR has its own place, so that only its own NEXT can step it.
        let slot = self.symbols.counters.id(&format!("{key} {site:?}"));
        let (counter, slot) = (self.variable(name), self.granted(slot));
        self.copy(counter, start);
        let skip = self.emit(Op::SkipLoop {
            counter: counter.reg,
            limit: limit.reg,
            step: step.reg,
            to: 0,
        });
        self.emit(Op::For { counter: counter.reg, slot, limit: limit.reg, step: step.reg });
        self.pairs.open.insert(site, Open { skip, top: skip, counter: (key, counter.reg, slot) });
    }

    pub(super) fn close_paired_loops(&mut self, index: usize, names: &[Name], span: &Span) {
        for nth in 0..names.len().max(1) {
            let (name, open) = (names.get(nth), self.opened(index, nth));
            let span = name.map_or(span, |name| &name.span);
            let Some(Open { skip, counter: (key, counter, slot), .. }) = open else {
                self.unpaired(
                    index,
                    nth,
                    Message::NextWithoutFor.because("no FOR pairs with this NEXT in the text"),
                    span,
                );
                continue;
            };
            if name.is_some_and(|name| self.symbols.default_types.resolve(name).1 != key) {
                self.aim(skip, self.here());
                let cause =
                    format!("in the text this NEXT pairs with FOR {}", key.trim_end_matches('!'));
                self.raise(Message::NextWithoutFor.because(cause), span);
            } else {
                let next = self.emit(Op::Next { counter, slot });
                self.aim(skip, next + 1);
                if key.ends_with('%') {
                    // The last step may have taken it out of range.
                    let counter = Value { kind: Type::Integer, reg: counter };
                    self.emit(Op::Convert { dst: counter, x: counter });
                }
            }
        }
    }

    pub(super) fn open_while(&mut self, index: usize, condition: &Expr, span: &Span) {
        if !self.pairs.closed.contains(&(self.line.id, index)) {
            return self.raise(error(WHILE_WITHOUT_WEND, "no WEND pairs with this WHILE"), span);
        }
        let top = self.statement_start;
        let skip = self.unless(condition);
        let open = Open { skip: self.emit(skip), top, counter: Default::default() };
        self.pairs.open.insert((self.line.id, index), open);
    }

    pub(super) fn close_while(&mut self, index: usize, span: &Span) {
        let Some(Open { skip, top, .. }) = self.opened(index, 0) else {
            return self.unpaired(
                index,
                0,
                error(WEND_WITHOUT_WHILE, "no WHILE pairs with this WEND"),
                span,
            );
        };
        let back = self.emit(Op::Jump { to: top });
        self.aim(skip, back + 1);
    }
}
