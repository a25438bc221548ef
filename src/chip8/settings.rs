//! The choices that shape a run, and how each is written.

use std::collections::BTreeMap;

use super::core::{PLATFORMS, Pace, Platform, QUIRKS, Quirks};
use crate::diagnostic::{abridged, did_you_mean, nearest};
use crate::machine::Setting;
use crate::machine::speed::Speed;
use crate::sorting::SharedSort;

/// The most instructions that a frame can run.
const MAX_INSTRUCTIONS_A_FRAME: u32 = 100_000_000;

const fn setting(name: &'static str, value: &'static str, help: &'static str) -> Setting {
    Setting { name, value, help }
}

pub static SETTINGS: [Setting; 7] = [
    setting(
        "platform",
        "NAME",
        "vip, hires, eti660, dream, modern, schip or xo [default: as the listing shows, or vip]",
    ),
    setting("ipf", "N", "Instructions a frame [default: the platform's]"),
    crate::machine::speed::SETTING,
    setting(
        "quirk",
        "NAME=on|off",
        "shift, jump, logic, wrap, memoryIncrementByX, memoryLeaveIUnchanged or vblank; \
         may be repeated",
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

/// What the user has set. `None`, or an empty collection, leaves the default.
#[derive(Default)]
pub struct Settings {
    pub platform: Option<&'static Platform>,
    instructions_a_frame: Option<u32>,
    pub speed: Speed,
    /// Overrides of the platform's quirks. They outlast a change of platform, so
    /// that options can come in any order.
    quirks: BTreeMap<&'static str, bool>,
    /// How many frames to run without a live screen.
    pub frames: Option<u64>,
    /// In order of frame.
    pub keys: Vec<KeyEvent>,
    pub random: Vec<u8>,
}

impl Settings {
    fn instructions_a_frame(&self, platform: &Platform) -> u32 {
        match self.speed {
            Speed::Rate(rate) => (rate / platform.frames_a_second).max(1),
            _ => self.instructions_a_frame.unwrap_or(platform.instructions_a_frame),
        }
    }

    /// Only a computer of the period has a speed of its own.
    pub fn pace(&self, platform: &Platform) -> Pace {
        if self.speed == Speed::Period && platform.design.is_some() {
            Pace::Period
        } else {
            Pace::Instructions(self.instructions_a_frame(platform))
        }
    }

    pub fn quirks(&self, platform: &Platform) -> Quirks {
        let mut quirks = platform.quirks;
        for quirk in &QUIRKS {
            if let Some(&is_on) = self.quirks.get(quirk.name) {
                *(quirk.switch)(&mut quirks) = is_on;
            }
        }
        quirks
    }

    /// The value `none` gives any setting its default.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let value = value.trim();
        let value = if value.eq_ignore_ascii_case("none") { None } else { Some(value) };
        match name {
            "platform" => self.platform = value.map(parse_platform).transpose()?,
            "ipf" => self.instructions_a_frame = value.map(parse_instruction_count).transpose()?,
            "speed" => self.speed = value.map(Speed::parse).transpose()?.unwrap_or_default(),
            "quirk" if value.is_none() => self.quirks.clear(),
            "quirk" => self.quirks.extend(parse_list(value, parse_quirk)?),
            "frames" => self.frames = value.map(parse_frame_count).transpose()?,
            "keys" => {
                self.keys = parse_list(value, parse_key_event)?;
                self.keys.order_by(|event| event.frame);
            }
            "random" => self.random = parse_list(value, parse_byte)?,
            _ => return Err(format!("CHIP-8 has no setting {}", abridged(name))),
        }
        Ok(())
    }

    /// Each setting's name, and its value as `set` would take it.
    pub fn values(&self, platform: &Platform) -> Vec<(&'static str, String)> {
        let mut quirks = self.quirks(platform);
        let quirks_on = QUIRKS.iter().filter(|quirk| *(quirk.switch)(&mut quirks));
        vec![
            ("platform", platform.name.to_owned()),
            ("ipf", self.instructions_a_frame(platform).to_string()),
            ("speed", self.speed.describe()),
            ("quirk", format_list(quirks_on.map(|quirk| format!("{}=on", quirk.name)))),
            ("frames", format_list(self.frames.iter().map(u64::to_string))),
            ("keys", format_list(self.keys.iter().map(format_key_event))),
            ("random", format_list(self.random.iter().map(|byte| format!("{byte:02X}")))),
        ]
    }
}

fn format_list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() { "none".to_owned() } else { items.join(",") }
}

fn format_key_event(event: &KeyEvent) -> String {
    let change = if event.is_down { '+' } else { '-' };
    format!("{}:{:X}{change}", event.frame, event.key)
}

/// The error for a value that is not what a setting wants.
fn invalid(given: &str, wanted: &str) -> String {
    format!("`{}` is not {wanted}", abridged(given))
}

/// The error for a name that is none of those known.
fn unknown_name(given: &str, known: &[&str]) -> String {
    let mut wanted = format!("one of {}", known.join(", "));
    if let Some(meant) = nearest(given, known.iter().copied()) {
        wanted += &format!("; {}", did_you_mean(meant));
    }
    invalid(given, &wanted)
}

/// Parses items with commas between them. No value gives no items.
fn parse_list<T>(
    value: Option<&str>,
    parse_item: fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let items = value.unwrap_or("").split(',').map(str::trim);
    items.filter(|item| !item.is_empty()).map(parse_item).collect()
}

fn parse_platform(name: &str) -> Result<&'static Platform, String> {
    let found = PLATFORMS.into_iter().find(|platform| platform.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown_name(name, &PLATFORMS.map(|platform| platform.name)))
}

fn parse_instruction_count(text: &str) -> Result<u32, String> {
    match text.parse() {
        Ok(count @ 1..=MAX_INSTRUCTIONS_A_FRAME) => Ok(count),
        _ => Err(invalid(text, &format!("a number from 1 to {MAX_INSTRUCTIONS_A_FRAME}"))),
    }
}

fn parse_frame_count(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| invalid(text, "a whole number"))
}

fn parse_byte(text: &str) -> Result<u8, String> {
    u8::from_str_radix(text, 16).map_err(|_| invalid(text, "a byte in hex"))
}

/// Parses `wrap=on` to the quirk's name and its state.
fn parse_quirk(text: &str) -> Result<(&'static str, bool), String> {
    let (given, state) = text.split_once('=').unwrap_or((text, ""));
    let names = QUIRKS.each_ref().map(|quirk| quirk.name);
    let Some(name) = names.into_iter().find(|name| name.eq_ignore_ascii_case(given.trim())) else {
        return Err(unknown_name(given, &names));
    };
    match state.trim().to_lowercase().as_str() {
        "on" => Ok((name, true)),
        "off" => Ok((name, false)),
        _ => Err(invalid(text, &format!("{name}=on or {name}=off"))),
    }
}

fn parse_key_event(text: &str) -> Result<KeyEvent, String> {
    if let Some((frame, event)) = text.split_once(':')
        && let Ok(frame) = frame.parse()
        && let [digit, change @ (b'+' | b'-')] = *event.as_bytes()
        && let Some(key) = char::from(digit).to_digit(16)
    {
        return Ok(KeyEvent { frame, key: key as u8, is_down: change == b'+' });
    }
    Err(invalid(text, "a frame, a key and + or -, as in 30:A+"))
}
