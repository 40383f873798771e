//! Runs the real program, in an empty environment, against real servers on loopback.
#![cfg(unix)]

mod understanding;
mod updating;
