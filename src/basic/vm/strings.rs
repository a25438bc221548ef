//! The bank of string registers, and the count that limits how much all strings may hold.

use std::ops::Range;

use crate::basic::compile::Reg;
use crate::basic::fault::{Fault, Message};
use crate::basic::limits::{MAX_STRING_CHARS, MAX_STRING_SPACE};

/// A buffer may keep this much unused room, or as much again as it uses.
const SLACK_CHARS: usize = 1024;
/// The same for an element of an array, of which there can be millions.
const ELEMENT_SLACK_CHARS: usize = 16;
/// So few characters are not worth a call to `memcpy`.
const SHORT_CHARS: usize = 3;

/// Strings are kept as characters, so that MID$ needs no search. Each register owns its buffer
/// and reuses it, so that a loop allocates nothing. Each operation returns the length it wrote.
/// One that would break a limit changes nothing, and those of the dispatch loop then give `None`.
#[derive(Default)]
pub struct Strings {
    registers: Vec<Vec<char>>,
    /// A result is built here and then swapped in, since its register may be an operand too.
    spare: Vec<char>,
    /// The characters in registers, in arrays, and shadowed by parameters.
    held: usize,
}

impl Strings {
    pub fn make_room(&mut self, registers: usize) {
        if self.registers.len() < registers {
            self.registers.resize_with(registers, Vec::new);
        }
    }

