# List the recipes
_default:
    @just --list

# Run the Rust tests
test *filter:
    cargo test --workspace {{ filter }}

# Format the Rust and the Python
fmt:
    cargo fmt --all
    ruff format

# Run what CI runs: both stages, or only `rust` or `python`
ci *stages:
    .ci/run {{ stages }}

# Rewrite docs/performance.md, or print some sections; `--all` adds the ten-times sizes
bench *sections:
    cargo build --release -p datr -p datr-bench
    "${CARGO_TARGET_DIR:-target}/release/datr-bench" {{ sections }}

# Build the Python wheel, into dist/
wheel:
    maturin build --release --out dist
