# A new user's first hour, on each system: set up from nothing, run both assignments, hand them in.
name: Hand-in

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  hand-in:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: rustup default stable
      - run: cargo lab --setup-only
      - run: cargo submit --rerun
      - uses: actions/upload-artifact@v4
        with:
          name: hand-in-${{ matrix.os }}
          path: hand-in
          if-no-files-found: error
