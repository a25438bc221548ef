//! Calls a native, and gives it its operands: values, variables and whole arrays.

use std::ops::{Range, RangeInclusive};

use super::numbers::Numbers;
use super::on_error::LastError;
use super::{Context, Meter, State, StopReason};
use crate::basic::compile::{Image, Operand, Reg, SymbolId, Symbols, TableIndex, TypedReg};
use crate::basic::dialect::Dialect;
use crate::basic::fault::{Fault, Message, internal_error};
use crate::basic::real::Real;
use crate::basic::syntax::ast::Type;
use crate::basic::system::Io;
use crate::basic::words::{Value, codes, mismatch};
use crate::machine::Host;

/// One call of a native: its operands, counted from 0, and all that it may act on but the system.
pub struct Call<'a> {
    pub host: &'a mut dyn Host,
    operands: &'a [Operand],
    is_cut: bool,
    state: &'a mut State,
    numbers: &'a mut Numbers,
    dialect: &'a Dialect,
    image: &'a Image,
    symbols: &'a Symbols,
}

/// A variable or an element of an array, which a native can read and set.
#[derive(Clone, PartialEq)]
pub enum VariableRef {
    Simple(TypedReg),
    Element(ArrayRef, Vec<f32>),
}

/// A whole array, which need not have been made yet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ArrayRef {
    pub kind: Type,
    id: SymbolId,
}

impl VariableRef {
    pub fn kind(&self) -> Type {
        let (Self::Simple(TypedReg { kind, .. }) | Self::Element(ArrayRef { kind, .. }, _)) = self;
        *kind
    }
}

impl ArrayRef {
    /// The element that has these subscripts.
    pub fn element(self, subscripts: Vec<f32>) -> VariableRef {
        VariableRef::Element(self, subscripts)
    }
}

impl State {
    #[inline]
    pub(super) fn call_native(
        &mut self,
        call: TableIndex,
        numbers: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        let Context { dialect, image, symbols, .. } = *context;
        let site = &image.natives[call];
        self.meter.spend(site.native.cost);
        self.progress += u64::from(site.native.function.makes_progress());
        let mut call = Call {
            host: &mut *context.host,
            operands: &site.operands,
            is_cut: site.is_cut,
            state: self,
            numbers,
            dialect,
            image,
            symbols,
        };
        let value = match site.native.function.call(context.system, &mut call) {
            // The native has come to the mistake. What follows raises that, and knows its place.
            Err(StopReason::Fault(fault)) if site.is_cut && fault.message == Message::Syntax => {
                return Ok(());
            }
            outcome => self.repeat_if_waiting(outcome)?,
        };
        if let Some(dst) = site.result {
            self.set_result(dst, value, numbers, context)?;
        }
        if context.system.must_wait() { Err(StopReason::Waits) } else { Ok(()) }
    }

    /// If an instruction stops to wait for its user, steps back so that it runs again afterwards.
    #[inline]
    pub(super) fn repeat_if_waiting<T>(
        &mut self,
        outcome: Result<T, StopReason>,
    ) -> Result<T, StopReason> {
        if matches!(outcome, Err(StopReason::WantsLine | StopReason::WantsKey(_))) {
            self.pc -= 1;
        }
        outcome
    }

    /// Puts a value from a native or the system into a register.
    #[inline]
    pub(super) fn set_result(
        &mut self,
        dst: TypedReg,
        value: Value,
        numbers: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), Fault> {
        match value {
            Value::Number(x, kind) => self.set_fitted(dst, (x, kind), numbers, context)?,
            Value::Text(text) => _ = self.strings.set(dst.reg, text)?,
            Value::Nothing => {}
        }
        Ok(())
    }
}

