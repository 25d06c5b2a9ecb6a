//! `winners.csv`: who won what, and when, in the form that Excel opens rightly.
//!
//! Invariant: no cell can be read as a formula.

use actix_web::web::Data;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::export::download;
use super::{App, Reply};
use crate::engine::WinState;
use crate::host::now_ms;
use crate::msg;
use crate::store::history::{LogLine, RoundSummary};
use crate::text::{Language, Message};

/// Without it, Excel takes the file for the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Spreadsheets take the full-width forms for the plain ones.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub(super) async fn export(app: Data<App>) -> Reply {
    let (language, zone) = (app.host.language(), TimeZone::system());
    download(&app, "winners.csv", "text/csv; charset=utf-8", move |store, sink| {
        sink.send(BYTE_ORDER_MARK.as_bytes());
        sink.send(record(headings(language)).as_bytes());
        store
            .each_win(now_ms(), |round, win| sink.send(record(cells(round, win, language, &zone)).as_bytes()))
    })
    .await
}

fn headings(language: Language) -> [String; 12] {
    [
        msg!("history.column_winner"),
        msg!("history.column_prize"),
        msg!("history.column_time"),
        msg!("history.column_delivered"),
        msg!("history.column_replaced"),
        msg!("history.column_game"),
        msg!("history.column_title"),
        msg!("history.column_round"),
        msg!("history.column_record"),
        msg!("history.column_state"),
        msg!("history.column_login"),
        msg!("history.column_platform"),
    ]
    .map(|heading| heading.render(language))
}

fn cells(round: &RoundSummary, win: &LogLine, language: Language, zone: &TimeZone) -> [String; 12] {
    // Local time, year first, is what Excel reads as a date in every region.
    let time =
        Timestamp::from_millisecond(win.at).map(|at| zone.to_datetime(at).strftime("%F %T").to_string());
    [
        win.who.clone().unwrap_or_default(),
        win.what.clone(),
        time.unwrap_or_default(),
        if win.delivered { msg!("history.yes") } else { msg!("history.no") }.render(language),
        win.replaced.clone().unwrap_or_default(),
        round.game.clone(),
        round.title.clone(),
        round.id.to_string(),
        win.seq.to_string(),
        state_words(win.state.unwrap_or_default()).render(language),
        win.login.clone().unwrap_or_default(),
        win.platform.clone().unwrap_or_default(),
    ]
}

fn state_words(state: WinState) -> Message {
    match state {
        WinState::Owed => msg!("history.state_owed"),
        WinState::Delivered => msg!("history.state_delivered"),
        WinState::Replaced => msg!("history.state_replaced"),
        WinState::Unclaimed => msg!("history.state_unclaimed"),
        WinState::Void => msg!("history.state_void"),
    }
}

fn record(cells: [String; 12]) -> String {
    cells.map(|text| cell(&text)).join(",") + "\r\n"
}

/// Where Excel expects semicolons it splits at them, quoted or not, so each one starts a cell too.
fn cell(text: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
        if is_formula { format!("'{part}") } else { part.into() }
    };
    let text = text.split(';').map(guard).collect::<Vec<String>>().join(";");
    if text.contains([',', ';', '"', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_quoted_when_it_must_be_and_is_never_a_formula() {
        for (text, written) in [
            ("Zoë-Ann", "Zoë-Ann"),
            ("Ada, \"Countess\"", "\"Ada, \"\"Countess\"\"\""),
            ("=1+1", "'=1+1"),
            ("+7", "'+7"),
            ("-_-", "'-_-"),
            ("@home", "'@home"),
            ("＝1", "'＝1"),
            ("a;=1", "\"a;'=1\""),
        ] {
            assert_eq!(cell(text), written);
        }
    }
}
