//! The one path by which every operation changes skills: survey, plan, then one transaction.

mod dependencies;
mod job;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use dependencies::Pins;
use job::Wanted;
pub(super) use job::{Job, Wish};

use super::confirm::confirm;
use super::{Action, Outcome, Report};
use crate::agents::Agent;
use crate::error::{Error, ErrorKind, Result};
use crate::frontend::Notice;
use crate::install::conflicts::{self, Conflict, OnConflict};
use crate::install::patches::{self, Reconciled};
use crate::install::{Goal, Plan, Planner, Record, Session, Site, Step, Survey, Target, Trees};
use crate::lockfile::Pin;
use crate::manifest::Request;
use crate::parallel;
use crate::resolve::{Locked, Resolver};
use crate::tree::Tree;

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
    pub on_conflict: OnConflict,
    /// Whether an edited skill that needs no change is worth a warning.
    pub mentions_edits: bool,
    pub resets_edits: bool,
    pub pins: Pins,
    /// Who needs whom, before the change or after it.
    edges: BTreeSet<(String, String)>,
    resolver: &'a Resolver<'a>,
    force: bool,
    trees: Trees,
    outcomes: BTreeMap<String, Outcome>,
    /// Apart from `outcomes`, since a skill that lost a name to another shares it.
    failures: Vec<Outcome>,
    /// Merges that need a person, each with the pin that it was going to.
    stuck: Vec<(Pin, Vec<Conflict>)>,
    /// Shown once the change is certain.
    notices: Vec<Notice>,
    /// The folders that each installed skill must be readable through.
    targets: BTreeMap<String, Vec<Target>>,
}