/// Operands that are values.
impl Call<'_> {
    /// How many operands there are, with those that were left out.
    pub fn operand_count(&self) -> usize {
        self.operands.len()
    }

    /// Whether an operand is there, and was not left out. Where the operands break off at a
    /// mistake, the next seems to be there, and reading it fails.
    pub fn is_given(&self, position: usize) -> bool {
        match self.operands.get(position) {
            Some(operand) => !matches!(operand, Operand::Omitted),
            None => self.is_cut,
        }
    }

    /// Fails if the operands break off at a mistake. This is for a word that reads them all before
    /// it acts.
    pub fn require_end(&self) -> Result<(), Fault> {
        if self.is_cut {
            Err(Message::Syntax.because("the operands break off here"))
        } else {
            Ok(())
        }
    }

    /// The error for an operand that is not what a native takes it for.
    #[cold]
    fn wrong_operand(&self, position: usize, otherwise: Fault) -> Fault {
        match self.require_end() {
            Err(fault) if position >= self.operands.len() => fault,
            Err(_) | Ok(()) => otherwise,
        }
    }

    pub fn is_text(&self, position: usize) -> bool {
        matches!(self.operands.get(position), Some(Operand::Value(x)) if x.kind == Type::Text)
    }

    /// A value of either kind.
    pub fn value(&self, position: usize) -> Value {
        match self.operands.get(position) {
            Some(&Operand::Value(register)) => self.in_register(register),
            Some(_) | None => Value::Nothing,
        }
    }

    #[inline]
    pub fn typed_number(&self, position: usize) -> Result<(Real, Type), Fault> {
        match self.operands.get(position) {
            Some(&Operand::Value(x)) if x.kind != Type::Text => Ok(self.numbers.get_typed(x)),
            Some(_) | None => Err(self.wrong_operand(position, mismatch(Type::Number))),
        }
    }

    #[inline]
    pub fn number(&self, position: usize) -> Result<f64, Fault> {
        self.typed_number(position).map(|(x, _)| x.nearest)
    }

    /// A number, rounded to single precision.
    pub fn single(&self, position: usize) -> Result<f64, Fault> {
        let (x, _) = self.typed_number(position)?;
        Ok(self.fit(x, Type::Number)?.nearest)
    }

    /// A number, made an integer as the dialect does that.
    pub fn integer(&self, position: usize) -> Result<i32, Fault> {
        Ok(self.fit(self.number(position)?.into(), Type::Integer)?.nearest as i32)
    }

    /// The same, for an operand that may be left out.
    pub fn optional_integer(&self, position: usize) -> Result<Option<i32>, Fault> {
        if self.is_given(position) { self.integer(position).map(Some) } else { Ok(None) }
    }

    /// An integer that must be within a range.
    pub fn within(&self, position: usize, range: RangeInclusive<usize>) -> Result<usize, Fault> {
        let whole = self.integer(position)?;
        if let Ok(unsigned) = usize::try_from(whole)
            && range.contains(&unsigned)
        {
            return Ok(unsigned);
        }
        let (least, most) = range.into_inner();
        let cause = format!("this needs a number from {least} to {most}, and has {whole}");
        Err(Message::InvalidArgument.because(cause))
    }

    /// As [`Self::within`], for an operand that may be left out.
    pub fn optional_within(
        &self,
        position: usize,
        range: RangeInclusive<usize>,
    ) -> Result<Option<usize>, Fault> {
        if self.is_given(position) { self.within(position, range).map(Some) } else { Ok(None) }
    }

    #[inline]
    pub fn text(&self, position: usize) -> Result<&[char], Fault> {
        match self.operands.get(position) {
            Some(&Operand::Value(TypedReg { kind: Type::Text, reg })) => {
                Ok(self.state.strings.get(reg))
            }
            Some(_) | None => Err(self.wrong_operand(position, mismatch(Type::Text))),
        }
    }

    /// A string, in a dialect whose characters are bytes.
    pub fn codes(&self, position: usize) -> Result<Vec<u8>, Fault> {
        self.text(position).map(codes)
    }

    fn in_register(&self, register: TypedReg) -> Value {
        if register.kind == Type::Text {
            return Value::Text(self.state.strings.get(register.reg).to_vec());
        }
        let (x, kind) = self.numbers.get_typed(register);
        Value::Number(x, kind)
    }

    fn fit(&self, x: Real, kind: Type) -> Result<Real, Fault> {
        self.dialect.numbers.arithmetic.fit(x, kind).map_err(|error| error.fault)
    }
}

