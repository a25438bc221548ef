//! Giving numbers to the rows of a draft that have none.

use super::Draft;
use super::rows::{Row, RowLine};
use crate::diagnostic::Finding;

impl Draft {
    /// Its text, with a number before a row and before the rows without one that adjoin it. On a
    /// calculator, the steps below move up to make room.
    ///
    /// # Errors
    /// If there are too few numbers free.
    pub fn numbered(&self, row: usize) -> Result<String, Finding> {
        let rows = self.rows();
        let (above, below) = rows.split_at(row.min(rows.len()));
        let start = above.iter().rposition(|row| !row.is_stray()).map_or(0, |at| at + 1);
        let end = above.len() + below.iter().take_while(|row| row.is_stray()).count();
        let (above, rest) = rows.split_at(start);
        let (strays, below) = rest.split_at(end - start);

        let numbering = self.model.language.numbering();
        let mut previous = above.iter().rev().find_map(|row| row.line);
        let limit = below.iter().find_map(|row| Some(row.line?.number));
        let step = self.step_between(previous, limit, strays.len());
        let mut numbered: Vec<String> = above.iter().map(|row| row.text.to_owned()).collect();
        for stray in strays {
            let number = self.number_after(previous, step)?;
            numbered.push(numbering.show(number, stray.text));
            previous = Some(RowLine { number, text: stray.text });
        }

        let last = previous.map_or(0, |line| line.number);
        if self.model.language.is_calculator() {
            numbered.extend(self.moved_above(last, below)?);
        } else if let Some(limit) = limit.filter(|&limit| limit <= last) {
            let error = Finding::error(format!("there is no room above {}", numbering.name(limit)));
            return Err(error.hint("RENUM or INSERT at the prompt makes room, and mends the jumps"));
        } else {
            numbered.extend(below.iter().map(|row| row.text.to_owned()));
        }
        Ok(numbered.join("\n"))
    }

    /// The usual step, or a smaller one with which so many lines fit below the `limit`.
    fn step_between(&self, previous: Option<RowLine<'_>>, limit: Option<u32>, count: usize) -> u32 {
        let usual = self.model.language.numbering().step;
        let Some(limit) = limit else { return usual };
        let room = limit.saturating_sub(previous.map_or(0, |line| line.number));
        (room / u32::try_from(count + 1).unwrap_or(u32::MAX)).clamp(1, usual.max(1))
    }

    fn number_after(&self, previous: Option<RowLine<'_>>, step: u32) -> Result<u32, Finding> {
        let numbering = self.model.language.numbering();
        match (previous, self.model.language.addressed_listing()) {
            (None, Some(_)) => Ok(numbering.first),
            (None, None) => Ok(step),
            (Some(line), Some(addressing)) => {
                numbering.advanced(line.number, addressing.length(line.text).max(1))
            }
            (Some(line), None) => numbering.advanced(line.number, step),
        }
    }

    /// Some rows, of which those that are in the way of the number `last` have higher numbers.
    fn moved_above(&self, mut last: u32, rows: &[Row<'_>]) -> Result<Vec<String>, Finding> {
        let numbering = self.model.language.numbering();
        let mut moved: Vec<String> = Vec::new();
        let mut has_room = false;
        for row in rows {
            match row.line {
                Some(line) if !has_room && line.number <= last => {
                    last = numbering.advanced(last, 1)?;
                    moved.push(numbering.show(last, line.text));
                }
                line => {
                    has_room |= line.is_some();
                    moved.push(row.text.to_owned());
                }
            }
        }
        Ok(moved)
    }
}