impl<'a> Sync<'a> {
    pub fn new(session: Session<'a>, resolver: &'a Resolver<'a>, force: bool) -> Self {
        Self {
            session,
            on_conflict: OnConflict::Stop,
            mentions_edits: true,
            resets_edits: force,
            pins: Pins::Preferred,
            edges: BTreeSet::new(),
            resolver,
            force,
            trees: Trees::default(),
            outcomes: BTreeMap::new(),
            failures: Vec::new(),
            stuck: Vec::new(),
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

    /// A job that treats `places` as copies of `base` that we installed.
    pub fn adoption(&mut self, request: Request, locked: Locked, base: Tree, places: Vec<std::path::PathBuf>) -> Job {
        let record = Record { pin: locked.pin.clone(), files: base.fingerprint().clone(), places, copy: false };
        self.trees.assume(base);
        let Locked { pin, tree, warnings } = locked;
        Job::install(Wanted { tree: Some(tree), warnings, assumed: Some(record), ..Wanted::new(request, pin) })
    }

    pub fn has_failures(&self) -> bool {
        !self.failures.is_empty() || !self.stuck.is_empty()
    }

    /// The skills that are planned to change.
    pub fn changes(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.values().filter(|outcome| outcome.action != Action::Unchanged)
    }

    /// Plans `jobs`. A skill that fails keeps its files, its manifest line and its pin.
    pub fn plan(&mut self, jobs: Vec<Job>) {
        let jobs = self.settle_dependencies(jobs);
        let changing: Vec<String> = jobs
            .iter()
            .filter(|job| job.changes_pin(&self.session.lockfile.pins))
            .map(|job| job.name.clone())
            .collect();
        let jobs = self.settle_patches(jobs);
        let (session, site) = (&self.session, self.session.site);
        let (manifest, mut targets) = (&session.manifest, TargetCache::new(site));
        let mut located = Vec::new();
        for job in jobs {
            let old_agents =
                manifest.skills.get(&job.name).map_or_else(|| manifest.default_agents(), |old| manifest.agents_of(old));
            let had = targets.of(old_agents).unwrap_or_default();
            let goal = job.wanted().map(|wanted| {
                let targets = targets.of(manifest.agents_of(&wanted.request))?;
                Ok(Goal { pin: wanted.pin.clone(), targets, copy: manifest.copies(&wanted.request) })
            });
            located.push((job, had, goal.transpose()));
        }
        let surveyed = parallel::map_on_cores(located, |(job, had, goal): (Job, Vec<Target>, Result<Option<Goal>>)| {
            let surveyed = goal.and_then(|goal| {
                let wants = goal.as_ref().map_or(&[][..], |goal| &goal.targets);
                let assumed = job.wanted().and_then(|wanted| wanted.assumed.as_ref());
                Ok((Survey::take(session, &job.name, &had, wants, goal.as_ref().map(|goal| &goal.pin), assumed)?, goal))
            });
            (job, surveyed)
        });
        let plans = self.trees.supply(self.resolver, true, &surveyed, |(_, surveyed), trees| {
            let (survey, goal) = surveyed.as_ref().map_err(Error::clone)?;
            let planner = Planner {
                site,
                survey,
                trees,
                force: self.force,
                resets_edits: self.resets_edits,
                on_conflict: self.on_conflict,
            };
            goal.as_ref().map_or_else(|| planner.uninstall(), |goal| planner.install(goal))
        });
        let has_failed = |job: &Job, plan: &Result<Plan>| {
            plan.as_ref().map_or(!matches!(job.wish, Wish::Prune), |plan| !plan.conflicts.is_empty())
        };
        let is_sound = |name: &&String| {
            surveyed.iter().zip(&plans).any(|((job, _), plan)| job.name == **name && !has_failed(job, plan))
        };
        let failed = changing.iter().filter(|name| !self.edges.is_empty() && !is_sound(name)).cloned().collect();
        let held_back = self.held_back(&changing.iter().collect(), failed);
        for ((job, surveyed), plan) in surveyed.into_iter().zip(plans) {
            match (job.wish, plan, surveyed) {
                _ if held_back.contains_key(&job.name) => {
                    let error = Error::conflict(format!(
                        "it was held back, because it goes together with `{}`",
                        held_back[&job.name]
                    ));
                    self.failures
                        .push(Outcome { action: Action::Skipped, ..Outcome::failed(&job.name, site.scope, error) });
                }
                (Wish::Install(wanted), Ok(plan), _) if !plan.conflicts.is_empty() => {
                    self.stuck.push((wanted.pin, plan.conflicts))
                }
                (Wish::Install(wanted), Ok(plan), Ok((_, Some(goal)))) => self.accept_install(*wanted, goal, plan),
                (Wish::Prune, Err(error), _) if error.kind() == ErrorKind::Conflict => self.disown(&job.name),
                (_, Ok(plan), _) => self.accept_removal(&job.name, plan),
                (_, Err(error), _) => self.fail(&job.name, error),
            }
        }
    }

    /// Gives each pin the patch that its manifest line names, and makes its files known.
    fn settle_patches(&mut self, jobs: Vec<Job>) -> Vec<Job> {
        let (site, pins) = (self.session.site, &self.session.lockfile.pins);
        jobs.iter().filter_map(Job::wanted).for_each(|wanted| self.trees.offer(&wanted.pin, wanted.tree.as_ref()));
        let settled = self.trees.supply(self.resolver, true, &jobs, |job, trees| match job.wanted() {
            Some(Wanted { request, pin, is_patched: false, .. }) => {
                patches::reconcile(site, pin, request.patch.as_deref(), pins.get(&job.name), self.on_conflict, trees)
            }
            _ => Ok(Reconciled::AsItIs),
        });
        let mut ready = Vec::new();
        for (mut job, settled) in jobs.into_iter().zip(settled) {
            match (settled, &mut job.wish) {
                (Err(error), _) => self.fail(&job.name, error),
                (Ok(Reconciled::Stuck(conflict)), Wish::Install(wanted)) => {
                    self.stuck.push((wanted.pin.clone(), vec![conflict]))
                }
                (Ok(Reconciled::Changed(patched)), Wish::Install(wanted)) => {
                    self.trees.offer(&patched.pin, Some(&patched.tree));
                    wanted.take_patch(*patched);
                    ready.push(job);
                }
                (Ok(_), _) => ready.push(job),
            }
        }
        ready
    }

    fn accept_install(&mut self, wanted: Wanted, goal: Goal, plan: Plan) {
        let (site, name) = (self.session.site, goal.pin.name.clone());
        let manifest = &mut self.session.manifest;
        let agents = manifest.agents_of(&wanted.request);
        let is_implied = wanted.request.is_implied;
        let is_same_request = manifest.skills.get(&name) == Some(&wanted.request);
        let old_pin = self.session.lockfile.pins.insert(name.clone(), goal.pin.clone());
        let action = match &old_pin {
            Some(_) if !plan.existed && !plan.steps.is_empty() => Action::Installed,
            Some(old) if plan.is_update || *old != goal.pin => Action::Updated,
            Some(_) if !plan.steps.is_empty() || !is_same_request => Action::Linked,
            Some(_) => Action::Unchanged,
            None => Action::Installed,
        };
        if !is_same_request {
            manifest.set(&name, wanted.request);
        }
        if matches!(action, Action::Installed | Action::Updated) {
            self.notices.extend(wanted.warnings);
            self.clear_conflicts(&name);
        }
        for place in plan.edited.iter().filter(|_| self.mentions_edits && !plan.is_update) {
            let (message, flag) =
                (format!("`{}` has local edits, and was left as it is", site.context.show(place)), site.scope.flag());
            let hint =
                format!("`skills diff --local {name}{flag}` shows them, and `skills patch {name}{flag}` saves them");
            self.notices.push(Notice::warning("edited", message).with_hint(hint));
        }
        let old_record = self.session.records().get(&name).filter(|_| action == Action::Updated);
        let real = goal.targets.iter().find(|target| Some(target.physical.join(&name)) == plan.real);
        let outcome = Outcome {
            path: real.map(|target| target.folder.join(&name)),
            agents: agents.iter().map(Agent::display_name).collect(),
            copy: goal.copy,
            edited: !plan.edited.is_empty(),
            previous_commit: old_record
                .map(|old| &old.pin)
                .or(old_pin.as_ref())
                .and_then(Pin::commit)
                .filter(|old| Some(*old) != goal.pin.commit())
                .map(String::from),
            previous_version: old_pin
                .as_ref()
                .and_then(|old| old.version.as_ref())
                .filter(|old| Some(*old) != goal.pin.version.as_ref())
                .map(ToString::to_string),
            required_by: self
                .edges
                .iter()
                .filter(|(_, needed)| is_implied && *needed == name)
                .map(|(dependent, _)| dependent.clone())
                .collect(),
            files: old_record
                .zip(plan.record.as_ref())
                .map(|(old, new)| new.files.changes_from(&old.files))
                .unwrap_or_default(),
            ..describe(&goal.pin, Outcome::new(&name, site.scope, action))
        };
        self.outcomes.insert(name.clone(), outcome);
        self.session.set_record(&name, plan.record);
        self.session.bases.extend(plan.base);
        self.session.steps.extend(plan.steps.into_iter().chain(wanted.patch_step));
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
        if let Some(patch) = self.session.manifest.skills.get(name).and_then(|request| request.patch.as_ref()) {
            self.notices
                .push(Notice::note("patch-left", format!("`{patch}` is no longer used, and was left in place")));
        }
        self.clear_conflicts(name);
        self.session.manifest.remove(name);
        self.session.set_record(name, None);
        self.session.lockfile.pins.remove(name)
    }

    /// One that cannot be read does no harm where it is.
    fn clear_conflicts(&mut self, name: &str) {
        self.session.steps.extend(conflicts::clearance(self.session.site, name).ok().flatten());
    }

    /// Turns the merges that need a person into failures, and sets their files aside.
    fn report_conflicts(&mut self) {
        for (goal, stuck) in std::mem::take(&mut self.stuck) {
            let (session, name) = (&self.session, &goal.name);
            let (locked, request) = (session.lockfile.pins.get(name), session.manifest.skills.get(name));
            let set_aside = if session.writes() {
                conflicts::set_aside(session.site, &stuck, &goal, locked, request)
            } else {
                Ok(())
            };
            let error =
                set_aside.err().unwrap_or_else(|| conflicts::explain(session.site, name, &stuck, session.writes()));
            self.fail(name, error);
        }
    }

    /// Gives up on what was planned, and reports it as held back.
    pub fn abandon(mut self) -> Report {
        self.report_conflicts();
        let held_back = self.changes().cloned().map(|outcome| {
            let error = Error::conflict("it was held back, because another skill that was named failed");
            Outcome { action: Action::Skipped, error: Some(error), ..outcome }
        });
        Report { outcomes: self.failures.iter().cloned().chain(held_back).collect() }
    }

    /// A change that is named by `command` can be undone.
    pub fn commit(mut self, command: Option<&str>) -> Result<Report> {
        let site = self.session.site;
        self.report_conflicts();
        // A scope in which all failed should not be left with a manifest.
        if self.outcomes.is_empty() && self.has_failures() && !self.session.has_manifest() {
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
        version: pin.version.as_ref().map(ToString::to_string),
        commit: pin.commit().map(String::from),
        digest: pin.snapshot.as_ref().map(|snapshot| snapshot.digest.clone()),
        patch: pin.patch.as_ref().map(|patch| patch.path.clone()),
        ..outcome
    }
}

/// How a change is listed in the history.
pub(super) fn command_line(verb: &str, names: &[String]) -> String {
    format!("{verb} {}", crate::text::some_of(names).replace('`', "")).trim_end().to_owned()
}
