//! The rules in which GW-BASIC's compilation differs: types that depend on a table, values that are
//! converted where Vintage BASIC has one kind, and loops that pair in the text.

mod assignment;
mod expression;
mod io;
mod loops;
mod statement;
mod types;

pub use loops::LoopPairs;
pub use types::DefaultTypes;
