//! The choices that shape a run, and how each is written.

use std::collections::BTreeMap;

use super::core::{PLATFORMS, Platform, QUIRKS, Quirks};
use crate::diagnostic::{abridged, nearest};
use crate::machine::Setting;

/// The most instructions that a frame can run.
const MAX_INSTRUCTIONS_A_FRAME: u32 = 100_000_000;

const fn setting(name: &'static str, value: &'static str, help: &'static str) -> Setting {
    Setting { name, value, help }
}

pub static SETTINGS: [Setting; 6] = [
    setting("platform", "NAME", "vip, modern, schip or xo [default: vip]"),
    setting("ipf", "N", "Instructions a frame [default: the platform's]"),
    setting(
        "quirk",
        "NAME=on|off",
        "shift, jump, logic, wrap, memoryIncrementByX, memoryLeaveIUnchanged or vblank; may be repeated",
    ),
    setting("frames", "N", "Run N frames unseen and at full speed, then print the screen"),
    setting("keys", "EVENTS", "Press and release keys at given frames, as in 30:A+,34:A-"),
    setting("random", "BYTES", "The random bytes to use, over and over, as in 03,FF"),
];

/// A key going down or up.
#[derive(Clone, Copy)]
pub struct KeyEvent {
    pub frame: u64,
    pub key: u8,
    pub is_down: bool,
}

#[derive(Default)]
pub struct Settings {
    platform: Option<&'static Platform>,
    instructions_a_frame: Option<u32>,
    /// They outlast a change of platform, so that options can come in any order.
    quirks: BTreeMap<&'static str, bool>,
    pub frames: Option<u64>,
    /// In order of frame.
    pub keys: Vec<KeyEvent>,
    pub random: Vec<u8>,
}

impl Settings {
    pub fn platform(&self) -> &'static Platform {
        self.platform.unwrap_or(Platform::usual())
    }

    pub fn instructions_a_frame(&self) -> u32 {
        self.instructions_a_frame.unwrap_or(self.platform().instructions_a_frame)
    }

    pub fn quirks(&self) -> Quirks {
        let mut quirks = self.platform().quirks;
        for (name, switch) in &QUIRKS {
            self.quirks.get(name).into_iter().for_each(|&is_on| *switch(&mut quirks) = is_on);
        }
        quirks
    }

    /// The value `none` gives any setting its default.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let value = Some(value.trim()).filter(|value| !value.eq_ignore_ascii_case("none"));
        let items = || {
            value
                .into_iter()
                .flat_map(|value| value.split(','))
                .map(str::trim)
                .filter(|it| !it.is_empty())
        };
        match name {
            "platform" => self.platform = value.map(platform).transpose()?,
            "ipf" => self.instructions_a_frame = value.map(instructions_a_frame).transpose()?,
            "quirk" if value.is_none() => self.quirks.clear(),
            "quirk" => self.quirks.extend(items().map(quirk).collect::<Result<Vec<_>, _>>()?),
            "frames" => {
                self.frames =
                    value.map(|it| it.parse().map_err(|_| not("a whole number", it))).transpose()?
            }
            "keys" => {
                let event = |it: &str| {
                    key_event(it).ok_or_else(|| not("a frame, a key and + or -, as in 30:A+", it))
                };
                self.keys = items().map(event).collect::<Result<_, _>>()?;
                self.keys.sort_by_key(|event| event.frame);
            }
            "random" => {
                let byte =
                    |it: &str| u8::from_str_radix(it, 16).map_err(|_| not("a byte in hex", it));
                self.random = items().map(byte).collect::<Result<_, _>>()?;
            }
            _ => return Err(format!("CHIP-8 has no setting {}", abridged(name))),
        }
        Ok(())
    }

    /// Each setting's name, and its value as `set` would take it.
    pub fn values(&self) -> Vec<(&'static str, String)> {
        let list =
            |items: Vec<String>| if items.is_empty() { "none".to_owned() } else { items.join(",") };
        let mut quirks = self.quirks();
        let quirks = QUIRKS
            .iter()
            .filter(|(_, switch)| *switch(&mut quirks))
            .map(|(name, _)| format!("{name}=on"));
        let key = |it: &KeyEvent| {
            format!("{}:{:X}{}", it.frame, it.key, if it.is_down { '+' } else { '-' })
        };
        vec![
            ("platform", self.platform().name.to_owned()),
            ("ipf", self.instructions_a_frame().to_string()),
            ("quirk", list(quirks.collect())),
            ("frames", list(self.frames.iter().map(u64::to_string).collect())),
            ("keys", list(self.keys.iter().map(key).collect())),
            ("random", list(self.random.iter().map(|byte| format!("{byte:02X}")).collect())),
        ]
    }
}

fn not(wanted: &str, given: &str) -> String {
    format!("`{}` is not {wanted}", abridged(given))
}

fn none_of<'a>(given: &str, names: impl Iterator<Item = &'a str> + Clone) -> String {
    let guess = nearest(given, names.clone())
        .map(|meant| format!("; did you mean {meant}?"))
        .unwrap_or_default();
    not(&format!("one of {}{guess}", names.collect::<Vec<_>>().join(", ")), given)
}

fn platform(name: &str) -> Result<&'static Platform, String> {
    let found = PLATFORMS.iter().find(|platform| platform.name.eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| none_of(name, PLATFORMS.iter().map(|platform| platform.name)))
}

fn instructions_a_frame(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|count| (1..=MAX_INSTRUCTIONS_A_FRAME).contains(count));
    count.ok_or_else(|| not(&format!("a number from 1 to {MAX_INSTRUCTIONS_A_FRAME}"), text))
}

fn quirk(text: &str) -> Result<(&'static str, bool), String> {
    let (name, state) = text.split_once('=').unwrap_or((text, ""));
    let mut names = QUIRKS.iter().map(|&(name, _)| name);
    let unknown = none_of(name, names.clone());
    let name = names.find(|known| known.eq_ignore_ascii_case(name.trim())).ok_or(unknown)?;
    match state.trim().to_lowercase().as_str() {
        "on" => Ok((name, true)),
        "off" => Ok((name, false)),
        _ => Err(not(&format!("{name}=on or {name}=off"), text)),
    }
}

fn key_event(text: &str) -> Option<KeyEvent> {
    let (frame, event) = text.split_once(':')?;
    let [key, change @ (b'+' | b'-')] = *event.as_bytes() else { return None };
    Some(KeyEvent {
        frame: frame.parse().ok()?,
        key: char::from(key).to_digit(16)? as u8,
        is_down: change == b'+',
    })
}
