//! Text files: records of characters, and a pointer to one character.

use super::alpha::{ALPHA_CHARS, position};
use super::files::{Content, Selection, end_of_file, wrong_type};
use super::value::REGISTER_BYTES;
use super::{Calculator, flag};
use crate::hp41::charset::display_text;
use crate::hp41::fault::{Fault, Message};
use crate::hp41::functions::{Effect, Outcome};
use crate::hp41::number::Number;

pub const MAX_RECORD_CHARS: usize = 254;

/// The contents of a text file, which the calculator calls an ASCII file.
pub struct TextFile {
    /// The file's size, in registers.
    pub size: usize,
    records: Vec<Vec<u8>>,
    /// The record that the pointer is in.
    record: usize,
    /// The pointer's place within that record.
    character: usize,
}

impl TextFile {
    pub fn new(size: usize) -> Self {
        Self { size, records: Vec::new(), record: 0, character: 0 }
    }

    /// Each record takes a byte for its length, and one byte marks the end of the file.
    fn bytes_used(&self) -> usize {
        self.records.iter().map(|record| record.len() + 1).sum::<usize>() + 1
    }

    pub fn fits_in(&self, size: usize) -> bool {
        self.bytes_used() <= REGISTER_BYTES * size
    }

    fn require_room(&self, bytes: usize, record_length: usize) -> Result<(), Fault> {
        if record_length > MAX_RECORD_CHARS {
            return Err(Message::RecordTooLong
                .because(format!("a record holds {MAX_RECORD_CHARS} characters at most")));
        }
        if self.bytes_used() + bytes <= REGISTER_BYTES * self.size {
            Ok(())
        } else {
            Err(Message::EndOfFile.because("the file is full"))
        }
    }

    fn current(&mut self) -> Result<&mut Vec<u8>, Fault> {
        self.records.get_mut(self.record).ok_or_else(end_of_file)
    }

    /// The pointer as the number `rrr.ccc`.
    pub fn pointer(&self) -> Number {
        Number::counting(self.record * 1000 + self.character).shifted(-3)
    }

    pub fn seek(&mut self, record: usize, character: usize) -> Result<(), Fault> {
        let text = self.records.get(record).ok_or_else(end_of_file)?;
        if character >= text.len() {
            return Err(Message::EndOfRecord.because("that is past the end of the record"));
        }
        self.record = record;
        self.character = character;
        Ok(())
    }

    fn add_record(&mut self, at: usize, text: &[u8]) -> Result<(), Fault> {
        if !text.is_empty() {
            self.require_room(text.len() + 1, text.len())?;
            self.records.insert(at, text.to_vec());
            self.record = at;
            self.character = text.len();
        }
        Ok(())
    }

    pub fn append_record(&mut self, text: &[u8]) -> Result<(), Fault> {
        self.add_record(self.records.len(), text)
    }

    pub fn insert_record(&mut self, text: &[u8]) -> Result<(), Fault> {
        self.add_record(self.record.min(self.records.len()), text)
    }

    pub fn delete_record(&mut self) -> Result<(), Fault> {
        self.current()?;
        self.records.remove(self.record);
        self.character = 0;
        Ok(())
    }

    fn add_characters(&mut self, at: usize, text: &[u8]) -> Result<(), Fault> {
        if self.record == self.records.len() {
            return self.append_record(text);
        }
        let length = self.current()?.len();
        self.require_room(text.len(), length + text.len())?;
        let at = at.min(length);
        self.current()?.splice(at..at, text.iter().copied());
        self.character = at + text.len();
        Ok(())
    }

    pub fn append_characters(&mut self, text: &[u8]) -> Result<(), Fault> {
        self.add_characters(usize::MAX, text)
    }

    pub fn insert_characters(&mut self, text: &[u8]) -> Result<(), Fault> {
        self.add_characters(self.character, text)
    }

    fn delete_characters(&mut self, count: usize) -> Result<(), Fault> {
        let from = self.character;
        let record = self.current()?;
        record.drain(from.min(record.len())..from.saturating_add(count).min(record.len()));
        if record.is_empty() { self.delete_record() } else { Ok(()) }
    }

    /// Reads up to `count` characters, from the next record if this one has been read to its end.
    /// Also returns whether the record has more.
    fn read(&mut self, count: usize) -> Result<(Vec<u8>, bool), Fault> {
        if self.character >= self.current()?.len() {
            self.seek(self.record + 1, 0)?;
        }
        let from = self.character;
        let rest = self.current()?.get(from..).unwrap_or_default();
        let taken = rest.get(..count).unwrap_or(rest).to_vec();
        let has_more = rest.len() > count;
        self.character += taken.len();
        Ok((taken, has_more))
    }

    /// Searches from the pointer on. If the text is found, moves the pointer there and returns it.
    fn find(&mut self, wanted: &[u8]) -> Option<Number> {
        for (number, record) in self.records.iter().enumerate().skip(self.record) {
            let from = if number == self.record { self.character } else { 0 };
            if let Some(rest) = record.get(from..)
                && let Some(offset) = position(rest, wanted)
            {
                self.record = number;
                self.character = from + offset;
                return Some(self.pointer());
            }
        }
        None
    }
}

impl Calculator {
    pub fn text_file(&mut self, selection: Selection) -> Result<&mut TextFile, Fault> {
        match self.file(selection)? {
            Content::Text(file) => Ok(file),
            Content::Data { .. } | Content::Program { .. } => Err(wrong_type("text")),
        }
    }

    /// Changes the working file, given what ALPHA holds.
    pub fn write_text(
        &mut self,
        change: impl FnOnce(&mut TextFile, &[u8]) -> Result<(), Fault>,
    ) -> Outcome {
        let text = self.alpha.text().to_vec();
        change(self.text_file(Selection::Working)?, &text)?;
        Ok(Effect::Next)
    }

    pub fn delete_characters(&mut self) -> Outcome {
        let count = self.x().whole()?;
        self.write_text(|file, _| file.delete_characters(count))
    }

    /// GETREC, and ARCLREC, which appends.
    pub fn read_text(&mut self, appends: bool) -> Outcome {
        let room = ALPHA_CHARS - if appends { self.alpha.text().len() } else { 0 };
        let (text, has_more) = self.text_file(Selection::Working)?.read(room)?;
        if appends {
            self.alpha.append(&text)
        } else {
            self.alpha.set(&text)
        }
        self.flags.set(flag::MORE_IN_RECORD, has_more);
        Ok(Effect::Next)
    }

    pub fn find_text(&mut self) -> Outcome {
        let wanted = self.alpha.text().to_vec();
        let found = self.text_file(Selection::Working)?.find(&wanted);
        self.recall(found.unwrap_or(Number::from(-1)))
    }

    pub fn text_room(&mut self) -> Outcome {
        let file = self.text_file(Selection::Working)?;
        let room = REGISTER_BYTES * file.size - file.bytes_used();
        self.recall(Number::counting(room))
    }

    pub fn begin_editing(&mut self) -> Outcome {
        self.text_file(Selection::Named)?;
        Ok(Effect::Edit)
    }

    /// The records of the working file, numbered as ED shows them.
    pub fn numbered_records(&mut self) -> Vec<String> {
        let Ok(file) = self.text_file(Selection::Working) else { return Vec::new() };
        file.records
            .iter()
            .enumerate()
            .map(|(number, record)| format!("{number:02} {}", display_text(record)))
            .collect()
    }
}
