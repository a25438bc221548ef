//! Extended memory: its files, the working one among them, and what can be done to any kind.

use super::registers::MEMORY_REGISTERS;
use super::text_files::TextFile;
use super::value::REGISTER_BYTES;
use super::{Calculator, Instruction, LARGEST_COUNT, Value};
use crate::hp41::charset::display_text;
use crate::hp41::fault::{Fault, Message};
use crate::hp41::functions::{Effect, Outcome};
use crate::hp41::number::Number;
use crate::hp41::raw;

/// The largest file, as on a calculator with both Extended Memory modules.
pub const EXTENDED_REGISTERS: usize = 600;
/// Each file takes this many registers more, for its name and its pointer.
const HEADER_REGISTERS: usize = 2;
const NAME_CHARS: usize = 7;

/// The files of extended memory, in the order of the directory.
#[derive(Default)]
pub struct Files {
    files: Vec<File>,
    /// The index of the working file.
    working: Option<usize>,
}

pub struct File {
    name: Vec<u8>,
    pub content: Content,
}

/// What a file holds, for each type of file.
pub enum Content {
    Data { registers: Vec<Value>, pointer: usize },
    Text(TextFile),
    Program { steps: Vec<Instruction>, bytes: usize },
}

/// Which file a function works on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    Working,
    /// The one named in ALPHA, which becomes the working file. With no name, the working file.
    Named,
}

impl Content {
    /// The size in registers.
    fn size(&self) -> usize {
        match self {
            Self::Data { registers, .. } => registers.len(),
            Self::Text(text) => text.size,
            // One byte more holds a checksum.
            Self::Program { bytes, .. } => (bytes + 1).div_ceil(REGISTER_BYTES),
        }
    }

    /// The file's type, as EMDIRX gives it.
    fn kind(&self) -> &'static str {
        match self {
            Self::Data { .. } => "DA",
            Self::Text(_) => "AS",
            Self::Program { .. } => "PR",
        }
    }
}

pub fn wrong_type(wanted: &str) -> Fault {
    Message::FileType.because(format!("this needs a {wanted} file"))
}

/// A name ends at a comma, and only its first seven characters count.
fn file_name(text: &[u8]) -> Vec<u8> {
    let name: Vec<u8> =
        text.iter().copied().take_while(|&code| code != b',').take(NAME_CHARS).collect();
    name.trim_ascii_end().to_vec()
}

fn no_name() -> Fault {
    Message::NameError.because("ALPHA must hold the name of the file")
}

impl Files {
    /// How large one more file could be.
    pub fn room(&self) -> usize {
        EXTENDED_REGISTERS.saturating_sub(self.used())
    }

    fn used(&self) -> usize {
        self.files.iter().map(|file| file.content.size() + HEADER_REGISTERS).sum()
    }

    /// Fails unless there is room for a file of a size, once `freed` registers have been given up.
    fn require_room(&self, size: usize, freed: usize) -> Result<(), Fault> {
        let room = EXTENDED_REGISTERS.saturating_sub(self.used() - freed);
        if size <= room {
            Ok(())
        } else {
            Err(Message::NoRoom.because(format!("extended memory has room for {room} registers")))
        }
    }

    /// The lines that EMDIR shows.
    pub fn directory(&self) -> Vec<String> {
        let entry = |file: &File| {
            format!(
                "{:8}{:.1}{:03}",
                display_text(&file.name),
                file.content.kind(),
                file.content.size()
            )
        };
        self.files.iter().map(entry).collect()
    }

    fn find(&self, name: &[u8]) -> Option<usize> {
        self.files.iter().position(|file| file.name == name)
    }

    /// Adds a file, which becomes the working one. A program replaces a program of its name.
    fn add(&mut self, name: Vec<u8>, content: Content) -> Outcome {
        if name.is_empty() {
            return Err(no_name());
        }
        let existing = self.files.iter().find(|file| file.name == name).map(|file| &file.content);
        let freed = match (existing, &content) {
            (None, _) => 0,
            (Some(old @ Content::Program { .. }), Content::Program { .. }) => {
                old.size() + HEADER_REGISTERS
            }
            (Some(_), _) => {
                return Err(Message::DuplicateFile.because("there is a file of that name already"));
            }
        };
        self.require_room(content.size(), freed)?;
        self.files.retain(|file| file.name != name);
        self.working = Some(self.files.len());
        self.files.push(File { name, content });
        Ok(Effect::Next)
    }
}

impl Calculator {
    /// The contents of the selected file.
    pub fn file(&mut self, selection: Selection) -> Result<&mut Content, Fault> {
        let name = file_name(self.alpha.text());
        if selection == Selection::Named && !name.is_empty() {
            let missing = || {
                Message::FileNotFound
                    .because(format!("there is no file \"{}\"", display_text(&name)))
            };
            self.files.working = Some(self.files.find(&name).ok_or_else(missing)?);
        }
        let working = self.files.working.and_then(|working| self.files.files.get_mut(working));
        working
            .map(|file| &mut file.content)
            .ok_or_else(|| Message::FileNotFound.because("there is no working file"))
    }

    /// The file named in ALPHA, for the functions that will not fall back on the working file.
    fn named_file(&mut self) -> Result<&mut Content, Fault> {
        if file_name(self.alpha.text()).is_empty() {
            Err(no_name())
        } else {
            self.file(Selection::Named)
        }
    }

