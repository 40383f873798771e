//! `skills add`: choose skills of a source, put them into the manifest, and install them.

use std::collections::BTreeMap;

use super::browse::Opened;
use super::sync::{Job, Sync, command_line};
use super::{Action, Outcome, Report, Workspace};
use crate::agents::{self, Agent};
use crate::error::{Error, ErrorKind, Result};
use crate::frontend::{Choice, Notice};
use crate::install::{Access, Scope, Session, Site};
use crate::lockfile::Pin;
use crate::manifest::{Manifest, Request};
use crate::resolve::{Locked, Resolver};
use crate::skill::{check_folder_name, folder_name};
use crate::source::Offer;
use crate::spec::Spec;
use crate::tree::path;

/// Options of [`Workspace::add`] and [`Workspace::browse`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AddOptions {
    /// `owner/repo`, a git URL or a folder, in any spelling that the program takes.
    pub source: String,
    /// Where to install.
    pub scope: Scope,
    /// Names or folder names, in any letter case. `*` is every skill.
    pub skills: Vec<String>,
    /// Agent ids, or `*`. Without any, the manifest's defaults hold.
    pub agents: Vec<String>,
    /// Install the one chosen skill under this name.
    pub rename: Option<String>,
    /// Look only in this folder of the source.
    pub path: Option<String>,
    /// A branch, tag or commit.
    pub reference: Option<String>,
    /// Ask nothing. With no skill named, take them all.
    pub yes: bool,
    /// Give each agent a copy, not a link.
    pub copy: bool,
    /// Also offer skills that lie inside other skills.
    pub full_depth: bool,
    /// Replace what is in the way, and keep a copy of it.
    pub force: bool,
    /// Report what would be done.
    pub dry_run: bool,
}

impl AddOptions {
    /// The defaults, for one source.
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }
}

/// A skill that was chosen, under the name that it would get.
struct Pick {
    name: String,
    spec: Spec,
    /// Its name and folder upstream, for messages.
    label: String,
    found: Result<Found>,
}

enum Found {
    New(Box<Locked>),
    /// The manifest has it already, so the source was not asked.
    Known(Box<Pin>),
}

#[derive(Default)]
struct Selection {
    picks: Vec<Pick>,
    /// Names that mean no usable skill.
    misses: Vec<(String, Error)>,
    /// Everything was asked for, so a skill that fails does not hold the others back.
    is_everything: bool,
    /// The folders of all the source's skills.
    folders: Vec<String>,
}

impl Workspace {
    /// Installs skills from a source, and records them in the manifest and the lockfile.
    ///
    /// If a skill that was named fails, none is installed. A skill that is there already keeps its pin.
    pub fn add(&self, options: &AddOptions) -> Result<Report> {
        let site = Site::find(&self.context, options.scope)?;
        let named_agents = site.parse_agents(&options.agents)?;
        site.targets(&named_agents)?;
        options.rename.as_deref().map(check_folder_name).transpose()?;
        let spec = options.spec(&site)?;
        let resolver = Resolver::new(&self.context, site.local_base());

        // Downloads and questions come before the lock, so that they hold nobody up.
        let preview = Session::open(&site, Access::Read)?;
        let selection = match already_added(&preview, &spec, options) {
            Some(picks) => Selection { picks, ..Selection::default() },
            None => select(&resolver, Opened::new(&site, &resolver, spec, options)?, options)?,
        };
        if !selection.misses.is_empty() {
            let skipped = |(name, error): (String, Error)| Outcome {
                action: Action::Skipped,
                ..Outcome::failed(&name, site.scope, error)
            };
            return Ok(Report { outcomes: selection.misses.into_iter().map(skipped).collect() });
        }
        let new_defaults = match &named_agents[..] {
            _ if !lacks_defaults(&preview.manifest) => None,
            [] => Some(choose_default_agents(&site, options)?),
            named => (site.scope == Scope::Project).then(|| named.to_vec()),
        };

        let mut session = Session::open(&site, Access::unless_dry_run(options.dry_run))?;
        if let Some(agents) = new_defaults.filter(|_| lacks_defaults(&session.manifest)) {
            session.manifest.set_default_agents(agents);
        }
        let mut sync = Sync::new(session, &resolver, options.force);
        let names: Vec<String> = selection.picks.iter().map(|pick| pick.name.clone()).collect();
        let adder = Adder { options, named_agents, folders: selection.folders };
        let jobs = adder.jobs(&mut sync, selection.picks);
        sync.plan(jobs);
        if sync.has_failures() && !selection.is_everything {
            return Ok(sync.abandon());
        }
        sync.commit(Some(&command_line("add", &names)))
    }
}

