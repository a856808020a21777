//! `--fix` and `fmt`: splices edits into the source, a pass at a time, and keeps only what is proved.

use std::collections::{BTreeMap, BTreeSet};

use super::Examined;
use super::proof::{Refusal, Touched, flaw};
use super::{Creature, Job, ReadError, style};
use crate::diagnostic::{Diagnostic, Lint};
use crate::lint::Sheet;
use crate::text::{Edit, Span, apply};

const MOST_PASSES: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rewrite {
    Fix {
        unsafe_too: bool,
    },
    /// The one fix of the fault at this place, safe or not.
    #[cfg(feature = "page")]
    FixAt(Span),
    Format {
        translate: bool,
    },
}

pub(crate) struct Rewritten {
    pub(crate) text: String,
    /// What the new text gives.
    pub(crate) examined: Examined,
    pub(crate) changes: usize,
    /// Why each creature, by its place in the file, was left as it is in whole or in part.
    pub(crate) refusals: BTreeMap<usize, Refusal>,
}

/// New text for a span, in the creature at this place in the file.
pub(crate) struct Proposal {
    pub(crate) creature: usize,
    pub(crate) span: Span,
    pub(crate) text: String,
}

#[derive(Clone)]
struct Splice {
    creature: usize,
    edits: Vec<Edit>,
    safe: bool,
}

impl Splice {
    fn span(&self) -> Span {
        self.edits.iter().map(|edit| edit.span).reduce(Span::cover).unwrap_or_default()
    }
}

/// A document, read, with the changes that it calls for.
struct Draft {
    text: String,
    creatures: Vec<Creature>,
    strays: Vec<Diagnostic>,
    changes: Vec<Splice>,
    /// The creatures where markup is in the way of a change.
    blocked: BTreeSet<usize>,
}

