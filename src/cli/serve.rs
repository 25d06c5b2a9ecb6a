//! The server's start and stop. Nothing stored is changed until the folder and the port are both ours.

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use actix_web::rt;
use actix_web::web::Data;

use super::console::Console;
use super::folders::Folders;
use super::{Failure, log, signals};
use crate::engine::game_names;
use crate::host::{Host, HostHandle, now_ms};
use crate::msg;
use crate::presets::{Library, bundled};
use crate::store::{DataFolder, StoreError};
use crate::text::Message;
use crate::web::{self, App, Key};

/// In the data folder: where the running copy listens.
const ADDRESS_FILE: &str = "address";

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    folders: Folders,
    /// The address to listen on; 0.0.0.0:7243 lets other computers in
    #[arg(long, value_name = "ADDR:PORT", default_value = "127.0.0.1:7243", value_parser = parse_address)]
    listen: SocketAddr,
    /// Don't open the panel in a browser
    #[arg(long)]
    no_open: bool,
}

fn parse_address(text: &str) -> Result<SocketAddr, String> {
    text.replace("localhost", "127.0.0.1").parse().map_err(|_| msg!("cli.bad_address").to_string())
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let places = arguments.folders.places()?;
    let explain = |error: StoreError| error.explain(&places.data);
    let folder = match DataFolder::lock(&places.data) {
        Err(StoreError::InUse) if !arguments.no_open && open_running_panel(&places.data) => {
            eprintln!("{}", msg!("cli.opened_running"));
            return Err(Failure::Reported);
        }
        locked => Arc::new(locked.map_err(explain)?),
    };
    let console = Console::start().map_err(|error| explain(error.into()))?;
    log::start(&places.data, &console);
    places.clear_scratch();
    let listeners = web::bind(arguments.listen).map_err(|error| explain_bind(arguments.listen, &error))?;

    let first_start = !folder.database().exists();
    let host = Host::open(&folder.database(), bundled::preset, now_ms()).map_err(explain)?;
    let (host, host_thread) = HostHandle::spawn(host).map_err(|error| explain(error.into()))?;

    let served = open_library(&places.presets, &host, first_start).and_then(|library| {
        let app = App::new(host.clone(), library, folder.clone(), &listeners)
            .map_err(|error| explain(error.into()))?;
        rt::System::new().block_on(serve(Data::new(app), listeners, &console, !arguments.no_open))
    });
    host.close();
    host_thread.join().map_err(|_| msg!("host.internal"))?;
    tracing::info!("stopped");
    console.wait_until_written();
    Ok(served?)
}

/// A second start is most likely a host who has closed the panel and wants it back.
fn open_running_panel(data: &Path) -> bool {
    let read = |name| std::fs::read_to_string(data.join(name)).ok();
    let address = read(ADDRESS_FILE).and_then(|address| address.parse().ok());
    address.zip(read("token")).is_some_and(|(address, token)| open_panel(address, token.trim()))
}

/// The reason for a failure is dropped, since it would quote the link and with it the token.
fn open_panel(address: SocketAddr, token: &str) -> bool {
    open::that_detached(format!("http://{address}/panel#token={token}")).is_ok()
}

fn explain_bind(address: SocketAddr, error: &std::io::Error) -> Message {
    let other = SocketAddr::new(address.ip(), address.port().wrapping_add(1)).to_string();
    match error.kind() {
        std::io::ErrorKind::AddrInUse => msg!("cli.port_busy", port = address.port(), other = other),
        _ => msg!("cli.cannot_listen", address = address.to_string(), detail = error.to_string()),
    }
}

fn open_library(folder: &Path, host: &HostHandle, first_start: bool) -> Result<Arc<Library>, Message> {
    let library = Library::open(folder, host.clone(), first_start).map_err(|error| {
        msg!("cli.presets_unusable", folder = folder.display().to_string(), detail = error.to_string())
    })?;
    let library = Arc::new(library);
    if let Err(error) = library.watch() {
        tracing::warn!("{}", msg!("cli.cannot_watch", detail = error.to_string()));
    }
    Ok(library)
}

async fn serve(
    app: Data<App>,
    listeners: Vec<TcpListener>,
    console: &Console,
    opens_panel: bool,
) -> Result<(), Message> {
    let failed = |error: std::io::Error| msg!("cli.server_failed", detail = error.to_string());
    let address = app.network.local;
    std::fs::write(app.folder.path().join(ADDRESS_FILE), address.to_string()).map_err(failed)?;
    tracing::info!("version {} on {} listens at {address}", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    let stop = signals::stop_asked().map_err(failed)?;
    let stopped_app = app.clone();
    rt::spawn(async move {
        stop.await;
        stopped_app.quitting.send_replace(true);
    });
    rt::spawn(crate::beacon::attend(app.host.clone(), app.chat.clone()));
    console.print(greeting(&app, &format!("http://{address}")));
    if opens_panel && !open_panel(address, &app.keys.get(Key::Token)) {
        console.warn(msg!("cli.cannot_open").render(app.host.language()));
    }
    let served = app.actions.attend(web::serve(app.clone(), listeners)).await;
    app.chat.pause_rewards().await;
    served.map_err(failed)
}

fn greeting(app: &App, base: &str) -> String {
    let pages = game_names().into_iter().chain(["odds?game=ring", "stage"]);
    let overlays: Vec<String> = pages.map(|page| format!("  {base}/overlay/{page}")).collect();
    let greeting = msg!(
        "cli.greeting",
        version = env!("CARGO_PKG_VERSION"),
        panel = format!("{base}/panel"),
        overlays = overlays.join("\n"),
        presets = app.library.folder().display().to_string(),
        token_file = app.folder.path().join("token").display().to_string(),
    );
    greeting.render(app.host.language())
}
