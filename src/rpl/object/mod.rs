//! The objects. All are shared, so copying one costs the same whatever its size.

mod array;
mod in_place;
mod program;
mod show;
mod show_algebraic;

use std::cell::OnceCell;
use std::rc::Rc;

pub use array::{Array, Complex, Shape};
pub use in_place::End;
use in_place::Items;
pub use program::{Flow, Op, Program, Question, Site, Word};

use super::commands::Command;
use super::error::{BAD_TYPE, NO_MEMORY, Outcome};
use super::limits::{MAX_NESTING, MAX_OBJECT_BYTES};
use crate::decimal::{Decimal, Precision, Rounding};

/// What any part of an object but a character counts as.
pub const PART_BYTES: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwelveDigits;

impl Precision for TwelveDigits {
    const DIGITS: u32 = 12;
    const ROUNDING: Rounding = Rounding::HalfEven;
    const MAX_EXPONENT: i32 = 499;
}

pub type Real = Decimal<TwelveDigits>;
pub type Name = Rc<str>;

#[derive(Clone, Debug, PartialEq)]
pub enum Object {
    Real(Real),
    Complex(Rc<Complex>),
    /// In the calculator's own codes.
    Text(Rc<[u8]>),
    Array(Rc<Array>),
    List(Rc<Measured<Items>>),
    Global(Name),
    Local(Name),
    Program(Rc<Measured<Program>>),
    Algebraic(Rc<Measured<Algebraic>>),
    Binary(u64),
    Tagged(Rc<Measured<(Name, Object)>>),
    Directory(Rc<Directory>),
    Command(&'static Command),
}

/// The variables of a directory, newest first.
pub type Directory = Vec<(Name, Object)>;

/// A function applied to its arguments, which are numbers, names or algebraics.
#[derive(Debug)]
pub struct Algebraic {
    /// A command, or the name of a user's function or of a list or array.
    pub head: Object,
    pub arguments: Vec<Object>,
    /// The program that evaluates it, once that has been needed.
    pub code: OnceCell<Rc<Measured<Program>>>,
}

impl PartialEq for Algebraic {
    fn eq(&self, other: &Self) -> bool {
        self.head == other.head && self.arguments == other.arguments
    }
}

/// How deep an object is, and how large it would be with nothing shared. Printing, comparing and
/// dropping it recurse, and these limit what that can cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bulk {
    pub depth: usize,
    pub bytes: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Measured<T> {
    pub bulk: Bulk,
    pub content: T,
}

impl<T> std::ops::Deref for Measured<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.content
    }
}

impl Bulk {
    /// Of an object that holds these.
    pub fn around(parts: impl Iterator<Item = Self>) -> Self {
        let empty = Self { depth: 1, bytes: PART_BYTES };
        parts.fold(empty, |all, part| Self {
            depth: all.depth.max(part.depth + 1),
            bytes: all.bytes.saturating_add(part.bytes),
        })
    }

    pub fn allowed(self) -> Outcome<Self> {
        if self.depth > MAX_NESTING {
            return Err(
                NO_MEMORY.because(format!("objects can lie {MAX_NESTING} deep within one another"))
            );
        }
        require_size(self.bytes.saturating_sub(PART_BYTES)).map(|()| self)
    }

    fn of<T>(self, content: T) -> Outcome<Rc<Measured<T>>> {
        Ok(Rc::new(Measured { bulk: self.allowed()?, content }))
    }
}

pub fn require_size(bytes: usize) -> Outcome {
    if bytes > MAX_OBJECT_BYTES {
        Err(NO_MEMORY.because(format!("an object can take {MAX_OBJECT_BYTES} bytes")))
    } else {
        Ok(())
    }
}

impl Object {
    pub fn count(count: usize) -> Self {
        Self::Real(Real::counting(count))
    }

    pub fn truth(holds: bool) -> Self {
        Self::count(holds.into())
    }

    pub fn text(codes: impl Into<Rc<[u8]>>) -> Outcome<Self> {
        let codes = codes.into();
        require_size(codes.len()).map(|()| Self::Text(codes))
    }

    pub fn list(items: Vec<Self>) -> Outcome<Self> {
        Bulk::around(items.iter().map(Self::bulk)).of(items.into()).map(Self::List)
    }

    pub fn tagged(tag: Name, object: Self) -> Outcome<Self> {
        let inner = object.bulk();
        Bulk::around([Bulk { bytes: inner.bytes + tag.len(), ..inner }].into_iter())
            .of((tag, object))
            .map(Self::Tagged)
    }

    pub fn algebraic(head: Self, arguments: Vec<Self>) -> Outcome<Self> {
        Bulk::around(arguments.iter().map(Self::bulk))
            .of(Algebraic { head, arguments, code: OnceCell::new() })
            .map(Self::Algebraic)
    }

