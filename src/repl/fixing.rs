//! FIX: makes the fixes that are sure, and asks about each of the others.

use std::collections::{BTreeSet, VecDeque};

use super::document::EditScope;
use super::questions::Question;
use super::{CommandResult, Turn};
use crate::diagnostic::{Finding, counted};
use crate::frontend::Reply;
use crate::listing::Listing;
use crate::machine::{Language, count_mistakes};
use crate::repair;

/// How far FIX has come.
pub struct FixWalk {
    /// The listing with the fixes so far. It replaces the real one at the end, as one change.
    draft: Listing,
    /// What is wrong in the draft.
    findings: Vec<Finding>,
    /// The fixes that are still to be asked about.
    offers: VecDeque<Offer>,
    /// The texts that the user has refused for a line, or has changed it from.
    refused: BTreeSet<(u32, String)>,
}

/// A line as one fix would make it.
pub struct Offer {
    /// The finding, with the first of its fixes only: it is shown once.
    finding: Option<Finding>,
    number: u32,
    text: String,
}

impl FixWalk {
    /// Checks the draft afresh. A fix may have moved the places of others, or made them needless.
    fn gather_offers(&mut self, language: &dyn Language) {
        self.findings = repair::findings(language, &self.draft);
        self.offers.clear();
        for finding in &self.findings {
            let Some(number) = finding.line() else { continue };
            let Some(old_text) = self.draft.get(number) else { continue };
            let mut to_show = Some(finding);
            for text in finding.fixes().iter().filter_map(|fix| fix.apply(old_text)) {
                let is_repeated =
                    self.offers.iter().any(|offer| offer.number == number && offer.text == text);
                if !is_repeated && !self.refused.contains(&(number, text.clone())) {
                    let finding = to_show.take().cloned();
                    self.offers.push_back(Offer { finding, number, text });
                }
            }
        }
    }
}

impl Turn<'_> {
    pub(super) fn fix(&mut self) -> CommandResult {
        self.session.require_listing()?;
        let language = self.session.language();
        let draft = repair::repaired(language, self.session.listing());
        for (number, text) in draft.iter() {
            if let Some(old_text) = self.session.listing().get(number)
                && old_text != text
            {
                self.front.remark(&self.line_change(number, old_text, text));
            }
        }
        let mut walk = FixWalk {
            draft,
            findings: Vec::new(),
            offers: VecDeque::new(),
            refused: BTreeSet::new(),
        };
        walk.gather_offers(language);
        self.offer_next_fix(walk);
        Ok(())
    }

    fn offer_next_fix(&mut self, mut walk: FixWalk) {
        let Some(offer) = walk.offers.pop_front() else { return self.finish_fixing(&walk) };
        if let Some(finding) = &offer.finding {
            self.front.report(finding);
        }
        let old_text = walk.draft.get(offer.number).unwrap_or("");
        self.front.remark(&self.line_change(offer.number, old_text, &offer.text));
        let wording = format!("Change {}?", self.numbering().name(offer.number));
        self.ask_for_one_key(wording, Question::Fix { walk, offer });
    }

    pub(super) fn answer_fix(&mut self, mut walk: FixWalk, offer: Offer, reply: Reply) {
        let Offer { number, text, .. } = offer;
        match reply {
            Reply::Yes => {
                if let Some(old_text) = walk.draft.set(number, Some(text)) {
                    walk.refused.insert((number, old_text));
                }
                walk.gather_offers(self.session.language());
            }
            Reply::No => {
                walk.refused.insert((number, text));
            }
            Reply::Neither => return self.finish_fixing(&walk),
            Reply::Nobody => {
                self.front.remark("that is a guess, and is not made without a yes");
                return self.finish_fixing(&walk);
            }
        }
        self.offer_next_fix(walk);
    }

    fn finish_fixing(&mut self, walk: &FixWalk) {
        let edits = self.session.document.edits_to(&walk.draft);
        let changed = if edits.is_empty() {
            "nothing has changed".to_owned()
        } else {
            let lines = self.session.count_lines(edits.len());
            self.apply_edits(edits, EditScope::Lines);
            format!("changed {lines}; one UNDO takes that back")
        };
        let left = match count_mistakes(&walk.findings) {
            0 => "CHECK finds no mistakes".to_owned(),
            count => format!("CHECK still has {}", counted(count, "finding")),
        };
        self.front.remark(&format!("{changed}\n{left}"));
    }
}
