//! Every text exists in English and Russian, and every translation fits its original.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use glassdrum::msg;
use glassdrum::text::{Language, Place, Wording, catalog, place_of};
use serde_json::{Value, json};

fn forms(entry: &Value) -> Vec<&str> {
    match entry {
        Value::Object(forms) => forms.values().map(|form| form.as_str().unwrap()).collect(),
        plain => vec![plain.as_str().unwrap()],
    }
}

fn placeholders(entry: &Value) -> BTreeSet<&str> {
    let names = forms(entry).into_iter().flat_map(|form| form.split('{').skip(1));
    let names = names.filter_map(|rest| Some(rest.split_once('}')?.0));
    names.filter(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')).collect()
}

pub fn files_under(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_wanted =
        |path: &PathBuf| extensions.iter().any(|wanted| path.extension().is_some_and(|has| has == *wanted));
    paths
        .flat_map(|path| if path.is_dir() { files_under(&path, extensions) } else { vec![path] })
        .filter(is_wanted)
        .collect()
}

#[test]
fn russian_has_every_key_placeholder_and_plural_form() {
    let (english, russian) = (catalog(Language::English), catalog(Language::Russian));
    let keys = |language| catalog(language).keys().collect::<BTreeSet<_>>();
    let unmatched: Vec<_> =
        keys(Language::English).symmetric_difference(&keys(Language::Russian)).copied().collect();
    assert!(unmatched.is_empty(), "in one language only: {unmatched:?}");
    for (key, entry) in english {
        assert_eq!(placeholders(entry), placeholders(&russian[key]), "{key}");
        for (entry, needed) in [(entry, &["one", "other"][..]), (&russian[key], &["one", "few", "many"])] {
            assert!(entry.is_string() || needed.iter().all(|form| entry[form].is_string()), "{key}");
        }
    }
}

/// Programs and files keep our own words. So does the heading in `winners.csv`, which is released.
#[test]
fn the_host_reads_none_of_our_jargon() {
    let is_for_programs = |key: &str| key.starts_with("verify.") || key == "history.column_record";
    let english = ["preset", "ledger", "drum", "beacon", "turns", "static host", "hash"];
    let russian = ["пресет", "маяк", "хеш"];
    for (language, jargon) in [(Language::English, &english[..]), (Language::Russian, &russian[..])] {
        for (key, entry) in catalog(language) {
            if place_of(key) != Place::Panel || is_for_programs(key) {
                continue;
            }
            let text = format!(" {}", forms(entry).join(" ").to_lowercase());
            let found = jargon.iter().find(|word| text.contains(&format!(" {word}")));
            assert_eq!(found, None, "{key}: {text}");
        }
    }
}

#[test]
fn a_translation_has_the_placeholders_of_its_original() {
    let english = catalog(Language::English);
    for language in Language::all() {
        for (key, entry) in catalog(language) {
            let original = english.get(key).unwrap_or_else(|| panic!("{key} is in {} only", language.code()));
            assert_eq!(placeholders(entry), placeholders(original), "{key} in {}", language.code());
        }
    }
}

#[test]
fn the_audience_and_the_host_each_get_their_own_language() {
    let mixed = Language::English.with_audience(Language::Russian);
    let (told, refused) = (msg!("reply.silent", name = "Ada"), msg!("host.busy"));
    assert_eq!((place_of(told.key), place_of(refused.key)), (Place::Chat, Place::Panel));
    assert_eq!(told.render(mixed), told.render(Language::Russian));
    assert_ne!(told.render(mixed), told.render(Language::English));
    assert_eq!(refused.render(mixed), refused.render(Language::English));
}

#[test]
fn a_rewording_holds_for_its_own_language_alone() {
    let own = Some(json!("{name} is asleep"));
    let wording = Wording::NONE.with(Language::English, "reply.silent", own).unwrap();
    let told = msg!("reply.silent", name = "Ada");
    assert_eq!(told.render(Language::English.reworded(wording)), "Ada is asleep");
    assert_eq!(told.render(Language::Russian.reworded(wording)), told.render(Language::Russian));
    assert_eq!(wording.with(Language::English, "reply.silent", None), Ok(Wording::NONE));
}

#[test]
fn every_key_that_the_code_names_exists() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let sources = ["src", "overlays", "panel", "viewer"]
        .map(|folder| files_under(&root.join(folder), &["rs", "js", "html"]));
    let mut named = BTreeSet::new();
    for path in sources.concat() {
        let source = std::fs::read_to_string(&path).unwrap();
        let code: String = source.lines().filter(|line| !line.trim_start().starts_with(['/', '*'])).collect();
        for (at, call) in code.match_indices("msg!(").chain(code.match_indices("t(")) {
            let is_part_of_a_name =
                code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '.');
            let literal = code[at + call.len()..].trim_start().strip_prefix(['"', '\'']);
            if let Some(literal) = literal.filter(|_| !is_part_of_a_name) {
                named.insert(literal.split(['"', '\'']).next().unwrap().to_owned());
            }
        }
    }
    assert!(named.contains("host.busy"));
    named.retain(|key| !catalog(Language::English).contains_key(key));
    assert!(named.is_empty(), "no text for {named:?}");
}
