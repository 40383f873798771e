//! Words the solver's failure as a short chain of who wants what.

use std::collections::HashSet;

use pubgrub::{DerivationTree, External, Ranges};

use super::universe::{Candidate, ROOT, Universe, label};
use crate::error::Error;

type Derivation = DerivationTree<String, Ranges<u64>, String>;

const MAX_LINES: usize = 12;

pub(super) fn explain(universe: &Universe<'_, '_>, derivation: &Derivation) -> Error {
    let (candidates, order) = (universe.candidates.borrow(), universe.order.borrow());
    let within = |name: &String, set: &Ranges<u64>| -> Vec<&Candidate> {
        candidates.get(name).into_iter().flatten().filter(|candidate| set.contains(&candidate.id)).collect()
    };
    // A statement, and the versions of one skill that it is true of.
    let mut facts: Vec<(&String, String, Vec<&Candidate>)> = Vec::new();
    let (mut ahead, mut seen) = (vec![derivation], HashSet::new());
    while let Some(step) = ahead.pop() {
        let statements = match step {
            DerivationTree::Derived(derived) => {
                if derived.shared_id.is_none_or(|id| seen.insert(id)) {
                    ahead.extend([&*derived.cause2, &*derived.cause1]);
                }
                continue;
            }
            DerivationTree::External(External::FromDependencyOf(name, set, needed, _)) => {
                let verb = if name == ROOT { "wants" } else { "needs" };
                let needs = within(name, set)
                    .into_iter()
                    .flat_map(|one| one.needs.iter().flatten().map(move |need| (one, need)));
                needs
                    .filter(|(_, need)| need.name == *needed)
                    .map(|(one, need)| (name, format!("{verb} `{}`", need.entry), Some(one)))
                    .collect()
            }
            DerivationTree::External(External::Custom(name, set, why)) => {
                vec![(name, why.clone(), within(name, set).first().copied())]
            }
            DerivationTree::External(External::NoVersions(..) | External::NotRoot(..)) => continue,
        };
        for (name, statement, candidate) in statements {
            match facts.iter_mut().find(|fact| (fact.0, &fact.1) == (name, &statement)) {
                Some(fact) => fact.2.extend(candidate),
                None => facts.push((name, statement, candidate.into_iter().collect())),
            }
        }
    }
    facts.sort_by_key(|(name, ..)| order.iter().position(|other| other == *name));
    let line = |(name, statement, versions): &mut (&String, String, Vec<&Candidate>)| {
        versions.sort_by(|a, b| a.pin.version.cmp(&b.pin.version));
        let subject = match &versions[..] {
            _ if *name == ROOT => "the manifest".to_owned(),
            [first, .., last] if first.id != last.id => {
                format!("`{name}` {} to {}", label(&first.pin), label(&last.pin))
            }
            [only, ..] if only.pin.version.is_some() || only.pin.reference.is_some() => {
                format!("`{name}` {}", label(&only.pin))
            }
            _ => format!("`{name}`"),
        };
        format!("\n  {subject} {statement}")
    };
    let mut chain: String = facts.iter_mut().take(MAX_LINES).map(line).collect();
    if facts.len() > MAX_LINES {
        chain += &format!("\n  and {} more like these", facts.len() - MAX_LINES);
    }
    Error::conflict(format!("the dependencies cannot all be met, since a name has one source and one version:{chain}"))
        .with_hint(
            "widen a range in skills.toml, leave one of these skills out, or let `skills update` move what is locked",
        )
}
