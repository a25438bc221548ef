//! The line numbers that are one typo away from another.

/// The numbers that have two neighbouring digits of this one swapped, from the right.
pub fn transpositions(number: u32) -> Vec<u32> {
    let number = i64::from(number);
    let mut found: Vec<u32> = Vec::new();
    let mut place: i64 = 1;
    while place * 10 <= number {
        let low = number / place % 10;
        let high = number / (place * 10) % 10;
        let swapped = number + (low - high) * place * 10 + (high - low) * place;
        if low != high
            && let Ok(swapped) = u32::try_from(swapped)
        {
            found.push(swapped);
        }
        place *= 10;
    }
    found
}

/// The numbers that have one digit of this one changed, added or dropped, likeliest first. A number
/// that can come about in two ways is there twice.
pub fn single_digit_edits(number: u32) -> Vec<u32> {
    let digits = number.to_string().into_bytes();
    let mut found: Vec<u32> = Vec::new();
    for position in (0..=digits.len()).rev() {
        for digit in b'0'..=b'9' {
            found.extend(splice(&digits, position, 1, &[digit]));
            found.extend(splice(&digits, position, 0, &[digit]));
        }
    }
    for position in (0..digits.len()).rev() {
        found.extend(splice(&digits, position, 1, &[]));
    }
    found.retain(|&other| other != number);
    found
}

/// The number that results if `inserted` replaces `removed` digits at a position.
fn splice(digits: &[u8], position: usize, removed: usize, inserted: &[u8]) -> Option<u32> {
    let spliced = [digits.get(..position)?, inserted, digits.get(position + removed..)?].concat();
    str::from_utf8(&spliced).ok()?.parse().ok()
}
