//! Arrays: making them, and finding an element.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::numbers::{Numbers, to_index};
use super::single::Single;
use crate::basic::compile::quick::{Element1, Element2};
use crate::basic::compile::{DeclaredArray, Image, Names, SymbolId, Symbols};
use crate::basic::fault::{Fault, Message};
use crate::basic::limits::MAX_ARRAY_ELEMENTS;
use crate::basic::number::describe;
use crate::basic::real::Real;
use crate::basic::rules::{Rules, UNDECLARED_BOUND, UndeclaredArrays};
use crate::basic::syntax::ast::Type;
use crate::diagnostic::counted;

/// VARS shows this many elements of an array.
const ELEMENTS_SHOWN: usize = 11;

/// The arrays of each bank, by their ids.
#[derive(Default)]
pub struct Arrays {
    numbers: Vec<Array<Single>>,
    texts: Vec<Array<Vec<char>>>,
    doubles: Vec<Array<Real>>,
    shared: Shared,
}

/// What all arrays have in common.
#[derive(Default)]
struct Shared {
    undeclared: UndeclaredArrays,
    /// The lowest subscript. The elements below it are there all the same.
    base: usize,
    /// Whether an OPTION BASE of this program has set that.
    has_option: bool,
    /// How many elements count towards [`MAX_ARRAY_ELEMENTS`].
    total_elements: usize,
}

#[derive(Default)]
pub struct Array<T> {
    /// Row after row. Empty until the array is made.
    elements: Vec<T>,
    /// How many values each subscript can take.
    lengths: Box<[usize]>,
    /// For the dispatch loop: the lowest subscript, and whether there is just one.
    fast_base: usize,
    is_list: bool,
    /// For the dispatch loop: the columns if there are just two subscripts, else 0.
    fast_columns: usize,
    is_dimensioned: bool,
    declared: Option<Box<Declared>>,
}

/// The shape that the text gives an array, where DIM holds without being run.
struct Declared {
    bounds: Vec<f32>,
    has_dim: bool,
}

/// How much an erased array held.
pub struct Erased {
    pub elements: usize,
    pub chars: usize,
}

impl Arrays {
    pub fn make_room(&mut self, symbols: &Symbols, image: &Image, rules: &Rules) {
        self.shared.undeclared = rules.undeclared_arrays;
        self.shared.base = self.shared.base.max(rules.lowest_subscript);
        self.doubles.resize_with(symbols.arrays.doubles.len(), Array::default);
        self.numbers.resize_with(symbols.arrays.numbers.len(), Array::default);
        self.texts.resize_with(symbols.arrays.texts.len(), Array::default);
        for (&array, bounds) in &image.implied_arrays {
            self.declare(array, Declared { bounds: bounds.clone(), has_dim: false });
        }
        for (&array, bounds) in &image.declared_arrays {
            self.declare(array, Declared { bounds: bounds.clone(), has_dim: true });
        }
    }

    fn declare(&mut self, DeclaredArray { kind, id }: DeclaredArray, declared: Declared) {
        let place = match kind {
            Type::Number | Type::Integer => by_id(&mut self.numbers, id).map(Array::declared),
            Type::Double | Type::Varying => by_id(&mut self.doubles, id).map(Array::declared),
            Type::Text => by_id(&mut self.texts, id).map(Array::declared),
        };
        if let Ok(place) = place {
            *place = Some(Box::new(declared));
        }
    }

    /// Makes an array, unless it has been made. If the text does not tell, it has two subscripts.
    pub fn make(&mut self, kind: Type, array: SymbolId) -> Result<(), Fault> {
        let shared = &mut self.shared;
        match kind {
            Type::Number | Type::Integer => by_id(&mut self.numbers, array)?.make(2, shared),
            Type::Double | Type::Varying => by_id(&mut self.doubles, array)?.make(2, shared),
            Type::Text => by_id(&mut self.texts, array)?.make(2, shared),
        }
    }

