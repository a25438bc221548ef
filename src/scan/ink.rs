//! Tells ink from paper, whatever the light and the colours.

use super::plane::Plane;

/// A weaker mark than this, of 255, is the grain of the paper.
const FAINTEST: u8 = 20;
/// The side of the squares that vote on whether print is light or dark.
const TILE: usize = 48;

/// How strongly each pixel is inked, compared with the print near it. `reach` is more than half the
/// width of any stroke: whatever is broader counts as paper.
pub fn ink(grey: &Plane, reach: usize) -> Plane {
    let paper = grey.blurred(1).dilated(reach, reach).eroded(reach, reach);
    // Light multiplies, so in the shade a smaller difference means as much.
    let gains: Vec<u32> = (0..=255_u32).map(|paper| (255 << 8) / paper.max(90)).collect();
    let raw = paper.zip(grey, |paper, grey| {
        let gain = gains.get(usize::from(paper)).copied().unwrap_or(0);
        ((u32::from(paper.saturating_sub(grey)) * gain) >> 8).min(255) as u8
    });
    let grain = quantile(&raw, 0, 0.5);
    let raw = raw.map(|ink| ink.saturating_sub(grain));

    let darkest_near = raw.dilated(reach, reach);
    let usual = quantile(&darkest_near, FAINTEST, 0.7);
    let floor = u32::from((usual / 2).max(2 * FAINTEST));
    let gains: Vec<u32> = (0..=255_u32).map(|darkest| (255 << 8) / darkest.max(floor)).collect();
    raw.zip(&darkest_near, |ink, darkest| {
        let gain = gains.get(usize::from(darkest)).copied().unwrap_or(0);
        ((u32::from(ink) * gain) >> 8).min(255) as u8
    })
}

/// The ink without the lines that are too long to be part of a character.
pub fn without_rules(ink: &Plane, capital_height: f32) -> Plane {
    let across = (2.0 * capital_height) as usize;
    let down = (1.3 * capital_height) as usize;
    // A rule is thickened first, since it may still lean a little.
    let level = ink.dilated(0, 1).eroded(across, 0).dilated(across, 0);
    let upright = ink.dilated(1, 0).eroded(0, down).dilated(0, down);
    ink.zip(&level.zip(&upright, u8::max), u8::saturating_sub)
}

/// Whether the print is lighter than its ground. In a square of print, most pixels are ground.
pub fn is_light_on_dark(grey: &Plane) -> bool {
    let mut votes: isize = 0;
    for top in (0..grey.height()).step_by(TILE) {
        for left in (0..grey.width()).step_by(TILE) {
            let tile =
                Plane::from_fn(TILE / 2, TILE / 2, |x, y| grey.at(left + 2 * x, top + 2 * y));
            let [dark, middle, light] = [0.02, 0.5, 0.98].map(|share| quantile(&tile, 0, share));
            if light - dark > 2 * FAINTEST {
                votes += if light - middle > middle - dark { 1 } else { -1 };
            }
        }
    }
    votes > 0
}

/// The value below which a share of the pixels lie, of those that reach `least`.
fn quantile(plane: &Plane, least: u8, share: f32) -> u8 {
    let mut counts: [usize; 256] = [0; 256];
    // A few hundred thousand pixels tell as much as all.
    for &pixel in plane.pixels().iter().step_by(plane.pixels().len() / 300_000 * 2 + 1) {
        if let Some(count) = counts.get_mut(usize::from(pixel)).filter(|_| pixel >= least) {
            *count += 1;
        }
    }
    let wanted = (counts.iter().sum::<usize>() as f32 * share) as usize;
    let mut below: usize = 0;
    for (value, count) in (0..=255).zip(counts) {
        below += count;
        if below > wanted {
            return value;
        }
    }
    least
}
