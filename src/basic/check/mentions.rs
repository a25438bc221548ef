//! What XREF and UNREACHED ask about a listing.

use super::flow::targets;
use super::uses::{self, shown, uses};
use super::{default_types, parsed, sites};
use crate::basic::compile::{Instruments, Symbols, compile};
use crate::basic::dialect::Dialect;
use crate::basic::syntax::ast::StatementKind;
use crate::listing::Listing;
use crate::machine::{Mention, Role};

pub fn mentions(listing: &Listing, dialect: Dialect) -> Vec<Mention> {
    let lines = parsed(listing, dialect);
    let sites = sites(&lines);
    let types = default_types(&sites);
    let mut mentions: Vec<Mention> = Vec::new();
    for (at, &site) in sites.iter().enumerate() {
        let line = site.number();
        for target in targets(site) {
            mentions.push(Mention::new(
                format!("line {}", target.line),
                target.line.to_string(),
                line,
                Role::Uses,
            ));
        }
        for found in uses(at, site, &types) {
            let role = match found.role {
                uses::Role::Assigned | uses::Role::Received | uses::Role::Dimensioned => Role::Sets,
                uses::Role::Read | uses::Role::Unknown => Role::Uses,
            };
            // In a statement that cannot be read, a name is noted as each thing that it could be.
            if !site.kind().is_opaque() {
                mentions.push(Mention::new(shown(&found.key), site.text(&found.span), line, role));
            } else if !found.is_array() && !found.is_function() {
                mentions.push(Mention::new(&found.key, &found.key, line, role));
            }
        }
        if let StatementKind::Next(counters) = site.kind() {
            for counter in counters {
                let key = uses::key(counter, dialect, &types);
                mentions.push(Mention::new(key, site.text(&counter.span), line, Role::Uses));
            }
        }
    }
    mentions
}

/// A line of nothing but remarks and DATA has no code.
pub fn runnable(listing: &Listing, dialect: Dialect) -> Vec<u32> {
    let image = compile(&parsed(listing, dialect), &mut Symbols::default(), Instruments::default());
    let is_passive =
        |kind: &StatementKind| matches!(kind, StatementKind::Remark | StatementKind::Data(_));
    let with_code = image.lines.iter().filter(|line| line.ends.last() > Some(&line.start));
    let active =
        with_code.filter(|line| !line.source.statements.iter().all(|it| is_passive(&it.kind)));
    active.filter_map(|line| line.source.id.number()).collect()
}
