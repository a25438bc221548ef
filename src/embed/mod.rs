//! The library's public interface. It must stay stable, so it hides the traits behind it.

mod draft;
mod machine;
mod model;
mod overview;
mod scanner;
mod session;
mod session_host;
mod transcript;

pub use draft::{Correction, Draft, Mark, Reading};
pub use machine::Machine;
pub use model::{Model, Program};
pub use overview::Overview;
pub use scanner::{Proof, Scanner};
pub use session::Session;
pub use session_host::SessionHost;
pub use transcript::Transcript;
