name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: Every check on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # .ci/run needs Debian and root.
    container:
      image: python:3.13-bookworm
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v5
        with:
          # The upgrade tests run earlier releases.
          fetch-depth: 0
          persist-credentials: false
      - name: Let root use the runner's checkout
        run: git config --global --add safe.directory '*'
      - run: .ci/run

  game:
    name: A whole game on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --constraint constraints.txt ".[test]"
      - name: Start the installed bot, play a game, stop it and run the doctor
        run: python -m pytest tests/process/test_play.py -k installed_package
        env:
          FOURSQUARE_TEST_INSTALLED: foursquare
