//! What can be told about a program without running it.

mod check;
mod explain;
mod flow;
mod labels;
mod mentions;
mod shift;

pub use check::{check, gap_or_overlap};
pub use explain::{echo, explain};
pub use flow::FlowAnalysis;
pub use mentions::mentions;
pub use shift::shifted;
