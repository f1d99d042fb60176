//! `cargo xtask browser`: the pages of `explain --html` in a real browser.

mod chromium;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::verify::cases::{Case, cases};
use crate::workspace::{self, Problem, Profile, root};
use chromium::Chromium;

/// A solver that takes longer than this on a showcase is stuck.
const LIMIT: Duration = Duration::from_secs(20);
const SCREENS: [(&str, u32, u32); 2] = [("desktop", 1100, 720), ("phone", 360, 720)];
/// Each input is given this name, which the page must show as text, not as HTML.
const FILE_NAME: &str = "<img src=x>.in";

/// The numbers of the steps that are visible.
const SHOWN: &str = "[...document.querySelectorAll('section')].flatMap((step, index) => step.offsetHeight ? [index + 1] : [])";
/// The row and column of each ring that the last figure draws, counted from 1.
const RINGS: &str = r"[...(document.querySelector('section:last-child figure:last-of-type .ring')?.getAttribute('d') ?? '')
    .matchAll(/M(\d+) (\d+)/g)].map(([, x, y]) => [Math.ceil(y / 32), Math.ceil(x / 32)])";

/// The options of `browser`.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// The browser's command
    #[arg(long, value_name = "PROGRAM", default_value = "chromium")]
    chromium: String,
    /// Keep pictures of the middle and the last step of each page in this folder
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
}

/// Runs the verb on every showcase.
pub fn main(args: &Args) -> Result<()> {
    let problems = workspace::build(Profile::Test, None)?;
    let mut browser = Chromium::start(&args.chromium)?;
    let folder = tempfile::tempdir()?;
    for problem in &problems {
        let mut cases = cases(&root().join("testdata").join(&problem.name))?;
        cases.retain(Case::is_showcase);
        ensure!(!cases.is_empty(), "{} has no showcase", problem.name);
        for case in cases {
            let name = format!("{}__{}", problem.name, case.name);
            let screenshots = args.screenshots.as_ref().map(|folder| folder.join(&name));
            visit(&mut browser, problem, &case, folder.path(), screenshots.as_deref())
                .context(name.clone())?;
            println!("{name}: ok");
        }
    }
    Ok(())
}

fn visit(
    browser: &mut Chromium,
    problem: &Problem,
    case: &Case,
    folder: &Path,
    screenshots: Option<&Path>,
) -> Result<()> {
    let input = folder.join(FILE_NAME);
    let page = folder.join("page.html");
    fs::copy(&case.input, &input)?;
    let ran = case.run(
        problem,
        &["explain", &input.to_string_lossy(), "--html", &page.to_string_lossy()],
        LIMIT,
    )?;
    ensure!(ran.status.success(), "{}", ran.transcript());

    for (screen, width, height) in SCREENS {
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", metrics)?;
        browser.open(&format!("file://{}", page.display()))?;
        ensure!(
            browser.eval("document.querySelector('h1').innerText")?
                == format!("{}: {FILE_NAME}", problem.name)
        );
        step_through(browser, screenshots.map(|name| format!("{}__{screen}", name.display())))?;
        shows_the_answer(browser, problem, case)?;

        let named = |method: &'static str| {
            browser.events.iter().filter(move |event| event["method"] == method)
        };
        let mut logged = ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"]
            .into_iter()
            .flat_map(named);
        ensure!(logged.clone().count() == 0, "the console shows {}", logged.join("\n"));
        ensure!(named("Network.requestWillBeSent").count() == 1, "the page loads something");
    }
    Ok(())
}

/// Uses every control, and ends at the last step.
fn step_through(browser: &mut Chromium, screenshots: Option<String>) -> Result<()> {
    let last = browser
        .eval("document.querySelectorAll('section').length")?
        .as_u64()
        .context("no steps")?;
    let is_at = |browser: &mut Chromium, step: u64, after: &str| {
        let shown = browser.eval(SHOWN)?;
        ensure!(shown == json!([step]), "after {after}, the page shows {shown}, not step {step}");
        Ok(())
    };
    for step in 1..=last {
        is_at(browser, step, "Next")?;
        let fits = "document.documentElement.scrollWidth <= document.documentElement.clientWidth";
        ensure!(browser.eval(fits)? == true, "step {step} is wider than the screen");
        if let Some(name) = &screenshots
            && (step == last || step == last / 2 + 1)
        {
            let shot = browser.call("Page.captureScreenshot", json!({}))?;
            fs::write(
                format!("{name}__{step}.png"),
                BASE64_STANDARD.decode(shot["data"].as_str().context("no picture")?)?,
            )?;
        }
        browser.click("next", 0.5)?;
    }
    is_at(browser, last, "Next at the end")?;
    browser.click("back", 0.5)?;
    is_at(browser, last - 1, "Back")?;
    for (key, step) in
        [("Home", 1), ("ArrowLeft", 1), ("ArrowRight", 2), ("ArrowLeft", 1), ("End", last)]
    {
        browser.press(key)?;
        is_at(browser, step, key)?;
    }
    for (across, step) in [(0.01, 1), (0.99, last)] {
        browser.click("slider", across)?;
        is_at(browser, step, "the slider")?;
    }

    browser.press("ArrowLeft")?;
    is_at(browser, last - 1, "a key on the slider")?;
    // Make timers fire at once, so that the test need not wait for Play.
    browser.eval("window.setTimeout = (call) => queueMicrotask(call)")?;
    browser.press("Home")?;
    browser.click("play", 0.5)?;
    is_at(browser, last, "Play")
}

/// Compares the last step with the solver's answer: its numbers, and where the rings are.
fn shows_the_answer(browser: &mut Chromium, problem: &Problem, case: &Case) -> Result<()> {
    let evidence: Value = serde_json::from_slice(&case.run(problem, &["--json"], LIMIT)?.stdout)?;
    let sentence = browser.eval("document.querySelector('section:last-child > p').innerText")?;
    let sentence = sentence.as_str().context("no sentence")?;
    let answer = match evidence["count"].as_u64() {
        Some(count) => count.to_string(),
        None => case.run(problem, &[], LIMIT)?.text(),
    };
    ensure!(!answer.trim().is_empty(), "the solver gave no answer");
    let mut words = sentence.split([' ', '.', ',', ':']);
    ensure!(
        answer.split_whitespace().all(|value| words.contains(value)),
        "the answer is {answer}, but the page says: {sentence}"
    );

    let rings = match evidence["presses"].as_array() {
        None => evidence["cells"].clone(),
        Some(rows) => (1..)
            .zip(rows)
            .flat_map(|(row, digits)| {
                let pressed = digits
                    .as_str()
                    .unwrap_or_default()
                    .chars()
                    .positions(|digit| !"0_".contains(digit));
                pressed.map(move |col| json!([row, col + 1]))
            })
            .collect(),
    };
    let drawn = browser.eval(RINGS)?;
    ensure!(rings.is_null() || drawn == rings, "the rings are at {drawn}, not {rings}");
    Ok(())
}
