//! FOR with NEXT and WHILE with WEND, which pair by how they nest in the text.

use std::collections::HashMap;
use std::rc::Rc;

use super::salvage::closes_without_name;
use super::{Address, Compiler, Op, SymbolId, TypedReg};
use crate::basic::fault::{Fault, Message};
use crate::basic::keywords::Keyword;
use crate::basic::program::{LineId, ParsedLine};
use crate::basic::rules::LoopPairing;
use crate::basic::syntax::ast::{Expr, Name, Span, StatementKind};

/// A statement, by its line and its position in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct StatementId {
    line: LineId,
    index: usize,
}

/// What closes one loop: a WEND, or one of the counters of a NEXT.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LoopEnd {
    statement: StatementId,
    /// Which counter, from 0. For WEND and a bare NEXT it is 0.
    nth: usize,
}

/// Which statements open and close each loop, and the loops whose end is still to be compiled.
#[derive(Default)]
pub struct LoopPairs {
    /// The FOR or WHILE that each end pairs with.
    openers: HashMap<LoopEnd, StatementId>,
    /// What each FOR and WHILE that has an end finds there.
    closers: HashMap<StatementId, Closer>,
    open_fors: HashMap<StatementId, OpenFor>,
    open_whiles: HashMap<StatementId, OpenWhile>,
}

/// A NEXT or a WEND, as the start of its loop sees it.
struct Closer {
    line: LineId,
    /// The key of the counter that it names.
    counter: Option<String>,
    /// Whether something else stands where a counter might.
    is_faulty: bool,
}

struct OpenFor {
    /// The jump that passes over a loop that would not run.
    skip: Address,
    /// The counter's name, with the suffix of its type.
    counter_key: String,
    counter: TypedReg,
    loop_id: SymbolId,
}

struct OpenWhile {
    /// Where the condition is evaluated.
    top: Address,
    /// The jumps that leave the loop.
    exits: Vec<Address>,
}

impl LoopPairs {
    /// Pairs the statements of the program, or of one direct line. For a run, a NEXT or WEND with a
    /// syntax error counts too.
    pub fn pair_within(&mut self, lines: &[Rc<ParsedLine>], is_for_run: bool) {
        let mut fors: Vec<StatementId> = Vec::new();
        let mut whiles: Vec<StatementId> = Vec::new();
        for line in lines {
            let pairs_fors = line.dialect.rules.loops == LoopPairing::InText;
            for (index, statement) in line.statements.iter().enumerate() {
                let id = StatementId { line: line.id, index };
                let salvaged = if is_for_run { line.salvage(statement) } else { None };
                let is_faulty = salvaged.as_ref().is_some_and(closes_without_name);
                let kind = salvaged.as_ref().unwrap_or(&statement.kind);
                let opens_with = |keyword: Keyword| {
                    kind.is_opaque() && line.first_keyword(statement) == Some(keyword)
                };
                if pairs_fors && let StatementKind::Next(names) = kind {
                    self.close(&mut fors, id, names, is_faulty);
                } else if matches!(kind, StatementKind::Wend) {
                    self.close(&mut whiles, id, &[], is_faulty);
                } else if matches!(kind, StatementKind::For { .. }) || opens_with(Keyword::For) {
                    fors.push(id);
                } else if matches!(kind, StatementKind::While(_)) || opens_with(Keyword::While) {
                    whiles.push(id);
                }
            }
        }
    }

    /// Pairs a statement with the innermost of the loops that are open: with one for each name that
    /// it has, and with one at least.
    fn close(
        &mut self,
        open: &mut Vec<StatementId>,
        statement: StatementId,
        names: &[Name],
        is_faulty: bool,
    ) {
        for nth in 0..names.len().max(1) {
            let Some(opener) = open.pop() else { break };
            self.openers.insert(LoopEnd { statement, nth }, opener);
            let counter = names.get(nth).map(|name| name.key.clone());
            self.closers.insert(opener, Closer { line: statement.line, counter, is_faulty });
        }
    }

    fn take_for(&mut self, end: LoopEnd) -> Option<OpenFor> {
        self.open_fors.remove(self.openers.get(&end)?)
    }

    fn take_while(&mut self, end: LoopEnd) -> Option<OpenWhile> {
        self.open_whiles.remove(self.openers.get(&end)?)
    }
}

