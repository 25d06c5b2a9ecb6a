//! Puts overlays into OBS, and reloads them whenever OBS and the server meet, since OBS never retries a page.
//!
//! Invariant: OBS is spoken to only after the host has connected it, and only our own overlays' sources
//! and what a result's action names are changed.

mod client;
mod switch;

pub use switch::{ObsChoices, Placement, Studio};

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use reqwest::Url;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::engine::{Fault, Refusal};
use crate::msg;
use crate::net::Backoff;
use crate::store::{DataFolder, StoreError};
use client::Client;

const FILE: &str = "obs.json";
const BROWSER: &str = "browser_source";
const USUAL_PORT: u16 = 4455;
/// The canvas height that sources' sizes are given for.
const DESIGN_HEIGHT: u64 = 1080;
const TEXT_MAX_BYTES: usize = 500;

/// How to reach OBS. Not `Debug`, so that the password can't reach a log.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Link {
    /// `HOST:PORT`.
    pub address: String,
    password: String,
}

/// A browser source to make or update.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    scene: String,
    name: String,
    /// Such as `/overlay/odds?game=ring`.
    path: String,
    width: u16,
    height: u16,
}

/// What an overlay's address is made from.
pub struct Server {
    pub local: SocketAddr,
    /// `None` while other computers are kept out.
    pub view_key: Option<String>,
}

impl Link {
    pub fn saved(folder: &DataFolder) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(folder.path().join(FILE)).ok()?).ok()
    }

    pub fn forget(folder: &DataFolder) -> Result<(), StoreError> {
        match std::fs::remove_file(folder.path().join(FILE)) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Tries the link, and saves it if it works. Gives the scenes.
    pub async fn establish(mut self, folder: &DataFolder) -> Result<Value, Refusal> {
        let given = self.address.trim().trim_start_matches("ws://");
        let url = Url::parse(&format!("obs://{given}"))
            .ok()
            .filter(|_| given.len().max(self.password.len()) <= TEXT_MAX_BYTES);
        let url = url.ok_or_else(|| Refusal::invalid(msg!("obs.bad_address")))?;
        self.address =
            format!("{}:{}", url.host_str().unwrap_or("127.0.0.1"), url.port().unwrap_or(USUAL_PORT));
        let scenes = self.scenes().await?;
        folder.write_private(FILE, json!(self).to_string().as_bytes()).map_err(StoreError::from)?;
        Ok(scenes)
    }

    async fn connect(&self) -> Result<Client, Refusal> {
        Client::connect(&self.address, &self.password).await
    }

    /// `{scenes, current}`, in the order of OBS's own list.
    pub async fn scenes(&self) -> Result<Value, Refusal> {
        let list = self.connect().await?.ask("GetSceneList", json!({})).await?;
        let names: Vec<&Value> =
            items(&list["scenes"]).iter().rev().map(|scene| &scene["sceneName"]).collect();
        Ok(json!({ "scenes": names, "current": list["currentProgramSceneName"] }))
    }

    /// Makes the source, or updates the one that already shows this overlay. True if it is new.
    pub async fn add(&self, source: &Source, server: &Server) -> Result<bool, Refusal> {
        let Source { scene, name, path, width, height } = source;
        let is_sound = |text: &String| (1..=TEXT_MAX_BYTES).contains(&text.len());
        if !path.starts_with("/overlay/")
            || ![scene, name, path].into_iter().all(is_sound)
            || *width.min(height) == 0
        {
            return Err(Refusal::invalid(msg!("obs.bad_source")));
        }
        let mut obs = self.connect().await?;
        if !items(&obs.ask("GetInputKindList", json!({})).await?["inputKinds"]).contains(&json!(BROWSER)) {
            return Err(Refusal::conflict("obs_no_browser", msg!("obs.no_browser")));
        }
        let url = server.address_for(&obs, path)?;
        let canvas = obs.ask("GetVideoSettings", json!({})).await?;
        let fitted = |size: u16| {
            let short_side =
                ["baseWidth", "baseHeight"].map(|side| canvas[side].as_u64().unwrap_or(DESIGN_HEIGHT));
            u64::from(size).saturating_mul(short_side[0].min(short_side[1])) / DESIGN_HEIGHT
        };
        let settings = json!({ "url": url.as_str(), "width": fitted(*width), "height": fitted(*height), "reroute_audio": true });

        // The host may have renamed it, and our port or key may have changed since.
        let known = overlays(&mut obs).await?.into_iter().find(|(known_name, shown)| {
            known_name == name || shown.port() == url.port() && page(shown) == page(&url)
        });
        let Some((name, _)) = known else {
            if obs.find("GetInputSettings", json!({ "inputName": name })).await?.is_some() {
                return Err(Refusal::conflict(
                    "obs_name_taken",
                    msg!("obs.name_taken", name = name.as_str()),
                ));
            }
            let input = json!({ "sceneName": scene, "inputName": name, "inputKind": BROWSER, "inputSettings": settings });
            return obs.ask("CreateInput", input).await.map(|_| true);
        };
        obs.ask("SetInputSettings", json!({ "inputName": name, "inputSettings": settings })).await?;
        if !is_in_scene(&mut obs, scene, &name).await? {
            obs.ask("CreateSceneItem", json!({ "sceneName": scene, "sourceName": name })).await?;
        }
        reload(&mut obs, &name).await.map(|()| false)
    }

    /// Reloads our sources now if OBS is open, and each time that it appears. It ends only if the password
    /// is refused, since OBS tells the streamer of every such try.
    pub async fn keep_sources_loaded(&self, port: u16) {
        let mut backoff = Backoff::new(Duration::from_millis(500), Duration::from_secs(5));
        loop {
            match self.reload_sources(port).await {
                Ok(obs) => obs.closed().await,
                Err(refusal) if refusal.code == "obs_password" => {
                    return tracing::warn!("{}", refusal.message);
                }
                Err(_) => {}
            }
            backoff.wait().await;
        }
    }

    /// Reloads every source that shows an overlay from our port. One that OBS won't reload stops no other.
    async fn reload_sources(&self, port: u16) -> Result<Client, Refusal> {
        let mut obs = self.connect().await?;
        for (name, _) in overlays(&mut obs).await?.iter().filter(|(_, url)| url.port() == Some(port)) {
            match reload(&mut obs, name).await {
                Err(refusal) if refusal.fault == Fault::Unavailable => return Err(refusal),
                _ => {}
            }
        }
        Ok(obs)
    }
}

