//! Makes all cells share one copy of parlor and polars.
//!
//! evcxr links each cell separately and never unloads one, so every run of a cell would load a new
//! copy of polars, with its own threads. Instead, cells are linked against a shared library that
//! re-exports parlor. parlor's dependencies are in a second shared library, so that they need not
//! be linked again after an edit in `src/`.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::arguments::{self, values};
use crate::key;
use crate::process::read;

/// The value of one of rustc's `--extern` options: a crate's name, and its `.rlib` or `.rmeta`
/// file.
type Extern = (String, PathBuf);

/// Saves the list of parlor's dependencies in a file beside the compiled parlor. Linking needs
/// them later, but cargo names them only while it compiles parlor.
pub fn note_dependencies(arguments: &[String]) -> Result<()> {
    let folder = values(arguments, "--out-dir").next().context("rustc has no --out-dir")?;
    let ending = values(arguments, "-C").find_map(|it| it.strip_prefix("extra-filename="));
    let note = format!("libparlor{}.dependencies", ending.unwrap_or_default());
    let externs: Vec<_> = values(arguments, "--extern").collect();
    Ok(fs::write(Path::new(folder).join(note), externs.join("\n"))?)
}

fn dependencies_of(parlor: &Path) -> Vec<Extern> {
    let note = fs::read_to_string(parlor.with_extension("dependencies")).unwrap_or_default();
    let mut externs = Vec::new();
    for (name, file) in note.lines().filter_map(|line| line.split_once('=')) {
        // cargo may have named only the `.rmeta` file, but linking also needs the `.rlib`.
        let files = ["rlib", "rmeta"].map(|ending| Path::new(file).with_extension(ending));
        externs.extend(files.into_iter().filter(|it| it.exists()).map(|it| (name.into(), it)));
    }
    externs
}

/// Changes the rustc arguments for a cell, so that it links to parlor as a shared (dynamic) library
/// instead of including its own copy. The library is built in `folder` if necessary.
pub fn put_in(rustc: &str, cell: &mut Vec<String>, folder: &Path) -> Result<()> {
    let mut parlor: Vec<Extern> = Vec::new();
    let names_parlor = |pair: &[String]| pair[0] == "--extern" && pair[1].starts_with("parlor=");
    while let Some(at) = cell.windows(2).position(names_parlor) {
        parlor.push(("library".into(), cell.remove(at + 1)["parlor=".len()..].into()));
        cell.remove(at);
    }
    let Some((_, file)) = parlor.first() else {
        return Ok(());
    };
    // parlor's own files are now an indirect dependency, which rustc finds only through `-L`.
    for place in [folder].into_iter().chain(file.parent()) {
        cell.extend(["-L".into(), format!("dependency={}", place.display())]);
    }
    let linker = Linker { rustc, cell, folder };

    let dependencies = dependencies_of(file);
    let mut uses: Vec<_> = dependencies.iter().map(|it| format!("use {} as _;", it.0)).collect();
    uses.dedup();
    let below = linker.link("dependencies", &uses.concat(), &dependencies)?;

    // The shared library is itself named `parlor`, because the compiler's messages show that name.
    parlor.push(("dependencies".into(), below));
    let library = linker.link("parlor", "pub use library::*; use dependencies as _;", &parlor)?;
    cell.extend(["--extern".into(), format!("parlor={}", library.display())]);
    Ok(())
}

/// Builds shared libraries, using the same linker options as the cell that is being compiled. Two
/// kernels never do this at once, because it runs under cargo, which locks the build folder.
struct Linker<'a> {
    rustc: &'a str,
    cell: &'a [String],
    folder: &'a Path,
}

impl Linker<'_> {
    /// Links one shared library, unless it exists already, and returns its path.
    ///
    /// Each build gets a new file name, or a running kernel would keep using the old library of
    /// that name. The file cannot be renamed later, because macOS and Windows store its name in it.
    fn link(&self, name: &str, code: &str, externs: &[Extern]) -> Result<PathBuf> {
        let date = |(_, file): &Extern| fs::metadata(file).and_then(|it| it.modified()).ok();
        // The library's file name includes a hash of its first input's path. Symbolic links are
        // resolved first, so that all users of a shared installation get the same name.
        let origin = key(externs.first().map(|(_, file)| file.canonicalize().ok()));
        let ending = format!("-{origin}-{}", key(externs.iter().map(date).collect::<Vec<_>>()));
        let library = self.folder.join(format!("{DLL_PREFIX}{name}{ending}{DLL_SUFFIX}"));
        // An empty `.finished` file is written after linking, so that a library left half written
        // by a killed process is not used.
        let finished = library.with_added_extension("finished");
        if finished.exists() {
            return Ok(library);
        }
        self.remove_earlier_builds(&origin)?;

        let source = self.folder.join("lib.rs");
        fs::write(&source, code)?;
        let mut options = self.options_of_the_cell();
        options.extend([
            source.display().to_string(),
            "--edition=2024".into(),
            "--crate-type=dylib".into(),
            format!("--crate-name={name}"),
            format!("--out-dir={}", self.folder.display()),
            format!("-Cextra-filename={ending}"),
            "-Cmetadata=shared".into(),
            "-Cprefer-dynamic".into(),
        ]);
        // On macOS, stripping can leave a library that does not load.
        options.extend(cfg!(target_os = "linux").then(|| "-Cstrip=symbols".into()));
        for (name, file) in externs {
            options.push(format!("--extern={name}={}", file.display()));
        }
        read(&mut arguments::command(self.rustc, &options, self.folder)?)?;
        fs::write(finished, "")?;
        Ok(library)
    }

    fn remove_earlier_builds(&self, origin: &str) -> Result<()> {
        for entry in fs::read_dir(self.folder)?.flatten() {
            if entry.file_name().to_string_lossy().contains(origin) {
                // Ignore a failure: Windows cannot remove a loaded library. A later build retries.
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }

    /// Returns those of the cell's rustc options that say where to find crates and how to link.
    fn options_of_the_cell(&self) -> Vec<String> {
        let paths = values(self.cell, "-L").map(|path| format!("-L{path}"));
        let target = values(self.cell, "--target").map(|target| format!("--target={target}"));
        let linker = values(self.cell, "-C").filter(|option| option.starts_with("linker="));
        let flags = self.cell.iter().filter(|word| word.starts_with("-Clink-arg=")).cloned();
        paths.chain(target).chain(linker.map(|option| format!("-C{option}"))).chain(flags).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn a_cell_compiles_though_no_option_says_where_parlor_is() {
        let root = tempfile::tempdir().unwrap();
        let path = |name| root.path().join(name);
        let compile = |arguments: &[String]| {
            read(Command::new("rustc").args(arguments).current_dir(&root)).unwrap()
        };
        let split = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
        fs::create_dir(path("shared")).unwrap();
        fs::write(path("parlor.rs"), "pub fn answer() -> u8 { 42 }").unwrap();
        fs::write(path("cell.rs"), "pub fn run() -> u8 { parlor::answer() }").unwrap();
        compile(&split("--crate-type=lib --out-dir=own parlor.rs"));

        let mut cell =
            split("--edition=2024 --crate-type=cdylib -Cprefer-dynamic cell.rs --extern");
        cell.push(format!("parlor={}", path("own/libparlor.rlib").display()));
        put_in("rustc", &mut cell, &path("shared")).unwrap();
        assert!(cell.last().unwrap().ends_with(DLL_SUFFIX));
        compile(&cell);
    }
}
