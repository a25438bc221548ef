//! The option that chooses how a terminal shows pixels.

use crate::console::Graphics;

#[derive(clap::Args)]
pub struct GraphicsOptions {
    /// How to show pixels in a terminal: as images by one of three protocols, or as characters
    #[arg(long, value_name = "WAY", value_enum, ignore_case = true, default_value_t)]
    #[arg(env = "TYPEIN_GRAPHICS", hide_env_values = true)]
    pub graphics: Graphics,
}
