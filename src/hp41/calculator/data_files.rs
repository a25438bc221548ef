//! Reading and writing the registers of a data file.

use super::files::{Content, Selection, end_of_file, wrong_type};
use super::{Calculator, Value};
use crate::hp41::fault::Fault;
use crate::hp41::functions::{Effect, Outcome};

impl Calculator {
    /// The registers and the pointer of a data file.
    fn data_file(&mut self, selection: Selection) -> Result<(&mut Vec<Value>, &mut usize), Fault> {
        match self.file(selection)? {
            Content::Data { registers, pointer } => Ok((registers, pointer)),
            Content::Text(_) | Content::Program { .. } => Err(wrong_type("data")),
        }
    }

    /// The `count` registers of a file at `from`, or else at its pointer. The pointer moves past
    /// them.
    fn advance(
        &mut self,
        selection: Selection,
        from: Option<usize>,
        count: usize,
    ) -> Result<&mut [Value], Fault> {
        let (registers, pointer) = self.data_file(selection)?;
        let start = from.unwrap_or(*pointer);
        let part = registers.get_mut(start..start + count).ok_or_else(end_of_file)?;
        *pointer = start + count;
        Ok(part)
    }

    pub fn save_x(&mut self) -> Outcome {
        let x = self.x();
        self.advance(Selection::Working, None, 1)?.fill(x);
        Ok(Effect::Next)
    }

    pub fn get_x(&mut self) -> Outcome {
        let value = self.advance(Selection::Working, None, 1)?.first().copied();
        self.recall(value.unwrap_or_default())
    }

    pub fn save_registers(&mut self) -> Outcome {
        let values = self.registers.clone();
        self.advance(Selection::Named, Some(0), values.len())?.copy_from_slice(&values);
        Ok(Effect::Next)
    }

    /// GETR stops at the end of the file or of the registers, whichever comes first.
    pub fn get_registers(&mut self) -> Outcome {
        let (file, _) = self.data_file(Selection::Named)?;
        let count = file.len().min(self.registers.len());
        let values = self.advance(Selection::Named, Some(0), count)?.to_vec();
        self.registers.splice(..count, values);
        Ok(Effect::Next)
    }

    /// SAVERX and GETRX.
    pub fn transfer_block(&mut self, saves: bool) -> Outcome {
        let [first, last, _] = self.x().number()?.fields(3, 0);
        let block = self.span(first, last)?;
        if saves {
            // `span` has checked that the registers exist.
            let values = self.registers.get(block).unwrap_or(&[]).to_vec();
            self.advance(Selection::Working, None, values.len())?.copy_from_slice(&values);
        } else {
            let values = self.advance(Selection::Working, None, block.len())?.to_vec();
            self.registers.splice(block, values);
        }
        Ok(Effect::Next)
    }
}
