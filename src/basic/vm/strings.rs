//! The bank of string registers, and the count that limits how much all strings may hold.

use crate::basic::compile::Reg;
use crate::basic::fault::{Fault, Message};
use crate::basic::limits::{MAX_STRING_CHARS, MAX_STRING_SPACE};

/// A buffer may keep this much unused room, or as much again as it uses.
const SLACK_CHARS: usize = 1024;

/// Strings are kept as characters, so that MID$ needs no search. Each register owns its buffer
/// and reuses it, so that a loop allocates nothing. Each operation returns the length it wrote.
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

    /// The fast path of `set`, for a register that holds one character already.
    #[inline]
    pub fn replace_only_character(&mut self, dst: Reg, character: char) -> Option<()> {
        let [only] = self.registers.get_mut(dst.index())?.as_mut_slice() else { return None };
        *only = character;
        Some(())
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

    /// Concatenates two strings, and changes nothing if that fails. Kept out of line so that it
    /// takes no registers from the dispatch loop.
    #[inline(never)]
    pub fn join(&mut self, dst: Reg, a: Reg, b: Reg) -> Result<usize, Fault> {
        // Appending in place keeps `A$=A$+B$` from copying A$ each time.
        if dst == a
            && let Ok([target, tail]) = self.registers.get_disjoint_mut([dst.index(), b.index()])
        {
            self.held = held_after(self.held, target.len(), target.len() + tail.len())?;
            append(target, tail);
            return Ok(tail.len());
        }
        // Likewise `A$=C$+A$` with one character, which is how a string is built backwards.
        if dst == b
            && let Ok([target, head]) = self.registers.get_disjoint_mut([dst.index(), a.index()])
            && let [only] = **head
        {
            self.held = held_after(self.held, target.len(), target.len() + 1)?;
            target.insert(0, only);
            return Ok(target.len());
        }
        self.build(dst, |strings, result| {
            append(result, strings.get(a));
            append(result, strings.get(b));
        })
    }

    /// Sets an element of an array.
    pub fn set_element(
        &mut self,
        text: Box<[char]>,
        element: &mut Box<[char]>,
    ) -> Result<usize, Fault> {
        self.held = held_after(self.held, element.len(), text.len())?;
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
        self.held = held_after(self.held, self.get(dst).len(), length)?;
        if result.capacity() > 2 * length + SLACK_CHARS {
            result.shrink_to_fit();
        }
        self.spare = self.exchange(dst, result);
        Ok(length)
    }
}

/// One character is the commonest case, and not worth a call to `memcpy`.
#[inline]
fn append(target: &mut Vec<char>, text: &[char]) {
    match text {
        [only] => target.push(*only),
        _ => target.extend_from_slice(text),
    }
}

/// The count of characters held once a string of one length has replaced one of another,
/// unless that breaks a limit.
#[inline]
fn held_after(held: usize, old: usize, new: usize) -> Result<usize, Fault> {
    let held = held - old + new;
    if new > MAX_STRING_CHARS || held > MAX_STRING_SPACE { Err(too_long(new)) } else { Ok(held) }
}

#[cold]
fn too_long(length: usize) -> Fault {
    Message::OutOfMemory.because(if length > MAX_STRING_CHARS {
        format!("a string can hold {MAX_STRING_CHARS} characters at most")
    } else {
        format!("all strings together can hold {MAX_STRING_SPACE} characters at most")
    })
}
