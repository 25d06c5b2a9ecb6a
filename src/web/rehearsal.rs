//! `/api/rehearsal`.

use actix_web::web::{self, Data, ServiceConfig};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::post::{Post, answer};
use super::{App, Reply, blocking};
use crate::host::Lane;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.route("/rehearsal", web::get().to(status)).route("/rehearsal", web::post().to(switch));
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Switch {
    on: bool,
}

async fn status(app: Data<App>) -> Reply {
    let on = app.host.run(Lane::Press, |host| Ok(host.is_rehearsing())).await?;
    Ok(answer(&json!(Switch { on })))
}

async fn switch(app: Data<App>, post: Post) -> Reply {
    let Switch { on } = post.fields()?;
    let _alone = app.rewriting_history.lock().await;
    let reply = post.on_host(&app, move |host| host.set_rehearsal(on)).await?;
    if !on {
        // A preset that was saved during the rehearsal stays saved.
        let library = app.library.clone();
        blocking(move || library.propose_all()).await?;
    }
    Ok(reply)
}
