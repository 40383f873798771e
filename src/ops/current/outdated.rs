//! `skills outdated`: say what `update` would change, and change nothing.

use serde::Serialize;

use super::{chosen, gone, locked, not_locked, require_manifest};
use crate::error::Result;
use crate::install::{Access, Scope, Session};
use crate::lockfile::Pin;
use crate::ops::verify::named_or_all;
use crate::ops::{Outcome, Workspace};
use crate::resolve::{Latest, Locked, Resolver};
use crate::tree::Tree;

/// Options of [`Workspace::outdated`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OutdatedOptions {
    /// As for [`UpdateOptions::scopes`](crate::UpdateOptions::scopes).
    pub scopes: Vec<Scope>,
    /// Only these skills.
    pub skills: Vec<String>,
}

/// The result of [`Workspace::outdated`]. It serialises as the array of outdated skills.
#[derive(Debug, Default, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct OutdatedReport {
    /// The skills whose own files have changed.
    pub skills: Vec<OutdatedSkill>,
    /// The skills whose source could not be asked.
    #[serde(skip)]
    pub failures: Vec<Outcome>,
}

/// A skill for which its source has something newer. Versions are commit ids, or for a local skill digests.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OutdatedSkill {
    /// The name that it is installed under.
    pub name: String,
    /// The locked version.
    pub current: String,
    /// The version that `update` would take.
    pub wanted: String,
    /// The newest version of the ref that it follows.
    pub latest: String,
    /// `owner/repo`, a URL, or a folder as the manifest spells it.
    pub source: String,
    /// Whose skill it is.
    pub scope: Scope,
}

/// A skill that `update` would change.
pub(super) struct Newer {
    pub pin: Pin,
    pub latest: Locked,
    /// For a local skill: what its source would install now, patch included.
    pub local: Option<Tree>,
}

impl Workspace {
    /// Asks all sources side by side. Only the cache is written to.
    pub fn outdated(&self, options: &OutdatedOptions) -> Result<OutdatedReport> {
        let mut report = OutdatedReport::default();
        for (site, names) in chosen(&self.context, &options.scopes, &options.skills)? {
            let (session, resolver) =
                (Session::open(&site, Access::Read)?, Resolver::new(&self.context, site.local_base()));
            for Newer { pin, latest, local } in newer(&session, &resolver, &names, &mut report.failures)? {
                let installed = || session.records().get(&pin.name).map(|record| record.files.digest());
                let wanted = latest.pin.commit().unwrap_or(local.as_ref().unwrap_or(&latest.tree).digest()).to_owned();
                report.skills.push(OutdatedSkill {
                    current: pin.commit().map(String::from).or_else(installed).unwrap_or_default(),
                    latest: wanted.clone(),
                    wanted,
                    source: pin.origin.short().to_owned(),
                    scope: site.scope,
                    name: pin.name,
                });
            }
        }
        Ok(report)
    }
}

pub(super) fn newer<'a>(
    session: &Session<'_>,
    resolver: &'a Resolver<'a>,
    typed: &[String],
    failures: &mut Vec<Outcome>,
) -> Result<Vec<Newer>> {
    require_manifest(session)?;
    let (site, mut pinned, mut found) = (session.site, Vec::new(), Vec::new());
    for name in named_or_all(session, typed)? {
        match locked(session, name) {
            (request, Some(pin)) => pinned.push((request, pin)),
            (_, None) => failures.push(Outcome::failed(name, site.scope, not_locked(site.scope))),
        }
    }
    for (&(_, pin), latest) in pinned.iter().zip(resolver.latest(&pinned)) {
        let latest = match latest {
            Ok(Latest::Changed(latest)) => *latest,
            Ok(Latest::Same) => continue,
            Ok(Latest::Gone) => {
                site.context.notify(gone(site, pin));
                continue;
            }
            Err(error) => {
                failures.push(Outcome::failed(&pin.name, site.scope, error));
                continue;
            }
        };
        let mut local = None;
        if pin.snapshot.is_none() {
            let with_patch = Pin { patch: pin.patch.clone(), ..latest.pin.clone() };
            let now = resolver.restore(&[&with_patch], true).remove(0).unwrap_or_else(|_| latest.tree.clone());
            if session.records().get(&pin.name).is_none_or(|record| record.files == *now.fingerprint()) {
                continue;
            }
            local = Some(now);
        }
        found.push(Newer { pin: pin.clone(), latest, local });
    }
    Ok(found)
}
