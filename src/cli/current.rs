//! The commands that keep skills current.

use std::time::{Duration, SystemTime};

use clap::{Args, Subcommand};
use skills::{PastChange, Result, UndoOptions};

use super::args::{ScopeArgs, WriteArgs};
use super::commands::Commands;
use super::output::{self, DIM, PLAIN};

#[derive(Subcommand)]
pub enum CurrentCommand {
    /// Take back the last change
    #[command(after_help = "Examples:\n  skills undo\n  skills undo --list -g")]
    Undo(UndoArgs),
}

#[derive(Args)]
pub struct UndoArgs {
    /// Show the changes that can be undone, newest first
    #[arg(short, long, conflicts_with_all = ["force", "dry_run"])]
    list: bool,
    #[command(flatten)]
    scope: ScopeArgs,
    /// Also replace what has changed since, and keep a copy
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    write: WriteArgs,
}

impl Commands<'_> {
    pub fn keep_current(&self, command: CurrentCommand) -> Result<bool> {
        match command {
            CurrentCommand::Undo(args) => self.undo(&args).map(|()| true),
        }
    }

    fn undo(&self, args: &UndoArgs) -> Result<()> {
        if args.list {
            let changes = self.workspace.history(args.scope.get())?;
            if changes.is_empty() && !args.write.json {
                output::say("There is nothing to undo.");
            }
            let row = |change: &PastChange| {
                let age = (SystemTime::UNIX_EPOCH + Duration::from_secs(change.time)).elapsed().unwrap_or_default();
                vec![(DIM, format!("{} ago", indicatif::HumanDuration(age))), (PLAIN, change.command.clone())]
            };
            return output::show(args.write.json, &changes, || {
                output::table("", &changes.iter().map(row).collect::<Vec<_>>())
            });
        }
        let mut options = UndoOptions::default();
        options.scope = args.scope.get();
        options.force = args.force;
        options.dry_run = args.write.dry_run;
        let undone = self.workspace.undo(&options)?;
        let verb = if options.dry_run { "Would undo" } else { "Undid" };
        output::show(args.write.json, &undone, || format!("{verb} `{}`\n", output::inert(&undone.command)))
    }
}