    /// Gives an array new bounds. Its elements keep their order in memory. Returns how many
    /// characters were in the strings that it has lost.
    pub fn reshape(&mut self, kind: Type, array: SymbolId, bounds: &[f32]) -> Result<usize, Fault> {
        let shared = &mut self.shared;
        match kind {
            Type::Number | Type::Integer => {
                by_id(&mut self.numbers, array)?.reshape(bounds, shared)?;
            }
            Type::Double | Type::Varying => {
                by_id(&mut self.doubles, array)?.reshape(bounds, shared)?;
            }
            Type::Text => {
                let lost = by_id(&mut self.texts, array)?.reshape(bounds, shared)?;
                return Ok(lost.iter().map(|text| text.len()).sum());
            }
        }
        Ok(0)
    }

    /// The quick way to an element of an array of singles with one subscript.
    #[inline(always)]
    pub fn fast_1d(&mut self, element: &Element1, n: &Numbers) -> Option<&mut Single> {
        self.numbers.get_mut(usize::from(element.array))?.item(element, n)
    }

    #[inline(always)]
    pub fn fast_2d(&mut self, element: &Element2, n: &Numbers) -> Option<&mut Single> {
        self.numbers.get_mut(usize::from(element.array))?.cell(element, n)
    }

    #[inline(always)]
    pub fn fast_text_1d(&mut self, element: &Element1, n: &Numbers) -> Option<&mut Vec<char>> {
        self.texts.get_mut(usize::from(element.array))?.item(element, n)
    }

    #[inline(always)]
    pub fn fast_text_2d(&mut self, element: &Element2, n: &Numbers) -> Option<&mut Vec<char>> {
        self.texts.get_mut(usize::from(element.array))?.cell(element, n)
    }

    /// An element of an array of singles or integers. The array is made if need be.
    pub fn number(
        &mut self,
        array: SymbolId,
        subscripts: &[f32],
        symbols: &Symbols,
    ) -> Result<&mut Single, Fault> {
        let name = symbols.arrays.numbers.name(array);
        by_id(&mut self.numbers, array)?.element(name, subscripts, &mut self.shared)
    }

    /// An element of an array of strings. The array is made if need be.
    pub fn text(
        &mut self,
        array: SymbolId,
        subscripts: &[f32],
        symbols: &Symbols,
    ) -> Result<&mut Vec<char>, Fault> {
        let name = symbols.arrays.texts.name(array);
        by_id(&mut self.texts, array)?.element(name, subscripts, &mut self.shared)
    }

    /// An element of an array of numbers of any type. The array is made if need be.
    pub fn get_number(
        &mut self,
        kind: Type,
        array: SymbolId,
        subscripts: &[f32],
        symbols: &Symbols,
    ) -> Result<Real, Fault> {
        if kind.is_wide() {
            Ok(*self.double(array, subscripts, symbols)?)
        } else {
            Ok(self.number(array, subscripts, symbols)?.value.into())
        }
    }

    /// Sets such an element. The value must fit the type already.
    pub fn set_number(
        &mut self,
        kind: Type,
        array: SymbolId,
        subscripts: &[f32],
        x: Real,
        symbols: &Symbols,
    ) -> Result<(), Fault> {
        if kind.is_wide() {
            *self.double(array, subscripts, symbols)? = x;
        } else {
            *self.number(array, subscripts, symbols)? = Single::from(x.nearest as f32);
        }
        Ok(())
    }

    fn double(
        &mut self,
        array: SymbolId,
        subscripts: &[f32],
        symbols: &Symbols,
    ) -> Result<&mut Real, Fault> {
        let name = symbols.arrays.doubles.name(array);
        by_id(&mut self.doubles, array)?.element(name, subscripts, &mut self.shared)
    }

    /// DIM.
    pub fn dimension(
        &mut self,
        kind: Type,
        array: SymbolId,
        bounds: &[f32],
        symbols: &Symbols,
    ) -> Result<(), Fault> {
        let name = symbols.arrays.of(kind).name(array);
        let shared = &mut self.shared;
        match kind {
            Type::Number | Type::Integer => {
                by_id(&mut self.numbers, array)?.dimension(name, bounds, shared)
            }
            Type::Double | Type::Varying => {
                by_id(&mut self.doubles, array)?.dimension(name, bounds, shared)
            }
            Type::Text => by_id(&mut self.texts, array)?.dimension(name, bounds, shared),
        }
    }

