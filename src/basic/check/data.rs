//! READ without enough DATA, and items that are nearly numbers.

use super::flow::constant;
use super::{Lint, RelatedTo, Site};
use crate::basic::fields;
use crate::basic::syntax::ast::{Expr, Jump, StatementKind};
use crate::diagnostic::{abridged, counted};
use crate::listing::digit_like;

pub fn check<'a>(sites: &[Site<'a>]) -> Vec<Lint<'a>> {
    let statements = sites.iter().filter_map(|&site| {
        if let StatementKind::Data(text) = site.kind() {
            Some((site, fields::split(text)))
        } else {
            None
        }
    });
    let statements: Vec<(Site<'a>, Vec<&str>)> = statements.collect();
    let mut lints: Vec<Lint<'a>> =
        statements.iter().flat_map(|(site, items)| near_numbers(*site, items)).collect();
    // A program that traps errors may read until there is no more.
    if !sites
        .iter()
        .any(|site| site.kind().is_opaque() || matches!(site.kind(), StatementKind::OnError(_)))
    {
        lints.extend(shortage(sites, statements.iter().map(|(_, items)| items.len()).sum()));
    }
    lints
}

/// Among numbers, an item with a look-alike letter, or with a space or second point for a comma.
fn near_numbers<'a>(site: Site<'a>, items: &[&str]) -> Vec<Lint<'a>> {
    let is_number =
        |item: &str| item.bytes().any(|byte| byte.is_ascii_digit()) && item.parse::<f32>().is_ok();
    let is_near = |item: &str| {
        !item.is_empty()
            && item
                .chars()
                .all(|c| c.is_ascii_digit() || " .-".contains(c) || digit_like(c).is_some())
    };
    let (numbers, others): (Vec<&str>, Vec<&str>) = items.iter().partition(|item| is_number(item));
    let text = site.text(&site.statement.span);
    if numbers.len() < others.len()
        || text.contains('"')
        || !others.iter().all(|item| is_near(item))
    {
        return Vec::new();
    }
    let mut start = site.statement.span.start + "DATA".len();
    let mut lints: Vec<Lint<'a>> = Vec::new();
    for item in text.get("DATA".len()..).unwrap_or_default().split(',') {
        let (indent, trimmed) = (item.len() - item.trim_start().len(), item.trim());
        if !is_number(trimmed) {
            let hint = if trimmed.contains(char::is_alphabetic) {
                "is that a letter typed for a digit?"
            } else {
                "is a comma missing?"
            };
            let lint = site.lint(
                &(start + indent..start + indent + trimmed.len()),
                format!("{} is no number, and the items beside it are", abridged(trimmed)),
            );
            lints.push(lint.hint(hint.to_owned()).related_to(RelatedTo::Reads));
        }
        start += item.len() + 1;
    }
    lints
}

/// How often a loop with constant bounds runs.
fn rounds(start: &Expr, limit: &Expr, step: Option<&Expr>) -> Option<f64> {
    let step = step.map_or(Some(1.0), constant).filter(|&step| step != 0.0)?;
    Some((f64::from((constant(limit)? - constant(start)?) / step).floor() + 1.0).max(1.0))
}

/// Counts the items that a stretch without branches is certain to read.
fn shortage<'a>(sites: &[Site<'a>], supply: usize) -> Option<Lint<'a>> {
    let restores = sites.iter().any(|site| matches!(site.kind(), StatementKind::Restore(_)));
    // For each open loop its rounds, and what had been read before it.
    let mut loops: Vec<(f64, f64)> = Vec::new();
    let (mut needed, mut last_read): (f64, Option<Site<'a>>) = (0.0, None);
    for &site in sites {
        match site.kind() {
            StatementKind::Read(variables) => {
                (needed, last_read) = (needed + variables.len() as f64, Some(site))
            }
            StatementKind::For { start, limit, step, .. } => {
                loops.push((rounds(start, limit, step.as_deref()).unwrap_or(1.0), needed))
            }
            StatementKind::Next(names) => {
                for (rounds, before) in (0..names.len().max(1)).map_while(|_| loops.pop()) {
                    needed = before + (needed - before) * rounds;
                }
            }
            StatementKind::Go { jump: Jump::Gosub, .. } if !restores => {}
            StatementKind::If { .. }
            | StatementKind::Go { .. }
            | StatementKind::On { .. }
            | StatementKind::Restore(_)
            | StatementKind::Else
            | StatementKind::While(_)
            | StatementKind::Run(_)
            | StatementKind::Resume(_)
            | StatementKind::ReturnTo(_)
            | StatementKind::Return
            | StatementKind::Stop
            | StatementKind::End => {
                (needed, loops) = (0.0, Vec::new());
            }
            _ => {}
        }
        if let Some(read) = last_read.filter(|_| needed > supply as f64) {
            let message = format!(
                "by here {} must be read, and DATA has {supply}",
                counted(needed as usize, "item")
            );
            let hint = "look for a missing comma, or a missing line of DATA".to_owned();
            return Some(
                read.lint(&read.statement.span, message).hint(hint).related_to(RelatedTo::Reads),
            );
        }
    }
    None
}
