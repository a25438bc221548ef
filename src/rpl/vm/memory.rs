//! The global variables, in their tree of directories.

use std::rc::Rc;

use super::usage::{directory_bytes, variable_bytes};
use crate::decimal::effort;
use crate::rpl::error::{
    DIRECTORY_NOT_ALLOWED, DIRECTORY_NOT_EMPTY, NO_MEMORY, Outcome, UNDEFINED_NAME,
};
use crate::rpl::limits::MAX_VARIABLES;
use crate::rpl::object::{Bulk, Directory, Name, Object};

#[derive(Default)]
pub struct Memory {
    home: Directory,
    /// From HOME down to the current directory.
    pub path: Vec<Name>,
    /// The bytes of new objects and variables since memory was last counted.
    pub(super) allocated: usize,
}

fn entry<'a>(directory: &'a Directory, name: &str) -> Option<&'a Object> {
    directory.get(position(directory, name)?).map(|(_, value)| value)
}

fn position(directory: &Directory, name: &str) -> Option<usize> {
    /// Comparing so many names is one unit of effort.
    const NAMES_A_UNIT: usize = 8;
    let found = directory.iter().position(|(known, _)| **known == *name);
    effort::spend(found.unwrap_or(directory.len()) / NAMES_A_UNIT);
    found
}

impl Memory {
    /// HOME, and each directory on the way to the current one.
    fn ancestry(&self) -> impl Iterator<Item = &Directory> {
        let mut names = self.path.iter();
        std::iter::successors(Some(&self.home), move |parent| match entry(parent, names.next()?)? {
            Object::Directory(child) => Some(child),
            _ => None,
        })
    }

    pub fn home(&self) -> &Directory {
        &self.home
    }

    pub fn current(&self) -> &Directory {
        self.ancestry().last().unwrap_or(&self.home)
    }

    pub fn current_mut(&mut self) -> Outcome<&mut Directory> {
        self.path.iter().try_fold(&mut self.home, |parent, name| {
            match parent.iter_mut().find(|(known, _)| known == name) {
                Some((_, Object::Directory(child))) => {
                    // A directory that was recalled is copied when it first changes.
                    if Rc::strong_count(child) > 1 {
                        self.allocated += directory_bytes(child);
                    }
                    Ok(Rc::make_mut(child))
                }
                _ => Err(UNDEFINED_NAME),
            }
        })
    }

    /// A variable of the current directory.
    pub fn find_mut(&mut self, name: &str) -> Option<&mut Object> {
        let at = position(self.current(), name)?;
        self.current_mut().ok()?.get_mut(at).map(|(_, value)| value)
    }

    /// A variable of the current directory or of one above it.
    pub fn find(&self, name: &str) -> Option<&Object> {
        self.ancestry().filter_map(|directory| entry(directory, name)).last()
    }

    pub fn enter(&mut self, name: &Name) {
        let depth = self
            .ancestry()
            .enumerate()
            .filter(|(_, directory)| entry(directory, name).is_some())
            .last();
        if let Some((depth, _)) = depth {
            self.path.truncate(depth);
            self.path.push(Rc::clone(name));
        }
    }

    pub fn store(&mut self, name: &Name, value: Object) -> Outcome {
        if let Object::Directory(_) = value {
            let bulk = value.bulk();
            Bulk { depth: bulk.depth + self.path.len(), ..bulk }.allowed()?;
        }
        let directory = self.current_mut()?;
        let is_full = directory.len() >= MAX_VARIABLES;
        match position(directory, name).and_then(|at| directory.get_mut(at)) {
            Some((_, Object::Directory(_))) => return Err(DIRECTORY_NOT_ALLOWED),
            Some((_, old)) => *old = value,
            None if is_full => {
                return Err(
                    NO_MEMORY.because(format!("a directory holds {MAX_VARIABLES} variables"))
                );
            }
            None => {
                directory.insert(0, (Rc::clone(name), value));
                self.allocated += variable_bytes(name);
            }
        }
        Ok(())
    }

    pub fn purge(&mut self, name: &str, even_if_full: bool) -> Outcome {
        if !even_if_full
            && matches!(entry(self.current(), name), Some(Object::Directory(child)) if !child.is_empty())
        {
            return Err(DIRECTORY_NOT_EMPTY);
        }
        self.current_mut().map(|directory| directory.retain(|(known, _)| **known != *name))
    }

    /// What a list of names leads to, from the current directory or from HOME.
    pub fn follow(&self, steps: &[Object]) -> Outcome<Object> {
        let home = || Object::Directory(Rc::new(self.home.clone()));
        let found =
            steps.iter().try_fold(None, |reached: Option<Object>, step| match (reached, step) {
                (_, Object::Command(command)) if command.name == "HOME" => Ok(Some(home())),
                (None, _) => self.find(step.global()?).cloned().map(Some).ok_or(UNDEFINED_NAME),
                (Some(Object::Directory(parent)), _) => {
                    entry(&parent, step.global()?).cloned().map(Some).ok_or(UNDEFINED_NAME)
                }
                _ => Err(UNDEFINED_NAME),
            });
        found?.ok_or(UNDEFINED_NAME)
    }
}
