# Compiles the CUDA build. The runner has no GPU, so nothing of it is run.
name: CUDA

on:
  push:
    branches: [main]
    paths: &trainer
      - trainer/**
      - shared/**
      - Cargo.toml
      - Cargo.lock
      - xtask/src/cuda.rs
      - .github/workflows/cuda.yml
  pull_request:
    paths: *trainer
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: cuda-${{ github.ref }}
  cancel-in-progress: true

jobs:
  compile:
    # It has conda, by which the task installs the toolkit.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo xtask cuda
