# Pushing a tag such as v0.1.0 builds an archive for each system and drafts a release with them.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { name: windows-x64, os: windows-latest, target: x86_64-pc-windows-msvc }
          - { name: macos-arm64, os: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-x64, os: macos-latest, target: x86_64-apple-darwin, cross: true }
          # Built inside an older system, so that the binary needs an older glibc.
          - { name: linux-x64, os: ubuntu-latest, container: "buildpack-deps:jammy", target: x86_64-unknown-linux-gnu }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        if: ${{ matrix.container }}
        with:
          node-version: 22
      - run: curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --default-toolchain none && echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
        if: ${{ matrix.container }}
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update && rustup default stable
      - run: cargo test --locked --target "$TARGET"
        if: ${{ !matrix.cross }}
      - run: packaging/archive "$TARGET" "glassdrum-$GITHUB_REF_NAME-${{ matrix.name }}"
        env:
          # With this variable of the repository set, users only press "Sign in with Twitch". It is no secret.
          GLASSDRUM_TWITCH_CLIENT_ID: ${{ vars.TWITCH_CLIENT_ID }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: target/archives/glassdrum-*
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum glassdrum-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" glassdrum-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
