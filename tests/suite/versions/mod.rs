//! Version ranges and dependencies.
