#![no_main]

skills_fuzz::fuzz!(LOCKFILE);