impl Server {
    fn address_for(&self, obs: &Client, path: &str) -> Result<Url, Refusal> {
        let own_ip = obs.own_ip.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let (address, key) = match &self.view_key {
            _ if own_ip.is_loopback() => (self.local, None),
            Some(key) => (SocketAddr::new(own_ip, self.local.port()), Some(key)),
            None => return Err(Refusal::conflict("network_off", msg!("obs.network_off"))),
        };
        let mut url = Url::parse(&format!("http://{address}{path}"))
            .map_err(|_| Refusal::invalid(msg!("obs.bad_source")))?;
        if let Some(key) = key {
            url.query_pairs_mut().append_pair("key", key);
        }
        Ok(url)
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// What an address shows, whichever computer and key it was made for.
fn page(url: &Url) -> (&str, Vec<&str>) {
    (
        url.path(),
        url.query()
            .into_iter()
            .flat_map(|query| query.split('&'))
            .filter(|pair| !pair.starts_with("key="))
            .collect(),
    )
}

/// The browser sources that look like ours, by name. Hosted overlay services use https.
async fn overlays(obs: &mut Client) -> Result<Vec<(String, Url)>, Refusal> {
    let list = obs.ask("GetInputList", json!({ "inputKind": BROWSER })).await?;
    let mut found = Vec::new();
    for name in items(&list["inputs"]).iter().filter_map(|input| input["inputName"].as_str()) {
        let input = obs.find("GetInputSettings", json!({ "inputName": name })).await?.unwrap_or_default();
        let url = input["inputSettings"]["url"].as_str().and_then(|url| Url::parse(url).ok());
        found.extend(
            url.filter(|url| url.scheme() == "http" && url.path().starts_with("/overlay/"))
                .map(|url| (name.into(), url)),
        );
    }
    Ok(found)
}

/// Whether the scene shows the source, itself or through a group or another scene.
async fn is_in_scene(obs: &mut Client, scene: &str, source: &str) -> Result<bool, Refusal> {
    let mut holders = vec![("GetSceneItemList", scene.to_owned())];
    let mut next = 0;
    while let Some((request, name)) = holders.get(next).cloned() {
        for item in items(&obs.ask(request, json!({ "sceneName": name })).await?["sceneItems"]) {
            let Some(name) = item["sourceName"].as_str() else { continue };
            if name == source {
                return Ok(true);
            }
            if item["sourceType"] == "OBS_SOURCE_TYPE_SCENE" && holders.iter().all(|(_, known)| known != name)
            {
                let request =
                    if item["isGroup"] == true { "GetGroupSceneItemList" } else { "GetSceneItemList" };
                holders.push((request, name.into()));
            }
        }
        next += 1;
    }
    Ok(false)
}

async fn reload(obs: &mut Client, name: &str) -> Result<(), Refusal> {
    obs.ask("PressInputPropertiesButton", json!({ "inputName": name, "propertyName": "refreshnocache" }))
        .await
        .map(drop)
}
