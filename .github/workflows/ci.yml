name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      # The `rust-version` of Cargo.toml. A newer clippy would bring new lints unannounced.
      - run: rustup toolchain install 1.95 --profile default --target wasm32-unknown-unknown && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: .ci/run
        env:
          # The outside data may not be redistributed, so a hosted runner ignores the tests on it.
          DATR_DATA: ""
