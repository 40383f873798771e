//! `config.toml`: the user's own settings. Nothing in a project can change them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use crate::environment::Environment;
use crate::error::Result;
use crate::tree::Limits;
use crate::{fs, text};

const VERSION: i64 = 1;

pub(crate) struct Config {
    pub limits: Limits,
    /// How long a host may stay silent.
    pub stall: Duration,
    pub retries: u32,
    /// Where a project's agent folders may lead, besides the project itself.
    pub allow_outside_project: Vec<PathBuf>,
    /// Whether a search may go to the public index.
    pub public_search: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct RawConfig {
    #[serde(rename = "version")]
    _version: Option<i64>,
    allow_outside_project: Vec<String>,
    limits: BTreeMap<String, u64>,
    network: RawNetwork,
    /// The runner reads these two itself.
    #[serde(rename = "run")]
    _run: serde::de::IgnoredAny,
    #[serde(rename = "memory")]
    _memory: serde::de::IgnoredAny,
    search: RawSearch,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RawSearch {
    public: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct RawNetwork {
    stall_seconds: Option<std::num::NonZeroU32>,
    retries: Option<u32>,
}

impl Config {
    pub fn load(environment: &Environment) -> Result<Self> {
        let path = environment.config_dir().join("config.toml");
        let bytes = fs::read_if_present(&path)?.unwrap_or_default();
        Self::parse(&bytes, environment).map_err(|error| error.about(environment.show(&path)))
    }

    fn parse(bytes: &[u8], environment: &Environment) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<i64>,
        }
        let text = text::decode(bytes)?;
        text::check_version(text::from_toml::<Versioned>(text)?.version.unwrap_or(VERSION), VERSION)?;
        let raw: RawConfig = text::from_toml(text)?;
        let mut limits = Limits::default();
        for (setting, value) in &raw.limits {
            limits.set(setting, *value)?;
        }
        let stall = match environment.get("SKILLS_CLONE_TIMEOUT_MS").and_then(|value| value.parse::<u32>().ok()) {
            Some(milliseconds @ 1..) => Duration::from_millis(milliseconds.into()),
            _ => Duration::from_secs(raw.network.stall_seconds.map_or(30, |seconds| seconds.get().into())),
        };
        let folder = |written: &String| fs::physical(&environment.locate(&environment.config_dir(), written));
        Ok(Self {
            limits,
            stall,
            public_search: raw.search.public.unwrap_or(true),
            retries: raw.network.retries.unwrap_or(3),
            allow_outside_project: raw.allow_outside_project.iter().map(folder).collect(),
        })
    }
}
