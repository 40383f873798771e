//! Sets of candidates, by their numbers.

use std::fmt;

use pubgrub::{Ranges, VersionSet};

/// Every interval is half-open. Plain `Ranges` would see room between 1 and 2, and the solver would
/// have to learn of each such gap that it is empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ids(Ranges<u64>);

impl Ids {
    pub fn between(first: u64, end: u64) -> Self {
        Self(Ranges::between(first, end))
    }
}

impl fmt::Display for Ids {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl VersionSet for Ids {
    type V = u64;

    fn empty() -> Self {
        Self(Ranges::empty())
    }

    fn singleton(id: u64) -> Self {
        Self::between(id, id + 1)
    }

    fn complement(&self) -> Self {
        Self(self.0.complement())
    }

    fn intersection(&self, other: &Self) -> Self {
        Self(self.0.intersection(&other.0))
    }

    fn contains(&self, id: &u64) -> bool {
        self.0.contains(id)
    }

    fn union(&self, other: &Self) -> Self {
        Self(self.0.union(&other.0))
    }

    fn is_disjoint(&self, other: &Self) -> bool {
        self.0.is_disjoint(&other.0)
    }

    fn subset_of(&self, other: &Self) -> bool {
        self.0.subset_of(&other.0)
    }
}
