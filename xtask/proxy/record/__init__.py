"""The record that the kernel saves with each cell's output, and that `cargo submit` reads."""