impl Compiler<'_> {
    fn statement_id(&self, index: usize) -> StatementId {
        StatementId { line: self.line.id, index }
    }

    /// Raises the error of a NEXT or WEND that has no loop to close. If it has a partner that is
    /// only faulty, CHECK reports that one, and an empty span keeps it from reporting this too.
    fn raise_unpaired(&mut self, end: LoopEnd, fault: Fault, span: &Span) {
        if self.loop_pairs.openers.contains_key(&end) {
            self.raise(fault, &(span.end..span.end));
        } else {
            self.raise(fault, span);
        }
    }

    /// Compiles FOR. The limit and the step see the counter's old value.
    pub(super) fn open_paired_loop(
        &mut self,
        index: usize,
        name: &Name,
        start: &Expr,
        limit: &Expr,
        step: Option<&Expr>,
    ) {
        let id = self.statement_id(index);
        if !self.require_counter(name) {
            return;
        }
        let (kind, counter_key) = self.resolve(name);
        let start = TypedReg { kind, reg: self.number_as(kind, start) };
        let [limit, step] = self.limit_and_step(kind, limit, step);
        if !self.loop_pairs.closers.contains_key(&id) {
            self.raise(Message::ForWithoutNext.because("no NEXT pairs with this FOR"), &name.span);
            return;
        }
        if let Some(fault) = self.fault_of_next(id, &counter_key) {
            self.raise(fault, &name.span);
        }
        // Each FOR has an id of its own, so that only its own NEXT can step it.
        let loop_id = self.symbols.loops.intern(&format!("{counter_key} {id:?}"));
        let loop_id = self.or_out_of_room(loop_id);
        let counter = self.variable(name);
        self.copy(counter, start);
        self.mark_set(counter);
        let skip = self.emit(Op::SkipLoop { counter, limit, step, to: 0 });
        self.emit(Op::For { counter, loop_id, limit, step });
        let open = OpenFor { skip, counter_key: counter_key.into_owned(), counter, loop_id };
        self.loop_pairs.open_fors.insert(id, open);
    }

    /// What is wrong with the NEXT of a FOR. The FOR looks for it before the loop starts.
    fn fault_of_next(&self, id: StatementId, counter_key: &str) -> Option<Fault> {
        let closer = self.loop_pairs.closers.get(&id)?;
        let line = closer.line.number()?;
        if closer.is_faulty {
            let cause = format!("the NEXT of this FOR, in line {line}, has a syntax error");
            return Some(Message::SyntaxIn(line).because(cause));
        }
        let named = closer.counter.as_ref()?;
        let (_, key) = (self.dialect.names.resolve)(named, &self.symbols.default_types);
        if key == counter_key {
            return None;
        }
        let cause = format!("in the text this FOR pairs with NEXT {named}, in line {line}");
        Some(Message::WrongNext(line).because(cause))
    }

    /// Compiles NEXT.
    pub(super) fn close_paired_loops(&mut self, index: usize, names: &[Name], span: &Span) {
        let statement = self.statement_id(index);
        if names.is_empty() {
            self.close_paired_loop(LoopEnd { statement, nth: 0 }, None, span);
        }
        for (nth, name) in names.iter().enumerate() {
            self.close_paired_loop(LoopEnd { statement, nth }, Some(name), &name.span);
        }
    }

    fn close_paired_loop(&mut self, end: LoopEnd, name: Option<&Name>, span: &Span) {
        let Some(open) = self.loop_pairs.take_for(end) else {
            let cause = "no FOR pairs with this NEXT in the text";
            self.raise_unpaired(end, Message::NextWithoutFor.because(cause), span);
            return;
        };
        if let Some(name) = name {
            let (_, key) = self.resolve(name);
            if key != open.counter_key {
                self.patch_jump(open.skip, self.here());
                let counter = open.counter_key.trim_end_matches('!');
                let cause = format!("in the text this NEXT pairs with FOR {counter}");
                self.raise(Message::NextWithoutFor.because(cause), span);
                return;
            }
        }
        self.emit_next(open.counter, open.loop_id);
        self.patch_jump(open.skip, self.here());
        self.check_last_step(open.counter);
    }

    pub(super) fn open_while(&mut self, index: usize, condition: &Expr, span: &Span) {
        let id = self.statement_id(index);
        if !self.loop_pairs.closers.contains_key(&id) {
            self.raise(Message::WhileWithoutWend.because("no WEND pairs with this WHILE"), span);
            return;
        }
        let top = self.statement_start;
        let exits = self.jumps_if(condition, false);
        self.loop_pairs.open_whiles.insert(id, OpenWhile { top, exits });
    }

    pub(super) fn close_while(&mut self, index: usize, span: &Span) {
        let end = LoopEnd { statement: self.statement_id(index), nth: 0 };
        let Some(OpenWhile { top, exits }) = self.loop_pairs.take_while(end) else {
            let fault = Message::WendWithoutWhile.because("no WHILE pairs with this WEND");
            self.raise_unpaired(end, fault, span);
            return;
        };
        self.emit(Op::Jump { to: top });
        self.land_here(&exits);
    }
}
