//! The setting `speed`, which several machines have.

use super::Setting;
use crate::diagnostic::abridged;

pub static SETTINGS: [Setting; 1] = [Setting {
    name: "speed",
    value: "PACE",
    help: "full, period (an IBM PC's, a teletype's or a COSMAC VIP's), so many statements or \
           characters a second, or auto: period for a PC's games and pauses that someone watches \
           [default: auto]",
}];

/// The setting `speed`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Speed {
    #[default]
    Auto,
    Full,
    Period,
    /// So many statements a second, a teletype's characters, or CHIP-8's instructions.
    Rate(u32),
}

impl Speed {
    pub fn parse(value: &str) -> Result<Self, String> {
        Ok(match value.trim().to_lowercase().as_str() {
            "auto" => Self::Auto,
            "full" | "none" => Self::Full,
            "period" => Self::Period,
            number => {
                let Ok(rate @ 1..) = number.parse::<u32>() else {
                    let wanted = "auto, full, period, or a number of statements a second";
                    return Err(format!("`{}` is not {wanted}", abridged(value)));
                };
                Self::Rate(rate)
            }
        })
    }

    pub fn describe(self) -> String {
        match self {
            Self::Auto => "auto".to_owned(),
            Self::Full => "full".to_owned(),
            Self::Period => "period".to_owned(),
            Self::Rate(rate) => rate.to_string(),
        }
    }
}
