//! DIM, DEF and IMAGE, where they hold without being run.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::{Compiler, Control, DeclaredArray, Op};
use crate::basic::fault::Message;
use crate::basic::program::{LineId, ParsedLine};
use crate::basic::rules::UNDECLARED_BOUND;
use crate::basic::syntax::ast::{Expr, ExprKind, Name, StatementKind, Target};

/// What the text declares, wherever that stands.
#[derive(Default)]
pub struct Declarations<'a> {
    /// The keys of the functions that have a DEF.
    functions: HashSet<&'a str>,
    /// Where each DEF of several lines that has its FNEND stands: its line, and its name there.
    closed_blocks: HashSet<(LineId, usize)>,
    images: HashMap<u32, &'a str>,
}

impl Declarations<'_> {
    pub fn has_blocks(&self) -> bool {
        !self.closed_blocks.is_empty()
    }

    /// Whether the DEF that has this name, in this line, has its FNEND.
    pub fn is_closed(&self, line: LineId, name: &Name) -> bool {
        self.closed_blocks.contains(&(line, name.span.start))
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn find_declarations(&mut self, lines: &'a [Rc<ParsedLine>]) {
        if !self.dialect.rules.declares_before_run {
            return;
        }
        let mut open_block: Option<(LineId, usize)> = None;
        for line in lines {
            if line.id.number().is_none() {
                open_block = None;
            }
            for statement in &line.statements {
                if let StatementKind::Dim(arrays) = &statement.kind {
                    for (name, bounds) in arrays {
                        self.declare(name, constant_bounds(bounds));
                    }
                } else if let StatementKind::Def { name, .. } = &statement.kind {
                    self.declarations.functions.insert(&name.key);
                } else if let StatementKind::DefBlock { name, .. } = &statement.kind {
                    self.declarations.functions.insert(&name.key);
                    open_block = Some((line.id, name.span.start));
                } else if let StatementKind::FnEnd = statement.kind {
                    self.declarations.closed_blocks.extend(open_block.take());
                } else if let StatementKind::Image(format) = &statement.kind
                    && let Some(number) = line.id.number()
                {
                    self.declarations.images.insert(number, format);
                }
            }
        }
    }
}

impl Compiler<'_> {
    /// Gives an array its bounds, unless it has some already. Returns those that it has.
    fn declare(&mut self, name: &Name, bounds: Vec<f32>) -> Vec<f32> {
        if self.is_sliced(name) {
            let length = bounds.first().copied().unwrap_or_default();
            self.symbols.string_lengths.insert(name.key.clone(), length);
            return vec![length];
        }
        let array = DeclaredArray { kind: self.type_of_name(name), id: self.array_id(name) };
        self.image.declared_arrays.entry(array).or_insert(bounds).clone()
    }

    /// An array without DIM has as many subscripts as it is first written with. A word that takes
    /// it whole may need to know that before any element is used.
    pub(super) fn note_rank(&mut self, name: &Name, rank: usize) {
        if self.dialect.rules.declares_before_run {
            let array = DeclaredArray { kind: self.type_of_name(name), id: self.array_id(name) };
            self.image.implied_arrays.entry(array).or_insert(vec![UNDECLARED_BOUND; rank]);
        }
    }

    /// Compiles one array of a DIM. It is made here at the latest, so that one that is too large
    /// is blamed on its DIM.
    pub(super) fn declaration(&mut self, name: &Name, bounds: &[Expr]) {
        let bounds = constant_bounds(bounds);
        if self.declare(name, bounds.clone()) != bounds {
            let cause = if self.is_sliced(name) {
                "a string has one length, and there are no arrays of strings".to_owned()
            } else {
                format!("an earlier DIM gives {} another size", name.key)
            };
            self.raise(Message::Redimensioned.because(cause), &name.span);
        } else if !self.is_sliced(name) {
            let make = Control::MakeArray(self.type_of_name(name), self.array_id(name));
            self.emit(Op::Control(make));
        }
    }

    /// Raises an error if the text has no DEF for a function.
    pub(super) fn require_declared(&mut self, function: &Name) {
        let is_declared = self.declarations.functions.contains(function.key.as_str());
        if self.dialect.rules.declares_before_run && !is_declared {
            let cause = format!("there is no DEF FN{}", function.key);
            let fault = Message::UndefinedFunction(function.key.clone()).because(cause);
            self.raise(fault, &function.span);
        }
    }

    /// The format in a line. If there is none, this raises an error.
    pub(super) fn image_at(&mut self, target: &Target) -> String {
        if let Some(&format) = self.declarations.images.get(&target.line) {
            return format.to_owned();
        }
        if self.require_line(Some(target)) {
            let cause = format!("line {} is not an IMAGE", target.line);
            self.raise(Message::InvalidArgument.because(cause), &target.span);
        }
        String::new()
    }
}

/// The grammar lets nothing but numbers be the bounds.
fn constant_bounds(bounds: &[Expr]) -> Vec<f32> {
    let value = |bound: &Expr| {
        if let ExprKind::Number(value, _) = bound.kind { value.nearest as f32 } else { 0.0 }
    };
    bounds.iter().map(value).collect()
}
