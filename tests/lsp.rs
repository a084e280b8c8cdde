//! `datr lsp`, as a process and under a real editor. Each feature is tested in `datr-lsp`.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{Sandbox, repository};

#[test]
fn it_shuts_down_when_asked() {
    let messages = [
        json!({"id": 1, "method": "initialize", "params": {"capabilities": {}}}),
        json!({"method": "initialized", "params": {}}),
        json!({"id": 2, "method": "shutdown"}),
        json!({"method": "exit"}),
    ];
    let frame = |text: String| format!("Content-Length: {}\r\n\r\n{text}", text.len());
    let input = messages.map(|message| frame(message.to_string())).concat();
    let output = Sandbox::new().run_with_input(&["lsp", "--stdio"], &input).success();
    assert!(output.ends_with(r#""id":2,"result":null}"#), "{output}");
}

#[test]
fn neovim_mends_renames_and_formats_a_gothic_theory() {
    let manual = std::fs::read_to_string(repository("docs/editors.md")).unwrap();
    let setup = manual.split("```").find_map(|block| block.strip_prefix("lua")).unwrap();
    let verbs = "#load 'shared files/classes'.\n#show <past>.\nHear: <root> == 𐌷𐌰𐌿𐍃 <> == VREB.\n";
    let sandbox = Sandbox::new()
        .with("setup.lua", setup)
        .with("verbs.dtr", verbs)
        .with("shared files/classes.dtr", "#hide VERB.\nVERB: <past> == \"<root>\" ida.\n");

    let binaries = Path::new(env!("CARGO_BIN_EXE_datr")).parent().unwrap().to_owned();
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths([binaries].into_iter().chain(std::env::split_paths(&path)));
    let neovim = Command::new("nvim")
        .args(["--headless", "--clean", "-n", "-S", &repository("tests/lsp/neovim.lua")])
        .current_dir(sandbox.path(""))
        .env("PATH", path.unwrap())
        .envs(["XDG_CACHE_HOME", "XDG_STATE_HOME"].map(|name| (name, sandbox.path("logs"))))
        .stdin(Stdio::null())
        .output();
    if neovim.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return writeln!(std::io::stderr(), "skipped: the editor test needs nvim").unwrap();
    }
    let neovim = neovim.unwrap();
    assert!(neovim.status.success(), "{}", String::from_utf8_lossy(&neovim.stderr));

    assert!(sandbox.read("verbs.dtr").ends_with("Hear:\n    <root> == 𐌷𐌰𐌿𐍃\n    <> == WEAK.\n"));
    assert_eq!(
        sandbox.read("shared files/classes.dtr"),
        "#hide WEAK.\nWEAK: <past> == \"<root>\" ida.\n"
    );
}