/// Skills without agents of their own already rely on the built-in default.
fn lacks_defaults(manifest: &Manifest) -> bool {
    manifest.agents.is_none() && manifest.skills.values().all(|request| request.agents.is_some())
}

fn choose_default_agents(site: &Site<'_>, options: &AddOptions) -> Result<Vec<Agent>> {
    let (defaults, frontend) = (site.default_agents(), &site.context.frontend);
    if options.yes || !frontend.is_interactive() {
        return Ok(defaults);
    }
    let has_own_folder = |agent: &Agent| site.folder_of(agent).is_some_and(|folder| folder != site.shared_folder());
    let offered = agents::union(&defaults, &Agent::all().filter(has_own_folder).collect::<Vec<_>>());
    let choice = |agent: &Agent| {
        let folder = site.folder_of(agent).map(|folder| site.context.show(&folder)).unwrap_or_default();
        let readers =
            if has_own_folder(agent) { agent.row.name } else { "Codex, Cursor, Gemini CLI, Copilot and others" };
        Choice { label: agent.to_string(), detail: format!("{folder} ({readers})"), ticked: defaults.contains(agent) }
    };
    let picked = frontend.pick("For which agents?", &offered.iter().map(choice).collect::<Vec<_>>())?;
    let picked: Vec<Agent> = picked.into_iter().filter_map(|index| offered.get(index).cloned()).collect();
    if picked.is_empty() { Err(Error::new(ErrorKind::Cancelled, "no agent was chosen")) } else { Ok(picked) }
}

/// The named skills, if every one is in the manifest and lockfile just as it is asked for.
fn already_added(session: &Session<'_>, spec: &Spec, options: &AddOptions) -> Option<Vec<Pick>> {
    let names = options.names(spec);
    if names.is_empty() || spec.origin.is_local() || spec.login.is_some() || options.rename.is_some() && names.len() > 1
    {
        return None;
    }
    let pick = |typed: &String| {
        let name = options.rename.clone().unwrap_or_else(|| folder_name(typed));
        let (request, pin) = (session.manifest.skills.get(&name)?, session.lockfile.pins.get(&name)?);
        let skill = pin.skill.as_ref().map(|_| typed.clone());
        let reference = spec.reference.clone().or(pin.reference.clone());
        let asked = Request { spec: Spec { skill, reference, ..spec.clone() }, ..request.clone() };
        let is_same = pin.disagreement(request).is_none()
            && pin.disagreement(&asked).is_none()
            && (pin.skill.is_some() || folder_name(typed) == name);
        is_same.then(|| Pick {
            name,
            spec: request.spec.clone(),
            label: typed.clone(),
            found: Ok(Found::Known(Box::new(pin.clone()))),
        })
    };
    let picks: BTreeMap<String, Pick> =
        names.iter().map(|typed| pick(typed).map(|pick| (pick.name.clone(), pick))).collect::<Option<_>>()?;
    Some(picks.into_values().collect())
}

