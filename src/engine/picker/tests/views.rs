//! What is sent out, and that what is derived never parts from what is stored.

use std::collections::BTreeMap;

use super::super::{Row, State};
use super::*;
use crate::engine::{Change, RowEdit, Sampler};

#[test]
fn a_long_lists_odds_are_grouped_by_tickets() {
    let odds = &table("", &[&[50][..], &[2; 10], &[1; 30]].concat()).view()["odds"];
    assert_eq!(column(odds, "name"), json!(["P0", null, null]));
    assert_eq!(
        (column(odds, "people"), column(odds, "percent")),
        (json!([1, 10, 30]), json!([50.0, 20.0, 30.0]))
    );

    let odds = &table("", &(1..=20).collect::<Vec<_>>()).view()["odds"];
    assert_eq!(
        (&odds[0]["tickets"], &odds[9]["people"], &odds[9]["tickets"]),
        (&json!(20), &json!(11), &json!(66))
    );
}

#[test]
fn a_view_and_its_show_stay_under_64_kb_with_the_longest_names() {
    let labels = format!("\"{}\",", "😀".repeat(60)).repeat(100);
    let named = |index| Entrant::named(&format!("{}{index:03}", "👨‍👩‍👧‍👦".repeat(97)), WEIGHT - index);
    const WEIGHT: u64 = super::super::WEIGHT_MAX;
    let entrants: Vec<Entrant> = (0..300).map(named).collect();
    for (mode, count) in
        [("winners", 10), ("winners", 150), ("teams", 1), ("tasks", 1), ("order", 1), ("elimination", 1)]
    {
        let keys = format!("mode = \"{mode}\"\ncount = {count}\nprizes = [{labels}]\ntasks = [{labels}]");
        let mut bench = table(&keys, &[]);
        bench.import(entrants.clone());
        for _ in 0..2 {
            let mut reveal = bench.must("draw", json!({})).reveal.unwrap();
            reveal.results.truncate(100);
            let bytes = json!([bench.view(), reveal.results, reveal.detail]).to_string().len();
            assert!(bytes < 62_000, "{mode}: {bytes}");
        }
    }
}

#[test]
fn the_lists_keep_a_running_show_s_secret() {
    let mut bench = table("", &[1; 3]);
    let first = bench.names(json!({}));
    bench.draw(json!({}));
    let won = |showing| column(&bench.get("entrants", "", showing), "out").to_string().matches("won").count();
    assert_eq!((won(true), won(false)), (1, 2));
    assert_eq!(column(&bench.get("places", "", true), "name"), json!(first));

    bench.must("redraw", json!({ "place": 2, "reason": "Gone" }));
    assert_eq!(column(&bench.get("places", "", true), "name"), json!([first[0], null]));
}

#[test]
fn search_ignores_case_in_any_script() {
    let mut bench = table("", &[]);
    bench.import(["Ёжик", "Straße", "MadAda"].map(|name| Entrant::named(name, 1)).into());
    for (search, found) in [("ёЖ", "Ёжик"), ("STRASSE", "Straße"), ("@ada", "MadAda")] {
        assert_eq!(column(&bench.get("entrants", search, false), "name"), json!([found]));
    }
}

/// The game as the store keeps it.
#[derive(Default)]
struct Disk {
    state: Option<State>,
    rows: BTreeMap<(&'static str, u64), String>,
}

impl Disk {
    fn write(&mut self, change: &Change<Picker>) {
        self.state = change.state.clone().or(self.state.take());
        for edit in &change.rows {
            match edit {
                RowEdit::Put { list, id, row } => drop(self.rows.insert((list, *id), json!(row).to_string())),
                RowEdit::Remove { list, id } => drop(self.rows.remove(&(list, *id))),
                RowEdit::Clear { list } => self.rows.retain(|(other, _), _| other != list),
            }
        }
    }

    fn read(&self) -> Picker {
        let mut picker = Picker::new(serde_json::from_value(json!(self.state)).unwrap());
        let row = |text: &str| serde_json::from_str::<Row>(text).unwrap();
        let rows = self.rows.iter().map(|((list, id), text)| RowEdit::Put { list, id: *id, row: row(text) });
        picker.apply(Change { state: None, rows: rows.collect() });
        picker
    }
}

fn any_request(dice: &mut Sampler) -> Value {
    let (who, flag) = (dice.below(8), dice.below(2) == 0);
    let id = format!("name:p{who}");
    let modes = ["winners", "winners", "winners", "order", "pairs", "elimination"];
    match dice.below(20) {
        0..=5 => json!({ "add": { "name": format!("P{who}"), "weight": 1 + dice.below(3) } }),
        6..=9 => json!({ "draw": { "repeats": who == 0 } }),
        10 | 11 => json!({ "redraw": { "place": 1 + dice.below(2), "reason": "Gone" } }),
        12 => json!({ "remove": { "id": id } }),
        13 => json!({ "reweigh": { "id": id, "weight": 1 + dice.below(3) } }),
        14 => json!({ "absent": { "id": id, "absent": flag } }),
        15 => json!({ "configure": { "stay_in": flag, "repeats": who == 0 } }),
        16 => json!({ "configure": { "keep_out_days": who / 4, "keep_out_tonight": flag } }),
        17 | 18 => json!({ "configure": { "mode": modes[dice.below(6) as usize] } }),
        _ => json!({ "clear": { "keep_winners_out": flag } }),
    }
}

#[test]
fn after_any_commands_the_running_game_equals_one_read_back_from_its_rows() {
    for seed in 0..12 {
        let mut dice = Sampler::new(&[seed; 32], b"");
        let mut bench = Table::new(&preset(""), seed.into());
        let mut disk = Disk { state: Some(bench.game.state.clone()), ..Disk::default() };
        for step in 0..200 {
            bench.now += dice.below(2) * HOUR_MS;
            let command = serde_json::from_value(any_request(&mut dice)).unwrap();
            let _ = bench.run(|game, turn| game.decide(command, turn).inspect(|change| disk.write(change)));
            let fresh = disk.read();
            assert_eq!(bench.view(), json!(fresh.view(bench.scene())), "seed {seed}, step {step}");
            for repeats in [false, true] {
                let drum = |game: &Picker| game.load_drum(repeats, std::iter::empty()).drum;
                let (running, fresh) = (drum(&bench.game), drum(&fresh));
                assert_eq!((running.items(), running.left()), (fresh.items(), fresh.left()), "seed {seed}");
            }
        }
    }
}
