//! Reads past rounds, their logs and their winners. A result is left out while its show is running.

use rusqlite::functions::FunctionFlags;
use rusqlite::{OptionalExtension, Row, ToSql};
use serde::{Deserialize, Serialize};

use super::rehearsal::IS_REAL;
use super::{Store, StoreError};
use crate::engine::{UnixMs, WinState, names};

/// Holds for a row of `results` that the audience has seen. A show is also over once the clock has
/// gone back before its start.
pub(super) const SHOWN: &str = "(shown_at <= :now or at > :now)";
const ROUND_COLUMNS: &str = "rounds.id, game, preset, title, started_at, ended_at";
/// A win's state. Who lost a tiebreak tells who won it, so a replacement waits for its show too.
pub(super) const STATE: &str = "case when replaced_shown_at <= :now or replaced_at > :now then 'replaced'
    when delivered then 'delivered' else coalesce(lost, 'owed') end";
/// How much of each round's log a list of rounds carries.
const LISTED_LINES_MAX: u32 = 5;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundSummary {
    pub id: i64,
    pub game: String,
    pub preset: String,
    pub title: String,
    pub started_at: i64,
    pub ended_at: Option<i64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LogEntry"))]
pub struct LogLine {
    pub id: i64,
    pub seq: i64,
    pub at: i64,
    pub who: Option<String>,
    pub what: String,
    pub won: bool,
    pub delivered: bool,
    /// The reason, if a redraw took this win away.
    pub replaced: Option<String>,
    /// Null for what is no win.
    pub state: Option<WinState>,
    pub login: Option<String>,
    pub platform: Option<String>,
    pub has_key: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundLog {
    pub round: RoundSummary,
    pub total: i64,
    pub log: Vec<LogLine>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PastRound"))]
pub struct ListedRound {
    #[serde(flatten)]
    pub round: RoundSummary,
    pub results: i64,
    /// The results that the filter asks for, or the wins if it asks for none. `log` has the first few.
    pub matches: i64,
    pub log: Vec<LogLine>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundList {
    pub total: i64,
    pub rounds: Vec<ListedRound>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Filter {
    /// Part of a person's name, login or platform, in any case.
    pub search: String,
    /// Empty for all games.
    pub game: String,
    /// Only wins that are owed.
    pub owed: bool,
    /// Only wins in this state.
    pub state: Option<WinState>,
    /// Only rounds with a result.
    pub played: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Page {
    pub offset: u32,
    pub limit: u32,
}

impl Page {
    pub const ALL: Self = Self { offset: 0, limit: u32::MAX };
}

impl RoundSummary {
    fn read(row: &Row, now: i64) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get(0)?,
            game: row.get("game")?,
            preset: row.get("preset")?,
            title: row.get("title")?,
            started_at: row.get("started_at")?,
            ended_at: row.get::<_, Option<i64>>("ended_at")?.filter(|at| *at <= now),
        })
    }
}

impl LogLine {
    fn columns() -> String {
        format!(
            "results.id, seq, at, who, what, won, delivered, replaced, {STATE}, login, platform, key is not null"
        )
    }

    /// From [`LogLine::columns`], starting at the column `first`.
    fn read(row: &Row, first: usize) -> rusqlite::Result<Self> {
        let won = row.get(first + 5)?;
        let state = row.get(first + 8)?;
        Ok(Self {
            id: row.get(first)?,
            seq: row.get(first + 1)?,
            at: row.get(first + 2)?,
            who: row.get(first + 3)?,
            what: row.get(first + 4)?,
            won,
            delivered: row.get(first + 6)?,
            replaced: row.get::<_, Option<String>>(first + 7)?.filter(|_| state == WinState::Replaced),
            state: won.then_some(state),
            login: row.get(first + 9)?,
            platform: row.get(first + 10)?,
            has_key: row.get(first + 11)?,
        })
    }
}

impl Store {
    /// Whether the newest result is dated later than `now`, as it is when the clock has been set back.
    pub fn has_results_after(&self, now: UnixMs) -> Result<bool, StoreError> {
        let sql = "select coalesce((select at from results order by id desc limit 1), 0) > ?";
        Ok(self.connection.query_row(sql, [now as i64], |row| row.get(0))?)
    }

    /// Makes `is_sought(…)` tell whether any of its arguments holds the text. False if that is blank.
    /// SQLite's own `like` ignores case in ASCII only.
    pub(super) fn seek(&self, text: &str) -> Result<bool, StoreError> {
        let search = names::fold(&names::shown(text));
        if search.is_empty() {
            return Ok(false);
        }
        self.connection.create_scalar_function("is_sought", -1, FunctionFlags::SQLITE_UTF8, move |call| {
            let mut texts = (0..call.len()).filter_map(|index| call.get_raw(index).as_str().ok());
            Ok(texts.any(|text| names::contains(text, &search)))
        })?;
        Ok(true)
    }

    /// The condition on `results` that a filter stands for, if any.
    fn condition(&self, filter: &Filter) -> Result<Option<String>, StoreError> {
        let mut terms = Vec::new();
        if let Some(state) = filter.state.or(filter.owed.then_some(WinState::Owed)) {
            terms.push(format!("won and {STATE} = '{}'", state.as_str()));
        }
        if self.seek(&filter.search)? {
            terms.push("is_sought(who, login, platform)".into());
        }
        Ok((!terms.is_empty()).then(|| terms.join(" and ")))
    }

    /// How many of a round's results meet a condition, and a page of them, oldest first.
    fn lines(
        &self,
        round: i64,
        condition: &str,
        page: Page,
        now: i64,
    ) -> Result<(i64, Vec<LogLine>), StoreError> {
        let Page { offset, limit } = page;
        let from = format!("from results where round = :round and {SHOWN} and {condition}");
        let values: &[(&str, &dyn ToSql)] = &[(":round", &round), (":now", &now)];
        let total =
            self.connection.query_row(&format!("select count(*) {from}"), values, |row| row.get(0))?;
        let sql = format!("select {} {from} order by id limit {limit} offset {offset}", LogLine::columns());
        let mut select = self.connection.prepare(&sql)?;
        let lines = select.query_map(values, |row| LogLine::read(row, 0))?.collect::<Result<_, _>>()?;
        Ok((total, lines))
    }

    pub fn round_log(
        &self,
        id: i64,
        filter: &Filter,
        page: Page,
        now: UnixMs,
    ) -> Result<Option<RoundLog>, StoreError> {
        let now = now as i64;
        let sql = format!("select {ROUND_COLUMNS} from rounds where id = ?");
        let round = self.connection.query_row(&sql, [id], |row| RoundSummary::read(row, now));
        let Some(round) = round.optional()? else { return Ok(None) };
        let (total, log) = self.lines(id, self.condition(filter)?.as_deref().unwrap_or("true"), page, now)?;
        Ok(Some(RoundLog { round, total, log }))
    }

    /// A page of the rounds that a filter lets through, newest first.
    pub fn rounds(&self, filter: &Filter, page: Page, now: UnixMs) -> Result<RoundList, StoreError> {
        let (now, Page { offset, limit }) = (now as i64, page);
        let condition = self.condition(filter)?;
        let from = format!(
            "from rounds where :game in ('', game) and
             (:all or exists (select 1 from results where round = rounds.id and {SHOWN} and {}))",
            condition.as_deref().unwrap_or("true"),
        );
        let all = condition.is_none() && !filter.played;
        let values: &[(&str, &dyn ToSql)] = &[(":game", &filter.game), (":all", &all), (":now", &now)];
        let total =
            self.connection.query_row(&format!("select count(*) {from}"), values, |row| row.get(0))?;
        let sql = format!("select {ROUND_COLUMNS} {from} order by id desc limit {limit} offset {offset}");
        let mut select = self.connection.prepare(&sql)?;
        let rounds = select.query_map(values, |row| RoundSummary::read(row, now))?.map(|round| {
            let (round, first) = (round?, |limit| Page { offset: 0, limit });
            let (results, _) = self.lines(round.id, "true", first(0), now)?;
            let wanted = condition.as_deref().unwrap_or("won");
            let (matches, log) = self.lines(round.id, wanted, first(LISTED_LINES_MAX), now)?;
            Ok(ListedRound { round, results, matches, log })
        });
        Ok(RoundList { total, rounds: rounds.collect::<Result<_, StoreError>>()? })
    }

    /// Hands over every win, oldest first, for as long as `take` says to go on.
    pub fn each_win(
        &self,
        now: UnixMs,
        mut take: impl FnMut(&RoundSummary, &LogLine) -> bool,
    ) -> Result<(), StoreError> {
        let now = now as i64;
        let mut select = self.connection.prepare(&format!(
            "select {ROUND_COLUMNS}, {} from results join rounds on rounds.id = round
             where won and {SHOWN} and {IS_REAL} order by results.id",
            LogLine::columns()
        ))?;
        let first = ROUND_COLUMNS.split(',').count();
        let mut rows = select.query(&[(":now", &now)])?;
        while let Some(row) = rows.next()? {
            if !take(&RoundSummary::read(row, now)?, &LogLine::read(row, first)?) {
                break;
            }
        }
        Ok(())
    }
}
