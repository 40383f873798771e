//! Runs the real program, in an empty environment, against real servers on loopback.
#![cfg(unix)]

mod main_job;
mod support;
mod understanding;
mod updating;
