//! Makes fixes in the bytes of a file, and changes no other byte.
//!
//! A loader does not say where each character of a line came from. So a fix is made where the file
//! looks most like its line, and the file is loaded again. The place was right only if that gives
//! the listing with the fix made.

use memchr::memmem;

use super::Repair;
use crate::listing::{Listing, encoded_like};
use crate::machine::{Loaded, count_mistakes};
use crate::sorting::SharedSort;

/// How many places are tried for one fix.
const PLACES_TRIED: usize = 4;
/// The most bytes that are loaded again for one round of fixes, while wrong places are ruled out.
const BYTES_RELOADED: usize = 64 << 20;

/// Why a fix could not be made in a file.
#[derive(Debug, PartialEq, Eq)]
pub enum Unplaced {
    /// The file does not have this line as the listing has it.
    NotFound(u32),
    /// With the fix in this line, the loader finds more wrong: a check code matched it, say.
    Contradicted(u32),
}

/// Bytes of the file to replace.
#[derive(Clone)]
struct Splice {
    start: usize,
    removed: usize,
    inserted: Vec<u8>,
}

/// The file with one round of [`sure_repairs`](super::sure_repairs) made. `load` reads a file as
/// this one was read.
///
/// # Errors
/// The first fix that has no certain place.
pub fn place(
    bytes: &[u8],
    repairs: &[Repair],
    load: &dyn Fn(&[u8]) -> Option<Loaded>,
) -> Result<Vec<u8>, Unplaced> {
    let Some(first) = repairs.first() else { return Ok(bytes.to_vec()) };
    let loaded = load(bytes).ok_or(Unplaced::NotFound(first.number))?;
    let mut placer =
        Placer { bytes, loaded, load, loads_left: BYTES_RELOADED / bytes.len().max(1) };
    let fixes: Vec<(&Repair, Vec<Splice>)> =
        repairs.iter().map(|repair| (repair, likely_splices(bytes, repair))).collect();
    let splices = placer.settle(&fixes)?;
    // Places that are each right alone could still overlap.
    placer.verified(repairs.iter(), &splices).map_err(|why| why(first.number))
}

struct Placer<'a> {
    bytes: &'a [u8],
    loaded: Loaded,
    load: &'a dyn Fn(&[u8]) -> Option<Loaded>,
    loads_left: usize,
}

impl Placer<'_> {
    /// The right one of each fix's splices. The first nearly always is, so all are tried at once,
    /// and by halves if that fails.
    fn settle(&mut self, fixes: &[(&Repair, Vec<Splice>)]) -> Result<Vec<Splice>, Unplaced> {
        if let [(repair, splices)] = fixes {
            return self.settle_one(repair, splices).map(|splice| vec![splice]);
        }
        let firsts: Vec<Splice> =
            fixes.iter().filter_map(|(_, all)| all.first().cloned()).collect();
        if self.has_load_left() && self.verified(fixes.iter().map(|(fix, _)| *fix), &firsts).is_ok()
        {
            return Ok(firsts);
        }
        let (left, right) = fixes.split_at(fixes.len() / 2);
        Ok([self.settle(left)?, self.settle(right)?].concat())
    }

    fn settle_one(&mut self, repair: &Repair, splices: &[Splice]) -> Result<Splice, Unplaced> {
        for splice in splices {
            if !self.has_load_left() {
                break;
            }
            let result = self.verified([repair].into_iter(), std::slice::from_ref(splice));
            match result.map_err(|why| why(repair.number)) {
                Ok(_) => return Ok(splice.clone()),
                Err(Unplaced::NotFound(_)) => {}
                Err(contradicted) => return Err(contradicted),
            }
        }
        Err(Unplaced::NotFound(repair.number))
    }

    fn has_load_left(&mut self) -> bool {
        self.loads_left = self.loads_left.saturating_sub(1);
        self.loads_left > 0
    }

    /// The file with the splices made, if it loads as the listing with the fixes made.
    fn verified<'r>(
        &self,
        repairs: impl Iterator<Item = &'r Repair>,
        splices: &[Splice],
    ) -> Result<Vec<u8>, fn(u32) -> Unplaced> {
        let mut expected: Listing = self.loaded.listing.clone();
        for repair in repairs {
            expected.set(repair.number, Some(repair.text.clone()));
        }
        let Some(bytes) = spliced(self.bytes, splices) else { return Err(Unplaced::NotFound) };
        match (self.load)(&bytes) {
            Some(loaded) if loaded.listing == expected => {
                if count_mistakes(&loaded.findings) > count_mistakes(&self.loaded.findings) {
                    return Err(Unplaced::Contradicted);
                }
                Ok(bytes)
            }
            _ => Err(Unplaced::NotFound),
        }
    }
}

