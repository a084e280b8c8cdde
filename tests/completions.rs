//! `datr completions`.

use crate::support::Sandbox;

#[test]
fn every_shell_gets_commands_and_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Sandbox::new().run(&["completions", shell]).success();
        assert!(script.contains("lookup") && script.contains("encoding"), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command() {
    let script = Sandbox::new().run(&["completions", "bash"]).success();
    let ask = "COMP_WORDS=(datr ind); COMP_CWORD=1; _datr datr ind datr; echo ${COMPREPLY[@]}";
    let sandbox = Sandbox::new().with("ask", script + ask);
    let output = std::process::Command::new("bash").arg(sandbox.path("ask")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "induce\n");
}

#[test]
fn an_unknown_shell_is_bad_usage() {
    let run = Sandbox::new().run(&["completions", "csh"]);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("bash, elvish, fish, powershell, zsh"), "{}", run.stderr);
}
