//! Headless Chromium, driven over a pipe by its DevTools protocol.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

/// How long to wait for a reply. The first one is slow on a busy machine.
const REPLY_TIMEOUT: Duration = Duration::from_secs(60);

/// Chromium reads and writes file descriptors 3 and 4, and won't start as root with its sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox
exec "$0" "$@" --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --remote-debugging-pipe \
    3<&0 4>&1 >/dev/null 2>&1"#;

/// A browser with one tab.
pub(super) struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    calls: u64,
    tab: Option<Value>,
    /// The messages from the browser that were not replies.
    pub(super) events: Vec<Value>,
    _profile: TempDir,
}

impl Chromium {
    pub(super) fn start(program: &str) -> Result<Self> {
        let profile = tempfile::tempdir()?;
        let mut command = Command::new("sh");
        command.args([
            "-c",
            LAUNCH,
            program,
            &format!("--user-data-dir={}", profile.path().display()),
        ]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(process.stdout.take().context("no pipe")?).split(0);
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            replies
                .map_while(|reply| serde_json::from_slice(&reply.ok()?).ok())
                .try_for_each(|message| sender.send(message))
        });

        let mut browser =
            Self { process, messages, calls: 0, tab: None, events: Vec::new(), _profile: profile };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let target =
            target.with_context(|| format!("cannot start `{program}`"))?["targetId"].take();
        let mut attached = browser
            .call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))?;
        browser.tab = Some(attached["sessionId"].take());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}))?;
        }
        Ok(browser)
    }

    pub(super) fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(tab) = &self.tab {
            call["sessionId"] = tab.clone();
        }
        self.process
            .stdin
            .as_mut()
            .context("no pipe")?
            .write_all(format!("{call}\0").as_bytes())?;
        let mut reply = self.wait_for(|message| message["id"] == call["id"])?;
        ensure!(reply["error"].is_null(), "{method}: {}", reply["error"]);
        Ok(reply["result"].take())
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<Value> {
        loop {
            let message =
                self.messages.recv_timeout(REPLY_TIMEOUT).context("the browser does not answer")?;
            if is_wanted(&message) {
                return Ok(message);
            }
            self.events.push(message);
        }
    }

    pub(super) fn open(&mut self, url: &str) -> Result<()> {
        let has_loaded = |event: &Value| event["method"] == "Page.loadEventFired";
        self.events.clear();
        self.call("Page.navigate", json!({ "url": url }))?;
        if !self.events.iter().any(has_loaded) {
            self.wait_for(has_loaded)?;
        }
        Ok(())
    }

    /// The value of a JavaScript expression, or of the promise that it gives.
    pub(super) fn eval(&mut self, expression: &str) -> Result<Value> {
        let params =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", params)?;
        ensure!(
            reply["exceptionDetails"].is_null(),
            "{expression}: {}",
            reply["result"]["description"]
        );
        Ok(reply["result"]["value"].take())
    }

    /// Clicks with the mouse on the element with this id, at a fraction of its width.
    pub(super) fn click(&mut self, id: &str, across: f64) -> Result<()> {
        let at = self.eval(&format!(
            "(({{ x, y, width, height }}) => [x + width * {across}, y + height / 2])(document.getElementById('{id}').getBoundingClientRect())"
        ))?;
        ["mousePressed", "mouseReleased"].into_iter().try_for_each(|kind| {
            let event =
                json!({ "type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event).map(drop)
        })
    }

    pub(super) fn press(&mut self, key: &str) -> Result<()> {
        ["keyDown", "keyUp"].into_iter().try_for_each(|kind| {
            self.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": key })).map(drop)
        })
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        self.tab = None;
        if self.call("Browser.close", json!({})).is_err() {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}
