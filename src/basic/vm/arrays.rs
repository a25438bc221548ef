//! All the arrays of a program, in a bank for each type.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::array::{Array, Declared, Shared};
use super::numbers::Numbers;
use super::single::Single;
use crate::basic::compile::quick::{Element1, Element2};
use crate::basic::compile::{DeclaredArray, Image, Names, Subscript, SymbolId, Symbols};
use crate::basic::fault::{Fault, Message};
use crate::basic::real::Real;
use crate::basic::rules::Rules;
use crate::basic::syntax::ast::Type;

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
    pub fn fast_any(
        &mut self,
        array: SymbolId,
        subscripts: &[Subscript],
        n: &Numbers,
    ) -> Option<&mut Single> {
        self.numbers.get_mut(usize::from(array))?.any(subscripts, n)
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
        let mut all = summaries(&self.numbers, &names.numbers, |x| {
            render_number(x.value.into(), Type::Number)
        });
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
