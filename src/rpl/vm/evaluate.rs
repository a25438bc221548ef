//! What it means to evaluate each kind of object, and to execute a command.

use std::rc::Rc;

use super::Vm;
use super::job::Job;
use crate::decimal::effort;
use crate::rpl::commands::{Command, Work, put_in_place};
use crate::rpl::error::{
    ARGUMENT_COUNT, BAD_TYPE, INVALID_FUNCTION, NOT_SUPPORTED, Outcome, TOO_FEW, UNDEFINED_NAME,
};
use crate::rpl::maths::symbolic::{self, is_operand, side_by_side};
use crate::rpl::modes::flag;
use crate::rpl::object::{Algebraic, Object, Op, Program};

impl Vm {
    /// What EVAL does.
    pub fn evaluate(&mut self, object: &Object) -> Outcome {
        match object.untagged() {
            Object::Program(code) => self.call(Rc::clone(code)),
            Object::Algebraic(algebraic) => {
                self.call(Rc::clone(algebraic.code.get_or_init(|| {
                    let mut ops: Vec<Op> = Vec::new();
                    compile(algebraic, &mut ops);
                    Program::internal(ops)
                })))
            }
            Object::List(items) => self.perform(items.iter().map(as_item).collect()),
            Object::Command(command) => self.perform(vec![Op::Command(command)]),
            Object::Local(name) => self.local(name).cloned().and_then(|value| self.push(value)),
            Object::Global(name) => match self.global(name).cloned() {
                Some(Object::Program(code)) => self.call(code),
                Some(Object::Directory(_)) => self.with(|vm| vm.memory.enter(name)),
                // Through a frame, so that names which lead in a circle meet the limit on calls.
                Some(value @ (Object::Global(_) | Object::Command(_))) => {
                    self.perform(vec![Op::Evaluate(value)])
                }
                Some(value @ Object::Algebraic(_)) if self.is_numeric() => self.evaluate(&value),
                value => self.push(value.unwrap_or_else(|| object.untagged().clone())),
            },
            other => self.push(other.clone()),
        }
    }

    /// Pushes some objects, with the symbolic ones worked out to numbers, and then does a command.
    pub fn numerically(&mut self, objects: &[Object], then: Option<&'static Command>) -> Outcome {
        if let Some(name) = objects
            .iter()
            .filter_map(|object| object.global().ok())
            .find(|name| self.global(name).is_none())
        {
            return Err(UNDEFINED_NAME.because(format!("{name} has no value")));
        }
        let op = |object: &Object| {
            if object.untagged().is_symbolic() {
                Op::Evaluate(object.clone())
            } else {
                Op::Push(object.clone())
            }
        };
        self.perform_numerically(objects.iter().map(op).chain(then.map(Op::Command)).collect())
    }

    pub fn perform_numerically(&mut self, ops: Vec<Op>) -> Outcome {
        self.perform(ops)?;
        self.with(|vm| vm.frames.last_mut().into_iter().for_each(|frame| frame.is_numeric = true))
    }

    /// `F(…)` with its arguments on the stack.
    pub(super) fn apply(&mut self, name: &Object, count: usize) -> Outcome {
        match self.recall(name) {
            Ok(Object::Program(code)) => match code.ops.first() {
                Some(Op::Bind(names, _)) if names.len() == count => self.call(code),
                Some(Op::Bind(..)) => Err(ARGUMENT_COUNT),
                _ => Err(INVALID_FUNCTION),
            },
            Ok(whole @ (Object::List(_) | Object::Array(_)))
                if !self.top(count)?.iter().any(Object::is_symbolic) =>
            {
                self.gather(count, |index| {
                    crate::rpl::commands::element(&whole, &Object::list(index.to_vec())?)
                })
            }
            _ if self.is_numeric() => Err(UNDEFINED_NAME),
            _ => self.gather(count, |arguments| symbolic::applied(name.clone(), arguments)),
        }
    }

    /// Takes a command's arguments, and puts them back if it fails.
    #[inline]
    pub(super) fn execute(&mut self, command: &'static Command) -> Outcome {
        if let (Work::Binary(function), [.., a @ Object::Real(_), b @ Object::Real(_)]) =
            (command.work, self.stack.as_mut_slice())
            && let Ok(result) = function(&mut self.modes, a, b)
        {
            self.last_arguments.clear();
            self.has_put_in_place = false;
            self.last_arguments.push(std::mem::replace(a, result));
            self.last_arguments.extend(self.stack.pop());
            return Ok(());
        }
        self.execute_any(command)
    }

