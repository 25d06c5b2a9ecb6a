//! An exact amount of money, which JSON has as a plain number such as `7.5`.

use serde::{Deserialize, Serialize};
use serde_json::Number;

use crate::engine::Refusal;
use crate::msg;

const MICROS: u64 = 1_000_000;
/// Up to this, every amount with six decimals is read exactly.
const UNITS_MAX: f64 = 1e9;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "Number")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "number"))]
pub struct Money {
    /// Millionths of the currency.
    pub micros: u64,
}

impl TryFrom<f64> for Money {
    type Error = &'static str;

    fn try_from(units: f64) -> Result<Self, Self::Error> {
        if !(0.0..=UNITS_MAX).contains(&units) {
            return Err("an amount must be from 0 to 1000000000");
        }
        Ok(Self { micros: (units * MICROS as f64).round() as u64 })
    }
}

impl From<Money> for Number {
    fn from(money: Money) -> Self {
        let fraction = Self::from_f64(money.micros as f64 / MICROS as f64);
        fraction.filter(|_| !money.micros.is_multiple_of(MICROS)).unwrap_or((money.micros / MICROS).into())
    }
}

/// Tidies a currency's code, and refuses what is not three letters.
pub fn tidy_currency(code: &mut String) -> Result<(), Refusal> {
    *code = code.trim().to_ascii_uppercase();
    if code.len() != 3 || !code.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return Err(Refusal::invalid(msg!("chat.bad_currency")));
    }
    Ok(())
}
