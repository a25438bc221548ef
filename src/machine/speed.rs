//! The setting `speed`, which several machines have.

use super::Setting;
use crate::diagnostic::abridged;

pub const SETTING: Setting = Setting {
    name: "speed",
    value: "PACE",
    help: "full, period (as on the real computer), or so many statements, characters or \
           instructions a second [default: auto, which slows GW-BASIC's games]",
};

pub static SETTINGS: [Setting; 1] = [SETTING];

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
                    let wanted = "auto, full, period, or a whole number above 0";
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
