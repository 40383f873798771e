//! What one skill looks like on disk, and what it is compared with.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::disk::Found;
use super::state::Record;
use super::{Session, Target};
use crate::error::{Error, Result};
use crate::fs;
use crate::lockfile::Pin;
use crate::resolve::Resolver;
use crate::tree::{Fingerprint, Tree};

/// A path where the skill is, was or should be.
pub(crate) struct Place {
    pub path: PathBuf,
    pub found: Found,
    /// We put the skill there, or the lockfile says that someone did. A folder that differs is then
    /// this skill with edits; anywhere else it is somebody else's.
    pub is_claimed: bool,
}

pub(crate) struct Survey {
    pub name: String,
    pub places: Vec<Place>,
    pub record: Option<Record>,
    pub locked: Option<Pin>,
    /// The user's own folders that a local skill is read from. The one to be installed is not among `places`.
    pub sources: Vec<PathBuf>,
    /// The folder of a local skill that is, or was, in one of its own targets.
    pub in_place: Option<PathBuf>,
}

impl Survey {
    /// `had` are the skill's targets before this command, and `wants` those after it.
    pub fn take(
        session: &Session<'_>,
        name: &str,
        had: &[Target],
        wants: &[Target],
        goal: Option<&Pin>,
    ) -> Result<Self> {
        let site = session.site;
        let (record, locked) = (session.records().get(name).cloned(), session.lockfile.pins.get(name).cloned());
        let pins = goal.into_iter().chain(&locked).chain(record.as_ref().map(|record| &record.pin));
        let sources: Vec<PathBuf> = pins.filter_map(|pin| site.local_folder(pin)).collect();
        let own_source = goal.and_then(|pin| site.local_folder(pin));
        let inside = |target: &Target| target.physical.join(name);
        let claimed: Vec<PathBuf> = match &record {
            // A folder on the way may have become a link since, and lead anywhere.
            Some(record) => {
                let is_as_recorded =
                    |path: &&PathBuf| path.parent().is_some_and(|folder| fs::physical(folder) == folder);
                record.places.iter().filter(is_as_recorded).filter(|path| site.may_write(path)).cloned().collect()
            }
            None if locked.is_some() => had.iter().map(inside).collect(),
            None => Vec::new(),
        };
        let mut places: Vec<Place> = Vec::new();
        for path in wants.iter().chain(had).map(inside).chain(claimed.iter().cloned()) {
            if Some(&path) != own_source.as_ref() && places.iter().all(|place| place.path != path) {
                places.push(Place { found: Found::at(&path)?, is_claimed: claimed.contains(&path), path });
            }
        }
        // With none of the recorded places left, the skill has moved under us, as with a pulled commit.
        if locked.is_some() && !places.iter().any(|place| place.is_claimed && place.found.folder().is_some()) {
            places
                .iter_mut()
                .for_each(|place| place.is_claimed |= had.iter().any(|target| inside(target) == place.path));
        }
        let in_place = own_source.filter(|source| wants.iter().chain(had).any(|target| inside(target) == *source));
        Ok(Self { name: name.to_owned(), places, record, locked, sources, in_place })
    }

    pub fn place(&self, path: &Path) -> Option<&Place> {
        self.places.iter().find(|place| place.path == path)
    }

    /// The files that `pin` installs, from the cheapest thing that knows them.
    pub fn files_of(&self, pin: &Pin, trees: &Trees) -> Result<Fingerprint, Halt> {
        if let Some(snapshot) = &pin.snapshot {
            let is_this_version = |record: &&Record| {
                record.pin.snapshot.as_ref().is_some_and(|recorded| {
                    recorded.installed_digest() == snapshot.installed_digest()
                        && recorded.executables == snapshot.executables
                })
            };
            if let Some(record) = self.record.as_ref().filter(is_this_version) {
                return Ok(record.files.clone());
            }
            let mut folders = self.places.iter().filter_map(|place| place.found.folder());
            if let Some(files) =
                folders.find_map(|files| files.recognise(snapshot.installed_digest(), &snapshot.executables))
            {
                return Ok(files);
            }
        }
        Ok(trees.get(pin)?.fingerprint().clone())
    }
}

/// Why work on one skill stopped.
pub(crate) enum Halt {
    /// It can go on once this pin's files are at hand.
    Needs(Box<Pin>),
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// The files of pins, as far as they were needed.
#[derive(Default)]
pub(crate) struct Trees(BTreeMap<Pin, Result<Tree>>);

impl Trees {
    pub fn insert(&mut self, pin: Pin, tree: Tree) {
        self.0.insert(pin, Ok(tree));
    }

    pub fn get(&self, pin: &Pin) -> Result<Tree, Halt> {
        Ok(self.0.get(pin).ok_or_else(|| Halt::Needs(Box::new(pin.clone())))?.clone()?)
    }

    /// Runs `work` on every item. Whatever they need is fetched in batches, and nothing else is.
    pub fn supply<'a, T, R>(
        &mut self,
        resolver: &'a Resolver<'a>,
        may_fetch: bool,
        items: &[T],
        work: impl Fn(&T, &Self) -> Result<R, Halt>,
    ) -> Vec<Result<R>> {
        let mut results: Vec<Option<Result<R>>> = items.iter().map(|_| None).collect();
        loop {
            let mut needed: Vec<Pin> = Vec::new();
            for (item, result) in items.iter().zip(&mut results).filter(|(_, result)| result.is_none()) {
                match work(item, self) {
                    Ok(done) => *result = Some(Ok(done)),
                    Err(Halt::Failed(error)) => *result = Some(Err(error)),
                    Err(Halt::Needs(pin)) => needed.push(*pin),
                }
            }
            if needed.is_empty() {
                return results.into_iter().flatten().collect();
            }
            let trees = resolver.restore(&needed.iter().collect::<Vec<_>>(), may_fetch);
            self.0.extend(needed.into_iter().zip(trees));
        }
    }
}
