//! From requests to pins, and from pins to the files that are installed. Sources are asked side by side.

mod latest;
mod mend;
pub(crate) mod npx;
mod patch_file;

use std::collections::BTreeMap;

pub(crate) use latest::Latest;
pub(crate) use patch_file::PatchFile;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::frontend::Notice;
use crate::git::Git;
use crate::lockfile::Pin;
use crate::manifest::Request;
use crate::parallel;
use crate::source::{Fetched, LocalBase, Offer, Source};
use crate::spec::{Login, Origin, Spec};
use crate::tree::Tree;

/// A new pin, with the files that it installs. It has no patch yet.
#[derive(Clone)]
pub(crate) struct Locked {
    pub pin: Pin,
    pub tree: Tree,
    /// To be shown if it is installed.
    pub warnings: Vec<Notice>,
}

pub(crate) struct Resolver<'a> {
    git: Git<'a>,
    base: LocalBase,
}

impl<'a> Resolver<'a> {
    pub fn new(context: &'a Context, base: LocalBase) -> Self {
        Self { git: Git::new(context), base }
    }

    pub fn source(&'a self, origin: &Origin, login: Option<&Login>) -> Result<Source<'a>> {
        Source::new(&self.git, &self.base, origin, login)
    }

    /// Pins each of `offers`, which `source` has open, under the name beside it.
    pub fn lock_offers(
        &self,
        source: &mut Source<'_>,
        spec: &Spec,
        offers: &[(&str, &Offer, bool)],
    ) -> Result<Vec<Result<Locked>>> {
        source.prefetch(&offers.iter().map(|(_, offer, _)| &offer.candidate).collect::<Vec<_>>(), &[])?;
        let lock = |&(name, offer, records_name): &(&str, &Offer, bool)| {
            let fetched = source.read_offer(offer)?;
            let pin = Pin {
                name: name.to_owned(),
                skill: records_name.then(|| offer.frontmatter.name.clone()),
                origin: spec.origin.clone(),
                reference: spec.reference.clone(),
                path: offer.candidate.path.clone(),
                snapshot: None,
                patch: None,
            };
            self.complete(pin, fetched)
        };
        Ok(offers.iter().map(lock).collect())
    }

    fn complete(&self, pin: Pin, fetched: Fetched) -> Result<Locked> {
        let tree = renamed(&pin, &fetched.tree)?;
        if fetched.snapshot.is_some() {
            self.git.cache.put(&fetched.tree);
        }
        let pin = Pin { snapshot: fetched.snapshot, ..pin }.installing(&tree, None);
        Ok(Locked { pin, tree, warnings: fetched.warnings })
    }

    /// Pins each request to what its source has now.
    pub fn lock(&'a self, requests: &[(&str, &Request)]) -> Vec<Result<Locked>> {
        let place = |(_, request): &(&str, &Request)| {
            let spec = &request.spec;
            (spec.origin.clone(), spec.reference.clone(), spec.ref_and_path.clone())
        };
        in_groups(requests, place, |group| {
            let mut head = group[0].1.spec.clone();
            let mut source = self.source(&head.origin, head.login.as_ref())?;
            let commit = source.resolve(&mut head)?;
            source.open(commit.as_deref())?;
            self.lock_by_name(&mut source, &head, group)
        })
    }

    /// `head` is the group's spec with its ref settled.
    fn lock_by_name(
        &self,
        source: &mut Source<'_>,
        head: &Spec,
        group: &[&(&str, &Request)],
    ) -> Result<Vec<Result<Locked>>> {
        let under = |(_, request): &&(&str, &Request)| match request.spec.ref_and_path {
            Some(_) => head.path.clone(),
            None => request.spec.path.clone(),
        };
        let mut results: Vec<Option<Result<Locked>>> = group.iter().map(|_| None).collect();
        for (under, members) in group_by(group, under) {
            let mut lock_members = || {
                let wanted = |(_, (name, request)): &(usize, &&(&'_ str, &'_ Request))| {
                    request.spec.skill.clone().unwrap_or_else(|| (*name).to_owned())
                };
                let names: Vec<String> = members.iter().map(wanted).collect();
                let (candidates, _) = source.search(&under, false)?;
                let offers = source.select(&candidates, &names.iter().map(String::as_str).collect::<Vec<_>>())?;
                let found = members.iter().zip(&offers).filter_map(|((_, (name, request)), offer)| {
                    Some((*name, offer.as_ref().ok()?, request.spec.skill.is_some()))
                });
                let mut locked = self.lock_offers(source, head, &found.collect::<Vec<_>>())?.into_iter();
                Ok(offers
                    .into_iter()
                    .map(|offer| offer.and_then(|_| locked.next().expect("one for each offer")))
                    .collect())
            };
            for ((index, _), result) in members.iter().zip(spread(lock_members(), members.len())) {
                results[*index] = Some(result);
            }
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// What each pin installs. With everything in the cache, no connection is made.
    pub fn restore(&'a self, pins: &[&Pin], may_fetch: bool) -> Vec<Result<Tree>> {
        let cached = parallel::map_on_cores(pins.to_vec(), |pin| {
            pin.snapshot.as_ref().and_then(|snapshot| self.git.cache.get(&snapshot.digest, &snapshot.executables))
        });
        let missing: Vec<&Pin> =
            pins.iter().zip(&cached).filter(|(_, tree)| tree.is_none()).map(|(pin, _)| *pin).collect();
        let fetch = |group: &[&&Pin]| {
            let origin = &group[0].origin;
            if !may_fetch && !origin.is_local() {
                return Err(Error::not_found("it is not in the cache"));
            }
            let trees = self.source(origin, None)?.restore(&group.iter().map(|pin| **pin).collect::<Vec<_>>())?;
            trees.iter().flatten().filter(|_| !origin.is_local()).for_each(|tree| self.git.cache.put(tree));
            Ok(trees)
        };
        let mut fetched = in_groups(&missing, |pin| (pin.origin.clone(), (), ()), fetch).into_iter();
        let install = |(pin, cached): (&&Pin, Option<Tree>)| {
            let upstream = cached.map_or_else(|| fetched.next().expect("one for each missing pin"), Ok)?;
            let mut tree = renamed(pin, &upstream)?;
            if let Some(locked) = &pin.patch {
                let patch = PatchFile::read(self.git.context, &self.base.folder, &locked.path)?;
                if patch.reference != *locked {
                    return Err(Error::conflict(format!("`{}` has changed since it was locked", locked.path))
                        .with_hint("`skills install` locks it anew"));
                }
                tree = patch.apply(&tree)?;
            }
            match &pin.snapshot {
                Some(snapshot) if snapshot.installed.as_ref().is_some_and(|digest| digest != tree.digest()) => {
                    Err(Error::invalid("the lockfile's `installed` digest does not fit its other entries")
                        .with_hint("restore skills.lock from version control"))
                }
                _ => Ok(tree),
            }
        };
        pins.iter().zip(cached).map(install).collect()
    }
}

fn renamed(pin: &Pin, upstream: &Tree) -> Result<Tree> {
    if pin.is_renamed() { upstream.renamed(&pin.name) } else { Ok(upstream.clone()) }
}

fn group_by<T, K: Ord>(items: &[T], key: impl Fn(&T) -> K) -> BTreeMap<K, Vec<(usize, &T)>> {
    let mut groups: BTreeMap<K, Vec<_>> = BTreeMap::new();
    for (index, item) in items.iter().enumerate() {
        groups.entry(key(item)).or_default().push((index, item));
    }
    groups
}

/// An error of the whole group becomes the result of each member.
fn spread<R>(results: Result<Vec<Result<R>>>, members: usize) -> Vec<Result<R>> {
    results.unwrap_or_else(|error| (0..members).map(|_| Err(error.clone())).collect())
}

/// Runs `work` on the items of each source, side by side. Results are in the order of `items`.
fn in_groups<T: Sync, A: Ord + Send, B: Ord + Send, R: Send>(
    items: &[T],
    key: impl Fn(&T) -> (Origin, A, B),
    work: impl Fn(&[&T]) -> Result<Vec<Result<R>>> + Sync,
) -> Vec<Result<R>> {
    let groups: Vec<_> = group_by(items, key).into_iter().collect();
    let done = parallel::map(groups, parallel::CONNECTIONS, |((origin, _, _), members)| {
        let (indices, members): (Vec<usize>, Vec<&T>) = members.into_iter().unzip();
        let results = spread(work(&members), members.len());
        indices
            .into_iter()
            .zip(results.into_iter().map(|result| result.map_err(|error| error.about(origin.short()))))
            .collect::<Vec<_>>()
    });
    let by_index: BTreeMap<usize, Result<R>> = done.into_iter().flatten().collect();
    by_index.into_values().collect()
}
