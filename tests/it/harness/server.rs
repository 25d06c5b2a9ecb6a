use std::fs::{self, File};
use std::ops::Deref;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;

use serde_json::json;
use tempfile::TempDir;

use super::{Client, eventually, glassdrum};

/// An outside service has no address at all unless a test gives it a stand-in.
const SERVICES: [&str; 7] =
    ["TWITCH_IRC", "TWITCH_EVENTSUB", "TWITCH_AUTH", "TWITCH_API", "YOUTUBE_API", "STREAMERBOT", "DRAND"];

/// A data folder, and how to start on it. The folder goes with the last clone.
#[derive(Clone)]
pub struct Setup {
    scratch: Arc<TempDir>,
    pub listen: String,
    variables: Vec<(String, String)>,
}

impl Setup {
    pub fn new() -> Self {
        let variables = SERVICES.map(|name| (format!("GLASSDRUM_{name}_URL"), "none".into())).to_vec();
        Self { scratch: Arc::new(TempDir::new().unwrap()), listen: "127.0.0.1:0".into(), variables }
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// Its name has a space and Cyrillic in it, as users' folders do.
    pub fn data(&self) -> PathBuf {
        self.scratch.path().join("мои data")
    }

    pub fn command(&self) -> Command {
        let mut command = glassdrum();
        command.arg("--data").arg(self.data()).args(["--listen", &self.listen, "--no-open"]);
        command.envs(self.variables.clone()).stdin(Stdio::null());
        command
    }

    pub fn start(&self) -> Server {
        self.start_with(self.command())
    }

    pub fn start_with(&self, mut command: Command) -> Server {
        let output = self.scratch.path().join("output");
        let file = File::create(&output).unwrap();
        let mut child = Process(command.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap());
        let address = eventually("the server to start", || {
            let has_ended = child.0.try_wait().unwrap().is_some();
            let said = fs::read_to_string(&output).unwrap_or_default();
            assert!(!has_ended, "the server stopped: {said}");
            Some(said.split_once("http://")?.1.split_once("/panel")?.0.to_owned())
        });
        let token = fs::read_to_string(self.data().join("token")).unwrap();
        Server { child, client: Client::new(address, token), setup: self.clone(), output }
    }
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A running server. Dropping it is `kill -9`.
pub struct Server {
    child: Process,
    pub client: Client,
    pub setup: Setup,
    output: PathBuf,
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Server {
    pub fn start() -> Self {
        Setup::new().start()
    }

    pub fn kill(self) -> Setup {
        self.setup
    }

    pub fn kill_and_restart(self) -> Self {
        self.kill().start()
    }

    #[cfg(unix)]
    pub fn pid(&self) -> u32 {
        self.child.0.id()
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        eventually("the server to stop", || self.child.0.try_wait().unwrap())
    }

    /// All that it has printed.
    pub fn output(&self) -> String {
        fs::read_to_string(&self.output).unwrap()
    }

    pub fn preset_path(&self, id: &str) -> PathBuf {
        self.setup.data().join("presets").join(format!("{id}.toml"))
    }

    /// Saves `text` as the preset `test-GAME` and puts it in play.
    #[track_caller]
    pub fn load(&self, game: &str, text: &str) {
        let id = format!("test-{game}");
        fs::write(self.preset_path(&id), text).unwrap();
        self.post(&format!("/api/{game}/load"), json!({ "preset": id, "confirm": true })).ok();
    }
}
