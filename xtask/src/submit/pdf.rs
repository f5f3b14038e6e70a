//! Prints a notebook's HTML page to PDF, using an installed Chrome, Chromium or Edge.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Result, bail};

use super::script;
use crate::notebook::{pattern, printable};
use crate::process::is_root;
use crate::python::Python;

/// The environment variable that names the browser to use, in place of those that we would find.
pub const BROWSER_VARIABLE: &str = "PARLOR_BROWSER";

const PRINT_TIME: Duration = Duration::from_secs(120);
/// How long to wait for the PDF after the browser's first process has exited with success.
const RELAUNCH_TIME: Duration = Duration::from_secs(30);
/// How long a browser gets to tidy up after printing.
const EXIT_TIME: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(50);

const OPTIONS: [&str; 13] = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--no-pdf-header-footer",
    "--dump-dom",
    // Make the window about as wide as the paper, so that `fit.js`, which shrinks wide content to
    // fit, measures the same layout that will be printed.
    "--window-size=750,1000",
    // Without this, the browser's minimum font size would keep small text from shrinking.
    "--blink-settings=minimumFontSize=0,minimumLogicalFontSize=0",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--use-mock-keychain",
    "--edge-skip-compat-layer-relaunch",
];

/// Every installed Chrome, Chromium and Edge, in the order in which to try them.
pub fn find_browsers() -> Vec<PathBuf> {
    if let Some(chosen) = env::var_os(BROWSER_VARIABLE) {
        return which::which(chosen).into_iter().collect();
    }
    let on_path = [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "chrome",
        "microsoft-edge",
        "msedge",
    ];
    let on_mac = ["Google Chrome", "Chromium", "Microsoft Edge"]
        .map(|name| PathBuf::from(format!("/Applications/{name}.app/Contents/MacOS/{name}")));
    let on_windows = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"]
        .into_iter()
        .filter_map(env::var_os)
        .flat_map(|folder| {
            [r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe"]
                .map(|program| Path::new(&folder).join(program))
        });
    let places = on_path.map(PathBuf::from).into_iter().chain(on_mac).chain(on_windows);
    let mut seen = BTreeSet::new();
    // One browser often has several names, which are links to the same file.
    places.flat_map(which::which).filter(|path| seen.insert(path.canonicalize().ok())).collect()
}

pub fn find_browser() -> Option<PathBuf> {
    find_browsers().into_iter().next()
}

/// Returns the PDF, and a warning for each thing that does not show well in it. The browser's files
/// go inside `folder`, since a sandboxed browser cannot see the system's temporary folder.
pub fn print(
    python: &Python,
    browser: &Path,
    html: &str,
    folder: &Path,
) -> Result<(Vec<u8>, Vec<String>)> {
    let temporary = tempfile::tempdir_in(folder)?;
    let inside = |name| temporary.path().join(name);
    // Insert `fit.js` before the page's Content Security Policy, which would otherwise block it.
    let script = format!("<head><script>{}</script>", include_str!("fit.js"));
    fs::write(inside("page.html"), html.replacen("<head>", &script, 1))?;
    let mut child = script::command(python, "guard.py", folder)
        .arg(browser)
        .args(OPTIONS)
        .args(is_root().then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", inside("profile").display()))
        .arg(format!("--print-to-pdf={}", inside("page.pdf").display()))
        .arg(inside("page.html"))
        .stdin(Stdio::piped())
        .stdout(fs::File::create(inside("dump.html"))?)
        .stderr(Stdio::null())
        .spawn()?;
    let bytes = wait_for_pdf(&mut child, &inside("page.pdf"));
    let printed = Instant::now();
    while child.try_wait()?.is_none() && printed.elapsed() < EXIT_TIME {
        thread::sleep(PAUSE);
    }
    // `guard.py` runs the browser, and kills it when we close the script's stdin.
    drop(child.stdin.take());
    child.wait()?;

    let dump = fs::read(inside("dump.html"))?;
    let warning = pattern(r#"<meta name="warning" content="([^"]*)">"#);
    let dump = String::from_utf8_lossy(&dump);
    Ok((bytes?, warning.captures_iter(&dump).map(|found| printable(&found[1])).collect()))
}

/// Waits for a complete PDF file, and not for the browser to exit. Chrome on macOS keeps running
/// after it has printed, and Edge on Windows may pass the work to another process and exit at once.
fn wait_for_pdf(browser: &mut Child, pdf: &Path) -> Result<Vec<u8>> {
    let mut deadline = Instant::now() + PRINT_TIME;
    loop {
        let status = browser.try_wait()?;
        let bytes = fs::read(pdf).unwrap_or_default();
        if bytes.trim_ascii_end().ends_with(b"%%EOF") {
            return Ok(bytes);
        }
        match status {
            Some(status) if !status.success() => bail!("it failed ({status})"),
            _ if Instant::now() > deadline => bail!("it did not finish printing"),
            Some(_) => deadline = deadline.min(Instant::now() + RELAUNCH_TIME),
            None => {}
        }
        thread::sleep(PAUSE);
    }
}
