//! The global variables, in their tree of directories.

use std::rc::Rc;

use super::usage::{directory_bytes, variable_bytes};
use crate::decimal::effort;
use crate::rpl::error::{
    DIRECTORY_NOT_ALLOWED, DIRECTORY_NOT_EMPTY, NO_MEMORY, Outcome, UNDEFINED_NAME,
};
use crate::rpl::limits::MAX_VARIABLES;
use crate::rpl::object::{Directory, Footprint, Name, Object};

/// The directories, and which of them is current.
#[derive(Default)]
pub struct Memory {
    home: Directory,
    /// The names of the directories from below HOME down to the current one.
    pub path: Vec<Name>,
    /// The bytes of new objects and variables since memory was last counted.
    pub(super) allocated: usize,
}

fn entry<'a>(directory: &'a Directory, name: &str) -> Option<&'a Object> {
    directory.get(position(directory, name)?).map(|(_, value)| value)
}

fn position(directory: &Directory, name: &str) -> Option<usize> {
    /// Comparing so many names is one unit of effort.
    const NAMES_PER_EFFORT: usize = 8;
    let found = directory.iter().position(|(known, _)| **known == *name);
    effort::spend(found.unwrap_or(directory.len()) / NAMES_PER_EFFORT);
    found
}

impl Memory {
    /// HOME, and each directory on the way to the current one.
    fn ancestry(&self) -> impl Iterator<Item = &Directory> {
        let mut names = self.path.iter();
        std::iter::successors(Some(&self.home), move |parent| {
            let Object::Directory(child) = entry(parent, names.next()?)? else { return None };
            Some(child)
        })
    }

    pub fn home(&self) -> &Directory {
        &self.home
    }

    pub fn current(&self) -> &Directory {
        self.ancestry().last().unwrap_or(&self.home)
    }

    pub fn current_mut(&mut self) -> Outcome<&mut Directory> {
        let mut directory = &mut self.home;
        for name in &self.path {
            let found = directory.iter_mut().find(|(known, _)| known == name);
            let Some((_, Object::Directory(child))) = found else { return Err(UNDEFINED_NAME) };
            // A directory that was recalled is copied when it first changes.
            if Rc::strong_count(child) > 1 {
                self.allocated += directory_bytes(child);
            }
            directory = Rc::make_mut(child);
        }
        Ok(directory)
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

    /// Makes the directory of that name the current one. It may lie in the current directory or in
    /// one above it.
    pub fn enter(&mut self, name: &Name) {
        let mut parent_depth: Option<usize> = None;
        for (depth, directory) in self.ancestry().enumerate() {
            if entry(directory, name).is_some() {
                parent_depth = Some(depth);
            }
        }
        if let Some(depth) = parent_depth {
            self.path.truncate(depth);
            self.path.push(Rc::clone(name));
        }
    }

    /// Stores a value in the current directory. A new variable goes before the others.
    pub fn store(&mut self, name: &Name, value: Object) -> Outcome {
        if let Object::Directory(_) = value {
            let footprint = value.footprint();
            Footprint { depth: footprint.depth + self.path.len(), ..footprint }.within_limits()?;
        }
        let directory = self.current_mut()?;
        let is_full = directory.len() >= MAX_VARIABLES;
        match position(directory, name).and_then(|at| directory.get_mut(at)) {
            Some((_, Object::Directory(_))) => return Err(DIRECTORY_NOT_ALLOWED),
            Some((_, old)) => *old = value,
            None if is_full => {
                let cause = format!("a directory holds {MAX_VARIABLES} variables");
                return Err(NO_MEMORY.because(cause));
            }
            None => {
                directory.insert(0, (Rc::clone(name), value));
                self.allocated += variable_bytes(name);
            }
        }
        Ok(())
    }

    /// Removes a variable of the current directory, unless it is a directory that holds something.
    pub fn purge(&mut self, name: &str) -> Outcome {
        if let Some(Object::Directory(child)) = entry(self.current(), name)
            && !child.is_empty()
        {
            return Err(DIRECTORY_NOT_EMPTY);
        }
        self.purge_with_contents(name)
    }

    /// Removes a variable of the current directory, whatever it holds.
    pub fn purge_with_contents(&mut self, name: &str) -> Outcome {
        self.current_mut()?.retain(|(known, _)| **known != *name);
        Ok(())
    }

    /// What a list of names leads to, from the current directory or from HOME.
    pub fn resolve_path(&self, steps: &[Object]) -> Outcome<Object> {
        let mut reached: Option<Object> = None;
        for step in steps {
            if matches!(step, Object::Command(command) if command.name == "HOME") {
                reached = Some(Object::Directory(Rc::new(self.home.clone())));
                continue;
            }
            let found = match &reached {
                None => self.find(step.global()?),
                Some(Object::Directory(parent)) => entry(parent, step.global()?),
                Some(_) => None,
            };
            reached = Some(found.ok_or(UNDEFINED_NAME)?.clone());
        }
        reached.ok_or(UNDEFINED_NAME)
    }
}
