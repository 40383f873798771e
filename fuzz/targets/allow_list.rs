#![no_main]

skills_fuzz::fuzz!(ALLOW_LIST);
