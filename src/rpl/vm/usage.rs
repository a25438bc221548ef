//! How much memory is in use, and the check that a program stays within it.

use std::collections::HashSet;
use std::rc::Rc;

use super::Vm;
use crate::decimal::effort;
use crate::rpl::error::{NO_MEMORY, Outcome};
use crate::rpl::limits::{MAX_MEMORY_BYTES, MAX_TRAPPED_BYTES};
use crate::rpl::object::{Directory, Object, PART_BYTES};

/// All objects are counted again each time that so many bytes of new ones have been made.
const BYTES_BETWEEN_COUNTS: usize = 8_000_000;

/// What a variable takes apart from its value: a part for its place, and one or more for its name.
pub fn variable_bytes(name: &str) -> usize {
    PART_BYTES + name.len().max(PART_BYTES)
}

/// What a directory takes apart from its values.
pub fn directory_bytes(directory: &Directory) -> usize {
    directory.iter().map(|(name, _)| variable_bytes(name)).sum()
}

impl Vm {
    /// The bytes that all objects and variables take, with a shared one counted once.
    pub fn bytes_in_use(&self) -> usize {
        let home = self.memory.home();
        let mut waiting: Vec<&Object> = self.stack.iter().collect();
        waiting.extend(self.locals.iter().chain(home).map(|(_, value)| value));
        let mut seen: HashSet<usize> = HashSet::new();
        let mut bytes = directory_bytes(home);
        while let Some(object) = waiting.pop() {
            effort::spend(1);
            bytes += match object {
                Object::Directory(directory) if seen.insert(Rc::as_ptr(directory).addr()) => {
                    waiting.extend(directory.iter().map(|(_, value)| value));
                    PART_BYTES + directory_bytes(directory)
                }
                Object::Directory(_) => 0,
                _ if object.storage().is_none_or(|(place, _)| seen.insert(place)) => {
                    object.bulk().bytes
                }
                _ => 0,
            };
        }
        bytes
    }

    /// Counting is slow, so it waits until a good part of memory may have been taken.
    #[inline]
    pub(super) fn account_for_result(&mut self) -> Outcome {
        self.memory.allocated += match self.stack.last() {
            Some(Object::Directory(directory)) if Rc::strong_count(directory) == 1 => {
                directory_bytes(directory)
            }
            Some(top) if top.storage().is_some_and(|(_, is_only)| is_only) => top.bulk().bytes,
            _ => 0,
        };
        self.count_memory_if_due()
    }

    /// The same after a PUT on the stack, whose item is new, and whose object may be a copy.
    pub(super) fn account_for_change(&mut self, was_shared: bool) -> Outcome {
        let new = if was_shared { self.last_arguments.first() } else { self.last_arguments.get(2) };
        self.memory.allocated += new.map_or(0, |object| object.bulk().bytes);
        self.count_memory_if_due()
    }

    #[inline]
    fn count_memory_if_due(&mut self) -> Outcome {
        if self.memory.allocated > BYTES_BETWEEN_COUNTS { self.count_memory() } else { Ok(()) }
    }

    #[cold]
    fn count_memory(&mut self) -> Outcome {
        self.memory.allocated = 0;
        let bytes = self.bytes_in_use();
        if bytes > MAX_TRAPPED_BYTES {
            // A program that trapped the error each time could go on growing.
            self.traps.truncate(self.floor().traps);
        }
        if bytes > MAX_MEMORY_BYTES {
            return Err(NO_MEMORY
                .because(format!("all objects together can take {MAX_MEMORY_BYTES} bytes")));
        }
        Ok(())
    }
}
