#![no_main]

skills_fuzz::fuzz!(FRONTMATTER);
