//! Fetches the public beacon's round for an open lock, and checks the clock before one is made.
//!
//! Invariant: no relay is asked anything unless a lock is open or wanted, or the panel's switch is on.

mod relays;

use std::future::pending;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::sleep;

use crate::chat::Chat;
use crate::engine::{Lock, listings};
use crate::host::{Action, HostHandle, Lane, now_ms};
use crate::ledger::beacon::due_at;
use crate::msg;
use crate::net::Backoff;
use crate::text::Message;

/// Keeps the clock check fresh for locks that no request asks for, such as a moderator's from chat.
const CLOCK_CHECK_GAP: Duration = Duration::from_secs(300);
/// The longest sleep before a round is due, so that a clock that has been set is noticed.
const NAP_MAX_MS: u64 = 2000;
/// How often a draw whose round is out asks for the stage, while another game has it.
const STAGE_GAP: Duration = Duration::from_millis(250);
const RETRY: Backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(8));

/// Runs for as long as the server does.
pub async fn attend(host: HostHandle, chat: Chat) {
    tokio::join!(finish_locks(&host, &chat), watch_clock(&host));
}

/// Checks the clock afresh if the action would make a lock.
pub async fn prepare(host: &HostHandle, game: &str, action: &Action) {
    let Action::Command { name, body } = action else { return };
    if !listings().iter().any(|listing| listing.name == game && listing.lockable.contains(&name.as_str())) {
        return;
    }
    let switch = host.feeds().settings().borrow().beacon;
    let is_free = host.feeds().lock().borrow().is_none();
    if is_free && body.get("beacon").and_then(Value::as_bool).unwrap_or(switch) {
        check_clock(host).await;
    }
}

/// Tells the host how the clock stands, so that it can refuse a lock on a round that is already out.
async fn check_clock(host: &HostHandle) {
    let behind_ms = relays::clock_behind_ms().await;
    // A host too busy for this refuses the press that follows as well.
    let _ = host
        .run(Lane::Press, move |host| {
            host.set_clock_behind(behind_ms);
            Ok(())
        })
        .await;
    let message = json!({ "type": "beacon_clock", "reached": behind_ms.is_some() });
    host.feeds().panel.publish("beacon_clock", &message, now_ms());
}

async fn watch_clock(host: &HostHandle) {
    let mut settings = host.feeds().settings();
    while settings.wait_for(|settings| settings.beacon).await.is_ok() {
        check_clock(host).await;
        let _ = tokio::time::timeout(CLOCK_CHECK_GAP, settings.wait_for(|settings| !settings.beacon)).await;
    }
}

async fn finish_locks(host: &HostHandle, chat: &Chat) {
    let mut locks = host.feeds().lock();
    loop {
        let lock = locks.borrow_and_update().clone();
        let work = async {
            if let Some(lock) = lock {
                post_hash(host, chat, &lock);
                finish(host, &lock).await;
            }
            pending::<()>().await;
        };
        // A cancellation stops the asking at once.
        tokio::select! {
            () = work => {}
            changed = locks.changed() => if changed.is_err() { return },
        }
    }
}

/// The hash proves something only if it is seen before the round, so it does not wait for the stream's
/// delay. A restart posts it again, in case the first post was lost.
fn post_hash(host: &HostHandle, chat: &Chat, lock: &Lock) {
    let is_rehearsal = host.feeds().settings().borrow().look.rehearsal;
    if !is_rehearsal && now_ms() < due_at(lock.beacon) {
        let line =
            msg!("beacon.chat_line", seq = lock.seq, hash = hex::encode(lock.hash), round = lock.beacon);
        chat.say(&line.render(host.language()), 0);
    }
}

/// Tries until it succeeds. Only the host can give up, by cancelling on the record.
async fn finish(host: &HostHandle, lock: &Lock) {
    while let left_ms @ 1.. = due_at(lock.beacon).saturating_sub(now_ms()) {
        sleep(Duration::from_millis(left_ms.min(NAP_MAX_MS))).await;
    }
    let mut backoff = RETRY;
    while let Err(trouble) = try_to_finish(host, lock).await {
        let message =
            json!({ "type": "beacon", "lock": lock.seq, "trouble": trouble.render(host.language()) });
        host.feeds().panel.publish("beacon", &message, now_ms());
        backoff.wait().await;
    }
}

async fn try_to_finish(host: &HostHandle, lock: &Lock) -> Result<(), Message> {
    let beacon = relays::round(lock.beacon).await.map_err(|why| msg!("beacon.waiting", why = why))?;
    loop {
        match host.run(Lane::Press, move |host| host.finish_lock(beacon)).await {
            Err(refusal) if refusal.code == "busy" => sleep(STAGE_GAP).await,
            finished => return finished.map(drop).map_err(|refusal| refusal.message),
        }
    }
}
