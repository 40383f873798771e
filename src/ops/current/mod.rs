//! The operations that keep installed skills current, and take changes back.

mod undo;

pub use undo::{PastChange, UndoOptions};
