//! Sources: what people type after `skills add`, and what it means.

mod parse;
#[cfg(test)]
mod tests;

pub(crate) use parse::{check_ref, parse};

use crate::error::{Error, Result};
use crate::tree::path::clean_subpath;

const GITHUB: &str = "https://github.com/";

/// A password or token that came inside a URL. It is used for one run and never shown or stored.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Login {
    pub user: String,
    pub password: String,
}

impl std::fmt::Debug for Login {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Login(****)")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    /// A URL as git takes it, before any `insteadOf` rule, and without credentials.
    Git(String),
    /// A folder, as written.
    Local(String),
}

impl Origin {
    /// The full form, for the lockfile.
    pub fn as_str(&self) -> &str {
        let (Origin::Git(text) | Origin::Local(text)) = self;
        text
    }

    /// The shortest spelling that means the same on every machine.
    pub fn short(&self) -> &str {
        let shorthand = self.as_str().strip_prefix(GITHUB).and_then(|rest| rest.strip_suffix(".git"));
        shorthand.unwrap_or(self.as_str())
    }

    pub fn is_local(&self) -> bool {
        matches!(self, Origin::Local(_))
    }

    /// Equal for spellings of one repository that differ only in `.git` or GitHub's letter case.
    pub fn identity(&self) -> String {
        let text = self.as_str().trim_end_matches('/');
        match self {
            Origin::Git(url) if url.starts_with(GITHUB) => self.short().to_lowercase(),
            Origin::Git(_) => text.strip_suffix(".git").unwrap_or(text).to_owned(),
            Origin::Local(_) => text.to_owned(),
        }
    }

    /// The `sourceType` of `npx skills`.
    pub fn type_name(&self) -> &'static str {
        match self {
            Origin::Git(url) if url.starts_with(GITHUB) => "github",
            Origin::Git(url) if url.starts_with("https://gitlab.com/") => "gitlab",
            Origin::Git(_) => "git",
            Origin::Local(_) => "local",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spec {
    pub origin: Origin,
    /// A branch, tag or commit. Without one, the default branch.
    pub reference: Option<String>,
    /// The folder to look in. Empty for the root.
    pub path: String,
    pub skill: Option<String>,
    /// A browser URL's `REF/PATH`. Branches may hold slashes, so only the host can split it.
    pub ref_and_path: Option<String>,
    pub login: Option<Login>,
}

impl Spec {
    pub fn new(origin: Origin) -> Self {
        Self { origin, reference: None, path: String::new(), skill: None, ref_and_path: None, login: None }
    }

    /// Adds a ref and a path that were given apart from the source's text.
    pub fn with(mut self, reference: Option<&str>, path: Option<&str>) -> Result<Self> {
        let twice = |what: &str, first: &str, second: &str| {
            Error::invalid(format!("the {what} is given twice, as `{first}` and as `{second}`")).with_hint("keep one")
        };
        if let Some(reference) = reference {
            check_ref(reference)?;
            if self.origin.is_local() {
                return Err(Error::invalid(format!("the folder `{}` has no ref `{reference}`", self.origin.as_str()))
                    .with_hint("name a local git repository as a `file://` URL to pick a ref"));
            }
            if let Some(both) = self.ref_and_path.take() {
                let rest = both.strip_prefix(reference).filter(|rest| rest.is_empty() || rest.starts_with('/'));
                self.path = clean_subpath(rest.ok_or_else(|| twice("ref", &both, reference))?)?;
            }
            match self.reference.replace(reference.to_owned()) {
                Some(first) if first != reference => return Err(twice("ref", &first, reference)),
                _ => {}
            }
        }
        if let Some(path) = path {
            let path = clean_subpath(path)?;
            if let Some(both) = &mut self.ref_and_path {
                *both = crate::tree::path::join(both, &path);
            } else if self.path.is_empty() || self.path == path {
                self.path = path;
            } else {
                return Err(twice("path", &self.path, &path));
            }
        }
        Ok(self)
    }
}

/// `text` with the user and password of every URL in it masked.
pub(crate) fn redact(text: &str) -> String {
    let mut pieces = text.split("://");
    let mut shown = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let authority = piece.split(|c: char| c == '/' || c.is_whitespace()).next().unwrap_or_default();
        let is_ssh_user = shown.ends_with("ssh") && !authority.split('@').next().unwrap_or_default().contains(':');
        shown.push_str("://");
        match authority.rfind('@') {
            Some(at) if !is_ssh_user => shown.extend(["****", &piece[at..]]),
            _ => shown.push_str(piece),
        }
    }
    shown
}
