//! Asks what each source has now for a skill that is locked.

use super::{Locked, Resolver, in_groups};
use crate::error::{ErrorKind, Result};
use crate::lockfile::Pin;
use crate::manifest::Request;
use crate::skill::folder_name;
use crate::source::{Candidate, Offer, Source};
use crate::spec::Spec;

pub(crate) enum Latest {
    /// The skill's own files are those that are locked, whatever else has changed.
    Same,
    /// Without any patch. A local skill is always read anew, and so always comes as this.
    Changed(Box<Locked>),
    Gone,
}

impl<'a> Resolver<'a> {
    /// A source whose branch has not moved costs one request.
    pub fn latest(&'a self, skills: &[(&Request, &Pin)]) -> Vec<Result<Latest>> {
        in_groups(
            skills,
            |(_, pin)| (pin.origin.clone(), pin.reference.clone(), ()),
            |group| {
                let (request, first) = group[0];
                let mut head = Spec { reference: first.reference.clone(), ..Spec::new(first.origin.clone()) };
                let mut source = self.source(&head.origin, request.spec.login.as_ref())?;
                let commit = source.resolve(&mut head)?;
                let is_at_head = |pin: &Pin| commit.is_some() && pin.commit() == commit.as_deref();
                if group.iter().all(|(_, pin)| is_at_head(pin)) {
                    return Ok(group.iter().map(|_| Ok(Latest::Same)).collect());
                }
                source.open(commit.as_deref())?;
                let mut folders = Vec::new();
                for (_, pin) in group {
                    let candidate = source.candidate_at(&pin.path)?;
                    let is_same = is_at_head(pin)
                        || candidate.as_ref().is_some_and(|candidate| source.is_plainly(candidate, pin));
                    folders.push((is_same, candidate));
                }
                let differing =
                    folders.iter().filter(|(is_same, _)| !is_same).filter_map(|(_, candidate)| candidate.as_ref());
                source.prefetch(&differing.collect::<Vec<_>>(), &[])?;
                let compare =
                    |((request, pin), (is_same, candidate)): (&&(&Request, &Pin), (bool, Option<Candidate>))| {
                        match is_same {
                            true => Ok(Latest::Same),
                            false => self.compare(&mut source, &head, request, pin, candidate),
                        }
                    };
                Ok(group.iter().zip(folders).map(compare).collect())
            },
        )
    }

    fn compare(
        &self,
        source: &mut Source<'_>,
        head: &Spec,
        request: &Request,
        pin: &Pin,
        in_place: Option<Candidate>,
    ) -> Result<Latest> {
        let Some(offer) = follow(source, request, pin, in_place)? else { return Ok(Latest::Gone) };
        let mut locked = self.lock_offers(source, head, &[(&pin.name, &offer, pin.skill.is_some())])?.remove(0)?;
        if let (Some(old), Some(new)) = (&pin.snapshot, &locked.pin.snapshot)
            && (&old.digest, &old.executables) == (&new.digest, &new.executables)
        {
            return Ok(Latest::Same);
        }
        if folder_name(&offer.frontmatter.name) != folder_name(pin.upstream_name()) && pin.skill.is_none() {
            let message = format!(
                "`{}` is now called `{}` upstream, and keeps its folder here",
                pin.name, offer.frontmatter.name
            );
            locked.warnings.push(crate::Notice::warning("renamed-upstream", message));
        }
        Ok(Latest::Changed(Box::new(locked)))
    }
}

/// The skill of the locked name, in its old folder or wherever it went; else what its old folder holds now.
fn follow(source: &mut Source<'_>, request: &Request, pin: &Pin, in_place: Option<Candidate>) -> Result<Option<Offer>> {
    let has_name = |offer: &Offer| folder_name(&offer.frontmatter.name) == folder_name(pin.upstream_name());
    let in_place = in_place.map(|candidate| source.offer(&candidate)).transpose()?;
    if in_place.as_ref().is_some_and(has_name) {
        return Ok(in_place);
    }
    for under in [request.spec.path.as_str(), ""] {
        let candidates = match source.search(under, false) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            found => found?.0,
        };
        match source.select(&candidates, &[pin.upstream_name()])?.remove(0) {
            Ok(offer) if has_name(&offer) => return Ok(Some(offer)),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    Ok(in_place)
}
