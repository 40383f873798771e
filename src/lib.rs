//! A package manager for Agent Skills: folders with a `SKILL.md` that coding agents load on demand.
//!
//! A program that embeds an agent loads skills with a [`Catalog`].
//!
//! Managing them goes through a [`Workspace`]. It reads no variable and prints nothing; you hand it
//! [`Settings`], and a [`Frontend`] if you want its messages.
//!
//! ```
//! use skills::{AddOptions, ListOptions, Settings, Workspace};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let (home, project) = (folder.path().join("home"), folder.path().join("project"));
//! # std::fs::create_dir_all(project.join("tools/notes"))?;
//! # std::fs::write(project.join("tools/notes/SKILL.md"), "---\nname: notes\ndescription: Takes notes.\n---\n")?;
//! let workspace = Workspace::new(Settings::new(project, [("HOME", home)]))?;
//! let report = workspace.add(&AddOptions::new("./tools/notes"))?;
//! assert!(report.is_success());
//!
//! let installed = workspace.list(&ListOptions::default())?;
//! assert_eq!(installed[0].name, "notes");
//! # Ok(())
//! # }
//! ```

// In layers, each of which uses only those before it.
mod error;
mod frontend;
mod json;
mod parallel;
mod text;

mod agents;
mod builtin;
mod dependency;
mod lockfile;
mod manifest;
mod skill;
mod spec;
mod tree;
mod version;

mod archive;
mod cache;
mod config;
mod context;
mod environment;
mod fs;
mod git;
mod http;
mod link;
mod store;
mod web;

mod registry;
mod source;

mod audit;
mod catalog;
mod install;
mod policy;
mod resolve;

#[cfg(feature = "runner")]
mod memory;
mod ops;
#[cfg(feature = "runner")]
mod runner;

mod configure;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;

pub use audit::{Capabilities, Severity as AuditSeverity};
pub use catalog::{Catalog, Skill, Storage};
pub use configure::{Configuration, Setting};
pub use error::{Error, ErrorKind, Result};
pub use frontend::{Choice, Frontend, Level, Notice, Progress, Stage};
pub use install::Scope;
#[cfg(feature = "runner")]
pub use memory::*;
pub use ops::*;
#[cfg(feature = "runner")]
pub use runner::*;
pub use tree::{ChangeKind, FileChange};
