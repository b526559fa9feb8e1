name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, system: linux-x86_64, suffix: "" }
          - { runner: windows-latest, system: windows-x86_64, suffix: .exe }
          - { runner: macos-latest, system: macos-arm64, suffix: "" }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update --no-self-update stable
      - name: Build the wheel, which holds the program
        run: |
          pip install pytest scipy tcod
          pip wheel --no-deps --wheel-dir dist .
          pip install dist/*.whl
      - name: Test both
        run: |
          test "$(mazewise solve examples/traps.txt)" = 10
          mazewise stress traps --count 50 -- mazewise solve
          pytest --quiet python/tests/test_solving.py
      - name: Take the program out
        run: |
          python -m zipfile --extract dist/*.whl unpacked
          cp unpacked/*.data/scripts/mazewise* "dist/mazewise-${{ matrix.system }}${{ matrix.suffix }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
