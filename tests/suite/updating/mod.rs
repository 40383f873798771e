//! Keeping skills current, and moving over from `npx skills`.
