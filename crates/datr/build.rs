//! Tells the tests whether `DATR_DATA` is set and TeX is installed, so that those which need them
//! can show as ignored. `DATR_TEX` makes the tests of LaTeX run regardless.

use std::env;

fn main() {
    println!("cargo::rerun-if-env-changed=DATR_DATA");
    println!("cargo::rerun-if-env-changed=DATR_TEX");
    println!("cargo::rustc-check-cfg=cfg(has_data, has_tex)");
    if env::var_os("DATR_DATA").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=has_data");
    }
    if env::var_os("DATR_TEX").is_some() || ["xelatex", "pdftotext"].into_iter().all(is_installed) {
        println!("cargo::rustc-cfg=has_tex");
    }
}

fn is_installed(program: &str) -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders)
        .any(|folder| folder.join(program).with_extension(env::consts::EXE_EXTENSION).is_file())
}