/// Operands that are variables or arrays.
impl Call<'_> {
    pub fn variable(&self, position: usize) -> Result<VariableRef, Fault> {
        match self.operands.get(position) {
            Some(&Operand::Variable(register)) => Ok(VariableRef::Simple(register)),
            Some(&Operand::Element { kind, array, subscripts }) => {
                let subscripts = self.numbers.subscripts(&self.image.subscripts[subscripts]);
                Ok(ArrayRef { kind, id: array }.element(subscripts))
            }
            Some(_) | None => {
                let fault = internal_error(format!("operand {position} is no variable"));
                Err(self.wrong_operand(position, fault))
            }
        }
    }

    pub fn array(&self, position: usize) -> Result<ArrayRef, Fault> {
        match self.operands.get(position) {
            Some(&Operand::Array { kind, array }) => Ok(ArrayRef { kind, id: array }),
            Some(_) | None => {
                let fault = internal_error(format!("operand {position} is no array"));
                Err(self.wrong_operand(position, fault))
            }
        }
    }

    /// The value of a variable. As anywhere, using an element makes its array if need be.
    pub fn get(&mut self, variable: &VariableRef) -> Result<Value, Fault> {
        let (ArrayRef { kind, id }, subscripts) = match variable {
            VariableRef::Simple(register) => return Ok(self.in_register(*register)),
            VariableRef::Element(array, subscripts) => (*array, subscripts),
        };
        let arrays = &mut self.state.arrays;
        if kind != Type::Text {
            return Ok(Value::Number(arrays.get_number(kind, id, subscripts, self.symbols)?, kind));
        }
        let text = arrays.text(id, subscripts, self.symbols)?.to_vec();
        self.state.meter.spend_on_chars(text.len());
        Ok(Value::Text(text))
    }

    /// Sets a variable. A number is fitted to the variable's type.
    pub fn set(&mut self, variable: &VariableRef, value: Value) -> Result<(), Fault> {
        let kind = variable.kind();
        match value {
            Value::Text(text) if kind == Type::Text => self.set_text(variable, text),
            Value::Number(x, _) if kind != Type::Text => {
                self.set_number(variable, self.fit(x, kind)?)
            }
            Value::Text(_) | Value::Number(..) | Value::Nothing => Err(mismatch(kind)),
        }
    }

    fn set_number(&mut self, variable: &VariableRef, x: Real) -> Result<(), Fault> {
        match variable {
            VariableRef::Simple(register) => self.numbers.set(*register, x),
            VariableRef::Element(array, subscripts) => {
                self.state.arrays.set_number(array.kind, array.id, subscripts, x, self.symbols)?;
            }
        }
        Ok(())
    }

    fn set_text(&mut self, variable: &VariableRef, text: Vec<char>) -> Result<(), Fault> {
        let State { strings, arrays, meter, .. } = self.state;
        let length = match variable {
            VariableRef::Simple(register) => strings.set(register.reg, text)?,
            VariableRef::Element(array, subscripts) => {
                strings.set_element(text, arrays.text(array.id, subscripts, self.symbols)?)?
            }
        };
        meter.spend_on_chars(length);
        Ok(())
    }

    /// The value of a variable that a string names. One that the program lacks is 0 or empty.
    pub fn look_up(&mut self, name: &str, subscripts: Vec<f32>) -> Result<Value, Fault> {
        let key = (self.dialect.names.key)(name);
        let (kind, key) = (self.dialect.names.resolve)(&key, &self.symbols.default_types);
        let variable = if subscripts.is_empty() {
            let id = self.symbols.variables.of(kind).find(&key);
            id.map(|id| VariableRef::Simple(TypedReg { kind, reg: Reg::variable(id) }))
        } else {
            self.symbols
                .arrays
                .of(kind)
                .find(&key)
                .map(|id| ArrayRef { kind, id }.element(subscripts))
        };
        match variable {
            Some(variable) => self.get(&variable),
            None if kind == Type::Text => Ok(Value::Text(Vec::new())),
            None => Ok(Value::Number(Real::default(), kind)),
        }
    }

    /// The values that each subscript of an array can take. There are none until it is made.
    pub fn bounds(&self, array: ArrayRef) -> Vec<Range<usize>> {
        self.state.arrays.bounds(array.kind, array.id)
    }

    /// Makes an array as its first use would, unless it has been made.
    pub fn make(&mut self, array: ArrayRef) -> Result<(), Fault> {
        self.state.arrays.make(array.kind, array.id)
    }

    /// Gives an array new highest subscripts.
    pub fn reshape(&mut self, array: ArrayRef, bounds: &[f32]) -> Result<(), Fault> {
        let lost_chars = self.state.arrays.reshape(array.kind, array.id, bounds)?;
        self.state.strings.release(lost_chars);
        Ok(())
    }

    /// Forgets an array, which must have been made.
    pub fn erase(&mut self, array: ArrayRef) -> Result<(), Fault> {
        let erased = self.state.arrays.erase(array.kind, array.id, self.symbols)?;
        self.state.strings.release(erased.chars);
        // Only an array that is erased can be made again, so this accounts for both.
        self.state.meter.add_effort(erased.elements);
        Ok(())
    }
}

/// The state of the run.
impl Call<'_> {
    /// Takes the cost of work beyond the native's fixed one.
    pub fn meter(&mut self) -> &mut Meter {
        &mut self.state.meter
    }

    /// The number and the text of each line of the program.
    pub fn lines(&self) -> impl Iterator<Item = (u32, &str)> {
        let sources = self.image.lines.iter().map(|line| &line.source);
        sources.filter_map(|line| Some((line.id.number()?, line.text.as_str())))
    }

    /// The number of the line that is running.
    pub fn line_number(&self) -> Option<u32> {
        self.state.line_number(self.image)
    }

    /// Takes the next item of DATA, for a variable of a type.
    pub fn read_data(&mut self, kind: Type) -> Result<Value, Fault> {
        let value = self.state.next_data(kind, self.image, self.dialect)?;
        self.state.next_data_item += 1;
        Ok(value)
    }

    /// What PRINT and INPUT work with.
    pub fn io(&mut self) -> Io<'_> {
        self.state.io(self.host)
    }

    /// Whether ON ERROR GOTO is in force.
    pub fn traps_errors(&self) -> bool {
        self.state.trap.is_set()
    }

    /// What ERR and ERL tell of, if there has been an error.
    pub fn last_error(&self) -> Option<&LastError> {
        self.state.trap.last_error.as_ref()
    }
}
