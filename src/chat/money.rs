//! Reads a sum of money exactly.

use serde_json::Value;

use crate::engine::audience::Act;

const DECIMALS: usize = 6;

/// A positive amount in millionths, from a JSON number or from a decimal in a string. The digits are
/// read as they were written, so 0.1 is exactly 100,000. Further decimals are dropped.
pub(super) fn micros(amount: &Value) -> Option<u64> {
    let text = match amount {
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.trim().to_owned(),
        _ => return None,
    };
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    if !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let micros: u64 = format!("{whole}{fraction:0<DECIMALS$.DECIMALS$}").parse().ok()?;
    (micros > 0).then_some(micros)
}

/// A three-letter code such as `USD`, in upper case.
pub(super) fn currency(code: &str) -> Option<String> {
    let code = code.trim();
    let is_code = code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_code.then(|| code.to_ascii_uppercase())
}

/// A gift bought with YouTube's Jewels, which counts as a Super Chat.
pub(super) fn jewels(count: u32) -> Act {
    Act::SuperChat { amount_micros: u64::from(count) * 1_000_000, currency: "jewels".into(), tier: 1 }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_amount_keeps_every_cent() {
        for cents in 1..5_000u64 {
            assert_eq!(micros(&json!(cents as f64 / 100.0)), Some(cents * 10_000));
        }
        assert_eq!(micros(&json!(" 7.50")), Some(7_500_000));
        assert_eq!(micros(&json!(3)), Some(3_000_000));
        for bad in [json!(0), json!(-1), json!("1,5"), json!(""), json!(1e30), json!("+2"), json!(null)] {
            assert_eq!(micros(&bad), None, "{bad}");
        }
    }
}
