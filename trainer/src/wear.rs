//! What happens to print between the press and the picture.

use crate::dice::Dice;
use crate::paper::Paper;
use crate::press::CAPITAL_HEIGHT;

/// Spreads or starves the ink, and roughens its edges.
pub fn wear_ink(paper: &mut Paper, dice: &mut Dice) {
    let wear = dice.between(0.0, 1.0).powf(1.3);
    paper.blur(dice.between(1.0, 3.6) as usize);
    let darkest = paper.ink.iter().copied().fold(0.1, f32::max);
    let grain = Paper::noise(paper.width, paper.height, dice.between(1.2, 3.0), dice);
    let ribbon = Paper::noise(paper.width, paper.height, dice.between(5.0, 25.0), dice);
    paper.mix(&ribbon, |ink, ribbon| ink / darkest * (1.0 + 0.55 * wear * ribbon));
    paper.mix(&grain, |ink, grain| ink + 0.3 * wear * grain * (4.0 * ink).min(1.0));
    let level = dice.between(0.2, 0.56);
    let hardness = dice.between(1.3, 8.0);
    let floor = (0.5 - level * hardness).max(0.0);
    paper.change(|_, ink| {
        (((ink - level) * hardness + 0.5 - floor) / (1.0 - floor)).clamp(0.0, 1.0)
    });
}

/// Adds specks, and the lines of ruled paper and of boxes. Upright lines go only at `margins`.
pub fn soil(paper: &mut Paper, margins: &[(f32, f32)], dice: &mut Dice) {
    let width = paper.width as f32;
    let height = paper.height as f32;
    if dice.chance(0.3) {
        for _ in 0..dice.between(1.0, 9.0) as usize {
            let centre = (dice.between(0.0, width), dice.between(0.0, height));
            paper.dot(centre, dice.between(0.3, 1.3), dice.between(0.4, 1.0));
        }
    }
    if dice.chance(0.15) {
        for _ in 0..2 {
            let y = dice.between(0.0, height);
            let end = (width, y + dice.wobble(4.0));
            paper.stroke((0.0, y), end, dice.between(0.4, 1.4), dice.between(0.25, 0.9));
        }
    }
    for &(x, y) in margins {
        if dice.chance(0.03) {
            let x = x + dice.wobble(8.0);
            let ends = (y - 1.7 * CAPITAL_HEIGHT, y + 0.7 * CAPITAL_HEIGHT);
            paper.stroke((x, ends.0), (x, ends.1), dice.between(0.5, 1.6), dice.between(0.5, 1.0));
        }
    }
}

/// The page as a scanner or a camera sees it, and the scale at which it does.
pub fn scan(paper: &Paper, dice: &mut Dice) -> (Paper, f32) {
    let scale = if dice.chance(0.45) { 1.0 } else { dice.between(0.34, 0.8) };
    let mut scanned = if scale < 1.0 { paper.scaled(scale) } else { paper.clone() };
    if scale > 0.55 && dice.chance(0.3) {
        scanned.blur(1);
    }
    if scale > 0.55 && dice.chance(0.2) {
        let level = dice.between(0.3, 0.55);
        scanned.change(|_, ink| f32::from(ink > level));
    }
    let gain = dice.between(0.6, 1.3) / scanned.ink.iter().copied().fold(0.1, f32::max);
    let noise = dice.between(0.0, 1.0).powi(2) * 0.2;
    let haze = dice.between(0.0, noise);
    scanned.change(|_, ink| (ink * gain + haze + dice.wobble(noise)).clamp(0.0, 1.0));
    (scanned, scale)
}
