//! A notebook as an HTML page that needs no network, and that page as a PDF.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};

use crate::notebook::{Notebook, pattern};
use crate::process::is_root;
use crate::python::Python;

/// Names a browser that is not where we look.
pub const BROWSER_VARIABLE: &str = "PARLOR_BROWSER";

const PRINT_TIME_LIMIT: Duration = Duration::from_secs(120);

pub fn html(notebook: &Notebook, python: &Python) -> Result<String> {
    let mut nbconvert = python.module("nbconvert");
    nbconvert.args(["--to=html", "--embed-images"]);
    let page = notebook
        .clone()
        .without_compile_notices()
        .with_answers_as_output()
        .convert(&mut nbconvert)?;
    let (head, body) = page.split_once("</head>").context("nbconvert wrote no HTML page.")?;
    // They fetch MathJax and the like from the web, and the page reads without them.
    let head = pattern(r"(?s)<script.*?</script>").replace_all(head, "");
    let title = notebook.name().replace('&', "&amp;").replace('<', "&lt;");
    let head = head.replace("<title>Notebook</title>", &format!("<title>{title}</title>"));
    Ok(format!("{head}<style>\n{}</style>\n</head>{body}\n", include_str!("page.css")))
}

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
    on_path
        .map(PathBuf::from)
        .into_iter()
        .chain(on_mac)
        .chain(on_windows)
        .find_map(|place| which::which(place).ok())
}

pub fn pdf(browser: &Path, page: &Path, pdf: &Path) -> Result<()> {
    // Beside the page, since a sandboxed browser has a temporary folder of its own. Plain names
    // there spare the browser a file name that it would read as part of an address.
    let workshop =
        tempfile::Builder::new().prefix("printing").tempdir_in(page.with_file_name(""))?;
    fs::copy(page, workshop.path().join("page.html"))?;
    let inside = |name| std::path::absolute(workshop.path().join(name));
    let mut child = Command::new(browser)
        .args(["--headless", "--disable-gpu", "--no-first-run", "--no-pdf-header-footer"])
        .args([
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-quic",
        ])
        .args(is_root().then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", inside("profile")?.display()))
        .arg(format!("--print-to-pdf={}", inside("page.pdf")?.display()))
        .arg(inside("page.html")?)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let started = Instant::now();
    while child.try_wait()?.is_none() {
        if started.elapsed() > PRINT_TIME_LIMIT {
            child.kill()?;
        }
        thread::sleep(Duration::from_millis(50));
    }
    ensure!(inside("page.pdf")?.exists(), "{} printed nothing", browser.display());
    Ok(fs::rename(inside("page.pdf")?, pdf)?)
}
