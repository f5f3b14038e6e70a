//! A page printed by an installed browser.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, bail};

use crate::notebook::{pattern, printable};
use crate::process::is_root;

/// Names a browser that is not where we look.
pub const BROWSER_VARIABLE: &str = "PARLOR_BROWSER";

const PRINT_TIME: Duration = Duration::from_secs(120);
/// How long the PDF may still take once the process that we started has ended well.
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
    // About as wide as the paper, so that the same styles apply while `fit.js` measures.
    "--window-size=750,1000",
    // Or small text would not shrink with the rest.
    "--blink-settings=minimumFontSize=0,minimumLogicalFontSize=0",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--use-mock-keychain",
    "--edge-skip-compat-layer-relaunch",
];

/// An installed Chrome, Chromium or Edge.
pub fn find_browser() -> Option<PathBuf> {
    if let Some(chosen) = env::var_os(BROWSER_VARIABLE) {
        return which::which(chosen).ok();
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
    places.map(which::which).find_map(Result::ok)
}

/// Returns the PDF, and adds a warning for whatever does not show well. Works inside `folder`,
/// since a sandboxed browser has a temporary folder of its own.
pub fn print(html: &str, folder: &Path, warnings: &mut Vec<String>) -> Result<Vec<u8>> {
    let browser = find_browser().context("no Chrome, Chromium or Edge was found")?;
    let temporary = tempfile::tempdir_in(folder)?;
    let inside = |name| temporary.path().join(name);
    // Ahead of the page's ban on scripts.
    let script = format!("<head><script>{}</script>", include_str!("fit.js"));
    fs::write(inside("page.html"), html.replacen("<head>", &script, 1))?;
    let mut child = Command::new(browser)
        .args(OPTIONS)
        .args(is_root().then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", inside("profile").display()))
        .arg(format!("--print-to-pdf={}", inside("page.pdf").display()))
        .arg(inside("page.html"))
        .stdin(Stdio::null())
        .stdout(fs::File::create(inside("dump.html"))?)
        .stderr(Stdio::null())
        .spawn()?;
    let bytes = wait_for_pdf(&mut child, &inside("page.pdf"));
    let printed = Instant::now();
    while child.try_wait()?.is_none() && printed.elapsed() < EXIT_TIME {
        thread::sleep(PAUSE);
    }
    child.kill()?;
    child.wait()?;

    let dump = fs::read(inside("dump.html"))?;
    let warning = pattern(r#"<meta name="warning" content="([^"]*)">"#);
    for found in warning.captures_iter(&String::from_utf8_lossy(&dump)) {
        warnings.push(printable(&found[1]));
    }
    bytes
}

/// The process is no guide: Chrome on macOS stays on after printing, and Edge on Windows may hand
/// the work to another process and end at once.
fn wait_for_pdf(browser: &mut Child, pdf: &Path) -> Result<Vec<u8>> {
    let mut deadline = Instant::now() + PRINT_TIME;
    loop {
        let status = browser.try_wait()?;
        let bytes = fs::read(pdf).unwrap_or_default();
        if bytes.trim_ascii_end().ends_with(b"%%EOF") {
            return Ok(bytes);
        }
        match status {
            Some(status) if !status.success() => bail!("the browser failed ({status})"),
            _ if Instant::now() > deadline => bail!("the browser did not finish printing"),
            Some(_) => deadline = deadline.min(Instant::now() + RELAUNCH_TIME),
            None => {}
        }
        thread::sleep(PAUSE);
    }
}
