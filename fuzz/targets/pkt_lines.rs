#![no_main]

skills_fuzz::fuzz!(PKT_LINES);
