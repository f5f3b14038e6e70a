"""Records what each cell's output depended on, so that `cargo submit` can tell if it is stale."""
