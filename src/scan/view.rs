//! The ways to hold a picture so that its print may be upright, and dark on light.

use super::ink::is_light_on_dark;
use super::plane::Plane;

#[derive(Clone, Copy)]
pub struct View {
    is_negative: bool,
    /// Clockwise.
    quarter_turns: u8,
}

impl View {
    pub fn likeliest(grey: &Plane) -> Self {
        Self { is_negative: is_light_on_dark(grey), quarter_turns: 0 }
    }

    /// What to try if this one shows no listing.
    pub fn others(self) -> [Self; 4] {
        let turned = |quarter_turns: u8| Self { quarter_turns, ..self };
        [Self { is_negative: !self.is_negative, ..self }, turned(1), turned(3), turned(2)]
    }

    pub fn of(self, grey: &Plane) -> Plane {
        let mut view = grey.map(|pixel| if self.is_negative { !pixel } else { pixel });
        for _ in 0..self.quarter_turns {
            let height = view.height();
            view = Plane::from_fn(height, view.width(), |x, y| view.at(y, height - 1 - x));
        }
        view
    }
}
