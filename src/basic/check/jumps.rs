//! Jumps to lines that are not there, lines that nothing reaches, and GOSUB without RETURN.

use std::collections::{BTreeMap, BTreeSet};

use super::flow::{Flow, is, start_of, targets};
use super::{Lint, RelatedTo, Site};
use crate::basic::syntax::ast::{Jump, StatementKind, Target};
use crate::diagnostic::{Finding, Severity};

/// More jumps than this that might have meant one line are all left alone.
const MOST_SUSPECTS: usize = 3;

/// Only the first so many missing lines get a search for the one that was meant.
const MISSING_LINES_SEARCHED: usize = 1_000;

/// The jumps to each line.
pub type Named<'a> = BTreeMap<u32, Vec<(Site<'a>, Target)>>;

/// The numbers that have two neighbouring digits of this one swapped.
pub fn swaps(number: u32) -> impl Iterator<Item = u32> {
    let number = i64::from(number);
    let places = std::iter::successors(Some(1), |place: &i64| Some(place * 10))
        .take_while(move |place| place * 10 <= number);
    let swapped = places
        .map(move |place| number + (number / place % 10 - number / place / 10 % 10) * 9 * place);
    swapped.filter(move |&other| other != number).filter_map(|other| other.try_into().ok())
}

/// The numbers that one slip could have made into this one, likeliest first. The first of each pair
/// is whether the slip is a swap.
fn slips(number: u32) -> Vec<(bool, u32)> {
    let digits = number.to_string().into_bytes();
    let spliced = |at: usize, length: usize, new: &[u8]| {
        let text = [digits.get(..at)?, new, digits.get(at + length..)?].concat();
        str::from_utf8(&text).ok()?.parse::<u32>().ok().filter(|&other| other != number)
    };
    let places = || (0..=digits.len()).rev();
    let changes = places()
        .flat_map(|at| (b'0'..=b'9').flat_map(move |digit| [(at, 1, digit), (at, 0, digit)]));
    let others = changes
        .filter_map(|(at, length, digit)| spliced(at, length, &[digit]))
        .chain(places().filter_map(|at| spliced(at, 1, &[])));
    swaps(number).map(|other| (true, other)).chain(others.map(|other| (false, other))).collect()
}

/// Statements that nothing reaches, of which only the first is worth a finding.
struct Orphan<'a> {
    first: Site<'a>,
    /// The lines that a jump could have meant: its first, and any remarks above that.
    doors: Vec<u32>,
}

pub fn check<'a>(sites: &[Site<'a>], flow: &Flow) -> Vec<Lint<'a>> {
    let mut named: Named<'a> = BTreeMap::new();
    sites.iter().for_each(|&site| {
        targets(site)
            .into_iter()
            .for_each(|target| named.entry(target.line).or_default().push((site, target)))
    });
    let orphans = orphans(sites, flow);
    let doors: BTreeSet<u32> = orphans.iter().flat_map(|orphan| &orphan.doors).copied().collect();
    let mut explained: BTreeSet<u32> = BTreeSet::new();
    let mut lints: Vec<Lint<'a>> = Vec::new();

    for (&missing, jumps) in named.iter().filter(|&(&line, _)| start_of(sites, line).is_none()) {
        let existing = (lints.len() < MISSING_LINES_SEARCHED)
            .then(|| slips(missing))
            .into_iter()
            .flatten()
            .filter(|&(_, line)| start_of(sites, line).is_some());
        let meant = existing.min_by_key(|&(is_swap, line)| {
            (!doors.contains(&line), !is_swap, line.abs_diff(missing))
        });
        explained.extend(meant.map(|(_, line)| line));
        let next = sites
            .get(sites.partition_point(|site| site.number() < missing))
            .map(|site| site.number());
        let hint = match (meant, next) {
            (Some((_, line)), _) if doors.contains(&line) => {
                Some(format!("did you mean {line}, which nothing reaches?"))
            }
            (Some((_, line)), _) => Some(format!("did you mean {line}? Or that line was left out")),
            (None, next) => {
                next.map(|next| format!("it may have been left out: the next is {next}"))
            }
        };
        for (site, target) in jumps.iter().filter(|(site, _)| !site.kind().is_opaque()) {
            let lint =
                site.lint(&target.span, format!("there is no line {missing}")).hint(hint.clone());
            lints.push(Lint {
                finding: Finding { severity: Severity::Error, ..lint.finding },
                ..lint
            });
        }
    }

    for Orphan { first, doors } in
        orphans.iter().filter(|orphan| !orphan.doors.iter().any(|door| explained.contains(door)))
    {
        let suspects = |by_swap: bool| -> Vec<(u32, &(Site<'a>, Target))> {
            let near = doors.iter().flat_map(|&door| {
                slips(door)
                    .into_iter()
                    .filter(move |&(is_swap, _)| is_swap == by_swap)
                    .map(move |(_, line)| (door, line))
            });
            let jumps = near.flat_map(|(door, line)| {
                named.get(&line).into_iter().flatten().map(move |jump| (door, jump))
            });
            jumps.take(MOST_SUSPECTS + 1).collect()
        };
        let swapped = Some(suspects(true))
            .filter(|suspects| suspects.len() <= MOST_SUSPECTS)
            .unwrap_or_default();
        for (door, (site, target)) in &swapped {
            let lint = site.lint(
                &target.span,
                format!("nothing reaches line {door}, and this has its digits swapped"),
            );
            lints.push(lint.hint(format!("did you mean {door}?")).related_to(RelatedTo::Flow));
        }
        if swapped.is_empty() {
            let hint = match suspects(false).as_slice() {
                [(door, (site, target))] => {
                    format!("did line {} mean {door}, where it has {}?", site.number(), target.line)
                }
                _ if doors.is_empty() => "the statement before it never goes on".to_owned(),
                _ => "a jump meant for it has a wrong number, or a line is missing".to_owned(),
            };
            let what = if doors.is_empty() { "statement" } else { "line" };
            lints.push(
                first
                    .lint(&first.statement.span, format!("nothing reaches this {what}"))
                    .hint(hint)
                    .related_to(RelatedTo::Flow),
            );
        }
    }
    let returns = sites.iter().enumerate().filter(|(_, site)| {
        matches!(
            site.kind(),
            StatementKind::Return | StatementKind::ReturnTo(_) | StatementKind::Run(_)
        ) || site.kind().is_opaque()
    });
    let can_return = flow.leading_to(returns.map(|(at, _)| at).collect());
    lints.extend(subroutines(sites, flow, &can_return));
    // What cannot be read leaves the flow unknown.
    if !sites.iter().any(|site| site.kind().is_opaque()) {
        lints.extend(super::suspects::check(sites, flow, &named, &can_return));
    }
    lints
}

