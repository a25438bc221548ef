//! What can be told about a program without running it.

mod check;
mod explain;
mod flow;
mod shift;

pub use check::{check, fit};
pub use explain::{echo, explain};
pub use flow::Flow;
pub use shift::shifted;
