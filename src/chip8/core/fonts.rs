//! Each platform's digits.

/// For each digit five rows, a hex digit each.
pub type SmallFont = [u32; 16];
/// For each digit ten rows, a byte each.
pub type BigFont = [u128];

pub const SMALL_DIGIT_BYTES: u16 = 5;
pub const BIG_DIGIT_BYTES: u16 = 10;
pub const BIG_FONT_START: u16 = 16 * SMALL_DIGIT_BYTES;
/// The first address above both fonts.
pub const FONTS_END: u16 = BIG_FONT_START + 16 * BIG_DIGIT_BYTES;

#[rustfmt::skip]
pub static VIP: SmallFont = [
    0xF999F, 0x62227, 0xF1F8F, 0xF1F1F, 0xAAF22, 0xF8F1F, 0xF8F9F, 0xF1111,
    0xF9F9F, 0xF9F1F, 0xF9F99, 0xF575F, 0xF888F, 0xF555F, 0xF8F8F, 0xF8F88,
];

#[rustfmt::skip]
pub static ETI_660: SmallFont = [
    0xEAAAE, 0x22222, 0xE2E8E, 0xE2E2E, 0xAAE22, 0xE8E2E, 0xE8EAE, 0xE2222,
    0xEAEAE, 0xEAE2E, 0xEAEAA, 0x88EAE, 0xE888E, 0x22EAE, 0xE8E8E, 0xE8E88,
];

#[rustfmt::skip]
pub static DREAM_6800: SmallFont = [
    0xEAAAE, 0x44444, 0xE2E8E, 0xE2E2E, 0x8AAE2, 0xE8E2E, 0xE8EAE, 0xE2222,
    0xEAEAE, 0xEAE2E, 0xEAEAA, 0xCAEAC, 0xE888E, 0xCAAAC, 0xE8E8E, 0xE8C88,
];

#[rustfmt::skip]
pub static SMALL: SmallFont = [
    0xF999F, 0x26227, 0xF1F8F, 0xF1F1F, 0x99F11, 0xF8F1F, 0xF8F9F, 0xF1244,
    0xF9F9F, 0xF9F1F, 0xF9F99, 0xE9E9E, 0xF888F, 0xE999E, 0xF8F8F, 0xF8F88,
];

#[rustfmt::skip]
pub static BIG_SCHIP: [u128; 10] = [
    0x3C7EE7C3C3C3C3E77E3C, 0x1838581818181818183C, 0x3E7FC3060C183060FFFF, 0x3C7EC3030E0E03C37E3C,
    0x060E1E3666C6FFFF0606, 0xFFFFC0C0FCFE03C37E3C, 0x3E7CE0C0FCFEC3C37E3C, 0xFFFF03060C1830606060,
    0x3C7EC3C37E7EC3C37E3C, 0x3C7EC3C37F3F03033E7C,
];

#[rustfmt::skip]
pub static BIG_XO: [u128; 16] = [
    0xFFFFC3C3C3C3C3C3FFFF, 0x1878781818181818FFFF, 0xFFFF0303FFFFC0C0FFFF, 0xFFFF0303FFFF0303FFFF,
    0xC3C3C3C3FFFF03030303, 0xFFFFC0C0FFFF0303FFFF, 0xFFFFC0C0FFFFC3C3FFFF, 0xFFFF0303060C18181818,
    0xFFFFC3C3FFFFC3C3FFFF, 0xFFFFC3C3FFFF0303FFFF, 0x7EFFC3C3C3FFFFC3C3C3, 0xFCFCC3C3FCFCC3C3FCFC,
    0x3CFFC3C0C0C0C0C3FF3C, 0xFCFEC3C3C3C3C3C3FEFC, 0xFFFFC0C0FFFFC0C0FFFF, 0xFFFFC0C0FFFFC0C0C0C0,
];

/// The sprite of a byte's low digit.
pub fn small_digit(font: &SmallFont, digit: u8) -> [u8; SMALL_DIGIT_BYTES as usize] {
    let rows = font.get(usize::from(digit & 15)).copied().unwrap_or(0);
    [16, 12, 8, 4, 0].map(|shift| ((rows >> shift) as u8) << 4)
}

/// Both fonts as they are in memory, from address 0 on.
pub fn bytes(small: &SmallFont, big: &BigFont) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    for digit in 0..16 {
        bytes.extend(small_digit(small, digit));
    }
    for digit in big {
        for row in (0..BIG_DIGIT_BYTES).rev() {
            bytes.push((digit >> (8 * row)) as u8);
        }
    }
    bytes
}
