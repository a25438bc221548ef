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
        let mut to_visit: Vec<&Object> = self.stack.iter().collect();
        to_visit.extend(self.locals.iter().chain(home).map(|(_, value)| value));
        let mut seen: HashSet<usize> = HashSet::new();
        let mut bytes = directory_bytes(home);
        while let Some(object) = to_visit.pop() {
            effort::spend(1);
            if let Object::Directory(directory) = object {
                if seen.insert(Rc::as_ptr(directory).addr()) {
                    to_visit.extend(directory.iter().map(|(_, value)| value));
                    bytes += PART_BYTES + directory_bytes(directory);
                }
                continue;
            }
            let is_first_visit = match object.allocation() {
                Some(allocation) => seen.insert(allocation.address),
                None => true,
            };
            if is_first_visit {
                bytes += object.footprint().bytes;
            }
        }
        bytes
    }

    /// Notes the bytes of level 1 as newly allocated, unless it is shared. Counting all memory is
    /// slow, so that waits until a good part of it may have been taken.
    #[inline]
    pub(super) fn account_for_result(&mut self) -> Outcome {
        self.memory.allocated += match self.stack.last() {
            Some(Object::Directory(directory)) if Rc::strong_count(directory) == 1 => {
                directory_bytes(directory)
            }
            Some(top) if top.allocation().is_some_and(|allocation| !allocation.is_shared) => {
                top.footprint().bytes
            }
            _ => 0,
        };
        self.count_memory_if_due()
    }

    /// Notes the bytes that a PUT on the stack has allocated: those of the whole list or array if
    /// it was shared and so copied, or else those of the new item.
    pub(super) fn account_for_put(&mut self, was_shared: bool) -> Outcome {
        if let [container, _index, item, ..] = self.last_arguments.as_slice() {
            let new = if was_shared { container } else { item };
            self.memory.allocated += new.footprint().bytes;
        }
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
            self.traps.truncate(self.last_halt().traps);
        }
        if bytes > MAX_MEMORY_BYTES {
            let cause = format!("all objects together can take {MAX_MEMORY_BYTES} bytes");
            return Err(NO_MEMORY.because(cause));
        }
        Ok(())
    }
}
