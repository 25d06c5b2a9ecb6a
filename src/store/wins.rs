//! The wins of every game, with their states. A win is left out while its show is running.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, Row, ToSql, named_params, params};
use serde::{Deserialize, Serialize};

use super::history::{Page, SHOWN, STATE};
use super::{Store, StoreError};
use crate::engine::{Contact, Outcome, StoredWin, TONIGHT_MS, UnixMs, WinFacts, WinState};
use crate::msg;
use crate::text::Language;

/// A night goes on further back than [`TONIGHT_MS`] for as long as its wins are closer than this.
const BREAK_MS: u64 = TONIGHT_MS / 2;
/// A key that nobody has seen leaves a win that is over, since it goes to another.
const UNSEEN_KEY_LEAVES: &str = "key = iif(key_seen, key, null)";
const SET_STATE: &str =
    "delivered = :state = 'delivered', lost = iif(:state in ('unclaimed', 'void'), :state, null),
    key = iif(:state = 'void' and not key_seen, null, key)";
/// The latest standing win of a round that reads like an outcome. Format 1 stored no place.
const THE_WIN: &str = "id = (select max(id) from results where round = :round and won and who is :who
    and what = :what and replaced is null and (place is null or place = :place))";

impl FromSql for WinState {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let word = value.as_str()?;
        Self::ALL.into_iter().find(|state| state.as_str() == word).ok_or(FromSqlError::InvalidType)
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedWin {
    pub id: i64,
    pub name: Option<String>,
    pub prize: String,
    /// False when `prize` is only the number of a place.
    pub has_prize: bool,
    pub game: String,
    pub state: WinState,
    pub key: Option<String>,
    pub key_seen: bool,
    pub login: Option<String>,
    pub platform: Option<String>,
    pub round: i64,
    pub title: String,
    pub place: Option<u32>,
    pub at: i64,
    /// Why it was replaced.
    pub reason: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WinList {
    pub total: i64,
    pub wins: Vec<ListedWin>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct WinFilter {
    /// Part of a name, login, platform or prize, in any case.
    pub search: String,
    /// Empty for any.
    pub state: String,
    pub game: String,
    pub round: Option<i64>,
    pub id: Option<i64>,
}

/// A win as the audience may see it.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PublicWin {
    pub name: String,
    pub platform: Option<String>,
    /// The title of its round, if it had no prize.
    pub prize: String,
    pub game: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tonight {
    pub total: usize,
    /// The newest of them, oldest first.
    pub wins: Vec<PublicWin>,
}

impl Tonight {
    /// A line for each prize, with its winners.
    pub fn recap(&self, language: Language) -> String {
        if self.wins.is_empty() {
            return msg!("winners.none").render(language);
        }
        let mut prizes: Vec<(&str, Vec<&str>)> = Vec::new();
        for win in &self.wins {
            match prizes.iter_mut().find(|(prize, _)| *prize == win.prize) {
                Some((_, names)) => names.push(&win.name),
                None => prizes.push((&win.prize, vec![&win.name])),
            }
        }
        let mut lines = vec![msg!("winners.title").render(language)];
        lines.extend(prizes.iter().map(|(prize, names)| format!("{prize}: {}", names.join(", "))));
        if self.total > self.wins.len() {
            lines.push(msg!("winners.more", count = self.total - self.wins.len()).render(language));
        }
        lines.join("\n")
    }
}

impl ListedWin {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        let state = row.get("state")?;
        Ok(Self {
            id: row.get("win")?,
            name: row.get("who")?,
            prize: row.get("what")?,
            has_prize: !row.get::<_, bool>("has_no_prize")?,
            game: row.get("game")?,
            state,
            key: row.get("key")?,
            key_seen: row.get("key_seen")?,
            login: row.get("login")?,
            platform: row.get("platform")?,
            round: row.get("round")?,
            title: row.get("title")?,
            place: row.get("place")?,
            at: row.get("at")?,
            reason: row.get::<_, Option<String>>("replaced")?.filter(|_| state == WinState::Replaced),
        })
    }
}

impl Store {
    /// A page of the wins that a filter lets through, newest first.
    pub fn wins(&self, filter: &WinFilter, page: Page, now: UnixMs) -> Result<WinList, StoreError> {
        let mut from = format!(
            "from results join rounds on rounds.id = round
             where won and {SHOWN} and :state in ('', {STATE}) and :game in ('', game)"
        );
        if let Some(round) = filter.round {
            from += &format!(" and round = {round}");
        }
        if let Some(id) = filter.id {
            from += &format!(" and results.id = {id}");
        }
        if self.seek(&filter.search)? {
            from += " and is_sought(who, login, platform, what)";
        }
        let now = now as i64;
        let values: &[(&str, &dyn ToSql)] =
            &[(":state", &filter.state), (":game", &filter.game), (":now", &now)];
        let total =
            self.connection.query_row(&format!("select count(*) {from}"), values, |row| row.get(0))?;
        let Page { offset, limit } = page;
        let mut select = self.connection.prepare(&format!(
            "select results.id as win, {STATE} as state, * {from}
             order by results.id desc limit {limit} offset {offset}"
        ))?;
        let wins = select.query_map(values, ListedWin::read)?.collect::<Result<_, _>>()?;
        Ok(WinList { total, wins })
    }

    /// The standing wins of named people in this night, up to `max` of them.
    pub fn tonight(&self, max: usize, now: UnixMs) -> Result<Tonight, StoreError> {
        let mut select = self.connection.prepare(&format!(
            "select at, who, iif(has_no_prize, title, what), game, platform from results join rounds on rounds.id = round
             where won and who is not null and {SHOWN} and {STATE} in ('owed', 'delivered')
             order by results.id desc"
        ))?;
        let mut rows = select.query(named_params! { ":now": now as i64 })?;
        let mut tonight = Tonight { total: 0, wins: Vec::new() };
        let mut since = now.saturating_sub(TONIGHT_MS);
        while let Some(row) = rows.next()? {
            let at = row.get::<_, i64>(0)? as u64;
            if at < since {
                break;
            }
            since = since.min(at.saturating_sub(BREAK_MS));
            tonight.total += 1;
            if tonight.wins.len() < max {
                tonight.wins.push(PublicWin {
                    name: row.get(1)?,
                    platform: row.get(4)?,
                    prize: row.get(2)?,
                    game: row.get(3)?,
                });
            }
        }
        tonight.wins.reverse();
        Ok(tonight)
    }

    /// A win that has been shown. One whose reroll is being shown already counts as replaced.
    pub fn win(&self, id: i64, now: UnixMs) -> Result<Option<StoredWin>, StoreError> {
        let sql = format!(
            "select iif(replaced is null, {STATE}, 'replaced') as state, * from results
             join rounds on rounds.id = round where results.id = :id and won and {SHOWN}"
        );
        let read = |row: &Row| {
            let reach = row.get::<_, Option<String>>("platform")?.zip(row.get("login")?);
            let facts = WinFacts {
                place: row.get("place")?,
                contact: reach.map(|(platform, login)| Contact { platform, login }),
                key: row.get("key")?,
                is_stock: row.get("is_stock")?,
                has_no_prize: row.get("has_no_prize")?,
            };
            Ok(StoredWin {
                id,
                game: row.get("game")?,
                round: row.get::<_, i64>("round")? as u64,
                outcome: Outcome::new(row.get("who")?, row.get("what")?, true).with(facts),
                state: row.get("state")?,
                key_seen: row.get("key_seen")?,
            })
        };
        Ok(self
            .connection
            .query_row(&sql, named_params! { ":id": id, ":now": now as i64 }, read)
            .optional()?)
    }
}

/// A change to wins that are already stored.
pub enum WinWrite {
    Replaced {
        round: u64,
        win: Outcome,
        reason: String,
        at: UnixMs,
        shown_at: UnixMs,
    },
    /// By its game.
    Marked {
        round: u64,
        win: Outcome,
        state: WinState,
    },
    /// By the host.
    Stored(StoredWin),
    /// The tick alone, on a win that was replaced.
    Ticked {
        id: i64,
        delivered: bool,
    },
    /// All of a round's standing wins that are not delivered.
    RoundVoided {
        round: u64,
    },
}

pub(super) fn write(transaction: &Connection, write: WinWrite) -> rusqlite::Result<()> {
    let on_the_win = |set: &str, round: u64, win: &Outcome, more: &[(&str, &dyn ToSql)]| {
        let round = round as i64;
        let place = win.facts.as_ref().and_then(|facts| facts.place);
        let which = named_params! { ":round": round, ":who": win.who, ":what": win.what, ":place": place };
        transaction.execute(&format!("update results set {set} where {THE_WIN}"), &*[which, more].concat())
    };
    match write {
        WinWrite::Replaced { round, win, reason, at, shown_at } => on_the_win(
            &format!(
                "replaced = :reason, replaced_at = :at, replaced_shown_at = :shown_at, {UNSEEN_KEY_LEAVES}"
            ),
            round,
            &win,
            named_params! { ":reason": reason, ":at": at as i64, ":shown_at": shown_at as i64 },
        ),
        WinWrite::Marked { round, win, state } => {
            on_the_win(SET_STATE, round, &win, named_params! { ":state": state.as_str() })
        }
        WinWrite::Stored(win) if win.state == WinState::Replaced => Ok(0),
        WinWrite::Stored(win) => transaction.execute(
            &format!("update results set {SET_STATE}, key_seen = :key_seen where id = :id"),
            named_params! { ":state": win.state.as_str(), ":key_seen": win.key_seen, ":id": win.id },
        ),
        WinWrite::Ticked { id, delivered } => {
            transaction.execute("update results set delivered = ? where id = ?", params![delivered, id])
        }
        WinWrite::RoundVoided { round } => transaction.execute(
            &format!(
                "update results set lost = 'void', {UNSEEN_KEY_LEAVES}
                 where round = ? and won and replaced is null and not delivered"
            ),
            [round as i64],
        ),
    }
    .map(drop)
}
