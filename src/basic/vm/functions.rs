//! The user's functions. Parameters have dynamic scope: each is the variable of that name, whose
//! own value is set aside for the call, so every function called meanwhile sees the argument too.

use std::collections::HashMap;

use super::Context;
use super::numbers::Numbers;
use super::strings::Strings;
use crate::basic::arithmetic::Arithmetic;
use crate::basic::compile::{Address, Image, Op, Reg, SymbolId, Symbols, TableIndex, TypedReg};
use crate::basic::fault::{Fault, Message};
use crate::basic::limits::MAX_FN_DEPTH;
use crate::basic::real::Real;
use crate::basic::syntax::ast::Type;
use crate::diagnostic::counted;

/// The functions that have been defined, and the calls in progress.
#[derive(Default)]
pub struct Functions {
    /// For each function, the DEF that ran last.
    pub definitions: Vec<Option<TableIndex>>,
    frames: Vec<CallFrame>,
    shadowed: Vec<ShadowedValue>,
}

struct CallFrame {
    call: TableIndex,
    return_address: Address,
    /// How many values were shadowed before this call.
    shadowed_before: usize,
    /// Whether the function has several lines. Its statements then stand on their own, as those
    /// of a subroutine do, and a run can stop among them.
    is_block: bool,
}

/// The value that a variable had before it became a parameter.
enum ShadowedValue {
    Number(TypedReg, Real),
    Text(Reg, Vec<char>),
}

impl Functions {
    pub fn define(&mut self, function: SymbolId, definition: TableIndex) {
        if let Some(current) = self.definitions.get_mut(usize::from(function)) {
            *current = Some(definition);
        }
    }

    pub fn definition(&self, function: SymbolId, symbols: &Symbols) -> Result<TableIndex, Fault> {
        if let Some(&Some(definition)) = self.definitions.get(usize::from(function)) {
            return Ok(definition);
        }
        let name = symbols.functions.name(function);
        let cause = format!("no DEF FN{name} has been run yet");
        Err(Message::UndefinedFunction(name.to_owned()).because(cause))
    }

    /// Binds the parameters, and returns the address of the body.
    pub fn call(
        &mut self,
        function: SymbolId,
        call: TableIndex,
        return_address: Address,
        numbers: &mut Numbers,
        strings: &mut Strings,
        context: &Context<'_>,
    ) -> Result<Address, Fault> {
        let definition = &context.image.definitions[self.definition(function, context.symbols)?];
        let parameters = &definition.parameters;
        let arguments = &context.image.calls[call].arguments;
        let name = context.symbols.functions.name(function);
        if parameters.len() != arguments.len() {
            let wanted = counted(parameters.len(), "argument");
            let cause = format!("FN{name} takes {wanted}, not {}", arguments.len());
            return Err(Message::ArgumentCount.because(cause));
        }
        if self.frames.len() >= MAX_FN_DEPTH || self.shadowed.len() + arguments.len() > MAX_FN_DEPTH
        {
            let cause = format!("FN{name} calls itself, or is called, without end");
            return Err(Message::OutOfMemory.because(cause));
        }
        let shadowed_before = self.shadowed.len();
        let is_block = definition.result.is_some();
        let frame = CallFrame { call, return_address, shadowed_before, is_block };
        for &local in context.image.calls[call].live.iter().chain(&definition.result) {
            self.set_aside(local, numbers, strings);
        }
        for (&parameter, &argument) in parameters.iter().zip(arguments) {
            if let Some(parameter) = parameter
                && (parameter.kind == Type::Text) == (argument.kind == Type::Text)
            {
                self.bind(
                    parameter,
                    argument,
                    context.dialect.numbers.arithmetic,
                    numbers,
                    strings,
                )?;
            } else {
                let cause =
                    format!("a parameter of FN{name} cannot take {}", argument.kind.described());
                return Err(Message::TypeMismatch.because(cause));
            }
        }
        self.frames.push(frame);
        Ok(definition.body)
    }

    /// Keeps a register's value until the call is over, and leaves it 0 or empty.
    fn set_aside(&mut self, register: TypedReg, numbers: &mut Numbers, strings: &mut Strings) {
        if register.kind == Type::Text {
            let old = strings.exchange(register.reg, Vec::new());
            self.shadowed.push(ShadowedValue::Text(register.reg, old));
        } else {
            self.shadowed.push(ShadowedValue::Number(register, numbers.get(register)));
            numbers.set(register, Real::default());
        }
    }

