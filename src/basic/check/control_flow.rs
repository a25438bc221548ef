//! The control-flow graph: which statement can follow which.

use std::collections::HashMap;

use super::statements::{StatementRef, start_of_line};
use crate::basic::syntax::ast::{Jump, StatementKind, Then};
use crate::basic::words::Manner;

/// The nodes are the indices of statements. One past the last stands for running off the end.
pub struct ControlFlowGraph {
    edges: Vec<Edges>,
    /// What can run at all.
    pub reachable: StatementSet,
    /// What can run while no GOSUB is pending.
    pub in_main_program: StatementSet,
    /// What can run while a GOSUB is pending.
    pub in_subroutine: StatementSet,
}

/// The edges that leave one statement.
struct Edges {
    successors: Vec<usize>,
    calls: Vec<usize>,
}

/// A set of statements, by index.
pub struct StatementSet(Vec<bool>);

impl StatementSet {
    /// The empty set, for a program of so many statements.
    pub fn new(statement_count: usize) -> Self {
        Self(vec![false; statement_count])
    }

    pub fn contains(&self, index: usize) -> bool {
        let Self(members) = self;
        members.get(index) == Some(&true)
    }

    /// Returns whether the statement was added. An index beyond the program is ignored.
    pub fn insert(&mut self, index: usize) -> bool {
        let Self(members) = self;
        let Some(is_member) = members.get_mut(index) else { return false };
        !std::mem::replace(is_member, true)
    }
}

