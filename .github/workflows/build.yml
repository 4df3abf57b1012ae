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
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component rustfmt,clippy && rustup default 1.95
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets --features bench -- -D warnings
      - run: cargo check --locked --no-default-features

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux }
          - { os: windows-latest, name: windows }
          - { os: macos-latest, name: macos }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      ARCHIVE: rulesmith-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked
      - run: cargo build --locked --release
      - name: Gather the files
        run: |
          mkdir "$ARCHIVE"
          cp -r README.md LICENSE-MIT LICENSE-APACHE docs rulesets "$ARCHIVE"
          cp assets/fonts/LICENSES.txt "$ARCHIVE/FONT-LICENSES.txt"
      - name: Pack for Windows
        if: matrix.name == 'windows'
        run: |
          cp target/release/rulesmith.exe "$ARCHIVE"
          7z a "$ARCHIVE.zip" "$ARCHIVE"
      - name: Add the desktop entry
        if: matrix.name == 'linux'
        run: cp assets/rulesmith.desktop assets/rulesmith.svg "$ARCHIVE"
      - name: Pack for Linux and macOS
        if: matrix.name != 'windows'
        run: |
          cp target/release/rulesmith "$ARCHIVE"
          tar czf "$ARCHIVE.tar.gz" "$ARCHIVE"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.ARCHIVE }}
          path: ${{ env.ARCHIVE }}.*
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [lint, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" rulesmith-* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
