# Builds iklab for every system, and publishes the web page. This file has not been run.
# For the page, set the repository's Pages to be deployed by GitHub Actions.
name: Packages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        target: [web, windows, linux, wheel]
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.target == 'web'
        with:
          init-shell: none
      - name: Build
        shell: bash
        env:
          TARGET: ${{ matrix.target }}
        run: scripts/dist "$TARGET" "-DIKLAB_PAGE_ADDRESS=https://${GITHUB_REPOSITORY_OWNER,,}.github.io/${GITHUB_REPOSITORY#*/}/"
      - name: Test
        if: matrix.target != 'linux'
        run: scripts/test-dist ${{ matrix.target }} --smoke
      - uses: actions/upload-artifact@v4
        with:
          name: iklab-${{ matrix.target }}
          path: build/dist
      - uses: actions/upload-pages-artifact@v3
        if: matrix.target == 'web'
        with:
          path: build/dist/web

  # These follow the README's two commands.
  source:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, ubuntu-22.04, ubuntu-24.04]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: brew install micromamba
        if: runner.os == 'macOS'
      - run: scripts/run solve planar-2r --target 1,1
      - run: scripts/test

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
