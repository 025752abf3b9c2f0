# Builds and tries the archive for each system. A tag such as v0.2.0 also gets them as a draft release.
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
  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: target/page
      - uses: actions/upload-artifact@v4
        with:
          name: release-javascript
          path: target/dist/*.tgz
          if-no-files-found: error

  program:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, since a program needs at least the C library that it was built with.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - uses: actions/download-artifact@v5
        with:
          name: page
          path: target/page
      - run: cargo xtask dist --page target/page
      - name: Generate, train, write a site and serve it
        run: tools/try_program.sh target/dist/sayso-*/
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.os }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: program
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
          path: archives
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