    fn execute_any(&mut self, command: &'static Command) -> Outcome {
        let start = self.stack.len().checked_sub(command.arity()).ok_or(TOO_FEW)?;
        if command.arity() == 0 {
            self.work(command, &[])?;
            return if self.stack.len() > start { self.account_for_result() } else { Ok(()) };
        }
        if command.arity() == 3 && command.name == "PUT" {
            self.last_arguments.clear();
            let was_shared = self
                .stack
                .get(start)
                .and_then(Object::storage)
                .is_some_and(|(_, is_only)| !is_only);
            if put_in_place(self) {
                return self.account_for_change(was_shared);
            }
        }
        self.has_put_in_place = false;
        let mut arguments = std::mem::take(&mut self.last_arguments);
        arguments.clear();
        for _ in 0..command.arity() {
            arguments.extend(self.stack.pop());
        }
        arguments.reverse();
        let outcome =
            match self.job.take().or_else(|| Job::on_matrices(command, &arguments, self.modes)) {
                Some(job) => self.work_on(job),
                None => self.work_or_map(command, &arguments),
            };
        if self.has_job() {
            self.stack.extend_from_slice(&arguments);
            self.repeat_operation();
            self.last_arguments = arguments;
            return Ok(());
        }
        effort::spend(command.effort(&arguments, self.stack.get(start..).unwrap_or_default()));
        let outcome = outcome.and_then(|()| self.account_for_result());
        if outcome.is_err() {
            self.stack.truncate(start);
            if !self.modes.get(flag::NO_LASTARG) && command.name != "DOERR" {
                self.stack.extend_from_slice(&arguments);
            }
        }
        self.last_arguments = arguments;
        outcome
    }

    #[inline]
    fn work_or_map(&mut self, command: &'static Command, arguments: &[Object]) -> Outcome {
        let start = self.stack.len();
        let outcome = self.work(command, arguments);
        if outcome.as_ref().is_err_and(|error| error.is(&BAD_TYPE))
            && arguments.iter().any(|it| it.items().is_ok())
        {
            self.stack.truncate(start);
            return self.map(command, arguments);
        }
        outcome
    }

    /// A command that has no use for a list works on each of its items, and each result is a list.
    #[cold]
    fn map(&mut self, command: &'static Command, arguments: &[Object]) -> Outcome {
        if command.is_function
            && !matches!(command.work, Work::Command2(_) | Work::Command3(_) | Work::Command4(_))
        {
            return self.work_on(Job::on_items(command, arguments.to_vec(), self.modes));
        }
        let start = self.stack.len();
        let mut results: Vec<Vec<Object>> = Vec::new();
        for row in side_by_side(arguments)? {
            self.work(command, &row)?;
            let made = self.stack.split_off(start.min(self.stack.len()));
            results.resize(results.len().max(made.len()), Vec::new());
            results.iter_mut().zip(made).for_each(|(list, result)| list.push(result));
        }
        results.resize(results.len().max(command.is_function.into()), Vec::new());
        results.into_iter().try_for_each(|list| self.push(Object::list(list)?))
    }

    #[inline(always)]
    fn work(&mut self, command: &'static Command, arguments: &[Object]) -> Outcome {
        match (command.work, arguments) {
            (Work::Command0(work), _) => work(self),
            (Work::Command1(work), [a]) => work(self, a),
            (Work::Command2(work), [a, b]) => work(self, a, b),
            (Work::Command3(work), [a, b, c]) => work(self, a, b, c),
            (Work::Command4(work), [a, b, c, d]) => work(self, [a, b, c, d]),
            (Work::Command5(work), [a, b, c, d, e]) => work(self, [a, b, c, d, e]),
            (Work::Missing(what), _) => Err(NOT_SUPPORTED
                .because(format!("{} is {what}, which typein does not support", command.name))),
            (Work::Constant(value), _)
                if self.is_numeric() || self.modes.get(flag::NUMERIC_CONSTANTS) =>
            {
                self.push(value())
            }
            _ if arguments.iter().any(|a| a.untagged().is_symbolic())
                && arguments.iter().all(is_operand)
                && self.is_numeric() =>
            {
                self.numerically(arguments, Some(command))
            }
            _ => symbolic::of_single_objects(command, &mut self.modes, arguments)
                .and_then(|value| self.push(value)),
        }
    }
}

/// In a list that is evaluated, programs run too.
fn as_item(item: &Object) -> Op {
    match item {
        Object::Command(command) => Op::Command(command),
        Object::Program(_) | Object::Global(_) | Object::Local(_) => Op::Evaluate(item.clone()),
        _ => Op::Push(item.clone()),
    }
}

fn compile(algebraic: &Algebraic, ops: &mut Vec<Op>) {
    let command = if let Object::Command(command) = algebraic.head { Some(command) } else { None };
    for (index, argument) in algebraic.arguments.iter().enumerate() {
        // IFTE evaluates only one branch, and Σ its term once for each value of its name.
        let is_quoted = matches!(
            (command.map(|command| command.name), index),
            (Some("IFTE"), 1 | 2) | (Some("Σ"), 0 | 3)
        );
        match argument {
            _ if is_quoted => ops.push(Op::Push(argument.clone())),
            Object::Algebraic(inner) => compile(inner, ops),
            other => ops.push(as_item(other)),
        }
    }
    ops.push(
        command.map_or_else(
            || Op::Apply(algebraic.head.clone(), algebraic.arguments.len()),
            Op::Command,
        ),
    );
}
