//! `.raw` files: the bytes of program memory, as other emulators exchange them.
//!
//! Memory holds more than the steps say: links between labels, jump distances, nulls, and after
//! the last END a checksum and padding. So that a file survives the trip through text, a step
//! whose bytes are not the plain ones carries them in a comment, `; raw B182`. The last step adds
//! a seal of all the steps. After any edit the seal no longer fits, and the plain bytes are used,
//! since the distances would be wrong.

mod decode;
mod encode;

use encode::encode;

use super::language::NUMBERING;
use super::step::Step;
use super::text::{Kind, read_line, tokens};
use crate::diagnostic::Finding;
use crate::listing::{Line, Listing, MAX_FILE_BYTES, Unreadable};

pub const END_BYTES: usize = 3;

/// The size of some steps in packed memory. Those that have no bytes are not counted.
pub fn size<'a>(steps: impl Iterator<Item = &'a Step>) -> usize {
    plain_bytes(steps).map(|bytes| bytes.map_or(0, |bytes| bytes.len())).sum()
}

/// Two numbers need a null between them.
fn plain_bytes<'a>(
    steps: impl Iterator<Item = &'a Step>,
) -> impl Iterator<Item = Result<Vec<u8>, String>> {
    let mut follows_number = false;
    steps.map(move |step| {
        let is_number = matches!(step, Step::Number(..));
        let null = (std::mem::replace(&mut follows_number, is_number) && is_number).then_some(0);
        Ok(null.into_iter().chain(encode(step)?).collect())
    })
}

/// FNV-1a. Text that users keep holds it, so it must never change.
fn seal(plain: &[Vec<u8>]) -> String {
    let hash = plain
        .iter()
        .flatten()
        .fold(0x811c_9dc5_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{hash:08X}")
}

pub fn read(bytes: &[u8]) -> Result<Listing, Unreadable> {
    let pieces = decode::pieces(bytes)?;
    let plain: Vec<Vec<u8>> =
        plain_bytes(pieces.iter().map(|(step, _)| step)).map(Result::unwrap_or_default).collect();
    let describe = |((step, bytes), plain): (&(Step, &[u8]), &Vec<u8>)| match note(bytes) {
        _ if bytes == plain => step.to_string(),
        note => format!("{step} ; raw {note}"),
    };
    let mut lines: Vec<String> = pieces.iter().zip(&plain).map(describe).collect();
    if let Some(last) = lines.last_mut().filter(|_| plain.concat() != bytes) {
        *last += &format!("{} seal {}", if last.contains(';') { "" } else { " ;" }, seal(&plain));
    }
    Ok((1..).zip(lines).map(|(number, text)| Line { number, text }).collect())
}

/// Bytes in hex, with a long run of closing zeros as a count: `C0000D5A +200`.
fn note(bytes: &[u8]) -> String {
    let zeros = Some(bytes.iter().rev().take_while(|&&byte| byte == 0).count())
        .filter(|&zeros| zeros > 4 && zeros < bytes.len());
    let hex: String = bytes
        .iter()
        .take(bytes.len() - zeros.unwrap_or(0))
        .map(|byte| format!("{byte:02X}"))
        .collect();
    hex + &zeros.map(|zeros| format!(" +{zeros}")).unwrap_or_default()
}

/// The words after a keyword in a line's comment.
fn noted<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    let comment = tokens(text, 0)
        .find(|token| token.kind == Kind::Comment)
        .map_or("", |comment| comment.text);
    comment.split_whitespace().skip_while(move |&word| word != keyword).skip(1)
}

fn noted_bytes(text: &str) -> Option<Vec<u8>> {
    let mut words = noted(text, "raw");
    let pairs = words.next()?.as_bytes().chunks(2);
    let mut bytes: Vec<u8> = pairs
        .map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok())
        .collect::<Option<_>>()?;
    let zeros: usize =
        words.next().and_then(|word| word.strip_prefix('+')?.parse().ok()).unwrap_or(0);
    bytes.resize(bytes.len() + zeros.min(MAX_FILE_BYTES), 0);
    Some(bytes)
}

/// A listing that does not close with END is given one.
pub fn write(listing: &Listing) -> Result<Vec<u8>, Finding> {
    let read = |(number, text): (u32, &str)| {
        read_line(text)
            .map_err(|mistake| mistake.finding(|span| NUMBERING.place(number, text, span)))
    };
    let mut steps: Vec<Step> =
        listing.iter().map(|line| Ok(read(line)?.step)).collect::<Result<_, Finding>>()?;
    if steps.last() != Some(&Step::End) {
        steps.push(Step::End);
    }
    let mut lines = listing.iter();
    let placed = |bytes: Result<Vec<u8>, String>| {
        let (number, text) = lines.next().unwrap_or_default();
        bytes.map_err(|reason| {
            Finding::error(reason).at(NUMBERING.place(number, text, 0..text.len()))
        })
    };
    let plain: Vec<Vec<u8>> = plain_bytes(steps.iter()).map(placed).collect::<Result<_, _>>()?;
    Ok(as_it_was(listing, &steps, &plain).unwrap_or_else(|| plain.concat()))
}

/// The bytes of the file that a listing came from, if it is unchanged.
fn as_it_was(listing: &Listing, steps: &[Step], plain: &[Vec<u8>]) -> Option<Vec<u8>> {
    noted(listing.iter().next_back()?.1, "seal").next().filter(|&its| its == seal(plain))?;
    let mut bytes: Vec<u8> = Vec::new();
    for ((_, text), plain) in listing.iter().zip(plain) {
        bytes.extend(noted_bytes(text).as_ref().unwrap_or(plain));
        if bytes.len() > MAX_FILE_BYTES {
            return None;
        }
    }
    let says_the_same = decode::pieces(&bytes).ok()?.iter().map(|(step, _)| step).eq(steps);
    says_the_same.then_some(bytes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::hp41::text::extract;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), max_global_rejects: 20_000, ..Default::default() })]

        #[test]
        fn any_file_that_loads_survives_the_trip_through_text(body in prop::collection::vec(any::<u8>(), 0..24)) {
            let bytes = [&body[..], &[0xc4, 0x02, 0x2d]].concat();
            let listing = read(&bytes);
            prop_assume!(listing.is_ok());
            let text = NUMBERING.show_all(&listing.unwrap());
            prop_assert_eq!(write(&extract(&text).listing), Ok(bytes), "{}", text);
        }
    }
}
