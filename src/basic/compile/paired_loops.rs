//! FOR with NEXT and WHILE with WEND, which pair by how they nest in the text.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::{Address, Compiler, Op, SymbolId, TypedReg};
use crate::basic::fault::{Fault, Message};
use crate::basic::keywords::Keyword;
use crate::basic::program::{LineId, ParsedLine};
use crate::basic::rules::LoopPairing;
use crate::basic::syntax::ast::{Expr, Name, Span, Statement, StatementKind};
use crate::basic::syntax::{Token, tokens};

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
    /// Each FOR and WHILE that has an end.
    closed: HashSet<StatementId>,
    open_fors: HashMap<StatementId, OpenFor>,
    open_whiles: HashMap<StatementId, OpenWhile>,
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
    /// The jump that leaves the loop.
    exit: Address,
}

impl LoopPairs {
    /// Pairs the statements of the program, or of one direct line.
    pub fn pair_within(&mut self, lines: &[Rc<ParsedLine>]) {
        let mut fors: Vec<StatementId> = Vec::new();
        let mut whiles: Vec<StatementId> = Vec::new();
        for line in lines {
            let pairs_fors = line.dialect.rules.loops == LoopPairing::InText;
            for (index, statement) in line.statements.iter().enumerate() {
                let id = StatementId { line: line.id, index };
                if pairs_fors && let StatementKind::Next(names) = &statement.kind {
                    self.close(&mut fors, id, names.len().max(1));
                } else if matches!(statement.kind, StatementKind::Wend) {
                    self.close(&mut whiles, id, 1);
                } else if matches!(statement.kind, StatementKind::For { .. })
                    || is_faulty(Keyword::For, statement, line)
                {
                    fors.push(id);
                } else if matches!(statement.kind, StatementKind::While(_))
                    || is_faulty(Keyword::While, statement, line)
                {
                    whiles.push(id);
                }
            }
        }
    }

    /// Pairs a statement with the innermost `count` of the loops that are open.
    fn close(&mut self, open: &mut Vec<StatementId>, statement: StatementId, count: usize) {
        for nth in 0..count {
            let Some(opener) = open.pop() else { break };
            self.openers.insert(LoopEnd { statement, nth }, opener);
            self.closed.insert(opener);
        }
    }

    fn take_for(&mut self, end: LoopEnd) -> Option<OpenFor> {
        self.open_fors.remove(self.openers.get(&end)?)
    }

    fn take_while(&mut self, end: LoopEnd) -> Option<OpenWhile> {
        self.open_whiles.remove(self.openers.get(&end)?)
    }
}

/// Whether a statement starts with a keyword but cannot run. Such a FOR or WHILE still pairs.
fn is_faulty(keyword: Keyword, statement: &Statement, line: &ParsedLine) -> bool {
    if !statement.kind.is_opaque() {
        return false;
    }
    let first = tokens(line.text_at(&statement.span), line.dialect).next();
    first.is_some_and(|(token, _)| token == Token::Keyword(keyword))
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
        if !self.loop_pairs.closed.contains(&id) {
            self.raise(Message::ForWithoutNext.because("no NEXT pairs with this FOR"), &name.span);
            return;
        }
        // Each FOR has an id of its own, so that only its own NEXT can step it.
        let loop_id = self.symbols.loops.intern(&format!("{counter_key} {id:?}"));
        let loop_id = self.or_out_of_room(loop_id);
        let counter = self.variable(name);
        self.copy(counter, start);
        let skip = self.emit(Op::SkipLoop { counter, limit, step, to: 0 });
        self.emit(Op::For { counter, loop_id, limit, step });
        let open = OpenFor { skip, counter_key: counter_key.into_owned(), counter, loop_id };
        self.loop_pairs.open_fors.insert(id, open);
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
        if !self.loop_pairs.closed.contains(&id) {
            self.raise(Message::WhileWithoutWend.because("no WEND pairs with this WHILE"), span);
            return;
        }
        let top = self.statement_start;
        let jump = self.jump_unless(condition);
        let exit = self.emit(jump);
        self.loop_pairs.open_whiles.insert(id, OpenWhile { top, exit });
    }

    pub(super) fn close_while(&mut self, index: usize, span: &Span) {
        let end = LoopEnd { statement: self.statement_id(index), nth: 0 };
        let Some(OpenWhile { top, exit }) = self.loop_pairs.take_while(end) else {
            let fault = Message::WendWithoutWhile.because("no WHILE pairs with this WEND");
            self.raise_unpaired(end, fault, span);
            return;
        };
        let back = self.emit(Op::Jump { to: top });
        self.patch_jump(exit, back + 1);
    }
}