    /// ERASE.
    pub fn erase(
        &mut self,
        kind: Type,
        array: SymbolId,
        symbols: &Symbols,
    ) -> Result<Erased, Fault> {
        let erased = match kind {
            Type::Number | Type::Integer => {
                Erased { elements: by_id(&mut self.numbers, array)?.erase().len(), chars: 0 }
            }
            Type::Double | Type::Varying => {
                Erased { elements: by_id(&mut self.doubles, array)?.erase().len(), chars: 0 }
            }
            Type::Text => {
                let texts = by_id(&mut self.texts, array)?.erase();
                Erased { elements: texts.len(), chars: texts.iter().map(|text| text.len()).sum() }
            }
        };
        if erased.elements == 0 {
            let name = symbols.arrays.of(kind).name(array);
            return Err(Message::InvalidArgument.because(format!("there is no array {name}")));
        }
        self.shared.total_elements -= erased.elements;
        Ok(erased)
    }

    /// An element, if there is one. Unlike a program's use of it, this makes no array.
    pub fn peek_number(&self, kind: Type, array: SymbolId, subscripts: &[usize]) -> Option<Real> {
        if kind.is_wide() {
            self.doubles.get(usize::from(array))?.peek(subscripts).copied()
        } else {
            self.numbers.get(usize::from(array))?.peek(subscripts).map(|x| x.value.into())
        }
    }

    pub fn peek_text(&self, array: SymbolId, subscripts: &[usize]) -> Option<&[char]> {
        self.texts.get(usize::from(array))?.peek(subscripts).map(Vec::as_slice)
    }

    /// OPTION BASE.
    pub fn set_base(&mut self, base: u8) -> Result<(), Fault> {
        let is_settled = self.shared.has_option || self.shared.total_elements > 0;
        if is_settled && self.shared.base != usize::from(base) {
            let cause = "OPTION BASE must come once, before any array is made";
            return Err(Message::Redimensioned.because(cause));
        }
        self.shared.base = base.into();
        self.shared.has_option = true;
        Ok(())
    }

    /// Lets the next program choose its own base, unless it is left arrays.
    pub fn forget_option(&mut self) {
        self.shared.has_option = false;
    }

    /// The values that each subscript can take. There are none until the array is made.
    pub fn bounds(&self, kind: Type, array: SymbolId) -> Vec<Range<usize>> {
        let id = usize::from(array);
        let lengths = match kind {
            Type::Number | Type::Integer => self.numbers.get(id).map(|array| &array.lengths),
            Type::Double | Type::Varying => self.doubles.get(id).map(|array| &array.lengths),
            Type::Text => self.texts.get(id).map(|array| &array.lengths),
        };
        lengths.into_iter().flatten().map(|&length| self.shared.base..length).collect()
    }

    pub fn hash_elements(&self, hasher: &mut impl Hasher) {
        for x in self.numbers.iter().flat_map(|array| &array.elements) {
            x.value.to_bits().hash(hasher);
        }
        for x in self.doubles.iter().flat_map(|array| &array.elements) {
            x.to_bits().hash(hasher);
        }
        for array in &self.texts {
            array.elements.hash(hasher);
        }
    }

    /// Each array's name and bounds, with its first elements.
    pub fn describe(
        &self,
        symbols: &Symbols,
        render_number: &dyn Fn(Real, Type) -> String,
        render_text: &dyn Fn(&[char]) -> String,
    ) -> Vec<(String, String)> {
        let names = &symbols.arrays;
        let mut all =
            summaries(&self.numbers, &names.numbers, |x| render_number(x.value.into(), Type::Number));
        all.extend(summaries(&self.doubles, &names.doubles, |&x| render_number(x, Type::Double)));
        all.extend(summaries(&self.texts, &names.texts, |text| render_text(text)));
        all
    }
}

