//! Completes an operation's jobs with what the skills need, and with what nobody needs any more.

use std::collections::{BTreeMap, BTreeSet};

use super::{Job, Sync, Wish};
use crate::dependency;
use crate::error::{Error, Result};
use crate::frontend::Notice;
use crate::lockfile::{LOCK_FILE, Pin};
use crate::manifest::{Manifest, Request};
use crate::resolve::{Known, Locked, Problem, Solved};
use crate::text::some_of;

/// How free the solver is with what is locked.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ops) enum Pins {
    /// They are preferred, but may move within their ranges.
    Preferred,
    /// Those that the manifest names stay.
    Kept,
    /// The lockfile must not change at all.
    Frozen,
}

impl Sync<'_> {
    pub(super) fn settle_dependencies(&mut self, mut jobs: Vec<Job>) -> Vec<Job> {
        let known = self.known(&jobs);
        let has_needs = |known: &Known| {
            !known.edges.is_empty()
                || known.fetched.as_ref().is_some_and(|fetched| !dependency::entries_of(&fetched.tree).is_empty())
        };
        if known.values().any(has_needs) {
            let needed = known.values().flat_map(|known| known.edges.keys().cloned());
            let involved: BTreeSet<String> = known
                .values()
                .filter(|known| has_needs(known))
                .map(|known| known.pin.name.clone())
                .chain(needed)
                .collect();
            let mut manifest = self.session.manifest.clone();
            for job in &jobs {
                match job.wanted() {
                    Some(wanted) => manifest.skills.insert(job.name.clone(), wanted.request.clone()),
                    None => manifest.skills.remove(&job.name),
                };
            }
            match self.solve(&manifest, known) {
                Ok(solution) => jobs = self.complete(jobs, manifest, solution),
                Err(error) => self.fail_involved(&mut jobs, &involved, &error),
            }
        }
        for wanted in jobs.iter_mut().filter_map(Job::wanted_mut) {
            wanted.pin.range = wanted.request.locked_range();
        }
        jobs
    }

    fn known(&mut self, jobs: &[Job]) -> BTreeMap<String, Known> {
        let pins = &self.session.lockfile.pins;
        let describe = |pin: &Pin, fetched: Option<Locked>| {
            let old = pins.get(&pin.name);
            let is_new = old.is_none_or(|old| {
                (&old.origin, &old.snapshot, &old.version) != (&pin.origin, &pin.snapshot, &pin.version)
            });
            let edges = old.iter().flat_map(|old| old.dependencies.clone()).chain(pin.dependencies.clone()).collect();
            (
                pin.name.clone(),
                Known { pin: pin.clone(), fetched, edges, is_new, is_fixed: !is_new && self.pins != Pins::Preferred },
            )
        };
        let wanted: Vec<_> = jobs.iter().filter_map(Job::wanted).collect();
        // What a local skill needs may have changed with its files.
        let trees =
            self.trees.supply(self.resolver, true, &wanted, |wanted, trees| match (&wanted.tree, wanted.is_patched) {
                (Some(tree), false) => Ok(Some(tree.clone())),
                _ => wanted.pin.snapshot.is_none().then(|| trees.get(&wanted.pin.without_patch())).transpose(),
            });
        let fresh = wanted.iter().zip(trees).map(|(wanted, tree)| {
            describe(
                &wanted.pin,
                tree.ok().flatten().map(|tree| Locked { pin: wanted.pin.clone(), tree, warnings: Vec::new() }),
            )
        });
        pins.values().map(|pin| describe(pin, None)).chain(fresh).collect()
    }

    fn solve(&self, manifest: &Manifest, known: BTreeMap<String, Known>) -> Result<BTreeMap<String, Solved>> {
        // A request that could not be locked has failed already, and holds only to its old pin.
        let root = |(name, request): (&String, &Request)| {
            let pin = &known.get(name).filter(|_| !request.is_implied)?.pin;
            Some((name.clone(), pin.fitted(request).spec))
        };
        let (roots, registries) = (manifest.skills.iter().filter_map(root).collect(), self.session.site.registries()?);
        let solution = self.resolver.solve(&Problem { roots, known, registries: &registries })?;
        let is_as_locked = |solved: &Solved| self.session.lockfile.pins.get(&solved.pin.name) == Some(&solved.pin);
        if let Some(other) = solution.values().find(|solved| self.pins == Pins::Frozen && !is_as_locked(solved)) {
            return Err(Error::conflict(format!(
                "{LOCK_FILE} does not have the dependencies as they are now, at `{}`",
                other.pin.name
            ))
            .with_hint(format!(
                "run `skills install{}` without `--frozen`, and commit it",
                self.session.site.scope.flag()
            )));
        }
        Ok(solution)
    }

    /// `manifest` has the requests of `jobs`.
    fn complete(&mut self, jobs: Vec<Job>, mut manifest: Manifest, solution: BTreeMap<String, Solved>) -> Vec<Job> {
        let pins: BTreeMap<String, Pin> =
            solution.iter().map(|(name, solved)| (name.clone(), solved.pin.clone())).collect();
        manifest.imply(&pins);
        let (old_requests, old_pins) = (&self.session.manifest.skills, &self.session.lockfile.pins);
        let edges = old_pins
            .values()
            .chain(pins.values())
            .flat_map(|pin| pin.dependencies.keys().map(|name| (pin.name.clone(), name.clone())));
        self.edges = edges.collect();
        let mut jobs: BTreeMap<String, Job> = jobs.into_iter().map(|job| (job.name.clone(), job)).collect();
        for (name, _) in old_requests.iter().filter(|(name, old)| old.is_implied && !solution.contains_key(*name)) {
            if !matches!(jobs.get(name), Some(Job { wish: Wish::Remove, .. })) {
                jobs.insert(name.clone(), Job { name: name.clone(), wish: Wish::Prune });
            }
        }
        let mut refused = Vec::new();
        for (name, Solved { pin, replacement }) in solution {
            let request = manifest.skills[&name].clone();
            if let Some(Job { wish: Wish::Remove, .. }) = jobs.get(&name) {
                let dependents = some_of(manifest.dependents(&pins).remove(&name).unwrap_or_default());
                if old_requests.get(&name).is_none_or(|old| old.is_implied) {
                    refused.push((
                        name.clone(),
                        Error::conflict(format!("it is needed by {dependents}"))
                            .with_hint("it goes when they are removed"),
                    ));
                } else {
                    self.notices.push(Notice::note(
                        "still-needed",
                        format!("`{name}` leaves the manifest, but stays installed for {dependents}"),
                    ));
                }
            }
            match (replacement, jobs.get_mut(&name).and_then(Job::wanted_mut)) {
                (Some(locked), _) => drop(jobs.insert(name, Job::take(request, Locked { pin, ..locked }))),
                (None, Some(wanted)) => (wanted.request, wanted.pin.dependencies) = (request, pin.dependencies),
                (None, None) if old_requests.get(&name) == Some(&request) && old_pins.get(&name) == Some(&pin) => {
                    drop(jobs.remove(&name))
                }
                (None, None) => drop(jobs.insert(name, Job::keep(request, pin))),
            }
        }
        refused.into_iter().for_each(|(name, error)| self.fail(&name, error));
        jobs.into_values().collect()
    }

    /// Changes that have nothing to do with dependencies go ahead.
    fn fail_involved(&mut self, jobs: &mut Vec<Job>, involved: &BTreeSet<String>, error: &Error) {
        let pins = &self.session.lockfile.pins;
        let mut failing: Vec<Job> =
            jobs.extract_if(.., |job| involved.contains(&job.name) && job.changes_pin(pins)).collect();
        if failing.is_empty() {
            failing = jobs.extract_if(.., |job| involved.contains(&job.name)).collect();
        }
        failing.iter().for_each(|job| self.fail(&job.name, error.clone()));
    }

    /// The skills among `changing` that must wait, because one that they need, or that needs them, has failed.
    pub(super) fn held_back(&self, changing: &BTreeSet<&String>, failed: BTreeSet<String>) -> BTreeMap<String, String> {
        let (mut held, mut ahead): (BTreeMap<String, String>, Vec<String>) =
            (BTreeMap::new(), failed.iter().cloned().collect());
        while let Some(name) = ahead.pop() {
            let neighbours =
                self.edges.iter().filter_map(|(a, b)| if *a == name { Some(b) } else { (*b == name).then_some(a) });
            for other in neighbours.filter(|other| changing.contains(other) && !failed.contains(*other)) {
                if !held.contains_key(other) {
                    held.insert(other.clone(), held.get(&name).unwrap_or(&name).clone());
                    ahead.push(other.clone());
                }
            }
        }
        held
    }
}
