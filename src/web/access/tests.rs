//! Requests from another computer. They are handed to the routes in memory, so they need no network.

use std::net::TcpListener;
use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::test::{TestRequest, call_service, init_service};
use actix_web::web::Data;

use crate::host::{Host, HostHandle, now_ms};
use crate::presets::{Library, bundled};
use crate::store::DataFolder;
use crate::web::{App, Key, routes};

const PAGES: [&str; 8] = [
    "/api/health?",
    "/panel?",
    "/overlay/ring?",
    "/overlay/stage?",
    "/ws?game=ring",
    "/verify?",
    "/look/theme.css?",
    "/pictures/a.png?",
];

fn start(data: &std::path::Path) -> Data<App> {
    let folder = Arc::new(DataFolder::lock(data).unwrap());
    let host = Host::open(&folder.database(), bundled::preset, now_ms()).unwrap();
    let (host, _thread) = HostHandle::spawn(host).unwrap();
    let library = Arc::new(Library::open(&data.join("presets"), host.clone(), true).unwrap());
    let listeners = [TcpListener::bind("127.0.0.1:0").unwrap()];
    Data::new(App::new(host, library, folder, &listeners).unwrap())
}

#[test]
fn another_computer_sees_the_pages_with_the_view_key_and_can_do_nothing_else() {
    let data = tempfile::tempdir().unwrap();
    let app = start(data.path());
    actix_web::rt::System::new().block_on(async {
        let service = init_service(actix_web::App::new().app_data(app.clone()).configure(routes)).await;
        let is_let_in = async |peer: &str, path: &str, key: &str| {
            let request =
                TestRequest::with_uri(&format!("{path}&key={key}")).peer_addr(peer.parse().unwrap());
            call_service(&service, request.to_request()).await.status() != StatusCode::UNAUTHORIZED
        };
        let (here, there) = ("127.0.0.1:1", "192.0.2.7:1");
        let view_key = app.keys.get(Key::View);

        for page in PAGES {
            assert!(is_let_in(here, page, "").await, "{page}");
            assert!(is_let_in(there, page, &view_key).await, "{page}");
            for wrong in ["", &view_key[1..], &app.keys.get(Key::Trigger)] {
                assert!(!is_let_in(there, page, wrong).await, "{page}");
            }
        }
        for private in ["/api/ring?", "/api/backup?", "/api/access?", "/trigger/draw?"] {
            assert!(!is_let_in(there, private, &view_key).await, "{private}");
        }

        let new_key = app.keys.reset(Key::View, &app.folder).unwrap();
        assert!(!is_let_in(there, "/overlay/ring?", &view_key).await);
        assert!(is_let_in(there, "/overlay/ring?", &new_key).await);
    });
    app.host.close();
}
