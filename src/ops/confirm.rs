//! Confirms, after a change, that agents will really find what was installed.

use super::Outcome;
use crate::error::Error;
use crate::frontend::Notice;
use crate::install::{Site, Target};
use crate::skill::SKILL_FILE;

/// Each outcome comes with the folders that its skill was installed in. One that cannot be read
/// through all of them becomes a failure.
pub(super) fn confirm(site: &Site<'_>, installed: Vec<(&mut Outcome, &[Target])>) {
    for (outcome, targets) in installed {
        let name = outcome.name.clone();
        let read = |target: &Target| fs_err::File::open(target.folder.join(&name).join(SKILL_FILE)).err();
        match targets.iter().find_map(read) {
            Some(cause) if outcome.edited => {
                site.context.notify(Notice::warning("unreadable", format!("agents cannot load `{name}`: {cause}")));
            }
            Some(cause) => {
                let error = Error::from(cause).about("it was installed, but agents cannot read it");
                *outcome = Outcome::failed(&name, outcome.scope, error.or_hint("check the links in that path"));
            }
            None => {}
        }
    }
}
