//! The operations that find skills in registries, and put skills there.

mod pack;
mod publish;
mod registries;
mod search;
mod secrets;

pub use pack::{PackOptions, Package};
pub use publish::{PublishOptions, YankOptions};
pub use registries::{LoginOptions, RegistryInfo, RegistryOptions};
pub use search::{SearchHit, SearchOptions, SearchReport};
