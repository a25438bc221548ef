//! A command that may take seconds, and so is done a part at a time. Until it is finished its
//! arguments stay on the stack, and its program stands before it, so it can be halted and started
//! again.

use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

use super::Vm;
use crate::rpl::commands::Command;
use crate::rpl::error::Outcome;
use crate::rpl::maths::matrix;
use crate::rpl::maths::pausing::{advance, checkpoint};
use crate::rpl::maths::symbolic::{of_single_objects, side_by_side};
use crate::rpl::modes::Modes;
use crate::rpl::object::Object;

/// It ends with its result, and with the flags as it leaves them.
pub struct Job(Pin<Box<dyn Future<Output = (Outcome<Object>, Modes)>>>);

impl Job {
    fn new(
        mut modes: Modes,
        work: impl AsyncFnOnce(&mut Modes) -> Outcome<Object> + 'static,
    ) -> Self {
        Self(Box::pin(async move { (work(&mut modes).await, modes) }))
    }

    /// The job for a product, quotient, inverse or determinant of matrices.
    #[inline]
    pub fn on_matrices(command: &Command, arguments: &[Object], modes: Modes) -> Option<Self> {
        let array = |object: &Object| {
            if let Object::Array(array) = object.untagged() { Some(Rc::clone(array)) } else { None }
        };
        let b = array(arguments.last()?)?;
        let a = array(arguments.first()?)?;
        Some(match command.name {
            "*" | "SQ" => Self::new(modes, async move |modes| matrix::product(modes, &a, &b).await),
            "/" => Self::new(modes, async move |modes| matrix::solve(modes, &b, &a).await),
            "INV" => Self::new(modes, async move |modes| matrix::inverse(modes, &a).await),
            "DET" => Self::new(modes, async move |modes| matrix::determinant(modes, &a).await),
            _ => return None,
        })
    }

    /// The job of applying a function to each item of the lists among its arguments.
    pub fn on_items(function: &'static Command, arguments: Vec<Object>, modes: Modes) -> Self {
        Self::new(modes, async move |modes| {
            let mut results: Vec<Object> = Vec::new();
            for row in side_by_side(&arguments)? {
                results.push(of_single_objects(function, modes, &row)?);
                checkpoint().await;
            }
            Object::list(results)
        })
    }
}

impl Vm {
    /// Pushes a job's result, or at a checkpoint keeps the job for later.
    pub(super) fn work_on(&mut self, mut job: Job) -> Outcome {
        match advance(job.0.as_mut()) {
            Poll::Ready((result, modes)) => {
                self.modes = modes;
                self.push(result?)
            }
            Poll::Pending => self.with(|vm| vm.job = Some(job)),
        }
    }

    pub fn has_job(&self) -> bool {
        self.job.is_some()
    }
}
