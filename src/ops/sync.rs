//! The one path by which every operation changes skills: survey, plan, then one transaction.

use std::collections::BTreeMap;

use super::confirm::confirm;
use super::{Action, Outcome, Report};
use crate::agents::Agent;
use crate::error::{Error, Result};
use crate::frontend::Notice;
use crate::install::{Goal, Plan, Planner, Session, Site, Step, Survey, Target, Trees};
use crate::lockfile::Pin;
use crate::manifest::Request;
use crate::parallel;
use crate::resolve::{Locked, Resolver};
use crate::tree::Tree;

/// What should become of one skill.
pub(super) struct Job {
    pub name: String,
    pub wish: Wish,
}

pub(super) enum Wish {
    Install(Box<Wanted>),
    Remove,
    /// As `Remove`, but an edited skill stays and becomes the user's own.
    Prune,
}

pub(super) struct Wanted {
    pub request: Request,
    pub pin: Pin,
    tree: Option<Tree>,
    warnings: Vec<Notice>,
}

impl Job {
    pub fn keep(request: Request, pin: Pin) -> Self {
        Self {
            name: pin.name.clone(),
            wish: Wish::Install(Box::new(Wanted { request, pin, tree: None, warnings: Vec::new() })),
        }
    }

    pub fn take(request: Request, Locked { pin, tree, warnings }: Locked) -> Self {
        Self {
            name: pin.name.clone(),
            wish: Wish::Install(Box::new(Wanted { request, pin, tree: Some(tree), warnings })),
        }
    }

    fn wanted(&self) -> Option<&Wanted> {
        if let Wish::Install(wanted) = &self.wish { Some(wanted) } else { None }
    }
}

/// Remembers the folders of each list of agents, since most skills share one.
pub(super) struct TargetCache<'a> {
    site: &'a Site<'a>,
    known: Vec<(Vec<Agent>, Result<Vec<Target>>)>,
}

impl<'a> TargetCache<'a> {
    pub fn new(site: &'a Site<'a>) -> Self {
        Self { site, known: Vec::new() }
    }

    pub fn of(&mut self, agents: Vec<Agent>) -> Result<Vec<Target>> {
        if let Some((_, targets)) = self.known.iter().find(|(known, _)| *known == agents) {
            return targets.clone();
        }
        let targets = self.site.targets(&agents);
        self.known.push((agents, targets.clone()));
        targets
    }
}

pub(super) struct Sync<'a> {
    pub session: Session<'a>,
    resolver: &'a Resolver<'a>,
    force: bool,
    outcomes: BTreeMap<String, Outcome>,
    /// Apart from `outcomes`, since a skill that lost a name to another shares it.
    failures: Vec<Outcome>,
    /// Shown once the change is certain.
    notices: Vec<Notice>,
    /// The folders that each installed skill must be readable through.
    targets: BTreeMap<String, Vec<Target>>,
}

impl<'a> Sync<'a> {
    pub fn new(session: Session<'a>, resolver: &'a Resolver<'a>, force: bool) -> Self {
        Self {
            session,
            resolver,
            force,
            outcomes: BTreeMap::new(),
            failures: Vec::new(),
            notices: Vec::new(),
            targets: BTreeMap::new(),
        }
    }

    pub fn fail(&mut self, name: &str, error: Error) {
        self.failures.push(Outcome::failed(name, self.session.site.scope, error));
    }

    /// Adds a step that no job stands behind.
    pub fn add_step(&mut self, outcome: Outcome, step: Step) {
        self.outcomes.entry(outcome.name.clone()).or_insert(outcome);
        self.session.steps.push(step);
    }

    pub fn has_failures(&self) -> bool {
        !self.failures.is_empty()
    }

    /// Plans `jobs`. A skill that fails keeps its files, its manifest line and its pin.
    pub fn plan(&mut self, jobs: Vec<Job>) {
        let (session, site) = (&self.session, self.session.site);
        let (mut targets, mut trees) = (TargetCache::new(site), Trees::default());
        let mut located = Vec::new();
        for job in jobs {
            let manifest = &session.manifest;
            let old_agents =
                manifest.skills.get(&job.name).map_or_else(|| manifest.default_agents(), |old| manifest.agents_of(old));
            let had = targets.of(old_agents).unwrap_or_default();
            let goal = job.wanted().map(|wanted| {
                let targets = targets.of(manifest.agents_of(&wanted.request))?;
                Ok(Goal { pin: wanted.pin.clone(), targets, copy: manifest.copies(&wanted.request) })
            });
            if let Some(Wanted { pin, tree: Some(tree), .. }) = job.wanted() {
                trees.insert(pin.clone(), tree.clone());
            }
            located.push((job, had, goal.transpose()));
        }
        let surveyed = parallel::map_on_cores(located, |(job, had, goal): (Job, Vec<Target>, Result<Option<Goal>>)| {
            let surveyed = goal.and_then(|goal| {
                let wants = goal.as_ref().map_or(&[][..], |goal| &goal.targets);
                Ok((Survey::take(session, &job.name, &had, wants, goal.as_ref().map(|goal| &goal.pin))?, goal))
            });
            (job, surveyed)
        });
        let plans = trees.supply(self.resolver, true, &surveyed, |(_, surveyed), trees| {
            let (survey, goal) = surveyed.as_ref().map_err(Error::clone)?;
            let planner = Planner { site, survey, trees, force: self.force };
            goal.as_ref().map_or_else(|| planner.uninstall(), |goal| planner.install(goal))
        });
        for ((job, surveyed), plan) in surveyed.into_iter().zip(plans) {
            match (job.wish, plan, surveyed) {
                (Wish::Install(wanted), Ok(plan), Ok((_, Some(goal)))) => self.accept_install(*wanted, goal, plan),
                (Wish::Prune, Err(error), _) if error.kind() == crate::ErrorKind::Conflict => self.disown(&job.name),
                (_, Ok(plan), _) => self.accept_removal(&job.name, plan),
                (_, Err(error), _) => self.fail(&job.name, error),
            }
        }
    }

