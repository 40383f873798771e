//! The candidates for each name, found as the solver asks for them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use pubgrub::{Dependencies, DependencyProvider, PackageResolutionStatistics, Ranges};

use super::need::Need;
use super::{Known, Problem};
use crate::dependency;
use crate::error::{Error, ErrorKind, Result};
use crate::lockfile::Pin;
use crate::parallel;
use crate::registry::Release;
use crate::resolve::releases::{allows, no_match};
use crate::resolve::{Locked, Resolver, Wanted};
use crate::spec::Spec;
use crate::version::Range;

/// No skill has an empty name.
pub(super) const ROOT: &str = "";
/// A candidate's number is its source's times this, plus its place among the name's candidates. So
/// "anything from this source" is an interval, which also holds the candidates that are found later.
const PER_SOURCE: u64 = 1 << 32;
const MAX_SKILLS: usize = 10_000;

pub(super) struct Candidate {
    pub id: u64,
    /// Without content until it is locked.
    pub pin: Pin,
    pub state: State,
    pub needs: Option<Vec<Need>>,
}

pub(super) enum State {
    /// The lockfile has it.
    Pinned,
    Fetched(Box<Locked>),
    Listed(Box<Spec>, Option<Release>),
}

pub(super) struct Universe<'a, 'p> {
    resolver: &'a Resolver<'a>,
    problem: &'p Problem<'p>,
    /// Whether a name that has a known candidate may get another, which means asking its source.
    may_move: bool,
    pub candidates: RefCell<BTreeMap<String, Vec<Candidate>>>,
    /// Names in the order that they were met, for explanations.
    pub order: RefCell<Vec<String>>,
    prefetched: RefCell<BTreeSet<String>>,
}

impl<'a, 'p> Universe<'a, 'p> {
    pub fn new(resolver: &'a Resolver<'a>, problem: &'p Problem<'p>, may_move: bool) -> Self {
        Self {
            resolver,
            problem,
            may_move,
            candidates: RefCell::default(),
            order: RefCell::default(),
            prefetched: RefCell::default(),
        }
    }

    fn is_closed(&self, need: &Need) -> bool {
        let Some(known) = self.problem.known.get(&need.name) else { return false };
        let is_written = self.problem.roots.contains_key(&need.name);
        !self.may_move || is_written && known.is_fixed
    }

    /// The candidates that would do, or the end of a sentence on why there are none.
    fn matching(&self, need: &Need) -> Result<Result<Ranges<u64>, String>> {
        let mut all = self.candidates.borrow_mut();
        if !all.contains_key(&need.name) {
            if all.len() >= MAX_SKILLS {
                return Err(Error::invalid(format!("the dependencies come to more than {MAX_SKILLS} skills")));
            }
            self.order.borrow_mut().push(need.name.clone());
            all.insert(
                need.name.clone(),
                self.problem.known.get(&need.name).map(Known::candidate).into_iter().collect(),
            );
        }
        let candidates = all.get_mut(&need.name).expect("it was just added");
        let source_of = |candidate: &Candidate| candidate.id / PER_SOURCE;
        let same_source =
            candidates.iter().find(|candidate| self.resolver.is_from(&candidate.pin, need)).map(source_of);
        let source = same_source.unwrap_or_else(|| candidates.iter().map(source_of).max().map_or(0, |last| last + 1));
        let mut lack = None;
        if !self.is_closed(need) {
            for (pin, release) in self.on_offer(need, &mut lack)? {
                if !candidates.iter().any(|other| {
                    source_of(other) == source
                        && (&other.pin.version, &other.pin.reference) == (&pin.version, &pin.reference)
                }) {
                    let state = State::Listed(
                        Box::new(Spec { reference: pin.reference.clone(), ..need.spec.clone() }),
                        release,
                    );
                    candidates.push(Candidate {
                        id: source * PER_SOURCE + candidates.len() as u64,
                        pin,
                        state,
                        needs: None,
                    });
                }
            }
        }
        // A pre-release that someone else asked for meets a loose need only if it is there already.
        let is_unasked = |candidate: &Candidate| {
            need.spec.range.is_none()
                && candidate.pin.version.as_ref().is_some_and(|version| !version.pre.is_empty())
                && matches!(candidate.state, State::Listed(..))
        };
        let fitting: Vec<&Candidate> = candidates
            .iter()
            .filter(|one| source_of(one) == source && need.accepts(&one.pin) && !is_unasked(one))
            .collect();
        Ok(if fitting.is_empty() {
            let held =
                candidates.first().map(|known| format!("is {} from {}", label(&known.pin), known.pin.origin.short()));
            Err(lack.or(held).unwrap_or_else(|| "has no versions".to_owned()))
        } else if need.is_loose && !need.spec.origin.is_registry() {
            Ok(Ranges::between(source * PER_SOURCE, (source + 1) * PER_SOURCE))
        } else {
            Ok(fitting.iter().fold(Ranges::empty(), |set, one| set.union(&Ranges::between(one.id, one.id + 1))))
        })
    }

