//! The text of a saved web page, and of a fragment that still has its entities.

use html5gum::{DefaultEmitter, State, Token, Tokenizer};

use super::{Syntax, shows_in_code, table};
use crate::diagnostic::{Finding, abridged};
use crate::listing::rows;

/// The elements whose text stands on rows of its own.
const BLOCKS: &str = "\
    html head body p div h1 h2 h3 h4 h5 h6 ul ol li dl dt dd hr center blockquote section \
    article main header footer nav table tbody thead tfoot caption";
/// The elements whose text is code, with its spacing as it is.
const PREFORMATTED: &str = "pre xmp listing plaintext textarea";
/// The elements whose text is not shown.
const HIDDEN: &str = "script style title template";
/// The elements that are met within a listing. Any other `<word>` there is the listing's own text.
const INLINE: &str = "\
    a b i u s em strong span font code tt kbd samp var sub sup small big mark br wbr nobr img tr \
    td th";
/// With the blocks and the preformatted elements, those that show that a text is HTML.
const DISTINCTIVE: &str = "br code span tt font tr td";
/// The longest name of an entity, with its `&` and `;`.
const LONGEST_ENTITY: usize = 33;

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

/// The name in the tag that a text starts with, and what follows the name.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix("</").or(text.strip_prefix('<'))?;
    if !rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    Some(rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len())))
}

/// Whether a text starts with a tag that only HTML has.
fn opens_markup(text: &str) -> bool {
    let is_doctype =
        text.get(..14).is_some_and(|start| start.eq_ignore_ascii_case("<!DOCTYPE html"));
    let is_tag = tag_name(text).is_some_and(|(name, after)| {
        let is_known =
            [BLOCKS, PREFORMATTED, DISTINCTIVE].iter().any(|names| is_among(names, name));
        is_known && closes_or_has_attribute(after)
    });
    is_doctype || is_tag
}

/// Whether what follows a name makes it a tag, as ` THEN 10` after `A<B` does not.
fn closes_or_has_attribute(after: &str) -> bool {
    let attribute = after.trim_start();
    let after_attribute =
        attribute.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
    attribute.starts_with('>')
        || attribute.starts_with("/>")
        || attribute != after && after_attribute.starts_with('=')
}

pub fn without_tags(text: &str, syntax: &dyn Syntax) -> Option<String> {
    if !shows_in_code(text, syntax, &['<'], opens_markup) {
        return None;
    }
    Some(page_text(&with_comparisons_escaped(text)))
}

/// Escapes each `<` that only looks like the start of a tag. Old pages hold `IF A<B THEN` as it is,
/// and an HTML parser would swallow all from there to the next `>`.
fn with_comparisons_escaped(page: &str) -> String {
    let mut escaped = String::with_capacity(page.len());
    let mut is_in_code = false;
    for (at, c) in page.char_indices() {
        if c == '<'
            && let Some(rest) = page.get(at..)
            && let Some((name, after)) = tag_name(rest)
        {
            if is_among(PREFORMATTED, name) {
                is_in_code = !rest.starts_with("</");
            } else if !is_tag(name, after, is_in_code) {
                escaped.push_str("&lt;");
                continue;
            }
        }
        escaped.push(c);
    }
    escaped
}

/// Whether `<name`, with `after` following it, is a tag and not a comparison.
fn is_tag(name: &str, after: &str, is_in_code: bool) -> bool {
    let is_known = [BLOCKS, INLINE, HIDDEN].iter().any(|names| is_among(names, name));
    if is_known {
        // A name of one letter could well be a variable's.
        name.len() > 1 || closes_or_has_attribute(after)
    } else {
        !is_in_code && (closes_or_has_attribute(after) || after.starts_with([':', '-']))
    }
}

fn page_text(page: &str) -> String {
    let mut emitter: DefaultEmitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut layout = PageText::default();
    for token in Tokenizer::new_with_emitter(page, emitter).flatten() {
        match token {
            Token::StartTag(tag) => layout.tag(&String::from_utf8_lossy(&tag.name), true),
            Token::EndTag(tag) => layout.tag(&String::from_utf8_lossy(&tag.name), false),
            Token::String(text) if !layout.is_hidden => {
                layout.block += &String::from_utf8_lossy(&text)
            }
            _ => {}
        }
    }
    // This ends whatever the page has left open.
    layout.tag("table", false);
    layout.text.replace('\u{a0}', " ")
}

/// Lays the text of a page out in rows, about as a browser would.
#[derive(Default)]
struct PageText {
    text: String,
    /// The text since the last block began or ended, with [`BREAK`] for each `<br>`.
    block: String,
    /// The rows of cells of the current table that have not been added to `text` yet.
    table: Vec<Vec<String>>,
    is_in_cell: bool,
    is_preformatted: bool,
    is_hidden: bool,
}

