//! Set-up: installs Jupyter, builds evcxr and compiles parlor, all three in parallel. It can be
//! interrupted at any point, and the next run skips whatever is finished.

mod kernel;
mod library;
mod progress;
mod trial;

use std::thread;

use anyhow::{Context, Result};

use crate::cache;
use crate::kernel::{program, slots, spec, speed_ups};
use crate::process::step;
use crate::project::Project;
use crate::python::{self, Python};
use crate::toolchain::Toolchain;
use progress::Progress;
pub use trial::Trial;

const STOPPED: &str =
    "Set-up stopped. Run the same command again to carry on from here.\nThe cause";

/// Installs and compiles whatever is missing, and returns the Python that has Jupyter.
pub fn run(project: &Project) -> Result<Python<'_>> {
    // Only its administrator can bring a shared installation up to date.
    if project.is_shared() {
        return Python::with_jupyter(project);
    }
    let (python, cells) = attempt(project, Trial::IfAnythingChanged)?;
    cells.map(|()| python)
}

/// Runs set-up, and returns Jupyter's Python with a separate result that says whether cells can
/// run. If they cannot, `cargo lab` still opens JupyterLab, so that the user can fix `src/` there.
pub fn attempt(project: &Project, trial: Trial) -> Result<(Python<'_>, Result<()>)> {
    let toolchain = Toolchain::find()?;
    toolchain.check()?;
    // Check for Python and for the kernels' working folder now, so as to fail before the long
    // compile.
    python::any(project)?;
    slots::home(project)?;
    let _lock = project.cache.lock(cache::SETUP_LOCK)?;
    kernel::adopt(project)?;
    install_this_program(project)?;
    step(match program(project).exists() {
        true => "Checking that Jupyter, the kernel and the notebooks' library are up to date",
        false => {
            "Installing Jupyter, and compiling its Rust kernel and the notebooks' library \
                  (once; 5 to 15 minutes on two cores)"
        }
    });
    let steps = ["Jupyter", "kernel", "library"].map(Progress::new);
    let (python, kernel, library) = thread::scope(|scope| {
        let python = scope.spawn(|| {
            steps[0].track(|progress| {
                progress.set("under way");
                toolchain.add_sources()?;
                Python::with_jupyter(project)
            })
        });
        let kernel = scope.spawn(|| steps[1].track(|progress| install_kernel(project, progress)));
        let library = scope
            .spawn(|| steps[2].track(|progress| library::compile(project, &toolchain, progress)));
        let is_over = || python.is_finished() && kernel.is_finished() && library.is_finished();
        progress::show(&steps.each_ref(), is_over);
        let no_panic = "no step panics";
        (
            python.join().expect(no_panic),
            kernel.join().expect(no_panic),
            library.join().expect(no_panic),
        )
    });
    let python = kernel.and(python).context(STOPPED)?;
    let cells = (library.context("The notebooks' library does not compile.\nThe cause"))
        .and_then(|()| trial::run(project, &toolchain, &python, trial));
    Ok((python, cells))
}

fn install_kernel(project: &Project, progress: &Progress) -> Result<()> {
    kernel::build(project, progress)?;
    spec::install(project)
}

/// Copies this program to the folder of Parlor's installed tools, where `cargo clean` cannot remove
/// it. One copy starts kernels, and the others stand in for cargo and rustc as wrappers.
fn install_this_program(project: &Project) -> Result<()> {
    let program = std::env::current_exe()?;
    for name in wrappers::NAMES {
        cache::copy_program(&program, &speed_ups::wrapper(project, name))?;
    }
    cache::copy_program(&program, &spec::launcher(project))
}
