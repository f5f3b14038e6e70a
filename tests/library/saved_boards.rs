//! Each version of the board file that Parlor has written opens whole, and is saved unchanged.

use parlor::prelude::*;
use parlor::trapdoors::Chains;

use crate::support::SEED;

/// A goal and jumps.
pub const VERSION_1: &str = "from,to\ngoal,120\n8,6\n12,0\n19,6\n22,4\n35,69\n46,114\n68,106\n\
                             70,78\n90,57\n101,38\n107,39\n117,118\n";
/// Version 2 added the rows `start` and `chains`.
pub const VERSION_2: &str = "from,to\ngoal,30\nstart,1\nchains,follow\n2,5\n5,19\n22,4\n27,30\n";

/// Reads the text from a file, and checks that saving the board writes the same text.
fn open_and_save(text: &str) -> Board {
    let folder = tempfile::tempdir().unwrap();
    let (old, new) = (folder.path().join("old.csv"), folder.path().join("my board.csv"));
    std::fs::write(&old, text).unwrap();
    let board = Board::read(&old).unwrap();
    board.save(&new).unwrap();
    assert_eq!(std::fs::read_to_string(new).unwrap(), text);
    board
}

#[test]
fn version_1_opens_whole() {
    let layout = Layout::new().goal(120).trapdoors(7).catapults(5);
    let setup = Setup::random(layout, Rules::new(), SEED).unwrap();
    assert_eq!(&open_and_save(VERSION_1), setup.board());
}

#[test]
fn version_2_opens_whole() {
    let options = Board::options().goal(30).start(1).chains(Chains::Follow);
    let expected = options.build(&[(2, 5), (5, 19), (22, 4), (27, 30)]).unwrap();
    assert_eq!(open_and_save(VERSION_2), expected);
}
