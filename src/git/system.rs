//! The transport that runs `git`. Each fetch goes into an empty bare repository, and its pack is
//! read like one that we downloaded ourselves. So there is no shared repository to lock or mend.

use std::path::Path;
use std::sync::Arc;

use gix_hash::ObjectId;
use tempfile::TempDir;

use super::process::{self, Ending, Watch};
use super::{Address, Failure, Git, Objects, Ref, Transport, Want, credentials, stalled};
use crate::error::Error;
use crate::frontend::Stage;
use crate::fs;
use crate::http::Backoff;
use crate::spec::redact;

/// Room for a pack's own bookkeeping, and for the index that git writes beside it.
const BUDGET_SLACK: u64 = 8 << 20;
const DENIED: [&str; 9] = [
    "Authentication failed",
    "could not read Username",
    "could not read Password",
    "Permission denied",
    "error: 401",
    "error: 403",
    "not found",
    "does not appear to be a git repository",
    "not valid: is this a git repository",
];
const UNREACHABLE: [&str; 7] = [
    "unable to access",
    "unable to connect",
    "unable to look up",
    "Could not read from remote repository",
    "Operation too slow",
    "No space left",
    "bad config",
];

pub(super) struct SystemGit<'a> {
    git: &'a Git<'a>,
    address: Address,
    /// The login that we add ourselves, until the host turns it down.
    authorization: Option<String>,
    /// Git would send extra headers on to a redirect's target, so it gets either those or redirects.
    sends_headers: bool,
}

impl<'a> SystemGit<'a> {
    pub fn new(git: &'a Git<'a>, address: Address) -> Self {
        let has_own_headers =
            address.web.as_ref().is_some_and(|url| !git.config().extra_headers(url, false).is_empty());
        let authorization = address.first_login(git).as_ref().map(credentials::basic);
        Self { git, sends_headers: has_own_headers || authorization.is_some(), authorization, address }
    }

    fn settings(&self) -> Vec<(String, String)> {
        let (context, config) = (self.git.context, self.git.config());
        let seconds = context.config.stall.as_secs().max(1);
        let mut settings = Vec::new();
        let mut set = |key: &str, value: &str| settings.push((key.to_owned(), value.to_owned()));
        set("remote.origin.url", &self.address.url);
        set("fetch.unpackLimit", "1");
        set("http.lowSpeedLimit", "1");
        set("http.lowSpeedTime", &seconds.to_string());
        if self.address.rewritten.starts_with("file://") {
            set("remote.origin.uploadpack", "git -c uploadpack.allowFilter=true upload-pack");
        }
        if !config.has("core", "sshcommand") && context.env.get("GIT_SSH").is_none() {
            let batch = if context.frontend.is_interactive() { "" } else { " -o BatchMode=yes" };
            set("core.sshCommand", &format!("ssh -o ConnectTimeout={seconds} -o ServerAliveInterval={seconds}{batch}"));
        }
        if let Some(url) = &self.address.web {
            if let Some(file) = context.env.path("SSL_CERT_FILE").filter(|_| config.http("sslcainfo", url).is_none()) {
                set("http.sslCAInfo", &file.to_string_lossy());
            }
            let header_key = format!("http.{}{}.extraheader", url.origin().ascii_serialization(), url.path());
            if self.sends_headers {
                set("http.followRedirects", "false");
            } else {
                set(&header_key, "");
            }
            if let Some(authorization) = &self.authorization {
                set(&header_key, &format!("Authorization: {authorization}"));
            }
        }
        settings
    }

    /// Runs git in a new bare repository. Returns that and the output, or `None` past the budget.
    fn run(
        &mut self,
        arguments: &[&str],
        input: &str,
        budget: Option<u64>,
    ) -> Result<Option<(TempDir, String)>, Failure> {
        let context = self.git.context;
        let mut backoff = Backoff::new(context);
        loop {
            let repository = self.git.cache.scratch()?;
            fs_err::create_dir_all(repository.path().join("objects/pack"))?;
            fs_err::create_dir(repository.path().join("refs"))?;
            fs_err::write(repository.path().join("HEAD"), "ref: refs/heads/main\n")?;
            let stderr = match self.run_in(repository.path(), arguments, input, budget)? {
                Ending::Done(stdout) => return Ok(Some((repository, stdout))),
                Ending::OverBudget => return Ok(None),
                Ending::Stalled => return Err(stalled(context).into()),
                Ending::Failed(stderr) => stderr,
            };
            let says = |phrases: &[&str]| phrases.iter().any(|phrase| stderr.contains(phrase));
            let message = format!("git failed: {}", gist(&stderr));
            if self.sends_headers && says(&["error: 30"]) {
                (self.sends_headers, self.authorization) = (false, None);
            } else if says(&DENIED) {
                if self.authorization.take().is_none() {
                    return Err(Error::network(message).with_hint(credentials::HINT).into());
                }
            } else if says(&["Operation too slow"]) {
                return Err(stalled(context).into());
            } else if says(&["error: 429", "error: 502", "error: 503", "error: 504", "early EOF", "curl 18"]) {
                if !backoff.wait(&message, None) {
                    return Err(Error::network(message).with_hint("try again later").into());
                }
            } else if says(&UNREACHABLE) && !says(&["not our ref"]) {
                return Err(Error::network(message).with_hint("check the address and your connection").into());
            } else {
                return Err(Failure::Refused(message));
            }
        }
    }

