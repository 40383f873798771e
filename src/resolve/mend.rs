//! Mends a lockfile that git left with conflict markers.

use super::Resolver;
use crate::error::Result;
use crate::frontend::Notice;
use crate::lockfile::{Lockfile, Pin};
use crate::manifest::Manifest;

/// How far back one side's commit is looked for in the other's history.
const ANCESTRY_DEPTH: u32 = 500;

impl<'a> Resolver<'a> {
    /// Every pin of either side. Where they differ, the one that fits the manifest, and then the newer.
    pub fn join(&'a self, manifest: &Manifest, [mut ours, theirs]: [Lockfile; 2]) -> Lockfile {
        for (name, their_pin) in theirs.pins {
            let pin = match ours.pins.remove(&name) {
                Some(our_pin) if our_pin != their_pin => self.choose(manifest, our_pin, their_pin),
                _ => their_pin,
            };
            ours.pins.insert(name, pin);
        }
        ours
    }

    fn choose(&'a self, manifest: &Manifest, ours: Pin, theirs: Pin) -> Pin {
        let fits =
            |pin: &Pin| manifest.skills.get(&pin.name).is_some_and(|request| pin.disagreement(request).is_none());
        let chosen = match (fits(&ours), fits(&theirs), ours.commit().zip(theirs.commit())) {
            (false, true, _) => &theirs,
            (true, true, Some((our_commit, their_commit))) if our_commit != their_commit => {
                let is_newer = self
                    .source(&ours.origin, None)
                    .and_then(|mut source| source.ancestors(their_commit, ANCESTRY_DEPTH));
                let takes_theirs = is_newer.is_ok_and(|ancestors| ancestors.iter().any(|commit| commit == our_commit));
                let (kept, dropped) =
                    if takes_theirs { (their_commit, our_commit) } else { (our_commit, their_commit) };
                let message = format!("both sides moved `{}`; it is now at {kept:.7}, not {dropped:.7}", ours.name);
                let hint = format!("`skills update {}` takes the newest", ours.name);
                self.git.context.notify(Notice::warning("both-moved", message).with_hint(hint));
                if takes_theirs { &theirs } else { &ours }
            }
            _ => &ours,
        };
        self.unmixed(chosen).unwrap_or_else(|_| chosen.clone())
    }

    /// Git merges line by line, so a pin may have gained the other side's `executables` or `links`.
    fn unmixed(&'a self, pin: &Pin) -> Result<Pin> {
        let mut source = self.source(&pin.origin, None)?;
        source.open(pin.commit())?;
        let Some(candidate) = source.candidate_at(&pin.path)? else { return Ok(pin.clone()) };
        let fresh = self.complete(Pin { patch: None, ..pin.clone() }, source.read(&candidate)?)?.pin;
        let digest = |pin: &Pin| pin.snapshot.as_ref().map(|snapshot| snapshot.digest.clone());
        Ok(if digest(&fresh) == digest(pin) { fresh } else { pin.clone() })
    }
}
