//! What agents really load, and writing skills.
