//! The main job, from end to end.

use crate::support::{Sandbox, skill_md};

#[test]
fn a_team_mate_gets_the_same_bytes_after_upstream_has_moved() {
    let s = Sandbox::new();
    let mut repo = s.repo("acme/skills");
    repo.skill("skills/pdf").executable("skills/pdf/scripts/fill.py", "print()\n").commit();
    s.write(".gitignore", ".agents\n").run("add acme/skills").ok().says("pdf");
    let locked = repo.snapshot("skills/pdf");
    repo.file("skills/pdf/SKILL.md", skill_md("pdf") + "More.\n").commit();

    let other = s.another_machine();
    other.run("install --frozen").ok();
    assert_eq!(other.snapshot(".agents/skills/pdf"), locked);
    assert_eq!(other.git("status --porcelain"), "");
}

#[test]
fn github_is_reached_through_a_proxy_from_a_terminal() {
    let s = Sandbox::new();
    s.repo("acme/skills").skill("pdf").commit();
    s.write("~/.gitconfig", format!("[http]\nproxy = {}\n", s.host.url()));
    for transport in ["built-in", "system"] {
        let add = s.cmd("add acme/skills -y").env("SSL_CERT_FILE", s.host.ca_file()).env("SKILLS_GIT", transport);
        add.in_terminal().expect("pdf").finish().ok();
        assert_eq!(s.host.take_traffic().tunnels[0], "github.com:443");
        s.run("remove --all").ok();
    }
}