    pub fn program(program: Program) -> Outcome<Self> {
        program.bulk().of(program).map(Self::Program)
    }

    #[inline]
    pub fn bulk(&self) -> Bulk {
        let flat = |bytes: usize| Bulk { depth: 0, bytes: bytes.max(PART_BYTES) };
        match self {
            Self::Text(codes) => flat(codes.len()),
            Self::Global(name) | Self::Local(name) => flat(name.len()),
            Self::Array(array) => flat(array.elements.len() * PART_BYTES),
            Self::List(list) => list.bulk,
            Self::Program(program) => program.bulk,
            Self::Algebraic(algebraic) => algebraic.bulk,
            Self::Tagged(tagged) => tagged.bulk,
            Self::Directory(variables) => {
                Bulk::around(variables.iter().map(|(_, value)| value.bulk()))
            }
            Self::Real(_) | Self::Complex(_) | Self::Binary(_) | Self::Command(_) => flat(0),
        }
    }

    /// If it may be large: where it is kept, and whether this is its only copy.
    #[inline]
    pub fn storage(&self) -> Option<(usize, bool)> {
        fn of<T: ?Sized>(shared: &Rc<T>) -> Option<(usize, bool)> {
            Some((Rc::as_ptr(shared).addr(), Rc::strong_count(shared) == 1))
        }
        match self {
            Self::Text(shared) => of(shared),
            Self::Array(shared) => of(shared),
            Self::List(shared) => of(shared),
            Self::Program(shared) => of(shared),
            Self::Algebraic(shared) => of(shared),
            Self::Tagged(shared) => of(shared),
            Self::Global(shared) => of(shared),
            _ => None,
        }
    }

    #[inline]
    pub fn untagged(&self) -> &Self {
        let mut object = self;
        while let Self::Tagged(tagged) = object {
            object = &tagged.1;
        }
        object
    }

    #[inline]
    pub fn is_symbolic(&self) -> bool {
        matches!(self, Self::Global(_) | Self::Local(_) | Self::Algebraic(_))
    }

    /// The arguments, if this is an algebraic whose outermost function has that name.
    pub fn applying(&self, name: &str) -> Option<&[Self]> {
        let Self::Algebraic(algebraic) = self else { return None };
        matches!(algebraic.head, Self::Command(command) if command.name == name)
            .then_some(&algebraic.arguments)
    }

    #[inline]
    pub fn real(&self) -> Outcome<Real> {
        if let Self::Real(x) = self.untagged() { Ok(*x) } else { Err(BAD_TYPE) }
    }

    /// A count or an index: the nearest whole number, or 0 for a negative one.
    pub fn whole(&self) -> Outcome<usize> {
        Ok(self.real()?.to_places(0, Rounding::HalfAway).max(Real::ZERO).whole())
    }

    /// A real or complex number.
    pub fn scalar(&self) -> Outcome<Complex> {
        if let Self::Complex(z) = self.untagged() {
            Ok(**z)
        } else {
            self.real().map(Complex::from)
        }
    }

    pub fn items(&self) -> Outcome<&[Self]> {
        if let Self::List(items) = self.untagged() { Ok(items) } else { Err(BAD_TYPE) }
    }

    pub fn codes(&self) -> Outcome<&[u8]> {
        if let Self::Text(codes) = self.untagged() { Ok(codes) } else { Err(BAD_TYPE) }
    }

    pub fn array(&self) -> Outcome<&Array> {
        if let Self::Array(array) = self.untagged() { Ok(array) } else { Err(BAD_TYPE) }
    }

    pub fn global(&self) -> Outcome<&Name> {
        if let Self::Global(name) = self.untagged() { Ok(name) } else { Err(BAD_TYPE) }
    }

    /// The items of a list, or any other object alone.
    pub fn each(&self) -> &[Self] {
        self.items().unwrap_or(std::slice::from_ref(self))
    }

    /// What TYPE gives.
    pub fn type_number(&self) -> usize {
        match self {
            Self::Real(_) => 0,
            Self::Complex(_) => 1,
            Self::Text(_) => 2,
            Self::Array(array) => 3 + usize::from(array.is_complex),
            Self::List(_) => 5,
            Self::Global(_) => 6,
            Self::Local(_) => 7,
            Self::Program(_) => 8,
            Self::Algebraic(_) => 9,
            Self::Binary(_) => 10,
            Self::Tagged(_) => 12,
            Self::Directory(_) => 15,
            Self::Command(command) => 19 - usize::from(command.is_function),
        }
    }
}

impl From<Real> for Object {
    fn from(x: Real) -> Self {
        Self::Real(x)
    }
}

impl From<Complex> for Object {
    fn from(z: Complex) -> Self {
        Self::Complex(Rc::new(z))
    }
}
