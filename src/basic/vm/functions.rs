//! The user's functions. A parameter is the variable of that name, lent out for the call, so every
//! function called meanwhile sees it too.

use super::Context;
use super::numbers::Numbers;
use super::strings::Strings;
use crate::basic::compile::{Address, Entry, Id, Image, Reg, Symbols, Value};
use crate::basic::fault::{Fault, Message};
use crate::basic::gw::fit;
use crate::basic::limits::MAX_FN_DEPTH;
use crate::basic::syntax::ast::Type;
use crate::diagnostic::counted;

type Banks<'a> = (&'a mut Numbers, &'a mut Strings);

#[derive(Default)]
pub struct Functions {
    /// For each function, the DEF that ran last.
    pub definitions: Vec<Option<Entry>>,
    frames: Vec<Frame>,
    hidden: Vec<Hidden>,
}

struct Frame {
    call: Entry,
    returns_to: Address,
    /// How many values were hidden before this call.
    hidden: usize,
}

/// The value that a variable had before it became a parameter.
enum Hidden {
    Number(Value, f64),
    Text(Reg, Vec<char>),
}

impl Functions {
    pub fn define(&mut self, function: Id, definition: Entry) {
        if let Some(slot) = self.definitions.get_mut(usize::from(function)) {
            *slot = Some(definition);
        }
    }

    pub fn definition(&self, function: Id, symbols: &Symbols) -> Result<Entry, Fault> {
        self.definitions.get(usize::from(function)).copied().flatten().ok_or_else(|| {
            let name = symbols.functions.name(function);
            Message::UndefinedFunction(name.to_owned())
                .because(format!("no DEF FN{name} has been run yet"))
        })
    }

    /// Binds the parameters, and returns the address of the body.
    pub fn call(
        &mut self,
        function: Id,
        call: Entry,
        returns_to: Address,
        (numbers, strings): Banks<'_>,
        context: &Context<'_>,
    ) -> Result<Address, Fault> {
        let definition = &context.image.definitions[self.definition(function, context.symbols)?];
        let (parameters, arguments) =
            (&definition.parameters, &context.image.calls[call].arguments);
        let name = context.symbols.functions.name(function);
        if parameters.len() != arguments.len() {
            let cause = format!(
                "FN{name} takes {}, not {}",
                counted(parameters.len(), "argument"),
                arguments.len()
            );
            return Err(Message::ArgumentCount.because(cause));
        }
        if self.frames.len() >= MAX_FN_DEPTH || self.hidden.len() + arguments.len() > MAX_FN_DEPTH {
            return Err(Message::OutOfMemory
                .because(format!("FN{name} calls itself, or is called, without end")));
        }
        let frame = Frame { call, returns_to, hidden: self.hidden.len() };
        for (parameter, argument) in parameters.iter().zip(arguments) {
            let Some(parameter) =
                parameter.filter(|it| (it.kind == Type::Text) == (argument.kind == Type::Text))
            else {
                let cause =
                    format!("a parameter of FN{name} cannot take {}", argument.kind.described());
                return Err(Message::TypeMismatch.because(cause));
            };
            if parameter.kind == Type::Text {
                let value = strings.exchange(argument.reg, Vec::new());
                self.hidden
                    .push(Hidden::Text(parameter.reg, strings.exchange(parameter.reg, value)));
            } else {
                let value = numbers.get(*argument);
                let value = if parameter.kind == argument.kind {
                    value
                } else {
                    fit(value, parameter.kind).map_err(|(fault, _)| fault)?
                };
                self.hidden.push(Hidden::Number(parameter, numbers.get(parameter)));
                numbers.set(parameter, value);
            }
        }
        self.frames.push(frame);
        Ok(definition.body)
    }

    /// Hands the result to the caller, and returns the address where that goes on.
    pub fn finish(
        &mut self,
        x: Value,
        (numbers, strings): Banks<'_>,
        image: &Image,
    ) -> Result<Address, Fault> {
        let frame =
            self.frames.last().filter(|frame| image.calls[frame.call].result.kind == x.kind);
        let Some(&Frame { call, returns_to, hidden }) = frame else {
            return Err(Message::TypeMismatch
                .because("one DEF of this function gives a number and another a string"));
        };
        let dst = image.calls[call].result;
        // The result may be a parameter, and so may its destination: read, then reveal, then write.
        match x.kind {
            Type::Text => {
                let value = strings.get(x.reg).to_vec();
                self.reveal(hidden, numbers, strings);
                strings.set(dst.reg, value)?;
            }
            _ => {
                let value = numbers.get(x);
                self.reveal(hidden, numbers, strings);
                numbers.set(dst, value);
            }
        }
        self.frames.pop();
        Ok(returns_to)
    }

    /// The address of the call that a statement made, if one is in progress.
    pub fn outermost_call(&self) -> Option<Address> {
        self.frames.first().map(|frame| frame.returns_to - 1)
    }

    pub fn unwind(&mut self, numbers: &mut Numbers, strings: &mut Strings) {
        self.reveal(0, numbers, strings);
        self.frames.clear();
    }

    fn reveal(&mut self, keep: usize, numbers: &mut Numbers, strings: &mut Strings) {
        for hidden in self.hidden.drain(keep..).rev() {
            match hidden {
                Hidden::Number(variable, value) => numbers.set(variable, value),
                Hidden::Text(reg, text) => strings.restore(reg, text),
            }
        }
    }
}