impl Job<'_> {
    pub(crate) fn rewrite(self, source: &str, rewrite: Rewrite) -> Result<Rewritten, ReadError> {
        let mut draft = self.draft(source.to_owned(), rewrite)?;
        let (mut changes, mut refusals) = (0, BTreeMap::new());
        let passes = if matches!(rewrite, Rewrite::Fix { .. } | Rewrite::Format { .. }) { MOST_PASSES } else { 1 };
        for _ in 0..passes {
            let chosen = disjoint(draft.changes.iter().filter(|change| !refusals.contains_key(&change.creature)));
            if chosen.is_empty() {
                break;
            }
            match self.proved(&draft, &chosen, rewrite) {
                Ok(next) => {
                    changes += chosen.len();
                    draft = next;
                }
                Err(flaws) => refusals.extend(flaws),
            }
        }
        for &creature in &draft.blocked {
            refusals.entry(creature).or_insert(Refusal::Markup);
        }
        Ok(Rewritten {
            text: draft.text,
            examined: Examined { creatures: draft.creatures, strays: draft.strays },
            changes,
            refusals,
        })
    }

    /// The changes that a rewrite would start with, for a text that cannot be written back.
    pub(crate) fn proposals(self, source: &str, rewrite: Rewrite) -> Result<(Vec<Proposal>, Examined), ReadError> {
        let Draft { creatures, strays, changes, .. } = self.draft(source.to_owned(), rewrite)?;
        let proposal = |change: Splice| {
            let span = change.span();
            let within = |edit: &Edit| Edit {
                span: Span::new(edit.span.start - span.start, edit.span.end - span.start),
                text: edit.text.clone(),
            };
            let edits: Vec<Edit> = change.edits.iter().map(within).collect();
            Proposal { creature: change.creature, span, text: apply(span.of(source), &edits) }
        };
        Ok((disjoint(changes.iter()).into_iter().map(proposal).collect(), Examined { creatures, strays }))
    }

    fn draft(self, text: String, rewrite: Rewrite) -> Result<Draft, ReadError> {
        let mut proposed: Vec<Vec<(bool, Option<Vec<Edit>>)>> = Vec::new();
        let respell = |sheet: &Sheet| {
            if let Rewrite::Format { translate } = rewrite {
                proposed.push(style::respellings(sheet, translate).into_iter().map(|edits| (true, edits)).collect());
            }
        };
        let mut all = Examined::default();
        self.each_inspected(&text, respell, |examined| all.append(examined))?;
        let Examined { creatures, strays } = all;
        if let Rewrite::Fix { unsafe_too } = rewrite {
            proposed = creatures.iter().map(|creature| fixes(creature, unsafe_too, None)).collect();
        }
        #[cfg(feature = "page")]
        if let Rewrite::FixAt(span) = rewrite {
            proposed = creatures.iter().map(|creature| fixes(creature, true, Some(span))).collect();
        }
        let mut draft = Draft { text, creatures, strays, changes: Vec::new(), blocked: BTreeSet::new() };
        for (creature, (safe, edits)) in
            proposed.into_iter().enumerate().flat_map(|(at, all)| all.into_iter().map(move |one| (at, one)))
        {
            match edits {
                Some(edits) => draft.changes.push(Splice { creature, edits, safe }),
                None => drop(draft.blocked.insert(creature)),
            }
        }
        Ok(draft)
    }

    /// The document with these changes made, if it reads as it should. If not, whose changes are to blame.
    fn proved(self, draft: &Draft, chosen: &[Splice], rewrite: Rewrite) -> Result<Draft, Vec<(usize, Refusal)>> {
        let blame_all = |why: &Refusal| chosen.iter().map(|change| (change.creature, why.clone())).collect::<Vec<_>>();
        let next = self.draft(apply(&draft.text, chosen.iter().flat_map(|change| &change.edits)), rewrite);
        let next = next
            .ok()
            .filter(|next| next.creatures.len() == draft.creatures.len())
            .ok_or_else(|| blame_all(&Refusal::NeedsQuoting))?;
        let touched = Touched(chosen.iter().map(|change| (change.span(), change.safe)).collect());
        let pairs = draft.creatures.iter().zip(&next.creatures).enumerate();
        let flaws: BTreeMap<usize, Refusal> = pairs
            .filter_map(|(at, (before, after))| Some((at, flaw(before, after, &touched, self.options)?)))
            .collect();
        match flaws.values().next() {
            None => Ok(next),
            Some(_) if chosen.iter().any(|change| flaws.contains_key(&change.creature)) => {
                Err(flaws.into_iter().collect())
            }
            Some(why) => Err(blame_all(why)),
        }
    }
}

/// The fixes to try now. Two clauses may each be redundant only beside the other, so one goes at a time.
fn fixes(creature: &Creature, unsafe_too: bool, only: Option<Span>) -> Vec<(bool, Option<Vec<Edit>>)> {
    let mut removed_one = false;
    let offered =
        creature.diagnostics.iter().filter(|one| only.is_none_or(|span| one.span == span)).filter_map(|diagnostic| {
            let safe = diagnostic
                .fix
                .as_ref()
                .map(|fix| fix.safe)
                .or(diagnostic.blocked_fix)
                .filter(|&safe| safe || unsafe_too)?;
            let waits = diagnostic.lint == Lint::Redundant
                && diagnostic.fix.is_some()
                && std::mem::replace(&mut removed_one, true);
            (!waits).then(|| (safe, diagnostic.fix.as_ref().map(|fix| fix.edits.clone())))
        });
    offered.collect()
}

/// The changes in the order of the source, less any that overlaps an earlier one.
fn disjoint<'a>(changes: impl Iterator<Item = &'a Splice>) -> Vec<Splice> {
    let mut sorted: Vec<&Splice> = changes.filter(|change| !change.edits.is_empty()).collect();
    sorted.sort_by_key(|change| change.span());
    let mut chosen: Vec<Splice> = Vec::new();
    for change in sorted {
        if chosen.last().is_none_or(|last| last.span().end <= change.span().start && last.edits != change.edits) {
            chosen.push(change.clone());
        }
    }
    chosen
}
