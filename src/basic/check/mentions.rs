//! What XREF and UNREACHED ask about a listing.

use super::statements::{all_statements, default_types, parse_listing};
use super::uses::{Access, Use, display_name, key_of, uses_in};
use crate::basic::compile::{Options, Symbols, compile};
use crate::basic::dialect::Dialect;
use crate::basic::syntax::ast::StatementKind;
use crate::listing::Listing;
use crate::machine::{Mention, Role};

/// Every place where the listing names a line, a variable, an array or a function.
pub fn mentions(listing: &Listing, dialect: &'static Dialect) -> Vec<Mention> {
    let lines = parse_listing(listing, dialect);
    let statements = all_statements(&lines);
    let types = default_types(&statements);
    let mut mentions: Vec<Mention> = Vec::new();
    for statement in statements {
        let line = statement.line_number();
        for target in statement.targets() {
            let number = target.line.to_string();
            mentions.push(Mention::new(format!("line {number}"), number, line, Role::Uses));
        }
        mentions.extend(uses_in(statement, &types).iter().filter_map(mention_of));
        if let StatementKind::Next(counters) = statement.kind() {
            for counter in counters {
                let key = key_of(counter, dialect, &types);
                let spelling = statement.text_at(&counter.span);
                mentions.push(Mention::new(key, spelling, line, Role::Uses));
            }
        }
    }
    mentions
}

fn mention_of(usage: &Use<'_>) -> Option<Mention> {
    let line = usage.statement.line_number();
    let role = match usage.access {
        Access::Assigned | Access::Received | Access::Dimensioned => Role::Sets,
        Access::Read | Access::Unknown => Role::Uses,
    };
    if !usage.statement.kind().is_opaque() {
        return Some(Mention::new(display_name(&usage.key), usage.spelling(), line, role));
    }
    // In a statement that was not parsed, a name has a use as a variable, as an array and as a
    // function. Only the first is listed.
    if usage.is_array() || usage.is_function() {
        return None;
    }
    Some(Mention::new(&usage.key, &usage.key, line, role))
}

/// The numbers of the lines that have code to run. A line of nothing but remarks and DATA has none.
pub fn runnable(listing: &Listing, dialect: &'static Dialect) -> Vec<u32> {
    let lines = parse_listing(listing, dialect);
    let image = compile(&lines, dialect, &mut Symbols::default(), Options::default());
    let mut numbers: Vec<u32> = Vec::new();
    for line in &image.lines {
        let has_code = line.ends.last().is_some_and(|end| *end > line.start);
        let is_passive = line.source.statements.iter().all(|statement| {
            matches!(statement.kind, StatementKind::Remark | StatementKind::Data(_))
        });
        if has_code
            && !is_passive
            && let Some(number) = line.source.id.number()
        {
            numbers.push(number);
        }
    }
    numbers
}
