//! A starter pack, its workbench, and a headless Chromium to work in it.

use std::cell::RefCell;
use std::error::Error;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use fantoccini::actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};
use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const DOWN: PointerAction = PointerAction::Down { button: MOUSE_BUTTON_LEFT };
const UP: PointerAction = PointerAction::Up { button: MOUSE_BUTTON_LEFT };

pub(crate) struct Running(Child);

impl Running {
    /// Gives what the program prints after these words, up to the end of that line.
    fn start(command: &mut Command, words: &str) -> Outcome<(Self, String)> {
        let mut running = Self(command.stdout(Stdio::piped()).spawn()?);
        let mut lines = BufReader::new(running.0.stdout.take().ok_or("no output")?)
            .lines()
            .map_while(Result::ok);
        let rest = lines
            .find_map(|line| Some(line.split_once(words)?.1.to_owned()))
            .ok_or("it did not start")?;
        thread::spawn(|| lines.count());
        Ok((running, rest))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(crate) struct Desk {
    folder: tempfile::TempDir,
    browser: Client,
    origin: String,
    server: RefCell<Option<Running>>,
}

impl Desk {
    /// Closes the browser however the work ends.
    pub(crate) async fn run(work: impl AsyncFnOnce(&Self) -> Outcome + 'static) -> Outcome {
        let folder = tempfile::tempdir()?;
        assert!(zoa(&folder).args(["init", "game"]).output()?.status.success());
        let (server, origin) =
            Running::start(zoa(&folder).args(["workbench", "game", "--port", "0"]), "is at ")?;
        let (_driver, port) =
            Running::start(Command::new("chromedriver").arg("--port=0"), "successfully on port ")?;

        let paths = env::var_os("PATH").unwrap_or_default();
        let binary = env::split_paths(&paths)
            .map(|folder| folder.join("chromium"))
            .find(|path| path.is_file())
            .ok_or("no `chromium` on the path")?;
        let mut args = vec![
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
            "--window-size=1400,1600",
        ];
        // Chromium will not start as root with its sandbox.
        #[cfg(unix)]
        args.extend(
            (std::os::unix::fs::MetadataExt::uid(&folder.path().metadata()?) == 0)
                .then_some("--no-sandbox"),
        );
        let options = [("goog:chromeOptions".into(), json!({ "binary": binary, "args": args }))]
            .into_iter()
            .collect();
        let driver = format!("http://127.0.0.1:{}", port.trim_end_matches('.'));
        let browser =
            ClientBuilder::new(HttpConnector::new()).capabilities(options).connect(&driver).await?;

        let desk =
            Self { folder, browser: browser.clone(), origin, server: RefCell::new(Some(server)) };
        let tasks = tokio::task::LocalSet::new();
        let outcome = tasks.run_until(tasks.spawn_local(async move { work(&desk).await })).await;
        browser.close().await?;
        outcome?
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("game").join(name)
    }

    pub(crate) fn read(&self, name: &str) -> Outcome<String> {
        Ok(fs::read_to_string(self.path(name))?)
    }

    pub(crate) fn stop_server(&self) {
        self.server.take();
    }

    pub(crate) fn zoa(&self) -> Command {
        zoa(&self.folder)
    }

    pub(crate) async fn open(&self, path: &str) -> Outcome {
        Ok(self.browser.goto(&format!("{}{path}", self.origin)).await?)
    }

    /// Starts an example of the workspace, and opens the address that it prints.
    pub(crate) async fn open_example(&self, name: &str) -> Outcome<Running> {
        let program = Path::new(env!("CARGO_BIN_EXE_zoa")).with_file_name("examples").join(name);
        let (running, address) =
            Running::start(Command::new(program).stdin(Stdio::piped()), "is at ")
                .map_err(|why| format!("{why}: has `cargo build --example {name}` run?"))?;
        self.browser.goto(&address).await?;
        Ok(running)
    }

    /// Gives what the script returns.
    pub(crate) async fn script(&self, script: &str) -> Outcome<serde_json::Value> {
        Ok(self.browser.execute(script, Vec::new()).await?)
    }

    pub(crate) async fn click(&self, css: &str) -> Outcome {
        // The driver would leave it under the bar at the foot of a form.
        self.on(css, "it.scrollIntoView({ block: 'center' })").await?;
        Ok(self.find(css).await?.click().await?)
    }

    pub(crate) async fn choose(&self, css: &str, value: &str) -> Outcome {
        self.comes_to_rest().await?;
        self.find(css).await?.select_by_value(value).await?;
        // The driver leaves out this event of a user's choice.
        self.on(css, "it.dispatchEvent(new Event('input', { bubbles: true }))").await
    }

    /// The driver takes two steps to change a control, and an answer between them would put it back.
    async fn comes_to_rest(&self) -> Outcome {
        self.sees("body", "").await
    }

    /// Runs a script in which `it` is that element.
    async fn on(&self, css: &str, script: &str) -> Outcome {
        let element = serde_json::to_value(self.find(css).await?)?;
        self.browser.execute(&format!("const [it] = arguments; {script}"), vec![element]).await?;
        Ok(())
    }

    pub(crate) async fn back(&self) -> Outcome {
        Ok(self.browser.back().await?)
    }

    pub(crate) async fn find(&self, css: &str) -> Outcome<Element> {
        Ok(self.browser.find(Locator::Css(css)).await.map_err(|error| format!("{css}: {error}"))?)
    }

    /// Presses what leads to another page, and waits for that page.
    pub(crate) async fn press(&self, css: &str) -> Outcome {
        self.browser.execute("document.body.id = 'left'", Vec::new()).await?;
        self.click(css).await?;
        self.sees("body:not(#left)", "").await
    }

    pub(crate) async fn fill(&self, name: &str, text: &str) -> Outcome {
        self.type_in(&format!("[id='field-{name}']"), text).await
    }

    pub(crate) async fn type_in(&self, css: &str, text: &str) -> Outcome {
        self.comes_to_rest().await?;
        let field = self.find(css).await?;
        field.clear().await?;
        Ok(field.send_keys(text).await?)
    }

    pub(crate) async fn value(&self, name: &str) -> Outcome<String> {
        Ok(self
            .find(&format!("[id='field-{name}']"))
            .await?
            .prop("value")
            .await?
            .unwrap_or_default())
    }

    async fn mouse_on(&self, css: &str) -> Outcome<MouseActions> {
        let element = self.find(css).await?;
        let middle = PointerAction::MoveToElement { element, duration: None, x: 0.0, y: 0.0 };
        Ok(MouseActions::new("mouse".into()).then(middle))
    }

    pub(crate) async fn point_at(&self, css: &str) -> Outcome {
        Ok(self.browser.perform_actions(self.mouse_on(css).await?).await?)
    }

    pub(crate) async fn double_click(&self, css: &str) -> Outcome {
        let mouse = self.mouse_on(css).await?.then(DOWN).then(UP).then(DOWN).then(UP);
        Ok(self.browser.perform_actions(mouse).await?)
    }

    /// With the mouse, from its middle to so many pixels right of that.
    pub(crate) async fn drag(&self, css: &str, x: f64) -> Outcome {
        let to =
            |x| PointerAction::MoveBy { duration: Some(Duration::from_millis(100)), x, y: 0.0 };
        let mouse =
            self.mouse_on(css).await?.then(DOWN).then(to(x / 2.0)).then(to(x / 2.0)).then(UP);
        Ok(self.browser.perform_actions(mouse).await?)
    }

    /// Waits until the page is at rest, and an element shows this text.
    pub(crate) async fn sees(&self, css: &str, text: &str) -> Outcome {
        let script = "return document.readyState == 'complete' && !document.body.ariaBusy ? document.querySelector(arguments[0])?.innerText : null";
        let start = Instant::now();
        loop {
            let shown = self.browser.execute(script, vec![css.into()]).await.unwrap_or_default();
            if shown.as_str().is_some_and(|it| {
                it.split_whitespace().collect::<Vec<_>>().join(" ").contains(text)
            }) {
                return Ok(());
            }
            if start.elapsed() > Duration::from_secs(20) {
                return Err(format!("`{css}` shows {shown}, and not `{text}`").into());
            }
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
    }
}

fn zoa(folder: &tempfile::TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zoa"));
    command.current_dir(folder).env_remove("CLICOLOR_FORCE");
    command
}
