//! One short conversation with obs-websocket 5: greet, prove the password, then ask and wait.
//!
//! A client crate follows the newest OBS, and streamers keep older ones. The few requests made here
//! are the same in every OBS since 28.

use std::net::IpAddr;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};

use crate::engine::Refusal;
use crate::msg;
use crate::net::{self, Frame, Socket};

const ANSWER_WAIT: Duration = Duration::from_secs(10);
const WRONG_PASSWORD: u16 = 4009;

const HELLO: u8 = 0;
const IDENTIFY: u8 = 1;
const IDENTIFIED: u8 = 2;
const REQUEST: u8 = 6;
const RESPONSE: u8 = 7;

const STATUS_DONE: u64 = 100;
const STATUS_NOT_READY: u64 = 207;
const STATUS_NOT_FOUND: u64 = 600;

pub(super) struct Client {
    socket: Socket,
    address: String,
    /// This computer's address as OBS sees it.
    pub own_ip: Option<IpAddr>,
}

impl Client {
    pub async fn connect(address: &str, password: &str) -> Result<Self, Refusal> {
        let (socket, own_ip) =
            net::connect_from(&format!("ws://{address}")).await.map_err(|_| not_running(address))?;
        let mut client = Self { socket, address: address.into(), own_ip };
        let hello = client.receive(HELLO).await?;
        let mut identity = json!({ "rpcVersion": 1, "eventSubscriptions": 0 });
        let puzzle = &hello["authentication"];
        if let (Some(salt), Some(challenge)) = (puzzle["salt"].as_str(), puzzle["challenge"].as_str()) {
            identity["authentication"] = net::password_proof(password, salt, challenge).into();
        }
        client.send(IDENTIFY, identity).await?;
        client.receive(IDENTIFIED).await?;
        Ok(client)
    }

    pub async fn ask(&mut self, request: &str, data: Value) -> Result<Value, Refusal> {
        self.find(request, data).await?.ok_or_else(|| Refusal::conflict("obs_changed", msg!("obs.gone")))
    }

    /// `None` when OBS has no such scene, source or item.
    pub async fn find(&mut self, request: &str, data: Value) -> Result<Option<Value>, Refusal> {
        self.send(REQUEST, json!({ "requestType": request, "requestId": request, "requestData": data }))
            .await?;
        let mut response = self.receive(RESPONSE).await?;
        match response["requestStatus"]["code"].as_u64().unwrap_or_default() {
            STATUS_DONE => Ok(Some(response["responseData"].take())),
            STATUS_NOT_FOUND => Ok(None),
            STATUS_NOT_READY => Err(Refusal::unavailable("obs_not_ready", msg!("obs.not_ready"))),
            code => {
                Err(Refusal::conflict("obs_refused", msg!("obs.refused", request = request, code = code)))
            }
        }
    }

    /// Waits until OBS has gone.
    pub async fn closed(mut self) {
        while let Some(Ok(_)) = self.socket.next().await {}
    }

    async fn send(&mut self, op: u8, data: Value) -> Result<(), Refusal> {
        let frame = Frame::text(json!({ "op": op, "d": data }).to_string());
        self.socket.send(frame).await.map_err(|_| not_running(&self.address))
    }

    async fn receive(&mut self, op: u8) -> Result<Value, Refusal> {
        let wanted = async {
            loop {
                match self.socket.next().await?.ok()? {
                    Frame::Close(Some(close)) if u16::from(close.code) == WRONG_PASSWORD => {
                        return Some(Err(Refusal::conflict("obs_password", msg!("obs.wrong_password"))));
                    }
                    Frame::Text(text) => match serde_json::from_str::<Value>(&text).ok()? {
                        mut message if message["op"] == op => return Some(Ok(message["d"].take())),
                        _ => {}
                    },
                    _ => {}
                }
            }
        };
        let answer = tokio::time::timeout(ANSWER_WAIT, wanted).await;
        answer.ok().flatten().unwrap_or_else(|| Err(not_running(&self.address)))
    }
}

fn not_running(address: &str) -> Refusal {
    Refusal::unavailable("obs_unreachable", msg!("obs.not_running", address = address))
}