    /// All that the source has, not only what fits, so that every need of one name sees the same candidates.
    fn on_offer(&self, need: &Need, lack: &mut Option<String>) -> Result<Vec<(Pin, Option<Release>)>> {
        let (spec, pin) = (&need.spec, Pin::new(&need.name, &need.spec));
        let wants_tags = need.prefers_tags && spec.origin.is_git();
        if !spec.is_by_release() && !wants_tags {
            return Ok(vec![(pin, None)]);
        } else if spec.is_by_release() && spec.reference.is_some() {
            return Ok(vec![(pin, self.resolver.choose(spec, &need.name)?)]);
        }
        let releases = match self.resolver.releases(&spec.origin, pin.upstream_name()) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                *lack = Some(format!("is not in {}", spec.origin.short()));
                return Ok(Vec::new());
            }
            releases => releases.map_err(|error| error.about(spec.origin.short()))?,
        };
        if releases.is_empty() && !spec.is_by_release() {
            return Ok(vec![(pin, None)]);
        }
        *lack = Some(no_match(spec.range.as_ref(), &releases));
        let usable = releases.iter().filter(|release| !release.is_yanked);
        Ok(usable
            .map(|release| (Pin { version: release.version.clone(), ..pin.clone() }, Some(release.clone())))
            .collect())
    }

    /// Asks registries side by side for what the newest versions will need. The solver would ask one by one.
    fn prefetch(&self, needs: &[Need]) {
        let (resolver, registries, mut wave) = (self.resolver, self.problem.registries, needs.to_vec());
        while !wave.is_empty() && self.prefetched.borrow().len() < MAX_SKILLS {
            wave.retain(|need| {
                need.spec.origin.is_registry()
                    && !self.is_closed(need)
                    && self.prefetched.borrow_mut().insert(need.name.clone())
            });
            let next = parallel::map(wave, parallel::CONNECTIONS, |need| {
                let releases = resolver.releases(&need.spec.origin, &need.name).ok()?;
                let content =
                    releases.iter().find(|release| allows(need.spec.range.as_ref(), release))?.content.as_ref()?;
                let (pin, bare) = (
                    Pin::new(&need.name, &need.spec),
                    content.dependencies.iter().filter(|entry| !entry.contains([':', '/'])),
                );
                Some(bare.filter_map(|entry| resolver.need(&pin, entry, None, registries).ok()).collect::<Vec<_>>())
            });
            wave = next.into_iter().flatten().flatten().collect();
        }
    }

    fn root_needs(&self) -> Vec<Need> {
        let need = |(name, spec): (&String, &Spec)| {
            let pin = &self.problem.known[name].pin;
            let spec = Spec {
                origin: pin.origin.clone(),
                reference: pin.reference.clone(),
                ref_and_path: None,
                ..spec.clone()
            };
            let wish = spec.range.as_ref().map(Range::to_string).or(spec.reference.clone());
            let entry = format!(
                "{name}{} from {}",
                wish.map(|wish| format!(" {wish}")).unwrap_or_default(),
                spec.origin.short()
            );
            Need { name: name.clone(), entry, spec, is_loose: false, prefers_tags: false }
        };
        self.problem.roots.iter().map(need).collect()
    }

    /// An inner error says why this candidate cannot be used.
    fn needs_of(&self, name: &str, id: u64) -> Result<Result<Vec<Need>, String>> {
        let mut all = self.candidates.borrow_mut();
        let candidate =
            all.get_mut(name).and_then(|all| all.iter_mut().find(|one| one.id == id)).expect("the solver was given it");
        if let State::Listed(spec, release) = &candidate.state
            && release.as_ref().is_none_or(|release| release.content.is_none())
        {
            match self
                .resolver
                .lock_chosen(&[Wanted { name, spec: (**spec).clone(), release: release.clone() }])
                .remove(0)
            {
                Ok(locked) => (candidate.pin, candidate.state) = (locked.pin.clone(), State::Fetched(Box::new(locked))),
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::Invalid) => {
                    return Ok(Err(format!("cannot be had: {error}")));
                }
                Err(error) => return Err(error),
            }
        }
        let entries = match &candidate.state {
            State::Pinned => candidate.pin.dependencies.values().cloned().collect(),
            State::Fetched(locked) => dependency::entries_of(&locked.tree),
            State::Listed(_, release) => release
                .iter()
                .flat_map(|release| &release.content)
                .flat_map(|content| content.dependencies.clone())
                .collect(),
        };
        if let Err(error) = dependency::check_count(&entries) {
            return Ok(Err(format!("cannot be used: {error}")));
        }
        let mut needs = Vec::new();
        for entry in &entries {
            let locked_name = self.problem.known.get(name).and_then(|known| known.name_of(entry));
            let need = self.resolver.need(&candidate.pin, entry, locked_name, self.problem.registries);
            match (need, locked_name.and_then(|name| self.problem.known.get(name))) {
                (Ok(need), _)
                    if need.name == candidate.pin.upstream_name() && self.resolver.is_from(&candidate.pin, &need) => {}
                (Ok(need), _) => needs.push(need),
                // Whoever locked it knew a registry by a name that we lack. The pin still says where it is.
                (Err(error), Some(known)) if error.kind() == ErrorKind::NotFound => {
                    let spec = Spec::new(known.pin.origin.clone());
                    needs.push(Need {
                        name: known.pin.name.clone(),
                        entry: entry.clone(),
                        spec,
                        is_loose: true,
                        prefers_tags: false,
                    });
                }
                (Err(error), _) if error.kind() == ErrorKind::Network => return Err(error),
                (Err(error), _) => return Ok(Err(format!("needs `{}`, but {error}", crate::spec::redact(entry)))),
            }
        }
        candidate.needs = Some(needs.clone());
        Ok(Ok(needs))
    }
}

