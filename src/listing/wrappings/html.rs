//! The text of a saved web page, and of a fragment that still has its entities.

use html5gum::{DefaultEmitter, State, Token, Tokenizer};

use super::{Syntax, shows_in_code, table};
use crate::diagnostic::{Finding, abridged};
use crate::listing::rows;

/// The elements whose text stands on rows of its own.
const BLOCKS: &str = "html head body p div h1 h2 h3 h4 h5 h6 ul ol li dl dt dd hr center blockquote section article \
    main header footer nav table tbody thead tfoot caption";
/// Those whose text is code, with its spacing as it is.
const PREFORMATTED: &str = "pre xmp listing plaintext textarea";
/// Those whose text is not shown.
const HIDDEN: &str = "script style title template";
/// Those that are met within a listing. Any other `<word>` in one is the listing's own.
const INLINE: &str = "a b i u s em strong span font code tt kbd samp var sub sup small big mark br wbr nobr img tr td th";
/// The longest name of an entity, with its `&` and `;`.
const LONGEST_ENTITY: usize = 33;

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

/// The name in the tag that a text starts with, and what follows the name.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix("</").or(text.strip_prefix('<'))?;
    let (name, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len()));
    name.starts_with(char::is_alphabetic).then_some((name, after))
}

/// Whether a text starts with a tag that only HTML has.
fn opens_markup(text: &str) -> bool {
    let is_doctype =
        text.get(..14).is_some_and(|start| start.eq_ignore_ascii_case("<!DOCTYPE html"));
    let is_tag = tag_name(text).is_some_and(|(name, after)| {
        let is_known = [BLOCKS, PREFORMATTED, "br code span tt font tr td"]
            .iter()
            .any(|names| is_among(names, name));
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
    shows_in_code(text, syntax, &['<'], opens_markup)
        .then(|| page_text(&with_comparisons_escaped(text)))
}

/// Old pages hold `IF A<B THEN` as it is, and a browser swallows all from there to the next `>`.
fn with_comparisons_escaped(page: &str) -> String {
    let mut escaped = String::with_capacity(page.len());
    let mut is_in_code = false;
    for (at, c) in page.char_indices() {
        let tag = if c == '<' { page.get(at..).and_then(tag_name) } else { None };
        let is_tag = tag.is_none_or(|(name, after)| {
            if is_among(PREFORMATTED, name) {
                is_in_code = page.get(at..).is_some_and(|tag| !tag.starts_with("</"));
                return true;
            }
            let is_known = [BLOCKS, INLINE, HIDDEN].iter().any(|names| is_among(names, name));
            match (is_known, name.len()) {
                (true, 1) => closes_or_has_attribute(after),
                (true, _) => true,
                (false, _) => {
                    !is_in_code && (closes_or_has_attribute(after) || after.starts_with([':', '-']))
                }
            }
        });
        if is_tag { escaped.push(c) } else { escaped.push_str("&lt;") }
    }
    escaped
}

fn page_text(page: &str) -> String {
    let mut emitter: DefaultEmitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut layout = Layout::default();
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
    layout.tag("table", false);
    layout.text.replace('\u{a0}', " ")
}

/// Sets the text of a page in rows, about as a browser would.
#[derive(Default)]
struct Layout {
    text: String,
    /// The text since the last block began or ended, with [`BREAK`] for each `<br>`.
    block: String,
    /// The cells of the table that have not been set yet.
    table: Vec<Vec<String>>,
    is_in_cell: bool,
    is_preformatted: bool,
    is_hidden: bool,
}

/// The tokenizer makes every line end LF, so no text holds this.
const BREAK: char = '\r';

impl Layout {
    fn tag(&mut self, name: &str, opens: bool) {
        match name {
            "br" => self.block.push(BREAK),
            "td" | "th" | "tr" | "table" => {
                self.end_block();
                self.is_in_cell = opens && ["td", "th"].contains(&name);
                match (name, self.table.last_mut()) {
                    ("table", _) => self.end_table(),
                    (_, Some(cells)) if self.is_in_cell => cells.push(String::new()),
                    _ if opens => {
                        self.table.push(Vec::from_iter(self.is_in_cell.then(String::new)))
                    }
                    _ => {}
                }
            }
            _ if is_among(HIDDEN, name) => self.is_hidden = opens,
            _ if is_among(PREFORMATTED, name) => {
                self.end_block();
                self.is_preformatted = opens;
            }
            _ if is_among(BLOCKS, name) => self.end_block(),
            _ => {}
        }
    }

    fn end_block(&mut self) {
        let block = std::mem::take(&mut self.block);
        // One `<br>` in a page of Markdown does not make its other line ends spaces.
        let ends_rows_with_breaks =
            block.matches(BREAK).count() * 3 > block.trim().matches('\n').count();
        let rows = if self.is_preformatted {
            block.replace("\r\n", "\n").replace(BREAK, "\n").trim_matches('\n').to_owned()
        } else if ends_rows_with_breaks || self.is_in_cell && !block.trim().contains('\n') {
            let one_row = |row: &str| {
                row.lines().map(str::trim).collect::<Vec<_>>().join(" ").trim().to_owned()
            };
            block.split(BREAK).map(one_row).collect::<Vec<_>>().join("\n").trim().to_owned()
        } else {
            // A style sheet may keep the line ends, and a listing needs them.
            block.replace(BREAK, "\n").trim().to_owned()
        };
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

fn decoded(text: &str) -> String {
    let mut tokenizer = Tokenizer::new(text);
    tokenizer.set_state(State::RcData);
    let strings = tokenizer
        .flatten()
        .filter_map(|token| if let Token::String(it) = token { Some(it) } else { None });
    strings.map(|text| String::from_utf8_lossy(&text).into_owned()).collect()
}

/// The entity that a text starts with.
fn entity(text: &str) -> Option<&str> {
    let entity = text.get(..=text.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';')?)?;
    let character = decoded(entity);
    (character != entity && character.chars().count() == 1).then_some(entity)
}

pub fn without_entities(text: &str, syntax: &dyn Syntax) -> Option<String> {
    let once = |text: &str| {
        let has_entities = shows_in_code(text, syntax, &['&'], |rest| entity(rest).is_some());
        has_entities.then(|| decoded(text).replace('\u{a0}', " "))
    };
    // Forums are given to escaping a text twice.
    let text = once(text)?;
    Some(once(&text).unwrap_or(text))
}

/// The note about an entity that stands only where the program may mean it.
pub fn entity_kept(text: &str) -> Option<Finding> {
    rows(text).find_map(|(number, row)| {
        let entity = row.match_indices('&').find_map(|(at, _)| entity(row.get(at..)?))?;
        let (meant, row) = (decoded(entity), abridged(row.trim()));
        let note = format!(
            "row {number} has {entity}, which may be a web page's {meant}, and is kept: {row}"
        );
        Some(Finding::note(note))
    })
}
