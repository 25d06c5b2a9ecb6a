//! Generates the pages' TypeScript types from the Rust types that they are sent.
//!
//! The test fails when `types/server.d.ts` differs. With `UPDATE_TYPES=1` it writes the file anew.

use std::any::{TypeId, type_name};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use crate::engine::audience::{ChatPart, Desk, Part, QueueDesk, ReplyDescription};
use crate::engine::{Game, GameVisitor, each_game};
use crate::{engine, host, import};

const FILE: &str = "types/server.d.ts";
const UPDATE: &str = "UPDATE_TYPES=1 cargo test --lib page_types";

/// What pages are sent, apart from the games' own types. All that these hold comes with them.
fn add_shared(types: &mut PageTypes) {
    types.add::<engine::preset::Art>();
    types.add::<crate::actions::SwitchesMessage>();
    types.add::<crate::actions::WebhookList>();
    types.add::<crate::obs::ObsChoices>();
    types.add::<host::ActionsMessage>();
    types.add::<host::TimersMessage>();
    types.add::<host::View>();
    types.add::<host::Locked>();
    types.add::<crate::store::wins::Tonight>();
    types.add::<crate::store::wins::WinList>();
    types.add::<import::ListPreview>();
    types.add::<(ChatPart, Desk, QueueDesk, ReplyDescription)>();
    types.add::<(host::Drawn, host::NextStep, host::Settings, host::Look, host::Brand)>();
    types.add::<(crate::presets::PresetList, crate::presets::PresetPreview)>();
    types.add::<(crate::store::history::RoundList, crate::store::history::RoundLog)>();
    types.add::<crate::retention::Summary>();
    crate::web::add_page_types(types);
    crate::chat::add_page_types(types);
    types.add::<crate::store::ProofContents>();
}

/// Global declarations, so that JSDoc can name them without an import.
pub struct PageTypes {
    config: Config,
    visited: HashSet<TypeId>,
    /// By name.
    declarations: BTreeMap<String, String>,
}

impl PageTypes {
    /// Declares a type, and all that it holds.
    pub fn add<T: TS + 'static + ?Sized>(&mut self) {
        if !self.visited.insert(TypeId::of::<T>()) {
            return;
        }
        // Lists, options and numbers have no declaration of their own.
        if T::output_path().is_some() {
            let declaration = T::docs().unwrap_or_default() + &T::decl(&self.config);
            let earlier = self.declarations.insert(T::ident(&self.config), declaration.clone());
            let is_unique = earlier.is_none_or(|earlier| earlier == declaration);
            assert!(is_unique, "{} has another type's name: give it a `ts(rename)`", type_name::<T>());
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }

    fn text(&self) -> String {
        let mut text = format!("// Generated from the Rust types. To write it anew: {UPDATE}\n");
        for declaration in self.declarations.values() {
            text.push('\n');
            text.extend(declaration.lines().flat_map(|line| [line.trim_end(), "\n"]));
        }
        text
    }
}

impl TypeVisitor for PageTypes {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        self.add::<T>();
    }
}

impl GameVisitor for PageTypes {
    fn visit<G: Game>(&mut self) {
        if !Path::new("overlays").join(G::NAME).is_dir() {
            // A game of the tests has no pages.
            return;
        }
        self.add::<G::View>();
        self.add::<G::Desk>();
        self.add::<G::Result>();
        self.add::<G::Detail>();
        self.add::<<G::Chat as Part<G>>::View>();
        self.add::<<G::Chat as Part<G>>::Desk>();
        G::answer_types(self);

        // Pages get a game's own fields and the common ones in one object.
        let common = host::View::<G::Result, G::Detail>::name(&self.config);
        let name = G::View::ident(&self.config);
        let own = G::View::inline(&self.config);
        self.declarations.insert(name.clone(), format!("type {name} = {common} & {own};"));
    }
}

#[test]
fn the_pages_have_the_types_that_they_are_sent() {
    let config = Config::new().with_large_int("number");
    let mut types = PageTypes { config, visited: HashSet::new(), declarations: BTreeMap::new() };
    each_game(&mut types);
    add_shared(&mut types);
    // What the server passes on without knowing its shape, the pages may use as they see fit.
    types.declarations.insert("JsonValue".into(), "type JsonValue = any;".into());

    let file = Path::new(FILE);
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(file, types.text()).unwrap();
    }
    let committed = std::fs::read_to_string(file).unwrap();
    assert!(committed.lines().eq(types.text().lines()), "{FILE} is out of date. Run: {UPDATE}");
}
