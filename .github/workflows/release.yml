name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # The oldest glibc that the binaries for Linux run on. It is that of the wheels.
      GLIBC: "2.28"
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - name: Build the binary
        if: runner.os != 'Linux'
        run: cargo +stable build --release --locked --target "$TARGET"
      # An ordinary build would need the runner's own glibc. Zig links against any version.
      - name: Build the binary for Linux
        if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          source "$RUNNER_TEMP/zig/bin/activate"
          pip install cargo-zigbuild ziglang
          cargo +stable zigbuild --release --locked --target "$TARGET.$GLIBC"
          needed=$(objdump -T "target/$TARGET/release/datr" | grep -oP 'GLIBC_\K[\d.]+' | sort -V | tail -1)
          printf '%s\n' "$needed" "$GLIBC" | sort -V --check
      - name: Pack the binary
        run: |
          name="datr-$GITHUB_REF_NAME-$TARGET"
          mkdir -p dist "$name/bin"
          cp "target/$TARGET/release/datr${{ runner.os == 'Windows' && '.exe' || '' }}" "$name/bin"
          cp README.md LICENSE-* "$name"
          tar -czf "dist/$name.tar.gz" "$name"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    needs: [check, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
