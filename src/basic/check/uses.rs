//! Every place where a statement names a variable, an array or a function.

use super::lint::Lint;
use super::statements::StatementRef;
use crate::basic::compile::DefaultTypes;
use crate::basic::dialect::Dialect;
use crate::basic::syntax::ast::{Expr, ExprKind, Name, Span, StatementKind, Variable};
use crate::basic::syntax::{Token, tokens};
use crate::basic::words::Parameter;

/// What opens the key of a function, and what ends that of an array.
const FUNCTION_PREFIX: &str = "FN ";
const ARRAY_SUFFIX: char = '(';

/// What a statement does with a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Set by LET, or defined by DEF.
    Assigned,
    /// Set by INPUT, READ or FOR, which are worth doing even if the value is never used.
    Received,
    Dimensioned,
    /// In SWAP or the like, in a string, or in a statement that was not parsed. It counts as both
    /// read and set.
    Unknown,
}

/// One occurrence of a name.
pub struct Use<'a> {
    pub statement: StatementRef<'a>,
    /// The part of the name that counts, marked if it is that of an array or a function.
    pub key: String,
    pub span: Span,
    pub access: Access,
    /// The subscripts or arguments.
    pub operands: &'a [Expr],
}

impl<'a> Use<'a> {
    pub fn is_array(&self) -> bool {
        self.key.ends_with(ARRAY_SUFFIX)
    }

    pub fn is_function(&self) -> bool {
        self.key.starts_with(FUNCTION_PREFIX)
    }

    /// The name as it is written here.
    pub fn spelling(&self) -> &'a str {
        self.statement.text_at(&self.span)
    }

    /// A warning that points at the name.
    pub fn warning(&self, message: impl Into<String>) -> Lint<'a> {
        self.statement.warning_at(&self.span, message)
    }
}

/// The key of a simple variable: its entry in the symbol table, without a `!`, which goes without
/// saying.
pub fn key_of(name: &Name, dialect: &Dialect, types: &DefaultTypes) -> String {
    let (_, entry) = (dialect.names.resolve)(&name.key, types);
    entry.trim_end_matches('!').to_owned()
}

/// A key as it is written in a message: `A`, `A()` or `FNA`.
pub fn display_name(key: &str) -> String {
    key.replace(ARRAY_SUFFIX, "()").replace(' ', "")
}

/// The names in a statement. Those that it reads come before those that it sets.
pub fn uses_in<'a>(statement: StatementRef<'a>, types: &DefaultTypes) -> Vec<Use<'a>> {
    let mut collector = Collector { statement, types: *types, uses: Vec::new() };
    collector.visit_statement();
    collector.uses
}

struct Collector<'a> {
    statement: StatementRef<'a>,
    types: DefaultTypes,
    uses: Vec<Use<'a>>,
}

impl<'a> Collector<'a> {
    fn visit_statement(&mut self) {
        for expr in self.statement.expressions() {
            self.visit_expression(expr);
        }
        match self.statement.kind() {
            StatementKind::Let { variable, .. } => self.visit_variable(variable, Access::Assigned),
            StatementKind::LetAll { variables, .. } => {
                for variable in variables {
                    self.visit_variable(variable, Access::Assigned);
                }
            }
            StatementKind::Input { variables, .. } | StatementKind::Read(variables) => {
                for variable in variables {
                    self.visit_variable(variable, Access::Received);
                }
            }
            StatementKind::Swap(variables) => {
                for variable in variables {
                    self.visit_variable(variable, Access::Unknown);
                }
            }
            StatementKind::Dim(arrays) => {
                for (name, bounds) in arrays {
                    self.visit_array(name, bounds, Access::Dimensioned);
                }
            }
            StatementKind::Def { name, .. } => {
                self.add(self.function_key(name), &name.span, Access::Assigned, &[]);
            }
            StatementKind::DefBlock { name, parameters } => {
                for local in parameters.iter().chain([&name.of_result()]) {
                    self.visit_scalar(local, Access::Unknown);
                }
                self.add(self.function_key(name), &name.span, Access::Assigned, &[]);
            }
            StatementKind::For { counter, .. } | StatementKind::ForWhile { counter, .. } => {
                self.visit_scalar(counter, Access::Received);
            }
            StatementKind::Command { word, operands, .. } => {
                for (position, operand) in operands.iter().enumerate() {
                    if let Some(operand) = operand {
                        self.visit_reference(word.parameters.at(position), operand);
                    }
                }
            }
            StatementKind::Common(_)
            | StatementKind::Invalid(_)
            | StatementKind::Unsupported { .. } => self.visit_tokens(),
            _ => {}
        }
    }

