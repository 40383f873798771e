//! Opens a source and chooses among its skills: `add --list`, and the first half of `add`.

use serde::Serialize;

use super::{AddOptions, Workspace};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::frontend::Choice;
use crate::install::Site;
use crate::resolve::Resolver;
use crate::source::{Candidate, Offer, Source};
use crate::spec::{self, Origin, Spec};
use crate::text::some_of;
use crate::tree::path;

/// A skill that a source offers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AvailableSkill {
    /// As written in its `SKILL.md`.
    pub name: String,
    /// Likewise.
    pub description: String,
    /// Its folder, relative to the source's root. The root itself is `.`.
    pub path: String,
}

impl Workspace {
    /// The skills that [`Workspace::add`] could install from a source. Nothing is installed.
    pub fn browse(&self, options: &AddOptions) -> Result<Vec<AvailableSkill>> {
        let site = Site::project(&self.context).unwrap_or_else(|| Site::global(&self.context));
        let resolver = Resolver::new(&self.context, site.local_base());
        let mut opened = Opened::new(&site, &resolver, options.spec(&site)?, options)?;
        let offers = opened.named_or_offered(options)?;
        let describe = |offer: Offer| AvailableSkill {
            name: offer.frontmatter.name,
            description: offer.frontmatter.description,
            path: path::shown(&offer.candidate.path).to_owned(),
        };
        Ok(offers.into_iter().map(describe).collect())
    }
}

impl AddOptions {
    /// The source with the flags worked in, and a folder spelled from the manifest.
    pub(super) fn spec(&self, site: &Site<'_>) -> Result<Spec> {
        let env = &site.context.env;
        let spec = spec::parse(&self.source, env.github_host()).map_err(|error| self.or_folder_hint(site, error))?;
        let mut spec = spec.with(self.reference.as_deref(), self.path.as_deref())?;
        if let Origin::Local(typed) = &spec.origin {
            spec.origin = site.local_origin(typed);
        }
        Ok(spec)
    }

    /// `tools/notes` means a repository, but the user may have meant the folder.
    fn or_folder_hint(&self, site: &Site<'_>, error: Error) -> Error {
        let is_bare = !self.source.starts_with(['.', '/', '~']) && !self.source.is_empty();
        match is_bare && site.context.env.working_dir.join(&self.source).is_dir() {
            true => error.with_hint(format!("for the folder, write `./{}`", self.source)),
            false => error,
        }
    }

    pub(super) fn wants_all(&self, spec: &Spec) -> bool {
        self.skills.iter().chain(&spec.skill).any(|name| name == "*")
    }

    /// The skills that were named, unless all are wanted.
    pub(super) fn names(&self, spec: &Spec) -> Vec<String> {
        self.skills.iter().chain(&spec.skill).filter(|_| !self.wants_all(spec)).cloned().collect()
    }
}

/// A source whose listing is at hand.
pub(super) struct Opened<'a> {
    pub context: &'a Context,
    pub source: Source<'a>,
    /// With its ref and path settled.
    pub spec: Spec,
    pub candidates: Vec<Candidate>,
    /// What the search passed over. It matters only if something is missing.
    remarks: Vec<crate::Notice>,
    /// As the user would recognise it.
    label: String,
}

impl<'a> Opened<'a> {
    pub fn new(site: &Site<'a>, resolver: &'a Resolver<'a>, mut spec: Spec, options: &AddOptions) -> Result<Self> {
        let label = if spec.origin.is_local() { options.source.clone() } else { spec.origin.short().to_owned() };
        let mut open = || {
            let mut source = resolver.source(&spec.origin, spec.login.as_ref())?;
            let commit = source.resolve(&mut spec)?;
            source.open(commit.as_deref())?;
            let found = source.search(&spec.path, options.full_depth)?;
            Ok((source, found))
        };
        let (source, (candidates, remarks)) =
            open().map_err(|error: Error| options.or_folder_hint(site, error.about(&label)))?;
        Ok(Self { context: site.context, source, spec, candidates, remarks, label })
    }

    pub fn about(&self, error: Error) -> Error {
        error.about(&self.label)
    }

    fn show_remarks(&mut self) {
        self.remarks.drain(..).for_each(|remark| self.context.notify(remark));
    }

    /// All that is offered without being named. Never empty.
    pub fn offers(&mut self) -> Result<Vec<Offer>> {
        self.show_remarks();
        let mut offers = self.source.offers(&self.candidates).map_err(|error| self.about(error))?;
        let had_any = !offers.is_empty();
        offers.retain(|offer| !offer.frontmatter.is_internal || self.context.env.is_on("INSTALL_INTERNAL_SKILLS"));
        if !offers.is_empty() {
            return Ok(offers);
        }
        let hint = match () {
            () if had_any => "its skills are marked internal; name one with `--skill`",
            () if self.spec.origin.as_str().ends_with(".git") && self.spec.origin.is_local() => {
                "name a bare repository as a `file://` URL"
            }
            () => "a skill is a folder with a SKILL.md whose frontmatter has a `description`",
        };
        Err(self.about(Error::not_found("no skill was found").with_hint(hint)))
    }

    pub fn named_or_offered(&mut self, options: &AddOptions) -> Result<Vec<Offer>> {
        match options.names(&self.spec) {
            names if names.is_empty() => self.offers(),
            names => self.select(&names)?.into_iter().collect(),
        }
    }

    pub fn select(&mut self, names: &[String]) -> Result<Vec<Result<Offer>>> {
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let offers = self.source.select(&self.candidates, &names).map_err(|error| self.about(error))?;
        if offers.iter().any(Result::is_err) {
            self.show_remarks();
        }
        Ok(offers.into_iter().map(|offer| offer.map_err(|error| self.about(error))).collect())
    }

    /// Lets the user choose among several offers.
    pub fn pick(&self, offers: Vec<Offer>) -> Result<Vec<Offer>> {
        if !self.context.frontend.is_interactive() {
            let names = some_of(offers.iter().map(|offer| &offer.frontmatter.name));
            return Err(self.about(Error::invalid(format!("it has {} skills: {names}", offers.len()))).with_hint(
                "name some with `--skill`, or take them all with `-y` or `--all`; `--list` describes them",
            ));
        }
        let choice = |offer: &Offer| Choice {
            label: offer.frontmatter.name.clone(),
            detail: offer.frontmatter.description.clone(),
            ticked: false,
        };
        let picked = self.context.frontend.pick("Which skills?", &offers.iter().map(choice).collect::<Vec<_>>())?;
        Ok(picked.into_iter().filter_map(|index| offers.get(index).cloned()).collect())
    }
}
