# On each system, this sets up from nothing, runs both assignments and hands them in. Then it runs
# tests/first_hour.py, the test that .ci/windows runs under Wine.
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
      # Set-up and the hand-in both carry on without what fails, so these two steps check.
      - name: Both speed-ups work
        run: grep -x all "$PARLOR_CACHE"/parlor/builds/*/approved-speed-ups
      - name: Hand in
        id: submit
        if: ${{ !cancelled() }}
        run: cargo submit --rerun
      - name: Both PDFs were printed
        if: ${{ !cancelled() && steps.submit.outcome == 'success' }}
        run: test -s hand-in/rpsls.pdf && test -s hand-in/trapdoors.pdf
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
        if: ${{ !cancelled() && steps.submit.outcome == 'success' }}
        with:
          name: hand-in-${{ matrix.os }}
          path: hand-in
          if-no-files-found: error
      - name: Keep the reasons why a speed-up failed
        uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: causes-${{ matrix.os }}
          path: ${{ runner.temp }}/parlor/builds/*/why-not-all-speed-ups.txt
          if-no-files-found: ignore
