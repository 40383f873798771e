//! `skills.lock`: what the manifest resolved to. It is printed by hand, so its bytes never vary.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::manifest::{Request, another_tools_file, check_patch_path};
use crate::skill::{check_folder_name, folder_name};
use crate::spec::{self, Origin};
use crate::text::{self, is_hex};
use crate::tree::{Tree, path};

pub(crate) const LOCK_FILE: &str = "skills.lock";
const VERSION: i64 = 1;
const HEADER: &str = "# Written by `skills`. Commit this file, and make your changes in skills.toml.\n";

/// One locked skill.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "RawPin", into = "RawPin")]
pub(crate) struct Pin {
    /// The folder that it is installed as.
    pub name: String,
    /// Its name upstream, if the manifest gives one. If that differs, `name:` is rewritten.
    pub skill: Option<String>,
    pub origin: Origin,
    pub reference: Option<String>,
    /// Its folder in the source. Empty for the root.
    pub path: String,
    /// Absent for a local source, which is read anew each time.
    pub snapshot: Option<Snapshot>,
    pub patch: Option<PatchRef>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PatchRef {
    /// Relative to the manifest.
    pub path: String,
    pub digest: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Snapshot {
    pub commit: String,
    /// With `links`, a shortcut for fetching. Only `digest` is trusted. A root skill has none
    /// if that would also fetch the other skills.
    pub tree: Option<String>,
    pub links: BTreeMap<String, String>,
    /// Of upstream's files.
    pub digest: String,
    pub executables: Vec<String>,
    /// The digest as installed, where that differs from upstream's.
    pub installed: Option<String>,
}

impl Snapshot {
    pub fn installed_digest(&self) -> &str {
        self.installed.as_deref().unwrap_or(&self.digest)
    }
}

impl Pin {
    pub fn is_renamed(&self) -> bool {
        self.skill.as_ref().is_some_and(|upstream| *upstream != self.name)
    }

    pub fn commit(&self) -> Option<&str> {
        self.snapshot.as_ref().map(|snapshot| snapshot.commit.as_str())
    }

    /// The same version, renamed if need be, but not patched.
    pub fn without_patch(&self) -> Self {
        let snapshot = self.snapshot.clone().map(|snapshot| Snapshot { installed: None, ..snapshot });
        Self { snapshot, patch: None, ..self.clone() }
    }

    /// The same version, where it is installed as `tree`.
    pub fn installing(&self, tree: &Tree, patch: Option<PatchRef>) -> Self {
        let mut pin = Self { patch, ..self.clone() };
        if let Some(snapshot) = &mut pin.snapshot {
            snapshot.installed = (tree.digest() != snapshot.digest).then(|| tree.digest().to_owned());
        }
        pin
    }

    /// `request`, changed as little as it takes for this pin to answer it.
    pub fn fitted(&self, request: &Request) -> Request {
        let mut request = request.clone();
        if self.disagreement(&request).is_some() {
            let spec = &mut request.spec;
            if spec.ref_and_path.take().is_some() || !path::is_within(&self.path, &spec.path) {
                spec.path.clone_from(&self.path);
            }
            if spec.origin.identity() != self.origin.identity() {
                spec.origin = self.origin.clone();
            }
            (spec.reference, spec.skill) = (self.reference.clone(), self.skill.clone());
        }
        request
    }

    /// The name to look for in the source.
    pub fn upstream_name(&self) -> &str {
        self.skill.as_deref().unwrap_or(&self.name)
    }

    /// Why this pin is no answer to `request`, if it is not. Needs no network.
    pub fn disagreement(&self, request: &Request) -> Option<&'static str> {
        let spec = &request.spec;
        let same_place = match &spec.ref_and_path {
            Some(both) => self.reference.as_ref().is_some_and(|reference| {
                path::is_within(both, reference) && path::is_within(&path::join(reference, &self.path), both)
            }),
            None => path::is_within(&self.path, &spec.path),
        };
        let same_skill = match (&spec.skill, &self.skill) {
            (Some(wanted), Some(upstream)) => {
                [upstream, path::last_part(&self.path)].iter().any(|name| folder_name(name) == folder_name(wanted))
            }
            (wanted, upstream) => wanted == upstream,
        };
        if spec.origin.identity() != self.origin.identity() {
            Some("source")
        } else if spec.ref_and_path.is_none() && spec.reference != self.reference {
            Some("ref")
        } else if !same_place {
            Some("path")
        } else if !same_skill {
            Some("upstream name")
        } else {
            None
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lockfile {
    pub pins: BTreeMap<String, Pin>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawLockfile {
    version: i64,
    #[serde(default)]
    skill: Vec<Pin>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RawPin {
    name: String,
    skill: Option<String>,
    source: String,
    #[serde(rename = "ref")]
    reference: Option<String>,
    commit: Option<String>,
    path: String,
    tree: Option<String>,
    digest: Option<String>,
    installed: Option<String>,
    #[serde(default)]
    executables: Vec<String>,
    #[serde(default)]
    links: BTreeMap<String, String>,
    patch: Option<String>,
    #[serde(rename = "patch-digest")]
    patch_digest: Option<String>,
}

impl Lockfile {
    /// Both sides of a file with git's conflict markers, or `None` if it has none.
    pub fn parse_sides(text: &str) -> Result<Option<[Self; 2]>> {
        let (mut sides, mut takers) = ([String::new(), String::new()], [true, true]);
        let mut has_markers = false;
        for line in text.split_inclusive('\n') {
            // Longer markers belong to a conflict within the common ancestor.
            match line.get(..7).filter(|_| line[7..].starts_with([' ', '\r', '\n']) || line.len() == 7) {
                Some("<<<<<<<") => (takers, has_markers) = ([true, false], true),
                Some("|||||||") => takers = [false, false],
                Some("=======") => takers = [false, true],
                Some(">>>>>>>") => takers = [true, true],
                _ => sides.iter_mut().zip(takers).filter(|(_, takes)| *takes).for_each(|(side, _)| side.push_str(line)),
            }
        }
        let parse = |side: &str| {
            Self::parse(side).map_err(|error| error.about("one side of its merge conflict cannot be read"))
        };
        has_markers.then(|| Ok([parse(&sides[0])?, parse(&sides[1])?])).transpose()
    }

    pub fn parse(text: &str) -> Result<Self> {
        let raw: RawLockfile = text::from_toml(text).map_err(|error| explain(text, error))?;
        text::check_version(raw.version, VERSION)?;
        let mut pins = BTreeMap::new();
        for pin in raw.skill {
            if let Some(twin) = pins.insert(pin.name.clone(), pin) {
                return Err(explain(text, Error::invalid(format!("`{}` is locked twice", twin.name))));
            }
        }
        Ok(Self { pins })
    }

    pub fn to_text(&self) -> String {
        let mut text = format!("{HEADER}version = {VERSION}\n");
        for pin in self.pins.values() {
            let raw = RawPin::from(pin.clone());
            let executables: Vec<String> = raw.executables.iter().map(|path| quoted(path)).collect();
            let links: Vec<String> =
                raw.links.iter().map(|(path, id)| format!("{} = \"{id}\"", quoted(path))).collect();
            text.push_str("\n[[skill]]\n");
            for (key, value) in [
                ("name", Some(quoted(&raw.name))),
                ("skill", raw.skill.as_deref().map(quoted)),
                ("source", Some(quoted(&raw.source))),
                ("ref", raw.reference.as_deref().map(quoted)),
                ("commit", raw.commit.as_deref().map(quoted)),
                ("path", Some(quoted(&raw.path))),
                ("tree", raw.tree.as_deref().map(quoted)),
                ("digest", raw.digest.as_deref().map(quoted)),
                ("installed", raw.installed.as_deref().map(quoted)),
                ("executables", (!executables.is_empty()).then(|| format!("[{}]", executables.join(", ")))),
                ("links", (!links.is_empty()).then(|| format!("{{ {} }}", links.join(", ")))),
                ("patch", raw.patch.as_deref().map(quoted)),
                ("patch-digest", raw.patch_digest.as_deref().map(quoted)),
            ] {
                if let Some(value) = value {
                    writeln!(text, "{key} = {value}").expect("writing to a string");
                }
            }
        }
        text
    }
}

/// A file that we cannot read may be newer, or not ours at all, which is the better thing to say.
fn explain(text: &str, error: Error) -> Error {
    let table: toml::Table = toml::from_str(text).unwrap_or_default();
    let version = table.get("version").and_then(toml::Value::as_integer);
    if table.contains_key("package") || text.trim_start().starts_with('{') {
        another_tools_file()
    } else if text.lines().any(|line| line.starts_with("<<<<<<<")) {
        error.with_hint("`skills install` mends it, without `--frozen`; then commit the result")
    } else if let Some(Err(newer)) = version.map(|version| text::check_version(version, VERSION)) {
        newer
    } else {
        error.or_hint("restore the file from version control, or delete it to lock every skill anew")
    }
}

/// A TOML basic string. JSON's escapes are TOML's too, but for DEL.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

impl TryFrom<RawPin> for Pin {
    type Error = Error;

    /// A lockfile may come from anyone, so whatever reaches a path or a request is checked here.
    fn try_from(raw: RawPin) -> Result<Self> {
        check_folder_name(&raw.name)?;
        let spec = spec::parse(&raw.source, None)?.with(raw.reference.as_deref(), Some(&raw.path))?;
        let hex = |key: &str, value: Option<String>, prefix: &str, digits: usize| {
            value
                .filter(|value| value.strip_prefix(prefix).is_some_and(|hex| is_hex(hex, digits)))
                .map(|value| value.to_ascii_lowercase())
                .ok_or_else(|| Error::invalid(format!("`{}` needs a `{key}` of {digits} hex digits", raw.name)))
        };
        let snapshot = if spec.origin.is_local() {
            None
        } else {
            let links = raw.links.into_iter().map(|(path, id)| Ok((path, hex("links", Some(id), "", 40)?)));
            Some(Snapshot {
                commit: hex("commit", raw.commit, "", 40)?,
                tree: raw.tree.map(|id| hex("tree", Some(id), "", 40)).transpose()?,
                links: links.collect::<Result<_>>()?,
                digest: hex("digest", raw.digest, "sha256:", 64)?,
                executables: raw.executables,
                installed: raw.installed.map(|digest| hex("installed", Some(digest), "sha256:", 64)).transpose()?,
            })
        };
        let patch = match &raw.patch {
            Some(path) => Some(PatchRef {
                path: check_patch_path(path)?,
                digest: hex("patch-digest", raw.patch_digest, "sha256:", 64)?,
            }),
            None => None,
        };
        Ok(Self {
            name: raw.name,
            skill: raw.skill,
            origin: spec.origin,
            reference: spec.reference,
            path: spec.path,
            snapshot,
            patch,
        })
    }
}

impl From<Pin> for RawPin {
    fn from(pin: Pin) -> Self {
        let raw = Self {
            name: pin.name,
            skill: pin.skill,
            source: pin.origin.as_str().to_owned(),
            reference: pin.reference,
            path: path::shown(&pin.path).to_owned(),
            patch_digest: pin.patch.as_ref().map(|patch| patch.digest.clone()),
            patch: pin.patch.map(|patch| patch.path),
            ..Self::default()
        };
        let Some(Snapshot { commit, tree, links, digest, executables, installed }) = pin.snapshot else { return raw };
        Self { commit: Some(commit), tree, digest: Some(digest), installed, executables, links, ..raw }
    }
}