    fn size_in_x(&self) -> Result<usize, Fault> {
        let size = self.x().whole()?;
        if !(1..=LARGEST_COUNT).contains(&size) {
            return Err(Message::DataError.because("a file has 1 to 999 registers"));
        }
        Ok(size)
    }

    pub fn create_data_file(&mut self) -> Outcome {
        let registers = vec![Value::default(); self.size_in_x()?];
        self.files.add(file_name(self.alpha.text()), Content::Data { registers, pointer: 0 })
    }

    pub fn create_text_file(&mut self) -> Outcome {
        let file = TextFile::new(self.size_in_x()?);
        self.files.add(file_name(self.alpha.text()), Content::Text(file))
    }

    pub fn file_size(&mut self) -> Outcome {
        let size = self.file(Selection::Named)?.size();
        self.recall(Number::counting(size))
    }

    pub fn clear_file(&mut self) -> Outcome {
        let content = self.named_file()?;
        *content = match content {
            Content::Data { registers, .. } => {
                Content::Data { registers: vec![Value::default(); registers.len()], pointer: 0 }
            }
            Content::Text(text) => Content::Text(TextFile::new(text.size)),
            Content::Program { .. } => return Err(wrong_type("data or text")),
        };
        Ok(Effect::Next)
    }

    pub fn purge_file(&mut self) -> Outcome {
        self.named_file()?;
        let name = file_name(self.alpha.text());
        self.files.files.retain(|file| file.name != name);
        self.files.working = None;
        Ok(Effect::Next)
    }

    /// RESZFL. Only a negative X may cut off the registers of a data file that are in use.
    pub fn resize_file(&mut self) -> Outcome {
        let size = self.size_in_x()?;
        let may_cut = self.x().number()?.is_negative();
        let old_size = self.file(Selection::Working)?.size();
        self.files.require_room(size, old_size + HEADER_REGISTERS)?;
        match self.file(Selection::Working)? {
            Content::Data { registers, pointer }
                if may_cut
                    || registers.iter().skip(size).all(|&value| value == Value::default()) =>
            {
                registers.resize(size, Value::default());
                *pointer = size.min(*pointer);
            }
            Content::Text(text) if text.fits_in(size) => text.size = size,
            Content::Program { .. } => return Err(wrong_type("data or text")),
            Content::Data { .. } | Content::Text(_) => {
                return Err(Message::FileSize.because("that would cut off what the file holds"));
            }
        }
        Ok(Effect::Next)
    }

    pub fn seek(&mut self, selection: Selection) -> Outcome {
        let [record, character, _] = self.x().number()?.fields(3, 0);
        match self.file(selection)? {
            Content::Data { registers, pointer } if record < registers.len() => *pointer = record,
            Content::Data { .. } => return Err(end_of_file()),
            Content::Text(text) => text.seek(record, character)?,
            Content::Program { .. } => return Err(wrong_type("data or text")),
        }
        Ok(Effect::Next)
    }

    pub fn recall_pointer(&mut self, selection: Selection) -> Outcome {
        let pointer = match self.file(selection)? {
            Content::Data { pointer: count, .. } | Content::Program { bytes: count, .. } => {
                Number::counting(*count)
            }
            Content::Text(text) => text.pointer(),
        };
        self.recall(pointer)
    }

    /// EMDIRX.
    pub fn directory_entry(&mut self) -> Outcome {
        let index = self.size_in_x()? - 1;
        let Some(file) = self.files.files.get(index) else { return self.replace_x(Number::ZERO) };
        self.alpha.set(&file.name);
        self.files.working = Some(index);
        self.replace_x(Value::text(file.content.kind().as_bytes()))
    }

    /// SAVEP. ALPHA holds the program's label, and after a comma the file's name if that differs.
    pub fn save_program(&mut self) -> Outcome {
        let mut names = self.alpha.text().splitn(2, |&code| code == b',');
        let label = names.next().unwrap_or_default();
        let steps = self.program.copy(self.program_named(label)?);
        let bytes =
            raw::size(steps.iter().filter_map(|instruction| instruction.step.as_ref().ok()));
        self.files.add(file_name(names.next().unwrap_or(label)), Content::Program { steps, bytes })
    }

    /// GETP, which replaces the last program, and GETSUB, which comes after it.
    pub fn get_program(&mut self, replaces_last: bool) -> Outcome {
        let Content::Program { steps, bytes } = self.named_file()? else {
            return Err(wrong_type("program"));
        };
        let steps = steps.clone();
        let needed = bytes.div_ceil(REGISTER_BYTES);
        let last = self.program.last();
        let used = self.registers.len() + self.program.registers_used();
        if !replaces_last && used + needed > MEMORY_REGISTERS {
            return Err(Message::NoRoom.because("main memory is full"));
        }
        // What is read in stays the last program, so it needs no END but the one that memory has.
        let body = steps.split_last().map(|(_, body)| body).unwrap_or_default();
        let keeps_last = !replaces_last && last.len() > 1;
        let start = if keeps_last { last.end } else { last.start };
        self.program.replace_from(start, body);
        Ok(Effect::Next)
    }
}

pub fn end_of_file() -> Fault {
    Message::EndOfFile.because("that is past the end of the file")
}