fn by_id<T>(arrays: &mut [Array<T>], array: SymbolId) -> Result<&mut Array<T>, Fault> {
    arrays
        .get_mut(usize::from(array))
        .ok_or_else(|| Message::OutOfMemory.because("there is no room for this array"))
}

/// The declaration and the first elements of each array that has been made.
fn summaries<T>(
    arrays: &[Array<T>],
    names: &Names,
    render: impl Fn(&T) -> String,
) -> Vec<(String, String)> {
    let mut summaries: Vec<(String, String)> = Vec::new();
    for (array, (_, name)) in arrays.iter().zip(names.iter()) {
        if array.elements.is_empty() {
            continue;
        }
        let mut shown: Vec<String> =
            array.elements.iter().take(ELEMENTS_SHOWN).map(&render).collect();
        if array.elements.len() > ELEMENTS_SHOWN {
            shown.push("...".to_owned());
        }
        summaries.push((array.declaration(name), shown.join(", ")));
    }
    summaries
}

impl<T> Array<T> {
    fn declared(&mut self) -> &mut Option<Box<Declared>> {
        &mut self.declared
    }

    /// The element, if the array has one subscript and that is whole and in range.
    #[inline(always)]
    fn item(&mut self, element: &Element1, n: &Numbers) -> Option<&mut T> {
        let index = n.fast_index(element.i);
        if !self.is_list || index < self.fast_base {
            return None;
        }
        self.elements.get_mut(index)
    }

    /// The same for two subscripts.
    #[inline(always)]
    fn cell(&mut self, element: &Element2, n: &Numbers) -> Option<&mut T> {
        let row = n.fast_index(element.i);
        let column = n.fast_index(element.j);
        if column >= self.fast_columns || row < self.fast_base || column < self.fast_base {
            return None;
        }
        // A row that is too high lies outside the elements, so it needs no check of its own.
        let index = (row as u64).wrapping_mul(self.fast_columns as u64).wrapping_add(column as u64);
        self.elements.get_mut(usize::try_from(index).ok()?)
    }

    fn peek(&self, subscripts: &[usize]) -> Option<&T> {
        if subscripts.len() != self.lengths.len() {
            return None;
        }
        let mut index = 0;
        for (&subscript, &length) in subscripts.iter().zip(&self.lengths) {
            if subscript >= length {
                return None;
            }
            index = index * length + subscript;
        }
        self.elements.get(index)
    }

    /// Where an element lies in `elements`, if each subscript is in range.
    fn flat_index(&self, subscripts: &[f32], base: usize) -> Option<usize> {
        let mut index = 0;
        for (&subscript, &length) in subscripts.iter().zip(&self.lengths) {
            let subscript = to_index(subscript)?;
            if !(base..length).contains(&subscript) {
                return None;
            }
            index = index * length + subscript;
        }
        Some(index)
    }

    /// The array as DIM would declare it, such as `A(8,8)`.
    fn declaration(&self, name: &str) -> String {
        let bounds: Vec<String> =
            self.lengths.iter().map(|length| (length - 1).to_string()).collect();
        format!("{name}({})", bounds.join(","))
    }

    /// What a message says of the array's shape.
    fn shape(&self, name: &str) -> String {
        let how = if self.is_dimensioned { "the array is" } else { "with no DIM the array is" };
        format!("{how} {}", self.declaration(name))
    }
}

impl<T: Clone + Default> Array<T> {
    fn allocate(&mut self, lengths: Vec<usize>, shared: &mut Shared) -> Result<(), Fault> {
        // An array without DIM is too small to count if it has only one subscript.
        let is_counted = self.is_dimensioned || shared.undeclared == UndeclaredArrays::AsFirstUsed;
        let room = if is_counted { MAX_ARRAY_ELEMENTS - shared.total_elements } else { usize::MAX };
        let size = lengths.iter().try_fold(1, |size: usize, &length| size.checked_mul(length));
        let Some(size) = size.filter(|&size| size <= room) else {
            self.is_dimensioned = false;
            let cause =
                format!("all arrays together can have {MAX_ARRAY_ELEMENTS} elements at most");
            return Err(Message::OutOfMemory.because(cause));
        };
        if is_counted {
            shared.total_elements += size;
        }
        self.fast_base = shared.base;
        self.is_list = lengths.len() == 1;
        self.fast_columns = if let [_, columns] = *lengths { columns } else { 0 };
        self.elements = vec![T::default(); size];
        self.lengths = lengths.into();
        Ok(())
    }

