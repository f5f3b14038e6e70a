//! The rustc wrapper, called as a later cargo may call it.

#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use wrappers::process::read;
use wrappers::{CELL_CRATE, told};

#[test]
fn a_cell_compiles_though_no_option_says_where_parlor_is() {
    let root = tempfile::tempdir().unwrap();
    let path = |name| root.path().join(name);
    fs::create_dir(path("shared")).unwrap();
    fs::write(path("Cargo.toml"), "").unwrap();
    fs::write(path("parlor.rs"), "pub fn answer() -> u8 { 42 }").unwrap();
    fs::write(path("cell.rs"), "pub fn run() -> u8 { parlor::answer() }").unwrap();
    let library = "--crate-type=lib --out-dir=own parlor.rs".split(' ');
    read(Command::new("rustc").args(library).current_dir(&root)).unwrap();

    let mut wrapper = Command::new(env!("CARGO_BIN_EXE_rustc-for-cells"));
    wrapper
        .args("rustc --edition=2024 --crate-type=cdylib -Cprefer-dynamic cell.rs".split(' '))
        .args(["--extern", &format!("parlor={}", path("own/libparlor.rlib").display())])
        .current_dir(&root)
        .env("CARGO_CRATE_NAME", CELL_CRATE)
        .env(told::CELL, root.path())
        .env(told::LIBRARIES, path("shared"));
    read(&mut wrapper).unwrap();
    assert!(path("libcell.so").exists());
}
