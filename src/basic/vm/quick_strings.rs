//! What the dispatch loop does with strings. Each function gives `None`, and changes nothing, if
//! the case is not the usual one.

use std::ops::Range;

use super::State;
use super::numbers::Numbers;
use super::strings::Strings;
use crate::basic::compile::Reg;
use crate::basic::compile::quick::Slice;
use crate::basic::syntax::ast::Relation;

/// With checked arithmetic, a longer string or a larger position is left to the dialect.
const LONGEST_CHECKED: usize = 255;

impl State {
    /// Returns how many characters it wrote.
    #[inline]
    pub(super) fn quick_join<const CHECKED: bool>(
        &mut self,
        dst: Reg,
        a: Reg,
        b: Reg,
    ) -> Option<usize> {
        if CHECKED && self.strings.get(a).len() + self.strings.get(b).len() > LONGEST_CHECKED {
            return None;
        }
        self.strings.join(dst, a, b)
    }

    /// STR$ of a whole number of up to six digits, which every dialect writes alike.
    #[inline(never)]
    pub(super) fn quick_str(&mut self, dst: Reg, whole: i32) -> Option<usize> {
        let mut text = [' '; 7];
        let mut start = text.len();
        let mut rest = whole.unsigned_abs();
        loop {
            start = start.checked_sub(1)?;
            *text.get_mut(start)? = char::from_digit(rest % 10, 10)?;
            rest /= 10;
            if rest == 0 {
                break;
            }
        }
        let signed = text.get_mut(start.checked_sub(1)?..)?;
        if whole < 0 {
            *signed.first_mut()? = '-';
        }
        self.strings.copy_in(dst, signed)
    }
}

/// The register that a slice is of, and the places of its characters in that.
#[inline(always)]
pub fn slice_range<const CHECKED: bool>(
    slice: &Slice,
    strings: &Strings,
    n: &Numbers,
) -> Option<(Reg, Range<usize>)> {
    let whole =
        |reg: Reg| n.single(reg).to_count().filter(|&whole| !CHECKED || whole <= LONGEST_CHECKED);
    let onwards = |text: Reg, from: Reg, count: usize| {
        let length = strings.get(text).len();
        let start = whole(from)?.checked_sub(1)?.min(length);
        Some((text, start..start + count.min(length - start)))
    };
    match *slice {
        Slice::Left { text, count } => Some((text, 0..whole(count)?.min(strings.get(text).len()))),
        Slice::Right { text, count } => {
            let length = strings.get(text).len();
            Some((text, length.saturating_sub(whole(count)?)..length))
        }
        Slice::Mid { text, from, count } if n.single(count).known() == Some(1) => {
            onwards(text, from, 1)
        }
        Slice::Mid { text, from, count } if n[count] != f32::INFINITY => {
            onwards(text, from, whole(count)?)
        }
        Slice::Mid { text, from, .. } | Slice::Rest { text, from } => {
            onwards(text, from, usize::MAX)
        }
    }
}

/// Compares two strings. Most differ in their first characters, or have no more.
#[inline(always)]
pub fn relates(a: &[char], relation: Relation, b: &[char]) -> bool {
    let mut rest = (a, b);
    while let ([x, more_a @ ..], [y, more_b @ ..]) = rest {
        if x != y {
            return relation.holds(x, y);
        }
        rest = (more_a, more_b);
    }
    relation.holds(&a.len(), &b.len())
}
