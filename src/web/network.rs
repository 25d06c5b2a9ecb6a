//! The switch that lets a phone or a second computer in, and the keys that they need.
//!
//! The switch listens on this computer's private addresses only, never a public one. It is a file in
//! the data folder rather than a setting, so that restoring a backup can't open the door.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::{fs, io};

use actix_web::dev::ServerHandle;
use actix_web::rt::System;
use actix_web::web::{self, Data, ServiceConfig};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::watch;

use super::keys::Key;
use super::post::{Post, answer};
use super::{App, Reply, server};
use crate::engine::Refusal;
use crate::host::done;
use crate::msg;
use crate::store::StoreError;

const SWITCH_FILE: &str = "allow-network";

pub struct Network {
    /// The address that works from this computer without a key.
    pub local: SocketAddr,
    /// Where `--listen` already lets others in, which leaves the switch nothing to do.
    by_flag: Option<IpAddr>,
    /// The second server and its addresses, while the switch is on.
    by_switch: watch::Sender<Option<(ServerHandle, Vec<IpAddr>)>>,
}

impl Network {
    /// Of the listeners that [`server::bind`] gave.
    pub(super) fn new(listeners: &[TcpListener]) -> io::Result<Self> {
        let (asked, mut local) = (listeners[0].local_addr()?, listeners[listeners.len() - 1].local_addr()?);
        if local.ip().is_unspecified() {
            local.set_ip(if local.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                std::net::Ipv6Addr::LOCALHOST.into()
            });
        }
        Ok(Self {
            local,
            by_flag: Some(asked.ip()).filter(|ip| !ip.is_loopback()),
            by_switch: watch::Sender::new(None),
        })
    }

    pub(super) fn is_open(&self) -> bool {
        self.by_flag.is_some() || self.by_switch.borrow().is_some()
    }

    fn addresses(&self) -> Vec<SocketAddr> {
        let ips = match self.by_flag {
            Some(ip) if ip.is_unspecified() => private_ips(),
            Some(ip) => vec![ip],
            None => self.by_switch.borrow().iter().flat_map(|(_, ips)| ips.clone()).collect(),
        };
        ips.into_iter().map(|ip| SocketAddr::new(ip, self.local.port())).collect()
    }
}

/// Home routers' range comes first, since the others are more often a virtual machine's or a VPN's.
fn private_ips() -> Vec<IpAddr> {
    let is_private = |ip: &IpAddr| matches!(ip, IpAddr::V4(ip) if ip.is_private());
    let mut ips: Vec<IpAddr> = if_addrs::get_if_addrs()
        .unwrap_or_default()
        .iter()
        .map(|card| card.ip())
        .filter(is_private)
        .collect();
    ips.sort_by_key(|ip| std::cmp::Reverse(*ip));
    ips.dedup();
    ips
}

fn open(app: &Data<App>) -> Result<(), Refusal> {
    if app.network.is_open() {
        return Ok(());
    }
    let bind = |ip| Some((ip, TcpListener::bind((ip, app.network.local.port())).ok()?));
    let (ips, listeners): (Vec<_>, Vec<_>) = private_ips().into_iter().filter_map(bind).unzip();
    let second = (!ips.is_empty()).then(|| server::start(app.clone(), listeners).ok()).flatten();
    let second = second.ok_or_else(|| Refusal::conflict("no_network", msg!("desk.no_network")))?;
    app.network.by_switch.send_replace(Some((second.handle(), ips)));
    System::current().arbiter().spawn(async { drop(second.await) });
    Ok(())
}

/// Runs once when the server starts.
pub(super) fn restore_switch(app: &Data<App>) {
    if app.folder.path().join(SWITCH_FILE).exists()
        && let Err(refusal) = open(app)
    {
        tracing::warn!("{refusal}");
    }
}

pub(super) fn routes(config: &mut ServiceConfig) {
    config
        .route("/access", web::get().to(status))
        .route("/access/network", web::post().to(switch))
        .route("/access/reset", web::post().to(reset));
}

/// The answer to `GET /api/access`.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Access {
    view_key: String,
    trigger_key: String,
    triggers: Vec<&'static str>,
    network: NetworkAccess,
}

#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NetworkAccess {
    on: bool,
    /// Whether a flag has decided it.
    fixed: bool,
    addresses: Vec<SocketAddr>,
}

async fn status(app: Data<App>) -> Reply {
    let network = NetworkAccess {
        on: app.network.is_open(),
        fixed: app.network.by_flag.is_some(),
        addresses: app.network.addresses(),
    };
    Ok(answer(&json!(Access {
        view_key: app.keys.get(Key::View),
        trigger_key: app.keys.get(Key::Trigger),
        triggers: super::triggers::names(),
        network
    })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Switch {
    on: bool,
}

async fn switch(app: Data<App>, post: Post) -> Reply {
    let Switch { on } = post.fields()?;
    let marker = app.folder.path().join(SWITCH_FILE);
    let work = async {
        if app.network.by_flag.is_some() {
            return Err(Refusal::conflict("fixed", msg!("desk.network_fixed")));
        }
        if on {
            open(&app)?;
            fs::write(marker, "").map_err(StoreError::from)?;
        } else {
            if let Some((second, _)) = app.network.by_switch.send_replace(None) {
                // Not awaited: this very request may have come through that server.
                drop(second.stop(true));
            }
            marker.exists().then(|| fs::remove_file(marker)).transpose().map_err(StoreError::from)?;
        }
        Ok(done())
    };
    post.off_host(&app, work).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reset {
    key: Key,
}

/// The answer holds the new secret, so unlike other answers it is never stored for a repeat.
async fn reset(app: Data<App>, post: Post) -> Reply {
    let Reset { key } = post.fields()?;
    Ok(answer(&json!({ "key": app.keys.reset(key, &app.folder).map_err(StoreError::from)? })))
}
