//! `[run]` in the user's `config.toml`. Nothing in a project can change it.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::Deserialize;

use super::model::Format;
use crate::context::Context;
use crate::error::Result;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct RunSettings {
    pub model: Option<String>,
    pub context_tokens: Option<NonZeroU32>,
    pub output_tokens: Option<NonZeroU32>,
    pub command_seconds: u32,
    /// How long a model may stay silent.
    pub stall_seconds: u32,
    pub providers: BTreeMap<String, ProviderSettings>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct ProviderSettings {
    pub format: Option<Format>,
    pub base_url: Option<String>,
    pub key_variable: Option<String>,
}

impl Default for RunSettings {
    fn default() -> Self {
        Self {
            model: None,
            context_tokens: None,
            output_tokens: None,
            command_seconds: 120,
            stall_seconds: 300,
            providers: BTreeMap::new(),
        }
    }
}

impl RunSettings {
    pub fn load(context: &Context) -> Result<Self> {
        #[derive(Deserialize)]
        struct File {
            #[serde(default)]
            run: RunSettings,
        }
        Ok(context.read_settings::<File>("config.toml")?.run)
    }
}
