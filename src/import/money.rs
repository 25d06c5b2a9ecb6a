//! Reads a column of money for "one ticket per 5". Invariant: amounts are whole ten-thousandths, so
//! sums and shares are exact, and currencies are never mixed.

use super::columns::{Column, Pick};
use super::report::quote;
use super::table::Row;
use super::value::{self, CURRENCY_SIGNS, NotWhole};
use super::words::Meaning;
use crate::engine::Refusal;
use crate::msg;
use crate::text::Message;

pub struct Money {
    /// What earns a ticket.
    pub price: u64,
    currency_column: Option<usize>,
    /// The one that most rows have.
    currency: String,
}

impl Money {
    pub fn new(price: &str, amounts: Pick, columns: &[Column]) -> Result<Self, Refusal> {
        let unusable = || Refusal::invalid(msg!("import.bad_price", text = quote(price)));
        let price = amount(price).ok().filter(|price| *price > 0).ok_or_else(unusable)?;
        let amounts = amounts.ok_or_else(|| Refusal::invalid(msg!("import.no_money_column")))?;
        let named = columns.iter().find(|column| column.means(Meaning::Currency));
        let all: Vec<_> = named.unwrap_or(amounts).sample.iter().map(|text| currency(text)).collect();
        let count = |one: &&String| all.iter().filter(|other| other == one && !other.is_empty()).count();
        let currency = all.iter().rev().max_by_key(count).cloned().unwrap_or_default();
        Ok(Self { price, currency_column: named.map(|column| column.index), currency })
    }

    pub fn read(&self, text: &str, row: Row) -> Result<u64, Message> {
        let other = currency(self.currency_column.map_or(text, |column| row.get(column)));
        match amount(text) {
            _ if text.is_empty() => Ok(0),
            Ok(amount) if other.is_empty() || other == self.currency => Ok(amount),
            Ok(_) => {
                Err(msg!("import.other_currency", row = row.number, other = other, usual = &*self.currency))
            }
            Err(_) => Err(msg!("import.not_money", row = row.number, text = quote(text))),
        }
    }
}

fn currency(text: &str) -> String {
    quote(&value::unit(text)).to_uppercase()
}

/// Beside a currency, `1,500` can only be thousands.
fn amount(text: &str) -> Result<u64, NotWhole> {
    let figure = value::figure(text).replace(char::is_whitespace, " ");
    let number = match value::decimal(&figure) {
        _ if text.contains(['-', '−', '(']) => Err(NotWhole::Negative),
        _ if text.trim_start_matches(CURRENCY_SIGNS).starts_with(['.', ',']) => Err(NotWhole::Ambiguous),
        Err(NotWhole::Ambiguous) if value::is_money(text) => value::decimal(&figure.replace(['.', ','], "")),
        number => number,
    };
    Ok((number? * 10_000.0).round() as u64)
}