/// Stands for `<br>`. The tokenizer makes every line end LF, so no text holds this character.
const BREAK: char = '\r';

impl PageText {
    fn tag(&mut self, name: &str, opens: bool) {
        match name {
            "br" => self.block.push(BREAK),
            "td" | "th" | "tr" | "table" => self.table_tag(name, opens),
            _ if is_among(HIDDEN, name) => self.is_hidden = opens,
            _ if is_among(PREFORMATTED, name) => {
                self.end_block();
                self.is_preformatted = opens;
            }
            _ if is_among(BLOCKS, name) => self.end_block(),
            _ => {}
        }
    }

    fn table_tag(&mut self, name: &str, opens: bool) {
        self.end_block();
        self.is_in_cell = opens && matches!(name, "td" | "th");
        if name == "table" {
            self.end_table();
        } else if self.is_in_cell {
            match self.table.last_mut() {
                Some(cells) => cells.push(String::new()),
                None => self.table.push(vec![String::new()]),
            }
        } else if opens {
            self.table.push(Vec::new());
        }
    }

    /// The text of a block, with the line ends that it is to be shown with.
    fn rows_of(&self, block: &str) -> String {
        if self.is_preformatted {
            return block.replace("\r\n", "\n").replace(BREAK, "\n").trim_matches('\n').to_owned();
        }
        let line_ends = block.trim().matches('\n').count();
        // One `<br>` in a page of Markdown does not make its other line ends spaces.
        let ends_rows_with_breaks = block.matches(BREAK).count() * 3 > line_ends;
        if ends_rows_with_breaks || self.is_in_cell && line_ends == 0 {
            let rows: Vec<String> = block.split(BREAK).map(as_one_row).collect();
            rows.join("\n").trim().to_owned()
        } else {
            // A style sheet may keep the line ends, and a listing needs them.
            block.replace(BREAK, "\n").trim().to_owned()
        }
    }

    fn end_block(&mut self) {
        let block = std::mem::take(&mut self.block);
        let rows = self.rows_of(&block);
        if rows.is_empty() {
            return;
        }
        let cell = self.table.last_mut().and_then(|cells| cells.last_mut());
        match cell {
            Some(cell) if self.is_in_cell && cell.is_empty() && !rows.contains('\n') => {
                *cell = rows
            }
            // A cell of many rows is there for the look of the page, and is set as any block is.
            _ => {
                self.end_table();
                let fence = if self.is_preformatted && rows.contains('\n') { "```\n" } else { "" };
                self.text += &format!("{fence}{rows}\n{fence}");
            }
        }
    }

    fn end_table(&mut self) {
        for row in table::as_rows(&std::mem::take(&mut self.table)) {
            self.text += &row;
            self.text.push('\n');
        }
    }
}

/// A text with its line ends made spaces.
fn as_one_row(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    lines.join(" ").trim().to_owned()
}

/// A text with each entity replaced by its character.
fn decoded(text: &str) -> String {
    let mut tokenizer = Tokenizer::new(text);
    tokenizer.set_state(State::RcData);
    let mut decoded = String::new();
    for token in tokenizer.flatten() {
        if let Token::String(piece) = token {
            decoded += &String::from_utf8_lossy(&piece);
        }
    }
    decoded
}

/// The entity that a text starts with.
fn entity(text: &str) -> Option<&str> {
    let semicolon = text.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';')?;
    let entity = text.get(..=semicolon)?;
    let character = decoded(entity);
    let is_entity = character != entity && character.chars().count() == 1;
    is_entity.then_some(entity)
}

pub fn without_entities(text: &str, syntax: &dyn Syntax) -> Option<String> {
    let text = decode_entities_once(text, syntax)?;
    // Forums often escape a text twice.
    Some(decode_entities_once(&text, syntax).unwrap_or(text))
}

fn decode_entities_once(text: &str, syntax: &dyn Syntax) -> Option<String> {
    if !shows_in_code(text, syntax, &['&'], |rest| entity(rest).is_some()) {
        return None;
    }
    Some(decoded(text).replace('\u{a0}', " "))
}

/// A note on the first entity that is left in a text, because the program may mean it as it is.
pub fn entity_kept(text: &str) -> Option<Finding> {
    rows(text).find_map(|(number, row)| {
        let entity = row.match_indices('&').find_map(|(at, _)| entity(row.get(at..)?))?;
        let meant = decoded(entity);
        let row = abridged(row.trim());
        let note = format!(
            "row {number} has {entity}, which may be a web page's {meant}, and is kept: {row}"
        );
        Some(Finding::note(note))
    })
}