    fn accept_install(&mut self, wanted: Wanted, goal: Goal, plan: Plan) {
        let (site, name) = (self.session.site, goal.pin.name.clone());
        let manifest = &mut self.session.manifest;
        let agents = manifest.agents_of(&wanted.request);
        let is_new = !self.session.lockfile.pins.contains_key(&name);
        let is_same_request = manifest.skills.get(&name) == Some(&wanted.request);
        let old_pin = self.session.lockfile.pins.insert(name.clone(), goal.pin.clone());
        let action = match () {
            () if is_new || !plan.existed && !plan.steps.is_empty() => Action::Installed,
            () if plan.is_update || old_pin.as_ref() != Some(&goal.pin) => Action::Updated,
            () if !plan.steps.is_empty() || !is_same_request => Action::Linked,
            () => Action::Unchanged,
        };
        if !is_same_request {
            manifest.set(&name, wanted.request);
        }
        if matches!(action, Action::Installed | Action::Updated) {
            self.notices.extend(wanted.warnings);
        }
        for place in plan.edited.iter().filter(|_| !plan.is_update) {
            let message = format!("`{}` has local edits, and was left as it is", site.context.show(place));
            let hint = format!("`skills verify{}` names them; `--force` restores the locked files", site.scope.flag());
            self.notices.push(Notice::warning("edited", message).with_hint(hint));
        }
        let real = goal.targets.iter().find(|target| Some(target.physical.join(&name)) == plan.real);
        let outcome = Outcome {
            path: real.map(|target| target.folder.join(&name)),
            agents: agents.iter().map(Agent::display_name).collect(),
            copy: goal.copy,
            edited: !plan.edited.is_empty(),
            ..describe(&goal.pin, Outcome::new(&name, site.scope, action))
        };
        self.outcomes.insert(name.clone(), outcome);
        self.session.set_record(&name, plan.record);
        self.session.steps.extend(plan.steps);
        self.targets.insert(name, goal.targets);
    }

    fn accept_removal(&mut self, name: &str, plan: Plan) {
        let mut outcome = Outcome::new(name, self.session.site.scope, Action::Removed);
        outcome.path = plan.steps.last().map(|step| step.path.clone());
        if let Some(pin) = self.forget(name) {
            outcome = describe(&pin, outcome);
        }
        self.outcomes.insert(name.to_owned(), outcome);
        self.session.steps.extend(plan.steps);
    }

    fn disown(&mut self, name: &str) {
        self.forget(name);
        let message =
            format!("`{name}` is no longer in the manifest, but has local edits, so its files were left alone");
        let hint =
            format!("`skills remove {name} --force{}` removes them and keeps a copy", self.session.site.scope.flag());
        self.notices.push(Notice::warning("edited", message).with_hint(hint));
    }

    fn forget(&mut self, name: &str) -> Option<Pin> {
        self.session.manifest.remove(name);
        self.session.set_record(name, None);
        self.session.lockfile.pins.remove(name)
    }

    /// Gives up on what was planned, and reports it as held back.
    pub fn abandon(self) -> Report {
        let held_back =
            self.outcomes.into_values().filter(|outcome| outcome.action != Action::Unchanged).map(|outcome| {
                let error = Error::conflict("it was held back, because another skill that was named failed");
                Outcome { action: Action::Skipped, error: Some(error), ..outcome }
            });
        Report { outcomes: self.failures.into_iter().chain(held_back).collect() }
    }

    /// A change that is named by `command` can be undone.
    pub fn commit(mut self, command: Option<&str>) -> Result<Report> {
        let site = self.session.site;
        // A scope in which all failed should not be left with a manifest.
        if self.outcomes.is_empty() && self.has_failures() {
            return Ok(self.abandon());
        }
        let lock = self.session.commit(command)?;
        self.notices.into_iter().for_each(|notice| site.context.notify(notice));
        if lock.is_some() {
            let targets = &self.targets;
            confirm(
                site,
                self.outcomes
                    .iter_mut()
                    .filter_map(|(name, outcome)| Some((outcome, &targets.get(name)?[..])))
                    .collect(),
            );
        }
        Ok(Report { outcomes: self.outcomes.into_values().chain(self.failures).collect() })
    }
}

fn describe(pin: &Pin, outcome: Outcome) -> Outcome {
    Outcome {
        source: Some(pin.origin.short().to_owned()),
        reference: pin.reference.clone(),
        commit: pin.commit().map(String::from),
        digest: pin.snapshot.as_ref().map(|snapshot| snapshot.digest.clone()),
        ..outcome
    }
}

/// How a change is listed in the history.
pub(super) fn command_line(verb: &str, names: &[String]) -> String {
    format!("{verb} {}", crate::text::some_of(names).replace('`', "")).trim_end().to_owned()
}
