#!/usr/bin/env bash
# Compiles this crate to WebAssembly, and writes it to module/ with its JavaScript and types.
set -euo pipefail
cd "$(dirname "$0")/../.."

target=${CARGO_TARGET_DIR:-$PWD/target}
# The tool must have the very version of the library.
library=$(cargo pkgid wasm-bindgen)
cargo install --quiet --locked --debug --root "$target/tools" --bin wasm-bindgen \
    "wasm-bindgen-cli@${library##*@}"

cargo build --locked -p datr-web --profile web --target wasm32-unknown-unknown
"$target/tools/bin/wasm-bindgen" "$target/wasm32-unknown-unknown/web/datr_web.wasm" \
    --target web --omit-default-module-path --remove-name-section --out-dir crates/datr-web/module
