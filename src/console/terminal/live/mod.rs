//! Screens that a program draws on in real time, and that fill the window while it runs.

mod canvas;
mod keypad;
mod monitor;
mod pixels;
mod player;
mod stage;

pub use monitor::{Monitor, still_text};
pub use pixels::still;
pub use player::Player;
pub use stage::take_blank;
#[cfg(unix)]
pub use stage::{hide_stage, is_on_stage, leave_stage, show_stage_again};