    /// Records an operand that a word may set as well as read.
    fn visit_reference(&mut self, parameter: Parameter, operand: &'a Expr) {
        let ExprKind::Variable(Variable { name, subscripts }) = &operand.kind else { return };
        let key = match (parameter, subscripts) {
            (Parameter::Value(_), _) => return,
            (Parameter::Variable(_), None) => self.scalar_key(name),
            (Parameter::Variable(_), Some(_)) | (Parameter::Array, _) => self.array_key(name),
        };
        self.add(key, &name.span, Access::Unknown, &[]);
    }

    fn visit_expression(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Variable(variable) => return self.visit_variable(variable, Access::Read),
            ExprKind::Call(name, arguments) => {
                self.add(self.function_key(name), &name.span, Access::Read, arguments);
            }
            ExprKind::Text(_) => self.visit_string(&expr.span),
            ExprKind::Function(word, arguments) => {
                for (position, argument) in arguments.iter().enumerate() {
                    self.visit_reference(word.parameters.at(position), argument);
                }
            }
            _ => {}
        }
        for operand in expr.kind.operands() {
            self.visit_expression(operand);
        }
    }

    /// Records the names in a string, which a word may read.
    fn visit_string(&mut self, string: &Span) {
        let dialect = self.statement.line.dialect;
        for within in (dialect.names.in_string)(self.statement.text_at(string)) {
            let span = string.start + within.start..string.start + within.end;
            let name = Name::new(self.statement.text_at(&span), span.clone(), dialect);
            let is_array = self.statement.text_at(&(span.end..string.end)).starts_with(['(', '[']);
            let key = if is_array { self.array_key(&name) } else { self.scalar_key(&name) };
            self.add(key, &span, Access::Unknown, &[]);
        }
    }

    fn visit_variable(&mut self, variable: &'a Variable, access: Access) {
        match &variable.subscripts {
            Some(subscripts) => self.visit_array(&variable.name, subscripts, access),
            None => self.visit_scalar(&variable.name, access),
        }
    }

    fn visit_array(&mut self, name: &Name, subscripts: &'a [Expr], access: Access) {
        for subscript in subscripts {
            self.visit_expression(subscript);
        }
        let is_slice = self.statement.line.dialect.slices.is_some() && name.key.ends_with('$');
        if is_slice {
            self.visit_scalar(name, access);
        } else {
            self.add(self.array_key(name), &name.span, access, subscripts);
        }
    }

    fn visit_scalar(&mut self, name: &Name, access: Access) {
        // The parameters of a function are no variables of the program.
        if let StatementKind::Def { parameters, .. } = self.statement.kind()
            && parameters.iter().any(|parameter| parameter.key == name.key)
        {
            return;
        }
        self.add(self.scalar_key(name), &name.span, access, &[]);
    }

    /// Records each name of the statement as everything that it could be.
    fn visit_tokens(&mut self) {
        let dialect = self.statement.line.dialect;
        for (token, span) in tokens(self.statement.text(), dialect) {
            let Token::Name(text) = token else { continue };
            let name = Name::new(text, span, dialect);
            for key in [self.array_key(&name), self.function_key(&name), self.scalar_key(&name)] {
                self.add(key, self.statement.span(), Access::Unknown, &[]);
            }
        }
    }

    fn add(&mut self, key: String, span: &Span, access: Access, operands: &'a [Expr]) {
        let statement = self.statement;
        self.uses.push(Use { statement, key, span: span.clone(), access, operands });
    }

    fn scalar_key(&self, name: &Name) -> String {
        key_of(name, self.statement.line.dialect, &self.types)
    }

    fn array_key(&self, name: &Name) -> String {
        format!("{}{ARRAY_SUFFIX}", self.scalar_key(name))
    }

    fn function_key(&self, name: &Name) -> String {
        format!("{FUNCTION_PREFIX}{}", self.scalar_key(name))
    }
}