fn select(resolver: &Resolver<'_>, mut opened: Opened<'_>, options: &AddOptions) -> Result<Selection> {
    let mut selection = Selection {
        folders: opened.candidates.iter().map(|found| found.path.clone()).collect(),
        ..Selection::default()
    };
    let names = options.names(&opened.spec);
    let mut offers: Vec<Offer> = Vec::new();
    if names.is_empty() {
        selection.is_everything = options.yes || options.wants_all(&opened.spec);
        if selection.is_everything || opened.candidates.len() == 1 {
            let all: Vec<_> = opened.candidates.iter().collect();
            opened.source.prefetch(&all, &all).map_err(|error| opened.about(error))?;
        }
        offers = opened.offers()?;
        if offers.len() > 1 && !selection.is_everything {
            offers = opened.pick(offers)?;
        }
    } else {
        for (name, offer) in names.iter().zip(opened.select(&names)?) {
            match offer {
                Ok(offer) if offers.iter().any(|other| other.candidate.path == offer.candidate.path) => {}
                Ok(offer) => offers.push(offer),
                Err(error) => selection.misses.push((name.clone(), error)),
            }
        }
    }
    if !selection.misses.is_empty() {
        return Ok(selection);
    } else if offers.is_empty() {
        return Err(Error::new(ErrorKind::Cancelled, "no skill was chosen"));
    } else if options.rename.is_some() && offers.len() > 1 {
        return Err(Error::invalid(format!("`--as` names one skill, but {} were chosen", offers.len()))
            .with_hint("choose one with `--skill`"));
    }

    let names: Vec<String> = offers
        .iter()
        .map(|offer| options.rename.clone().unwrap_or_else(|| folder_name(&offer.frontmatter.name)))
        .collect();
    let is_renamed = |offer: &Offer| options.rename.as_ref().is_some_and(|name| *name != offer.frontmatter.name);
    let wanted: Vec<_> =
        names.iter().zip(&offers).map(|(name, offer)| (name.as_str(), offer, is_renamed(offer))).collect();
    let locked =
        resolver.lock_offers(&mut opened.source, &opened.spec, &wanted).map_err(|error| opened.about(error))?;
    for ((name, offer, is_renamed), locked) in wanted.into_iter().zip(locked) {
        let folder = &offer.candidate.path;
        let mut spec =
            Spec { skill: is_renamed.then(|| offer.frontmatter.name.clone()), login: None, ..opened.spec.clone() };
        if offer.needs_path || !path::is_within(folder, &spec.path) {
            spec.path.clone_from(folder);
        }
        let label = format!("`{}` ({} in {})", offer.frontmatter.name, path::shown(folder), spec.origin.short());
        let found = locked.map(|locked| Found::New(Box::new(locked))).map_err(|error| opened.about(error));
        selection.picks.push(Pick { name: name.to_owned(), spec, label, found });
    }
    if opened.spec.login.is_some() {
        let notice = Notice::warning("login-not-stored", "the login in the URL was used, but is not stored");
        opened.context.notify(notice.with_hint("for later installs, set up a git credential helper"));
    }
    Ok(selection)
}

/// Fits what was chosen to what the scope has.
struct Adder<'a> {
    options: &'a AddOptions,
    named_agents: Vec<Agent>,
    folders: Vec<String>,
}

