# On each system: set up from nothing, run both assignments and hand them in. Then the student's
# first hour that .ci/windows runs under Wine.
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
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: echo "PARLOR_CACHE=$RUNNER_TEMP" >> "$GITHUB_ENV"
      - run: rustup update stable
      - run: rustup default stable
      - run: cargo lab --setup-only
      - run: cargo submit --rerun
      - run: cargo test --locked -p xtask -p wrappers
      - run: python -m pip install jupyter_client psutil
      - name: The first hour
        env:
          PYTHONUTF8: "1"
        run: |
          cd "$PARLOR_CACHE/parlor" && programs=("$PWD"/launcher* "$PWD"/evcxr-*/bin/evcxr_jupyter*)
          cd "$GITHUB_WORKSPACE"
          python -m tests.first_hour --xtask "${programs[0]}" --kernel "${programs[1]}"
      - uses: actions/upload-artifact@v4
        with:
          name: hand-in-${{ matrix.os }}
          path: hand-in
          if-no-files-found: error
