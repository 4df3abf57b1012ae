name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal --component rustfmt,clippy && rustup default 1.95
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets --features bench -- -D warnings
      - run: cargo check --locked --no-default-features

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, as the program needs the C library that it was built with.
          - { os: ubuntu-24.04, name: linux }
          # With the C runtime inside, it starts on a PC that has no Visual C++ Redistributable.
          - { os: windows-latest, name: windows, suffix: .exe, rustflags: -C target-feature=+crt-static }
          - { os: macos-latest, name: macos }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
      PROGRAM: target/release/rulesmith${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked
      - run: cargo build --locked --release
      - name: Add the program for Intel Macs
        if: matrix.name == 'macos'
        run: |
          rustup target add x86_64-apple-darwin
          cargo build --locked --release --target x86_64-apple-darwin
          lipo -create "$PROGRAM" target/x86_64-apple-darwin/release/rulesmith -output universal
          mv universal "$PROGRAM"
      - name: See that it needs no C runtime, and has its version
        if: matrix.name == 'windows'
        run: |
          if grep -qia 'vcruntime140.dll' "$PROGRAM"; then exit 1; fi
          test "$(powershell -Command "(Get-Item '$PROGRAM').VersionInfo.ProductName" | tr -d '\r')" = Rulesmith
      - run: packaging/pack ${{ matrix.name }} "$PROGRAM" dist
      - uses: actions/upload-artifact@v7
        with:
          name: rulesmith-${{ matrix.name }}
          path: dist/*
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [lint, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" rulesmith-* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
