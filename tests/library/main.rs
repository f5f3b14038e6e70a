//! The library and the terminal program, as their users meet them. One crate, so that polars is
//! linked once.

mod board_files;
mod board_rules;
mod board_shapes;
mod boards;
mod checks;
mod columns;
mod conclusions;
mod documented_names;
mod exact_comparisons;
mod files;
mod game_charts;
mod game_stories;
mod hypothesis_tests;
mod layers;
mod players;
mod players_terminal;
mod prelude;
mod rpsls_rules;
mod saved_boards;
mod seed_digests;
mod seeds;
mod simulation;
mod solver;
mod support;
mod table_charts;
mod tables;
mod terminal;
mod terminal_scripts;
