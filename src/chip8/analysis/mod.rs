//! What can be told about a program without running it.

mod check;
mod check_routines;
mod detection;
mod echo;
mod explain;
mod flow;
mod labels;
mod machine_code;
mod mentions;
mod patches;
mod shift;
mod stray;

pub use check::{check, gap_or_overlap};
pub use detection::{Detection, belongs_at_0600, choice_note, detect, is_choice_note};
pub use echo::echo;
pub use explain::explain;
pub use flow::FlowAnalysis;
pub use mentions::mentions;
pub use shift::shifted;
