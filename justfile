# List the recipes
_default:
    @just --list

# Run the Rust tests
test *filter:
    cargo test --workspace {{ filter }}

# Format the Rust, the Python and the TypeScript
fmt:
    cargo fmt --all
    ruff format
    npm --prefix crates/datr-web run format

# Run what CI runs: every stage, or some of `rust`, `python` and `web`
ci *stages:
    .ci/run {{ stages }}

# Rewrite docs/performance.md, or print some sections; `--all` adds the ten-times sizes
bench *sections:
    cargo build --release -p datr -p datr-bench
    "${CARGO_TARGET_DIR:-target}/release/datr-bench" {{ sections }}

# Build the Python wheel, into dist/
wheel:
    maturin build --release --out dist

# Build the workbench, into crates/datr-web/dist/; needs Node.js and Rust's WebAssembly target
site:
    npm --prefix crates/datr-web ci
    npm --prefix crates/datr-web run build

# Serve the workbench that `site` built, on this machine only
serve:
    npm --prefix crates/datr-web run serve

# Rebuild the viewer that the page of `datr graph` holds, after a change to its source
viewer:
    npm --prefix crates/datr-web run viewer
