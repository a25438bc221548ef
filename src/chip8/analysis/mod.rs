//! What can be told about a program without running it.

mod check;
mod explain;
mod flow;
mod mentions;
mod shift;

pub use check::{check, fit};
pub use explain::{echo, explain};
pub use flow::Flow;
pub use mentions::mentions;
pub use shift::shifted;
