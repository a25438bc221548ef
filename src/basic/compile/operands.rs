//! Compiles the operands of a dialect's word, and checks their number and their types.

use super::{Compiler, Op, Operand, Subscript, TypedReg};
use crate::basic::fault::{Fault, Message};
use crate::basic::syntax::ast::{Expr, ExprKind, Name, Span, Variable};
use crate::basic::words::{Manner, Parameter, Returns, Word};
use crate::diagnostic::counted;

/// A word's operands, as far as they are right.
pub struct Operands {
    pub list: Vec<Operand>,
    /// Whether they break off at a mistake.
    pub is_cut: bool,
    /// What raises that mistake, unless it is the statement's syntax error.
    pub raise: Option<Op>,
}

impl Compiler<'_> {
    /// `is_cut` says whether the statement's syntax error is within the call, or ends it.
    pub(super) fn word_operands(
        &mut self,
        word: &Word,
        exprs: &[Option<&Expr>],
        span: &Span,
        is_cut: bool,
    ) -> Operands {
        let real = exprs.iter().take_while(|expr| !expr.is_some_and(|e| self.is_made_up(&e.span)));
        let exprs = exprs.get(..real.count()).unwrap_or_default();
        let mistake = first_mistake(word, exprs);
        let is_sound = !is_cut && mistake.is_none();
        let checks_at_once = self.dialect.rules.checks_operands_at_once;
        let count = match &mistake {
            Some(mistake) if checks_at_once => mistake.operands_before,
            Some(_) | None => exprs.len(),
        };

        let mut list: Vec<Operand> = Vec::with_capacity(count);
        for (position, expr) in exprs.iter().enumerate().take(count) {
            let Some(expr) = expr else {
                list.push(Operand::Omitted);
                continue;
            };
            let operand = self.operand(word, position, expr);
            // Other functions look at nothing before a comma or their closing bracket.
            if checks_at_once && (is_sound || self.is_eager(word) || count > 1) {
                self.check_operand(word.parameters.at(position), operand, expr);
            }
            list.push(operand);
        }
        if is_sound && !checks_at_once {
            for (position, (&operand, expr)) in list.iter().zip(exprs).enumerate() {
                if let Some(expr) = expr {
                    self.check_operand(word.parameters.at(position), operand, expr);
                }
            }
        }
        // This shows the word that a comma came after its last operand.
        if exprs.len() > count && count == *word.parameters.arity().end() {
            list.push(Operand::Omitted);
        }
        let raise = match mistake {
            Some(mistake) if !is_cut => Some(self.defer_error(mistake.fault, span)),
            Some(_) | None => None,
        };
        Operands { list, is_cut: !is_sound, raise }
    }

    /// Whether a word does what it can with its operands before it meets a mistake after them.
    pub(super) fn is_eager(&self, word: &Word) -> bool {
        self.dialect.rules.checks_operands_at_once
            && (word.manner == Manner::Eager || matches!(word.returns, Returns::Nothing))
    }

    /// Compiles one operand. What should be a variable or an array, and is not, becomes a value.
    fn operand(&mut self, word: &Word, position: usize, expr: &Expr) -> Operand {
        let ExprKind::Variable(variable @ Variable { name, .. }) = &expr.kind else {
            return Operand::Value(self.expression(expr));
        };
        match word.parameters.at(position) {
            Parameter::Value(_) => Operand::Value(self.expression(expr)),
            Parameter::Variable(_) => {
                let subscripts = self.subscripts_of(variable);
                if subscripts.is_none() && word.manner == Manner::Points {
                    self.require_set(name);
                }
                self.reference(name, subscripts)
            }
            Parameter::Array => {
                if self.is_sliced(name) {
                    let cause = "there are no arrays of strings";
                    self.raise(Message::TypeMismatch.because(cause), &name.span);
                }
                Operand::Array { kind: self.type_of_name(name), array: self.array_id(name) }
            }
        }
    }

    /// A variable or an element, as an operand that a native can set.
    pub(super) fn reference(&mut self, name: &Name, subscripts: Option<Vec<Subscript>>) -> Operand {
        let Some(subscripts) = subscripts else {
            let variable = self.variable(name);
            self.mark_set(variable);
            return Operand::Variable(variable);
        };
        let subscripts = self.image.subscripts.add(subscripts);
        Operand::Element { kind: self.type_of_name(name), array: self.array_id(name), subscripts }
    }

    fn check_operand(&mut self, parameter: Parameter, operand: Operand, expr: &Expr) {
        let needed = match (parameter, operand) {
            (Parameter::Value(wanted), Operand::Value(TypedReg { kind, .. }))
            | (
                Parameter::Variable(wanted),
                Operand::Variable(TypedReg { kind, .. }) | Operand::Element { kind, .. },
            ) => return self.require_type(wanted.unwrap_or(kind), kind, &expr.span),
            (Parameter::Array, Operand::Array { .. }) => return,
            (Parameter::Value(_), _) => "a value",
            (Parameter::Variable(_), _) => "a variable",
            (Parameter::Array, _) => "the name of an array",
        };
        self.raise(Message::ArgumentCount.because(format!("{needed} is needed here")), &expr.span);
    }
}

/// What is wrong with a list of operands, other than their types.
struct Mistake {
    operands_before: usize,
    fault: Fault,
}

/// Only an optional value may be left out, and not at the end of the list.
fn first_mistake(word: &Word, exprs: &[Option<&Expr>]) -> Option<Mistake> {
    let parameters = word.parameters;
    let (least, most) = parameters.arity().into_inner();
    let at = |operands_before: usize, message: Message| {
        let given = counted(exprs.iter().flatten().count(), "argument");
        let cause = if message == Message::OmittedOperand && operands_before > 0 {
            "a value must follow the last comma".to_owned()
        } else {
            format!("it is written {}, but has {given}", word.topic.form)
        };
        Some(Mistake { operands_before, fault: message.because(cause) })
    };
    for (position, expr) in exprs.iter().enumerate() {
        let is_last = position + 1 == exprs.len();
        let parameter = parameters.at(position);
        let is_value = matches!(parameter, Parameter::Value(_));
        match expr {
            None if is_last && parameters.may_end_in_comma() => {}
            _ if position >= most => return at(position, Message::ArgumentCount),
            None if is_last && is_value => return at(position, Message::OmittedOperand),
            None if position < least || !is_value => return at(position, Message::ArgumentCount),
            Some(expr) if parameter == Parameter::Array && !expr.kind.operands().is_empty() => {
                let fault =
                    Message::ArgumentCount.because("an array is named without subscripts here");
                return Some(Mistake { operands_before: position + 1, fault });
            }
            None | Some(_) => {}
        }
    }
    if exprs.len() >= least {
        return None;
    }
    let awaits_value = exprs.is_empty()
        && matches!((word.returns, parameters.at(0)), (Returns::Nothing, Parameter::Value(_)));
    at(exprs.len(), if awaits_value { Message::OmittedOperand } else { Message::ArgumentCount })
}
