//! The files in `completions/` are what the program generates.

use std::path::Path;

use crate::support::Sandbox;

#[test]
fn the_committed_scripts_are_current() {
    let s = Sandbox::new();
    for (shell, name) in
        [("bash", "skills.bash"), ("zsh", "_skills"), ("fish", "skills.fish"), ("powershell", "_skills.ps1")]
    {
        let generated = s.run(&format!("completions {shell}")).ok().stdout_has("frozen").stdout.clone();
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("completions").join(name);
        if std::env::var_os("UPDATE_COMPLETIONS").is_some() {
            std::fs::write(&file, &generated).unwrap();
        }
        let is_current = std::fs::read_to_string(file).is_ok_and(|committed| committed == generated);
        assert!(is_current, "completions/{name} is stale; run `UPDATE_COMPLETIONS=1 cargo test completions`");
    }
}