    /// Leaves the array as if it had never been made, and returns its elements.
    fn erase(&mut self) -> Vec<T> {
        std::mem::take(self).elements
    }

    fn dimension(&mut self, name: &str, bounds: &[f32], shared: &mut Shared) -> Result<(), Fault> {
        let lengths = lengths_of(bounds)?;
        if !self.elements.is_empty() {
            let how = if self.is_dimensioned {
                "has had its DIM already"
            } else {
                "was used before its DIM"
            };
            return Err(Message::Redimensioned.because(format!("{name} {how}")));
        }
        self.is_dimensioned = true;
        self.allocate(lengths, shared)
    }

    /// Makes the array, unless it has been made. `rank` is how many subscripts it is used with.
    #[inline]
    fn make(&mut self, rank: usize, shared: &mut Shared) -> Result<(), Fault> {
        if !self.elements.is_empty() {
            return Ok(());
        }
        let lengths = match (self.declared.as_deref(), shared.undeclared) {
            (Some(Declared { bounds, has_dim }), _) => {
                self.is_dimensioned = *has_dim;
                lengths_of(bounds)
            }
            (None, UndeclaredArrays::OneDimension) => lengths_of(&[UNDECLARED_BOUND]),
            (None, UndeclaredArrays::AsFirstUsed) => lengths_of(&vec![UNDECLARED_BOUND; rank]),
        };
        self.allocate(lengths?, shared)
    }

    /// Returns the elements for which the new shape has no room.
    fn reshape(&mut self, bounds: &[f32], shared: &mut Shared) -> Result<Vec<T>, Fault> {
        let mut reshaped = Self { is_dimensioned: true, ..Self::default() };
        reshaped.allocate(lengths_of(bounds)?, shared)?;
        let mut old = std::mem::replace(self, reshaped).elements.into_iter();
        shared.total_elements -= old.len();
        for (element, kept) in self.elements.iter_mut().zip(&mut old) {
            *element = kept;
        }
        Ok(old.collect())
    }

    fn element(
        &mut self,
        name: &str,
        subscripts: &[f32],
        shared: &mut Shared,
    ) -> Result<&mut T, Fault> {
        for &subscript in subscripts {
            non_negative(subscript)?;
        }
        self.make(subscripts.len(), shared)?;
        if subscripts.len() != self.lengths.len() {
            let given = counted(subscripts.len(), "subscript");
            let cause = format!("{name} is given {given}, but {}", self.shape(name));
            return Err(Message::SubscriptCount.because(cause));
        }
        let Some(index) = self.flat_index(subscripts, shared.base) else {
            let wanted: Vec<String> =
                subscripts.iter().map(|&subscript| describe(subscript)).collect();
            let cause = format!("{name}({}) is wanted, but {}", wanted.join(","), self.shape(name));
            return Err(Message::OutOfBounds.because(cause));
        };
        self.elements.get_mut(index).ok_or_else(|| Message::OutOfBounds.because(name))
    }
}

/// How many values each subscript can take, given the highest.
fn lengths_of(bounds: &[f32]) -> Result<Vec<usize>, Fault> {
    bounds.iter().map(|&bound| Ok(non_negative(bound)?.saturating_add(1))).collect()
}

/// A subscript or a bound, rounded down.
fn non_negative(x: f32) -> Result<usize, Fault> {
    to_index(x).ok_or_else(|| {
        let cause = format!("a subscript is {}, but they start at 0", describe(x));
        Message::NegativeSubscript.because(cause)
    })
}
