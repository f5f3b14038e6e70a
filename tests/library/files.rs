//! A file that Parlor writes appears whole or not at all.

use std::fs;
use std::io::Write;

use parlor::prelude::*;

use crate::support::*;

#[test]
fn a_failure_halfway_leaves_the_folder_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), "old").unwrap();
    for name in ["old", "new"] {
        let written = parlor::write_file(folder.path().join(name), |file| {
            file.write_all(b"half").unwrap();
            Move::from_number(0)
        });
        assert_refused(written, "not a move");
    }
    assert_eq!(fs::read(folder.path().join("old")).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert_refused(Board::classic().save(folder.path()), "Could not write");
}

#[test]
fn one_temporary_file_is_written_and_then_renamed() {
    let folder = tempfile::tempdir().unwrap();
    let files = || folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    parlor::write_file(folder.path().join("new"), |file| {
        file.write_all(b"whole").unwrap();
        let drafts: Vec<_> = files().map(|draft| fs::read(draft).unwrap()).collect();
        assert_eq!(drafts, [b"whole"]);
        Ok(())
    })
    .unwrap();
    assert_eq!(files().collect::<Vec<_>>(), [folder.path().join("new")]);
}

#[cfg(unix)]
#[test]
fn boards_and_charts_replace_a_file_in_one_step_and_keep_its_link_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (board, chart) = (Board::classic(), rpsls::plot_rules().unwrap());
    for is_chart in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link.png"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();
        let reader = fs::File::open(&file).unwrap();
        if is_chart { chart.save(&link) } else { board.save(&link) }.unwrap();

        assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
        let saved = fs::read(&file).unwrap();
        assert_eq!(
            saved,
            if is_chart { chart.png().to_vec() } else { board.to_csv().into_bytes() }
        );
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert!(link.is_symlink());
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for (link, target) in [("link", "next"), ("next", "file"), ("circle", "circle")] {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
    }
    Board::classic().save(path("link")).unwrap();
    assert_refused(Board::classic().save(path("circle")), "Could not write");
    assert!(["link", "next", "circle"].iter().all(|link| path(link).is_symlink()));
    assert_eq!(Board::read(path("file")).unwrap(), Board::classic());
}