impl ControlFlowGraph {
    pub fn new(statements: &[StatementRef<'_>]) -> Self {
        let else_branches = else_branches(statements);
        let edges: Vec<Edges> = statements
            .iter()
            .map(|&statement| edges_from(statement, statements, &else_branches))
            .collect();
        // The body of a function runs whether or not its DEF does.
        let mut starts: Vec<usize> = vec![0];
        for statement in statements {
            if let StatementKind::DefBlock { .. } = statement.kind() {
                starts.push(statement.index + 1);
            }
        }
        let reachable = reach_with_calls(&edges, starts);
        let mut entry_points: Vec<usize> = Vec::new();
        for (index, Edges { calls, .. }) in edges.iter().enumerate() {
            if reachable.contains(index) {
                entry_points.extend(calls);
            }
        }
        let in_main_program = reach_without_calls(&edges, vec![0]);
        let in_subroutine = reach_without_calls(&edges, entry_points);
        Self { edges, reachable, in_main_program, in_subroutine }
    }

    /// The statements that can run next after one. A GOSUB is taken to return.
    pub fn successors(&self, index: usize) -> &[usize] {
        self.edges.get(index).map_or(&[], |edges| &edges.successors)
    }

    /// The entry points of the subroutines and handlers that a statement can start.
    pub fn calls(&self, index: usize) -> &[usize] {
        self.edges.get(index).map_or(&[], |edges| &edges.calls)
    }

    /// Whether a statement can run only while no GOSUB is pending.
    pub fn is_only_in_main_program(&self, index: usize) -> bool {
        self.in_main_program.contains(index) && !self.in_subroutine.contains(index)
    }

    /// These statements and all that can follow them, into subroutines but not out by RETURN.
    pub fn reachable_from(&self, starts: Vec<usize>) -> StatementSet {
        reach_with_calls(&self.edges, starts)
    }

    /// These statements and all from which one of them can be reached, stepping over subroutines.
    pub fn leading_to(&self, ends: Vec<usize>) -> StatementSet {
        self.leading_to_avoiding(ends, |_| false)
    }

    /// As `leading_to`, but only by paths on which no statement after the first is to be avoided.
    pub fn leading_to_avoiding(
        &self,
        ends: Vec<usize>,
        is_avoided: impl Fn(usize) -> bool,
    ) -> StatementSet {
        let mut predecessors: Vec<Vec<usize>> = vec![Vec::new(); self.edges.len()];
        for (index, edges) in self.edges.iter().enumerate() {
            for &successor in &edges.successors {
                if !is_avoided(successor)
                    && let Some(predecessors) = predecessors.get_mut(successor)
                {
                    predecessors.push(index);
                }
            }
        }
        reach(&predecessors, ends, |predecessors| predecessors)
    }
}

fn edges_from(
    statement: StatementRef<'_>,
    statements: &[StatementRef<'_>],
    else_branches: &HashMap<usize, usize>,
) -> Edges {
    let next = statement.index + 1;
    let next_line =
        || statements.partition_point(|other| other.line_number() <= statement.line_number());
    let if_false = || else_branches.get(&statement.index).copied().unwrap_or_else(next_line);
    let targets: Vec<usize> = statement
        .targets()
        .iter()
        .filter_map(|target| start_of_line(statements, target.line))
        .collect();
    let without_calls = |successors: Vec<usize>| Edges { successors, calls: Vec::new() };
    match statement.kind() {
        StatementKind::Go { jump: Jump::Gosub, .. }
        | StatementKind::On { jump: Jump::Gosub, .. }
        | StatementKind::OnError(_)
        | StatementKind::OnEvent { .. } => Edges { successors: vec![next], calls: targets },
        StatementKind::Resume(_) | StatementKind::ReturnTo(_) | StatementKind::Run(_) => {
            Edges { successors: Vec::new(), calls: targets }
        }
        // A statement that was not parsed may be an IF, and may call any line that it names.
        StatementKind::Invalid(_) | StatementKind::Unsupported { .. } => {
            Edges { successors: vec![next, if_false()], calls: targets }
        }
        StatementKind::Go { jump: Jump::Goto, .. } => without_calls(targets),
        StatementKind::On { jump: Jump::Goto, .. }
        | StatementKind::If { then: Then::Line(_), .. } => {
            without_calls([targets, vec![next]].concat())
        }
        StatementKind::If { then: Then::Goto(_), .. } => {
            without_calls([targets, vec![next_line()]].concat())
        }
        StatementKind::If { then: Then::Rest, .. } => without_calls(vec![next, if_false()]),
        StatementKind::If { then: Then::Statements(count), .. } => {
            without_calls(vec![next, next + count])
        }
        StatementKind::Else => without_calls(vec![next_line()]),
        StatementKind::DefBlock { .. } => without_calls(vec![past_function(next, statements)]),
        // What follows STOP in its own line was surely meant for CONT. A later line may not be.
        StatementKind::Stop if next_line() > next => without_calls(vec![next]),
        StatementKind::Return | StatementKind::FnEnd | StatementKind::Stop | StatementKind::End => {
            without_calls(Vec::new())
        }
        StatementKind::Command { word, .. } if word.manner == Manner::Leaves => {
            without_calls(Vec::new())
        }
        StatementKind::Remark
        | StatementKind::Data(_)
        | StatementKind::Common(_)
        | StatementKind::Image(_)
        | StatementKind::Let { .. }
        | StatementKind::LetAll { .. }
        | StatementKind::Print(_)
        | StatementKind::Input { .. }
        | StatementKind::Read(_)
        | StatementKind::Restore(_)
        | StatementKind::Dim(_)
        | StatementKind::Def { .. }
        | StatementKind::For { .. }
        | StatementKind::ForWhile { .. }
        | StatementKind::Next(_)
        | StatementKind::While(_)
        | StatementKind::Wend
        | StatementKind::Swap(_)
        | StatementKind::OptionBase(_)
        | StatementKind::DefType(..)
        | StatementKind::Command { .. } => without_calls(vec![next]),
    }
}

/// The statement after the FNEND of the function whose body starts at `body`. If it has none, that
/// is the body itself.
fn past_function(body: usize, statements: &[StatementRef<'_>]) -> usize {
    for statement in statements.iter().skip(body) {
        match statement.kind() {
            StatementKind::FnEnd => return statement.index + 1,
            StatementKind::DefBlock { .. } => break,
            _ => {}
        }
    }
    body
}

/// For each IF that has an ELSE, the statement after that ELSE. A statement with a syntax error may
/// be an IF.
fn else_branches(statements: &[StatementRef<'_>]) -> HashMap<usize, usize> {
    let mut branches: HashMap<usize, usize> = HashMap::new();
    let mut open_ifs: Vec<StatementRef<'_>> = Vec::new();
    for &statement in statements {
        match statement.kind() {
            StatementKind::If { then: Then::Statements(_), .. } => {}
            StatementKind::If { .. }
            | StatementKind::Unsupported { is_if: true, .. }
            | StatementKind::Invalid(_) => open_ifs.push(statement),
            StatementKind::Else => {
                if let Some(open_if) = open_ifs.pop()
                    && open_if.line_number() == statement.line_number()
                {
                    branches.insert(open_if.index, statement.index + 1);
                }
            }
            _ => {}
        }
    }
    branches
}

fn reach_with_calls(edges: &[Edges], starts: Vec<usize>) -> StatementSet {
    reach(edges, starts, |edges| edges.successors.iter().chain(&edges.calls))
}

fn reach_without_calls(edges: &[Edges], starts: Vec<usize>) -> StatementSet {
    reach(edges, starts, |edges| &edges.successors)
}

/// A depth-first search of a graph with a node for each statement.
fn reach<'n, Node, Neighbours: IntoIterator<Item = &'n usize>>(
    nodes: &'n [Node],
    starts: Vec<usize>,
    neighbours: impl Fn(&'n Node) -> Neighbours,
) -> StatementSet {
    let mut reached = StatementSet::new(nodes.len());
    let mut pending = starts;
    while let Some(index) = pending.pop() {
        if let Some(node) = nodes.get(index)
            && reached.insert(index)
        {
            pending.extend(neighbours(node));
        }
    }
    reached
}
