//! Reading and writing the registers of a data file.

use super::files::{Content, Selection, end_of_file, wrong_type};
use super::{Calculator, Value};
use crate::hp41::fault::Fault;
use crate::hp41::functions::{Flow, Outcome};

impl Calculator {
    fn data_file(&mut self, selection: Selection) -> Result<(&mut Vec<Value>, &mut usize), Fault> {
        match self.file(selection)? {
            Content::Data { registers, pointer } => Ok((registers, pointer)),
            _ => Err(wrong_type("data")),
        }
    }

    /// So many registers of a file from a place on, or from its pointer, which moves past them.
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
        Ok(Flow::Next)
    }

    pub fn get_x(&mut self) -> Outcome {
        let value = self.advance(Selection::Working, None, 1)?.first().copied();
        self.recall(value.unwrap_or_default())
    }

    pub fn save_registers(&mut self) -> Outcome {
        let values = self.registers.clone();
        self.advance(Selection::Named, Some(0), values.len())?.copy_from_slice(&values);
        Ok(Flow::Next)
    }

    /// GETR stops at the end of the file or of the registers, whichever comes first.
    pub fn get_registers(&mut self) -> Outcome {
        let count = self.data_file(Selection::Named)?.0.len().min(self.registers.len());
        let values = self.advance(Selection::Named, Some(0), count)?.to_vec();
        self.with(|calculator| _ = calculator.registers.splice(..count, values))
    }

    /// SAVERX and GETRX.
    pub fn transfer_block(&mut self, saves: bool) -> Outcome {
        let [first, last, _] = self.x().number()?.fields(3, 0);
        let block = self.span(first, last)?;
        let mut values = self.registers.get(block.clone()).unwrap_or_default().to_vec();
        let part = self.advance(Selection::Working, None, values.len())?;
        if saves {
            part.copy_from_slice(&values)
        } else {
            values.copy_from_slice(part)
        }
        self.with(|calculator| _ = calculator.registers.splice(block, values))
    }
}
