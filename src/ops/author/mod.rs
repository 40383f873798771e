//! The operations for writing a skill.

mod create;
mod validate;

pub use create::{CreateOptions, InitOptions, NewSkill};
pub use validate::{Diagnostic, Severity, ValidateOptions, Validation};