    /// Sets a parameter's old value aside, and gives it the argument's.
    #[inline]
    fn bind(
        &mut self,
        parameter: TypedReg,
        argument: TypedReg,
        arithmetic: Arithmetic,
        numbers: &mut Numbers,
        strings: &mut Strings,
    ) -> Result<(), Fault> {
        if parameter.kind == Type::Text {
            let value = strings.exchange(argument.reg, Vec::new());
            let old = strings.exchange(parameter.reg, value);
            self.shadowed.push(ShadowedValue::Text(parameter.reg, old));
        } else {
            let mut value = numbers.get(argument);
            if parameter.kind != argument.kind {
                value = arithmetic.fit(value, parameter.kind).map_err(|error| error.fault)?;
            }
            self.shadowed.push(ShadowedValue::Number(parameter, numbers.get(parameter)));
            numbers.set(parameter, value);
        }
        Ok(())
    }

    /// Hands the result to the caller, and gives the return address.
    pub fn finish(
        &mut self,
        result: TypedReg,
        numbers: &mut Numbers,
        strings: &mut Strings,
        image: &Image,
    ) -> Result<Address, Fault> {
        if self.frames.is_empty() {
            let cause = "this FNEND is reached by a jump: its function has not been called";
            return Err(Message::UnpairedDef.because(cause));
        }
        let frame =
            self.frames.last().filter(|frame| image.calls[frame.call].result.kind == result.kind);
        let Some(&CallFrame { call, return_address, shadowed_before, .. }) = frame else {
            let cause = "one DEF of this function gives a number and another a string";
            return Err(Message::TypeMismatch.because(cause));
        };
        let dst = image.calls[call].result;
        // The result may be a parameter, and so may its destination: read, then unbind, then write.
        if result.kind == Type::Text {
            let value = strings.get(result.reg).to_vec();
            self.unbind(shadowed_before, numbers, strings);
            strings.set(dst.reg, value)?;
        } else {
            let value = numbers.get(result);
            self.unbind(shadowed_before, numbers, strings);
            numbers.set(dst, value);
        }
        self.frames.pop();
        Ok(return_address)
    }

    /// How many calls there are up to the newest one of a function of several lines. The rest
    /// are within one statement.
    fn depth_of_statement(&self) -> usize {
        self.frames.iter().rposition(|frame| frame.is_block).map_or(0, |newest| newest + 1)
    }

    /// The address of the call that the current statement made, if one is in progress.
    pub fn outermost_call(&self) -> Option<Address> {
        self.frames.get(self.depth_of_statement()).map(|frame| frame.return_address - 1)
    }

    /// Gives up the calls that the current statement has in progress.
    pub fn unwind(&mut self, numbers: &mut Numbers, strings: &mut Strings) {
        let depth = self.depth_of_statement();
        let keep = match self.frames.get(depth) {
            Some(frame) => frame.shadowed_before,
            None if depth == 0 => 0,
            None => self.shadowed.len(),
        };
        self.unbind(keep, numbers, strings);
        self.frames.truncate(depth);
    }

    /// Gives up every call in progress.
    pub fn unwind_all(&mut self, numbers: &mut Numbers, strings: &mut Strings) {
        self.unbind(0, numbers, strings);
        self.frames.clear();
    }

    /// Whether the calls in progress can go on in a new image. They return into the middle of a
    /// statement, so the program must be unchanged, and no direct line may have made one.
    pub fn can_relocate(&self, old: &Image, new: &Image) -> bool {
        let is_from_program =
            |frame: &CallFrame| old.line_number_at(frame.return_address - 1).is_some();
        self.frames.is_empty()
            || self.frames.iter().all(is_from_program) && old.has_same_program(new)
    }

    /// Moves the calls in progress to a new image of the same program.
    pub fn relocate(&mut self, new: &Image) {
        if self.frames.is_empty() {
            return;
        }
        let mut return_addresses: HashMap<TableIndex, Address> = HashMap::new();
        for (after, op) in (1..).zip(&new.code) {
            if let Op::Call { call, .. } = op {
                return_addresses.insert(*call, after);
            }
        }
        for frame in &mut self.frames {
            if let Some(&address) = return_addresses.get(&frame.call) {
                frame.return_address = address;
            }
        }
    }

    /// Puts back all the shadowed values but the first `keep`.
    fn unbind(&mut self, keep: usize, numbers: &mut Numbers, strings: &mut Strings) {
        for shadowed in self.shadowed.drain(keep..).rev() {
            match shadowed {
                ShadowedValue::Number(variable, value) => numbers.set(variable, value),
                ShadowedValue::Text(reg, text) => strings.restore(reg, text),
            }
        }
    }
}