fn orphans<'a>(sites: &[Site<'a>], flow: &Flow) -> Vec<Orphan<'a>> {
    let is_idle = |site: &Site<'_>| {
        matches!(site.kind(), StatementKind::Remark | StatementKind::Data(_) | StatementKind::Else)
    };
    // Authors put these where they cannot run, to be safe.
    let is_guard = |site: &Site<'_>| {
        matches!(
            site.kind(),
            StatementKind::End
                | StatementKind::Stop
                | StatementKind::Return
                | StatementKind::Wend
                | StatementKind::Go { jump: Jump::Goto, .. }
        )
    };
    let mut is_led_to = vec![false; sites.len()];
    for (at, edges) in
        flow.onward.iter().zip(&flow.calls).enumerate().filter(|&(at, _)| !is(&flow.is_reached, at))
    {
        let led = edges.0.iter().chain(edges.1).filter(|&&to| {
            to > at + 1 || to == at + 1 && sites.get(at).is_some_and(|site| !is_idle(site))
        });
        led.for_each(|&to| is_led_to.get_mut(to).into_iter().for_each(|mark| *mark = true));
    }
    let mut orphans: Vec<Orphan<'a>> = Vec::new();
    let (mut doors, mut is_follower): (Vec<u32>, bool) = (Vec::new(), false);
    for (at, site) in sites.iter().enumerate() {
        is_follower |= is(&is_led_to, at);
        let opens_line = at
            .checked_sub(1)
            .and_then(|before| sites.get(before))
            .is_none_or(|before| before.number() != site.number());
        doors.extend(opens_line.then(|| site.number()));
        if is(&flow.is_reached, at) || !is_idle(site) {
            let doors = std::mem::take(&mut doors);
            if !std::mem::take(&mut is_follower) && !is(&flow.is_reached, at) && !is_guard(site) {
                orphans.push(Orphan { first: *site, doors });
            }
        }
    }
    orphans
}

fn subroutines<'a>(sites: &[Site<'a>], flow: &Flow, can_return: &[bool]) -> Vec<Lint<'a>> {
    let entries: BTreeSet<usize> = flow.calls.iter().flatten().copied().collect();
    let mut lints: Vec<Lint<'a>> = Vec::new();
    for (at, &site) in sites.iter().enumerate().filter(|&(at, _)| is(&flow.is_reached, at)) {
        match site.kind() {
            StatementKind::Return if !is(&flow.is_called, at) => {
                let hint =
                    "no GOSUB leads here: look for GOTO in place of GOSUB, or a missing END above"
                        .to_owned();
                lints.push(
                    site.lint(&site.statement.span, "this RETURN can have no GOSUB").hint(hint),
                );
            }
            StatementKind::Go { jump: Jump::Gosub, target }
                if start_of(sites, target.line).is_some_and(|to| !is(can_return, to)) =>
            {
                let lint =
                    site.lint(&target.span, format!("no RETURN can follow line {}", target.line));
                lints.push(
                    lint.hint("look for a wrong number, or a missing RETURN".to_owned())
                        .related_to(RelatedTo::Flow),
                );
            }
            _ => {}
        }
        let is_entered = entries.contains(&(at + 1))
            && is(can_return, at + 1)
            && flow.onward.get(at).is_some_and(|onward| onward == &[at + 1]);
        if is_entered
            && is(&flow.is_main, at)
            && !is(&flow.is_called, at)
            && !site.kind().is_opaque()
        {
            let lint =
                site.lint(&site.statement.span, "from here the program runs on into a subroutine");
            lints.push(
                lint.hint("is an END or a GOTO missing after it?".to_owned())
                    .related_to(RelatedTo::Flow),
            );
        }
    }
    lints
}
