//! The library's public interface. It must stay stable, so it hides the traits behind it.

mod machine;
mod session;
mod session_host;

pub use machine::Machine;
pub use session::Session;
pub use session_host::SessionHost;
