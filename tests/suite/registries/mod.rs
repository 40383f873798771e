//! Registries and downloads: installing from them, searching them and publishing to them.