impl DependencyProvider for Universe<'_, '_> {
    type P = String;
    type V = u64;
    type VS = Ranges<u64>;
    type M = String;
    type Err = Error;
    type Priority = (bool, u32);

    /// What the user just asked for is decided first, so that it gets the version that it prefers.
    fn prioritize(&self, name: &String, _: &Ranges<u64>, statistics: &PackageResolutionStatistics) -> Self::Priority {
        (self.problem.known.get(name).is_some_and(|known| known.is_new), statistics.conflict_count())
    }

    /// The known candidate comes first, and then each source's newest.
    fn choose_version(&self, name: &String, allowed: &Ranges<u64>) -> Result<Option<u64>> {
        if name == ROOT {
            return Ok(Some(0));
        }
        Ok(self.candidates.borrow()[name].iter().map(|candidate| candidate.id).find(|id| allowed.contains(id)))
    }

    fn get_dependencies(&self, name: &String, id: &u64) -> Result<Dependencies<String, Ranges<u64>, String>> {
        let needs = match if name == ROOT { Ok(self.root_needs()) } else { self.needs_of(name, *id)? } {
            Ok(needs) => needs,
            Err(why) => return Ok(Dependencies::Unavailable(why)),
        };
        self.prefetch(&needs);
        let mut constraints: BTreeMap<String, Ranges<u64>> = BTreeMap::new();
        for need in &needs {
            match self.matching(need)? {
                // A skill cannot share its folder with another of its name.
                Ok(_) if need.name == *name => {
                    return Ok(Dependencies::Unavailable(format!("needs `{}`, which has its own name", need.entry)));
                }
                Ok(set) => drop(
                    constraints
                        .entry(need.name.clone())
                        .and_modify(|both| *both = both.intersection(&set))
                        .or_insert(set),
                ),
                Err(why) => {
                    return Ok(Dependencies::Unavailable(format!("needs `{}`, but `{}` {why}", need.entry, need.name)));
                }
            }
        }
        if name == ROOT {
            let root = Candidate {
                id: 0,
                pin: Pin::new(ROOT, &Spec::new(crate::spec::Origin::Builtin)),
                state: State::Pinned,
                needs: Some(needs),
            };
            self.candidates.borrow_mut().insert(ROOT.to_owned(), vec![root]);
        }
        Ok(Dependencies::Available(constraints.into_iter().collect()))
    }
}

/// A candidate in a few words.
pub(super) fn label(pin: &Pin) -> String {
    match (&pin.version, &pin.reference) {
        (Some(version), _) => version.to_string(),
        (None, Some(reference)) => format!("at {reference}"),
        (None, None) if pin.origin.is_git() => "on its default branch".to_owned(),
        (None, None) => "unversioned".to_owned(),
    }
}
