//! Making in a draft the changes that were made at the prompt.

use std::collections::BTreeSet;

use super::Draft;

impl Draft {
    /// Its text, with each line that differs between `before` and `after` as it is in `after`. All
    /// other rows stay as they were typed.
    pub fn merged(&self, before: &Self, after: &Self) -> String {
        let numbering = self.model.language.numbering();
        let before = before.listing();
        let after = after.listing();
        let is_changed = |number: u32| before.get(number) != after.get(number);

        let mut rows = self.rows();
        let present: BTreeSet<u32> = rows.iter().filter_map(|row| Some(row.line?.number)).collect();
        let mut new_lines = after
            .iter()
            .filter(|&(number, _)| is_changed(number) && !present.contains(&number))
            .peekable();
        // New lines go above the empty row that a final line end leaves.
        let has_line_end = rows.pop_if(|last| last.text.is_empty()).is_some();

        let mut merged: Vec<String> = Vec::new();
        for row in rows {
            let Some(line) = row.line else {
                merged.push(row.text.to_owned());
                continue;
            };
            while let Some((number, text)) = new_lines.next_if(|&(number, _)| number < line.number)
            {
                merged.push(numbering.show(number, text));
            }
            if !is_changed(line.number) {
                merged.push(row.text.to_owned());
            } else if let Some(text) = after.get(line.number) {
                merged.push(numbering.show(line.number, text));
            }
        }
        merged.extend(new_lines.map(|(number, text)| numbering.show(number, text)));
        if has_line_end {
            merged.push(String::new());
        }
        merged.join("\n")
    }
}
