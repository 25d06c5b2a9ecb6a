//! The routes behind "Export and drop".

use actix_web::web::{self, Data, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use serde::Deserialize;
use serde_json::json;

use super::post::Post;
use super::{App, Reply, params};
use crate::retention::Retention;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.route("/history/old", web::get().to(preview)).route("/history/drop", web::post().to(drop_old));
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Age {
    days: u64,
}

fn retention(app: &App) -> Retention<'_> {
    Retention { host: &app.host, database: &app.database }
}

async fn preview(app: Data<App>, request: HttpRequest) -> Reply {
    let Age { days } = params(&request)?;
    Ok(HttpResponse::Ok().json(retention(&app).preview(days).await?))
}

async fn drop_old(app: Data<App>, post: Post) -> Reply {
    let Age { days } = post.fields()?;
    let work = async {
        let _alone = app.rewriting_history.lock().await;
        Ok(json!(retention(&app).export_and_drop(days).await?))
    };
    post.off_host(&app, work).await
}