    fn run_in(&self, repository: &Path, arguments: &[&str], input: &str, budget: Option<u64>) -> Result<Ending, Error> {
        let context = self.git.context;
        context.debug(format!("{}: git {}", self.address.url, arguments.join(" ")));
        self.git.report(&self.address.url, Stage::Delegated);
        let mut git = process::command(context, &self.settings())?;
        git.current_dir(repository).env("GIT_DIR", repository).args(arguments);
        let stall = Some(context.config.stall).filter(|_| !context.frontend.is_interactive());
        process::run(git, input.to_owned(), &Watch { folder: repository, budget, stall })
    }
}

impl Transport for SystemGit<'_> {
    fn refs(&mut self, prefixes: &[String]) -> Result<Vec<Ref>, Failure> {
        let patterns: Vec<String> = prefixes.iter().map(|prefix| format!("{prefix}*")).collect();
        let arguments = ["ls-remote", "origin"].into_iter().chain(patterns.iter().map(String::as_str));
        let listing = self.run(&arguments.collect::<Vec<_>>(), "", None)?.map(|(_, stdout)| stdout).unwrap_or_default();
        let mut refs: Vec<Ref> = Vec::new();
        for (id, name) in listing.lines().filter_map(|line| line.split_once('\t')) {
            let commit = ObjectId::from_hex(id.as_bytes())
                .map_err(|_| Error::invalid("the repository uses SHA-256 object ids, which are not supported"))?;
            // The commit behind an annotated tag follows on a line of its own.
            let name = name.trim_end_matches("^{}");
            refs.pop_if(|tag| tag.name == name);
            refs.push(Ref { name: name.to_owned(), commit });
        }
        Ok(refs)
    }

    fn fetch(&mut self, want: &Want<'_>, objects: &mut Objects) -> Result<bool, Failure> {
        let depth;
        let mut arguments =
            vec!["fetch", "--progress", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"];
        let (wanted, budget) = match want {
            Want::Outline { commit, depth: commits } => {
                depth = format!("--depth={commits}");
                arguments.extend([&depth, "--filter=blob:none"]);
                (format!("{commit}\n"), None)
            }
            Want::Commit(commit) => {
                arguments.push("--depth=1");
                (format!("{commit}\n"), None)
            }
            Want::Objects { ids, budget } => {
                (ids.iter().map(|id| format!("{id}\n")).collect(), Some(budget.saturating_add(BUDGET_SLACK)))
            }
            Want::Everything => ("+refs/heads/*:refs/all/heads/*\n+refs/tags/*:refs/all/tags/*\n".to_owned(), None),
        };
        arguments.extend(["--stdin", "origin"]);
        let Some((repository, _)) = self.run(&arguments, &wanted, budget)? else { return Ok(false) };
        if matches!(want, Want::Everything) {
            // A host that serves plain files leaves loose objects.
            self.run_in(repository.path(), &["repack", "-dq"], "", None)?;
        }
        let repository = Arc::new(repository);
        for entry in fs::entries(&repository.path().join("objects/pack"))? {
            if entry.path().extension().is_some_and(|extension| extension == "pack") {
                objects.adopt(&entry.path(), Arc::clone(&repository))?;
            }
        }
        Ok(true)
    }
}

/// Git's complaints on one line, without its progress meters or any login.
fn gist(stderr: &str) -> String {
    let is_noise =
        |line: &str| line.is_empty() || line.contains("% (") || line.ends_with("done.") || line.starts_with("hint:");
    let lines = stderr.split(['\n', '\r']).map(str::trim).filter(|line| !is_noise(line));
    let lines = lines.take_while(|line| !line.starts_with("Please make sure"));
    redact(&lines.map(|line| line.trim_start_matches("fatal: ")).take(4).collect::<Vec<_>>().join("; "))
}
