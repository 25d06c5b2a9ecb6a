//! Hands a press to the host, and waits for what becomes of it.

use std::time::Duration;

use super::post::respond;
use super::{App, Reply};
use crate::beacon;
use crate::engine::Refusal;
use crate::host::{Action, Go, Lane, Pressed};
use crate::store::Ticket;

/// Longer than the last read of chat can take.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(35);

pub(super) async fn press(
    app: &App,
    game: String,
    action: Action,
    ticket: Option<Ticket>,
) -> Result<Pressed, Refusal> {
    beacon::prepare(&app.host, &game, &action).await;
    app.host
        .run_prepared(
            (game, action, ticket),
            |host, (game, action, _)| host.prepare(game, action),
            |host, (game, action, ticket)| host.press(&game, action, ticket),
        )
        .await
}

pub(super) async fn go(app: &App, go: Go, ticket: Option<Ticket>) -> Result<Pressed, Refusal> {
    let may_lock = app.host.feeds().settings().borrow().beacon || go.with.contains_key("beacon");
    if may_lock {
        let game = go.game.clone();
        let next = app.host.run(Lane::Press, move |host| host.next_step(game.as_deref())).await?;
        if let Some(name) = next.action {
            let action = Action::Command { name: name.into(), body: go.with.clone() };
            beacon::prepare(&app.host, next.game, &action).await;
        }
    }
    app.host
        .run_prepared(
            (go, ticket),
            |host, (go, _)| host.prepare_go(go),
            |host, (go, ticket)| host.go(go, ticket),
        )
        .await
}

pub(super) async fn answer_when_done(pressed: Pressed) -> Reply {
    match pressed {
        Pressed::Done(answer) => Ok(respond(answer)),
        Pressed::Closing(answer, closed) => {
            // The press is done, however the wait ends.
            let _ = tokio::time::timeout(CLOSING_TIMEOUT, closed).await;
            Ok(respond(answer))
        }
        Pressed::Waiting(outcome) => Ok(respond(outcome.await.map_err(|_| Refusal::internal())??)),
    }
}
