//! What is known of the 1802's registers at one place in a routine, without running it.

use crate::chip8::core::routine::{ROUTINE, STACK};

/// Where the value of a byte has come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// It is a copy of the listing's byte at this address.
    Byte(u16),
    /// It is the page that this address is in, as GHI 3 gives a routine its own.
    PageOf(u16),
    Computed,
}

/// An address whose page can be traced to the listing, and so can be mended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub high: Source,
    /// The address of the byte that gives its low half. `None` if that is calculated.
    pub low_at: Option<u16>,
}

/// A byte whose value is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Known {
    pub value: u8,
    pub source: Source,
}

/// A register of sixteen bits. `None` stands for a half that is not known.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Halves {
    pub high: Option<Known>,
    pub low: Option<Known>,
}

impl Halves {
    /// A program counter at an address.
    pub fn at(address: u16) -> Self {
        let [high, low] = address.to_be_bytes();
        Self {
            high: Some(Known { value: high, source: Source::PageOf(address) }),
            low: Some(Known { value: low, source: Source::Computed }),
        }
    }

    pub fn value(self) -> Option<u16> {
        Some(u16::from_be_bytes([self.high?.value, self.low?.value]))
    }

    pub fn pointer(self) -> Option<Pointer> {
        let low_at = match self.low {
            Some(Known { source: Source::Byte(address), .. }) => Some(address),
            _ => None,
        };
        Some(Pointer { high: self.high?.source, low_at })
    }

    /// The same for a program counter, which is a pointer only when it has been loaded with one.
    pub fn jump(self) -> Option<Pointer> {
        self.pointer().filter(|pointer| pointer.low_at.is_some())
    }

    /// The sources stay, since it still points into the table that they named.
    pub fn advance(&mut self, distance: i16) {
        if let Some(value) = self.value()
            && let Some(high) = &mut self.high
        {
            [high.value, _] = value.wrapping_add_signed(distance).to_be_bytes();
        }
        if let Some(low) = &mut self.low {
            low.value = low.value.wrapping_add(distance as u8);
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Knowledge {
    registers: [Halves; 16],
    pub d: Option<Known>,
    pub p: u8,
    pub x: u8,
}

impl Knowledge {
    pub fn on_entry(routine: u16) -> Self {
        let mut known = Self { registers: [Halves::default(); 16], d: None, p: ROUTINE, x: STACK };
        known.put(ROUTINE, Halves::at(routine));
        known
    }

    pub fn get(&self, register: u8) -> Halves {
        self.registers.get(usize::from(register)).copied().unwrap_or_default()
    }

    pub fn put(&mut self, register: u8, halves: Halves) {
        if let Some(slot) = self.registers.get_mut(usize::from(register)) {
            *slot = halves;
        }
    }

    pub fn advance(&mut self, register: u8, distance: i16) {
        let mut halves = self.get(register);
        halves.advance(distance);
        self.put(register, halves);
    }

    /// What holds on both of two paths to one place.
    pub fn common_to(&self, other: &Self) -> Self {
        let agreed = |ours: Option<Known>, theirs: Option<Known>| {
            if ours == theirs { ours } else { None }
        };
        let mut common = Self { d: agreed(self.d, other.d), ..self.clone() };
        for (ours, theirs) in common.registers.iter_mut().zip(other.registers) {
            *ours =
                Halves { high: agreed(ours.high, theirs.high), low: agreed(ours.low, theirs.low) };
        }
        common
    }
}
