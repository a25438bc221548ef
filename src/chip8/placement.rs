//! Where the bytes of a file go that gives no addresses: to 0200, or on the ETI-660 to 0600.

use super::analysis::{belongs_at_0600, choice_note, is_choice_note};
use super::core::{ETI660, MAX_MEMORY_BYTES, Platform, START};
use super::image::Image;
use crate::listing::{Line, Listing};
use crate::machine::Loaded;

/// Asks for a platform on behalf of a file, and says why.
pub fn choose_platform(loaded: &mut Loaded, platform: &'static Platform, reason: &str) {
    loaded.settings.push(("platform", platform.name));
    loaded.findings.push(choice_note(platform, reason));
}

/// Moves what has been read to 0600, if its own jumps show that it belongs there.
pub fn place_by_content(loaded: &mut Loaded) {
    let may_move = loaded.lacks_addresses && loaded.settings.is_empty();
    if may_move
        && let Some(moved) = moved_to(&loaded.listing, ETI660.origin)
        && belongs_at_0600(&Image::of(&loaded.listing), &Image::of(&moved))
    {
        loaded.listing = moved;
        choose_platform(loaded, &ETI660, "its jumps make sense only if it is loaded at 0600");
    }
}

/// Lets the platform that the user has chosen overrule what was made of a file.
pub fn place_for(platform: &Platform, loaded: &mut Loaded) {
    loaded.findings.retain(|finding| !is_choice_note(finding));
    if loaded.lacks_addresses
        && let Some(moved) = moved_to(&loaded.listing, platform.origin)
    {
        loaded.listing = moved;
    }
}

/// Whether a program's bytes, in a file without addresses, would load where they are.
pub fn would_load_in_place(listing: &Listing) -> bool {
    match listing.iter().next() {
        Some((first, _)) if first == u32::from(ETI660.origin) => moved_to(listing, START)
            .is_some_and(|moved| belongs_at_0600(&Image::of(&moved), &Image::of(listing))),
        Some((first, _)) => first == u32::from(START),
        None => true,
    }
}

/// The same rows, with the first at `origin`. `None` if they would not all be in memory.
fn moved_to(listing: &Listing, origin: u16) -> Option<Listing> {
    let (first, _) = listing.iter().next()?;
    let mut lines: Vec<Line> = Vec::new();
    for (address, text) in listing.iter() {
        let number = address - first + u32::from(origin);
        if number as usize >= MAX_MEMORY_BYTES {
            return None;
        }
        lines.push(Line { number, text: text.to_owned() });
    }
    Some(lines.into_iter().collect())
}