/// `None` if two splices overlap.
fn spliced(bytes: &[u8], splices: &[Splice]) -> Option<Vec<u8>> {
    let mut in_order: Vec<&Splice> = splices.iter().collect();
    in_order.order_by(|splice| splice.start);
    let mut result: Vec<u8> = Vec::with_capacity(bytes.len());
    let mut done = 0;
    for splice in in_order {
        result.extend(bytes.get(done..splice.start)?);
        result.extend(&splice.inserted);
        done = splice.start + splice.removed;
    }
    result.extend(bytes.get(done..)?);
    Some(result)
}

/// The places where a fix could go, those with most of its line around them first. Of two alike the
/// later comes first, since a later line supersedes an earlier one.
fn likely_splices(bytes: &[u8], repair: &Repair) -> Vec<Splice> {
    let Some(old) = repair.finding.place.as_ref().map(|place| place.text.as_str()) else {
        return Vec::new();
    };
    let Some([before, removed, inserted, after]) = least_change(old, repair) else {
        return Vec::new();
    };
    // Where nothing is removed, the characters on either side show the place.
    let last_before = before.chars().next_back().map(String::from).unwrap_or_default();
    let first_after = after.chars().next().map(String::from).unwrap_or_default();
    let [before, removed, inserted, after, last_before, first_after] =
        [before, removed, inserted, after, &last_before, &first_after]
            .map(|text| encoded_like(bytes, text));
    let mut starts: Vec<usize> = Vec::new();
    if removed.is_empty() {
        starts.extend(memmem::find_iter(bytes, &last_before).map(|at| at + last_before.len()));
        if !first_after.is_empty() {
            starts.extend(memmem::find_iter(bytes, &first_after));
        }
    } else {
        // `find_iter` would miss the second of two that overlap.
        let firsts = removed.first().map(|&first| memchr::memchr_iter(first, bytes));
        let is_match = |at: &usize| bytes.get(*at..).is_some_and(|rest| rest.starts_with(&removed));
        starts.extend(firsts.into_iter().flatten().filter(is_match));
    }

    let mut best: Vec<(usize, usize)> = Vec::new();
    for start in starts {
        let (head, tail) = bytes.split_at(start);
        let tail = tail.get(removed.len()..).unwrap_or_default();
        let alike = common_length(head.iter().rev(), before.iter().rev())
            + common_length(tail.iter(), after.iter());
        let rank = best.partition_point(|&better| better > (alike, start));
        if rank < PLACES_TRIED && best.get(rank) != Some(&(alike, start)) {
            best.insert(rank, (alike, start));
            best.truncate(PLACES_TRIED);
        }
    }
    let splice = |(_, start)| Splice { start, removed: removed.len(), inserted: inserted.clone() };
    best.into_iter().map(splice).collect()
}

/// What stands before a fix in its line, what it removes and inserts, and what stands after it. The
/// characters of a word that stay as they are count as standing before or after.
fn least_change<'a>(line: &'a str, repair: &'a Repair) -> Option<[&'a str; 4]> {
    let mut inserted = repair.fix.replacement();
    let span = repair.fix.span();
    let mut end = line.len().checked_sub(repair.text.len() - span.start - inserted.len())?;
    let mut start = end.checked_sub(span.len())?;
    while let Some(same) = line.get(start..end)?.chars().next()
        && let Some(rest) = inserted.strip_prefix(same)
    {
        start += same.len_utf8();
        inserted = rest;
    }
    while let Some(same) = line.get(start..end)?.chars().next_back()
        && let Some(rest) = inserted.strip_suffix(same)
    {
        end -= same.len_utf8();
        inserted = rest;
    }
    Some([line.get(..start)?, line.get(start..end)?, inserted, line.get(end..)?])
}

fn common_length<'a>(a: impl Iterator<Item = &'a u8>, b: impl Iterator<Item = &'a u8>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}