    #[inline]
    pub fn get(&self, reg: Reg) -> &[char] {
        self.registers.get(reg.index()).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn set(&mut self, dst: Reg, text: impl IntoIterator<Item = char>) -> Result<usize, Fault> {
        self.build(dst, |_, result| result.extend(text))
    }

    /// Loads a constant. No limit keeps it out, or a full memory could not be emptied again.
    pub fn set_constant(&mut self, dst: Reg, text: &str) {
        let text: Vec<char> = text.chars().collect();
        self.held += text.len();
        self.restore(dst, text);
    }

    /// Sets `dst` to characters that are in no register.
    #[inline(always)]
    pub fn copy_in(&mut self, dst: Reg, text: &[char]) -> Option<usize> {
        overwrite(self.registers.get_mut(dst.index())?, text, &mut self.held, SLACK_CHARS)
    }

    /// Sets an element of an array to a register's string.
    #[inline]
    pub fn copy_out(&mut self, text: Reg, element: &mut Vec<char>) -> Option<usize> {
        overwrite(element, self.registers.get(text.index())?, &mut self.held, ELEMENT_SLACK_CHARS)
    }

    /// Sets `dst` to a part of a string.
    #[inline(always)]
    pub fn copy_part(&mut self, dst: Reg, text: Reg, part: Range<usize>) -> Option<usize> {
        match self.registers.get_disjoint_mut([dst.index(), text.index()]) {
            Ok([target, source]) => {
                overwrite(target, source.get(part)?, &mut self.held, SLACK_CHARS)
            }
            Err(_) => self.keep_part(dst, part),
        }
    }

    #[inline(never)]
    fn keep_part(&mut self, reg: Reg, part: Range<usize>) -> Option<usize> {
        let text = self.registers.get_mut(reg.index())?;
        let length = text.get(part.clone())?.len();
        self.held -= text.len() - length;
        if part.start > 0 {
            text.copy_within(part, 0);
        }
        text.truncate(length);
        limit_slack(text, SLACK_CHARS);
        Some(length)
    }

    pub fn set_spaces(&mut self, dst: Reg, count: usize) -> Result<usize, Fault> {
        self.set(dst, std::iter::repeat_n(' ', count.min(MAX_STRING_CHARS + 1)))
    }

    /// Sets `dst` to up to `count` characters of `text`, after the first `skipped`.
    #[inline]
    pub fn substring(
        &mut self,
        dst: Reg,
        text: Reg,
        skipped: usize,
        count: usize,
    ) -> Result<usize, Fault> {
        self.build(dst, |strings, result| {
            let rest = strings.get(text).get(skipped..).unwrap_or(&[]);
            append(result, rest.get(..count).unwrap_or(rest));
        })
    }

    /// Concatenates two strings. Games build one up a character at a time, so that is in line.
    #[inline(always)]
    pub fn join(&mut self, dst: Reg, a: Reg, b: Reg) -> Option<usize> {
        if dst == a
            && let [only] = *self.get(b)
            && a != b
            && let Some(target) = self.registers.get_mut(dst.index())
        {
            self.held = held_after(self.held, target.len(), target.len() + 1)?;
            target.push(only);
            return Some(1);
        }
        self.join_any(dst, a, b)
    }

    #[inline(never)]
    fn join_any(&mut self, dst: Reg, a: Reg, b: Reg) -> Option<usize> {
        let length = self.get(a).len() + self.get(b).len();
        let held = held_after(self.held, self.get(dst).len(), length)?;
        let registers = self.registers.as_mut_slice();
        // Working in place keeps `A$=A$+B$` from copying A$ each time.
        let written = if dst == a
            && let Ok([target, tail]) = registers.get_disjoint_mut([dst.index(), b.index()])
        {
            append(target, tail);
            tail.len()
        } else if dst == b
            && let Ok([target, head]) = registers.get_disjoint_mut([dst.index(), a.index()])
            && let [only] = **head
        {
            target.insert(0, only);
            length
        } else {
            self.spare.clear();
            append(&mut self.spare, registers.get(a.index())?);
            append(&mut self.spare, registers.get(b.index())?);
            limit_slack(&mut self.spare, SLACK_CHARS);
            std::mem::swap(registers.get_mut(dst.index())?, &mut self.spare);
            length
        };
        self.held = held;
        Some(written)
    }

    /// Sets an element of an array.
    pub fn set_element(
        &mut self,
        text: Vec<char>,
        element: &mut Vec<char>,
    ) -> Result<usize, Fault> {
        self.held =
            held_after(self.held, element.len(), text.len()).ok_or_else(|| too_long(text.len()))?;
        *element = text;
        Ok(element.len())
    }

    /// Notes that an array of so many characters is gone.
    pub fn release(&mut self, characters: usize) {
        self.held -= characters;
    }

    /// Exchanges a register's string for another that is counted already, or for an empty one.
    pub fn exchange(&mut self, reg: Reg, mut text: Vec<char>) -> Vec<char> {
        if let Some(register) = self.registers.get_mut(reg.index()) {
            std::mem::swap(register, &mut text);
        }
        text
    }

    /// Puts back a string that was exchanged, and drops the one in its place.
    pub fn restore(&mut self, reg: Reg, text: Vec<char>) {
        self.held -= self.exchange(reg, text).len();
    }

    /// Sets `dst` to what `fill` writes to an empty buffer.
    #[inline]
    fn build(
        &mut self,
        dst: Reg,
        fill: impl FnOnce(&Self, &mut Vec<char>),
    ) -> Result<usize, Fault> {
        let mut result = std::mem::take(&mut self.spare);
        result.clear();
        fill(self, &mut result);
        let length = result.len();
        self.held =
            held_after(self.held, self.get(dst).len(), length).ok_or_else(|| too_long(length))?;
        limit_slack(&mut result, SLACK_CHARS);
        self.spare = self.exchange(dst, result);
        Ok(length)
    }
}

/// Copies a string over another, in the buffer that that has.
#[inline(always)]
fn overwrite(
    target: &mut Vec<char>,
    text: &[char],
    held: &mut usize,
    slack: usize,
) -> Option<usize> {
    if let ([old], &[new]) = (target.as_mut_slice(), text) {
        *old = new;
        return Some(1);
    }
    overwrite_any(target, text, held, slack)
}

#[inline(never)]
fn overwrite_any(
    target: &mut Vec<char>,
    text: &[char],
    held: &mut usize,
    slack: usize,
) -> Option<usize> {
    if target.len() == text.len() {
        target.copy_from_slice(text);
        return Some(text.len());
    }
    *held = held_after(*held, target.len(), text.len())?;
    target.clear();
    append(target, text);
    limit_slack(target, slack);
    Some(text.len())
}

#[inline]
fn limit_slack(text: &mut Vec<char>, slack: usize) {
    if text.capacity() > 2 * text.len() + slack {
        text.shrink_to_fit();
    }
}

#[inline(always)]
fn append(target: &mut Vec<char>, text: &[char]) {
    if text.len() > SHORT_CHARS {
        target.extend_from_slice(text);
        return;
    }
    for &character in text {
        target.push(character);
    }
}

/// The count of characters held once a string of one length has replaced one of another,
/// unless that breaks a limit.
#[inline]
fn held_after(held: usize, old: usize, new: usize) -> Option<usize> {
    let held = held - old + new;
    let is_too_much = new > MAX_STRING_CHARS || held > MAX_STRING_SPACE && new > old;
    if is_too_much { None } else { Some(held) }
}

/// The error for a string of some length that breaks a limit.
#[cold]
pub fn too_long(length: usize) -> Fault {
    Message::OutOfMemory.because(if length > MAX_STRING_CHARS {
        format!("a string can hold {MAX_STRING_CHARS} characters at most")
    } else {
        format!("all strings together can hold {MAX_STRING_SPACE} characters at most")
    })
}