impl Adder<'_> {
    fn jobs(&self, sync: &mut Sync<'_>, picks: Vec<Pick>) -> Vec<Job> {
        let mut by_name: BTreeMap<String, Vec<Pick>> = BTreeMap::new();
        for pick in picks {
            by_name.entry(pick.name.clone()).or_default().push(pick);
        }
        let mut jobs = Vec::new();
        for (name, mut rivals) in by_name {
            // One that is installed already keeps its folder.
            if rivals.len() > 1 {
                let labels: Vec<&str> = rivals.iter().map(|pick| pick.label.as_str()).collect();
                let error = Error::conflict(format!("{} would share the folder `{name}`", labels.join(" and ")));
                sync.fail(
                    &name,
                    error.with_hint("add them one at a time with `--path`, and give one another name with `--as NAME`"),
                );
                rivals.retain(|pick| {
                    sync.session.manifest.skills.contains_key(&name) && self.is_installed(&sync.session, pick)
                });
                rivals.truncate(1);
            }
            for pick in rivals {
                match self.job(&sync.session, pick) {
                    Ok(job) => jobs.push(job),
                    Err(error) => sync.fail(&name, error),
                }
            }
        }
        jobs
    }

    /// Whether the skill that has `pick`'s name is the same skill, though perhaps of another version.
    fn is_installed(&self, session: &Session<'_>, pick: &Pick) -> bool {
        let (Ok(Found::New(new)), Some(request)) = (&pick.found, session.manifest.skills.get(&pick.name)) else {
            return true;
        };
        let has_moved = |old: &Pin| {
            !self.folders.contains(&old.path)
                && path::is_within(&old.path, &pick.spec.path)
                && folder_name(old.upstream_name()) == folder_name(new.pin.upstream_name())
        };
        let old = session.lockfile.pins.get(&pick.name).filter(|old| old.disagreement(request).is_none());
        let is_same_folder =
            |old: &Pin| old.origin.is_local() && session.site.local_folder(old) == session.site.local_folder(&new.pin);
        old.is_some_and(is_same_folder)
            || request.spec.origin.identity() == pick.spec.origin.identity()
                && old.is_none_or(|old| old.path == new.pin.path || has_moved(old))
    }

    fn job(&self, session: &Session<'_>, pick: Pick) -> Result<Job> {
        let (manifest, is_installed) = (&session.manifest, self.is_installed(session, &pick));
        let old = manifest.skills.get(&pick.name);
        let old_pin =
            old.and_then(|old| session.lockfile.pins.get(&pick.name).filter(|pin| pin.disagreement(old).is_none()));
        if let Some(old) = old.filter(|_| !is_installed && !self.options.force) {
            let folder = old_pin.map(|pin| format!("{} in ", path::shown(&pin.path))).unwrap_or_default();
            let holder = format!("`{}` ({folder}{})", pick.name, old.spec.origin.short());
            return Err(Error::conflict(format!("{} would take the folder of {holder}", pick.label))
                .with_hint("install it under another name with `--as NAME`, or replace the other with `--force`"));
        }
        let mut request = self.request(session, old, pick.spec);
        request.patch = request.patch.filter(|_| is_installed);
        let new = match pick.found? {
            Found::Known(pin) => return Ok(Job::keep(request, *pin)),
            Found::New(new) => *new,
        };
        match old.zip(old_pin) {
            // Adding a skill again moves its pin only if another ref is named.
            Some((old, pin))
                if is_installed
                    && (new.pin.reference.is_none() || pin.reference == new.pin.reference)
                    && pin.is_renamed() == new.pin.is_renamed()
                    && pin.snapshot.is_some() =>
            {
                request.spec = old.spec.clone();
                Ok(Job::keep(request, pin.clone()))
            }
            _ => Ok(Job::take(request, new)),
        }
    }

    /// The skill's line in the manifest: what it had, with the agents and the mode that are asked for.
    fn request(&self, session: &Session<'_>, old: Option<&Request>, spec: Spec) -> Request {
        let (manifest, named) = (&session.manifest, &self.named_agents);
        let mut request =
            old.map_or_else(|| Request::new(spec.clone()), |old| Request { spec: spec.clone(), ..old.clone() });
        let current = manifest.agents_of(&request);
        let wanted = if old.is_some() { agents::union(&current, named) } else { named.clone() };
        let differs = wanted.len() != current.len() || wanted.iter().any(|agent| !current.contains(agent));
        if !named.is_empty() && (differs || old.is_none() && session.site.scope == Scope::Global) {
            request.agents = Some(wanted);
        }
        if self.options.copy && !manifest.copies(&request) {
            request.copy = Some(true);
        }
        request
    }
}
