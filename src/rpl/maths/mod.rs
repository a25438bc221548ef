//! The mathematics behind the commands.

pub mod arithmetic;
pub mod complex;
pub mod matrix;
pub mod pausing;
pub mod real;
pub mod symbolic;
