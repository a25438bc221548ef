//! Gathers the items of a program's DATA statements.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::basic::fields;
use crate::basic::program::ParsedLine;
use crate::basic::real::Real;
use crate::basic::syntax::ast::StatementKind;

/// One item for READ.
#[derive(Debug)]
pub struct DataItem {
    pub text: String,
    pub position: DataPosition,
    /// Whether text follows its closing quote.
    pub has_stray_text: bool,
    /// The item as a number and as a string, once it has been read as one.
    pub number: OnceCell<Option<Real>>,
    pub characters: OnceCell<Vec<char>>,
}

impl DataItem {
    /// Its number, if that has been read and is an integer, which any variable takes as it is.
    #[inline]
    pub fn integer(&self) -> Option<i16> {
        let number = (*self.number.get()?)?;
        let whole = number.nearest as i16;
        if Real::from(f64::from(whole)).to_bits() == number.to_bits() { Some(whole) } else { None }
    }
}

/// Where an item stands in the text. Unlike an index into all items, this outlasts an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DataPosition {
    pub line: u32,
    /// How many items come before it in its DATA statement.
    pub index: usize,
}

/// The items of every DATA statement that READ finds.
pub fn collect(lines: &[Rc<ParsedLine>]) -> Vec<DataItem> {
    let mut items: Vec<DataItem> = Vec::new();
    for line in lines {
        let Some(number) = line.id.number() else { continue };
        for statement in &line.statements {
            if !line.dialect.rules.finds_data_after_if && statement.kind.guards_rest() {
                break;
            }
            if let StatementKind::Data(text) = &statement.kind
                && line.is_top_level(statement)
            {
                let (texts, stray) = fields::split_with_rest(text);
                for (index, &text) in texts.iter().enumerate() {
                    let position = DataPosition { line: number, index };
                    let has_stray_text = !stray.is_empty() && index + 1 == texts.len();
                    items.push(DataItem {
                        text: text.to_owned(),
                        position,
                        has_stray_text,
                        number: OnceCell::new(),
                        characters: OnceCell::new(),
                    });
                }
            }
        }
    }
    items
}
