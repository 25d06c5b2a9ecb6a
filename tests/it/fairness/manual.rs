//! The worked example in `docs/reference/fairness.md` is a sound ledger, and every figure beside it is right.

use glassdrum::ledger::{hash, receipt};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use sha2::Sha256;

use super::judge::{Judge, Verdict, in_both_verifiers};

const MANUAL: &str = include_str!("../../../docs/reference/fairness.md");

in_both_verifiers!(the_example_passes);

fn example() -> &'static str {
    MANUAL.split_once("```jsonl\n").unwrap().1.split_once("```").unwrap().0
}

fn the_example_passes(judge: &mut Judge) {
    assert!(matches!(judge.judge(example()), Verdict::Pass { draws: 2, .. }));
}

#[test]
fn the_table_is_what_the_sampler_as_worded_gives() {
    let lines: Vec<&str> = example().lines().collect();
    let records: Vec<Value> = lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut left: Vec<(String, u64, u8)> = serde_json::from_value(records[1]["items"].clone()).unwrap();
    let mut rows = Vec::new();
    for draw in records.iter().filter(|record| record["type"] == "draw") {
        let key = hex::decode(draw["key"].as_str().unwrap()).unwrap();
        let context = draw["lock"].as_u64().map(|seq| hash(lines[seq as usize - 1].as_bytes()).to_vec());
        for (j, pick) in (0_u32..).zip(draw["picks"].as_array().unwrap()) {
            let message =
                [b"glassdrum-v1", context.as_deref().unwrap_or_default(), &j.to_be_bytes()].concat();
            let block =
                Hmac::<Sha256>::new_from_slice(&key).unwrap().chain_update(message).finalize().into_bytes();
            let x = u64::from_be_bytes(block[..8].try_into().unwrap());
            let sums: Vec<u64> =
                (0..left.len()).map(|last| left[..=last].iter().map(|item| item.1).sum()).collect();
            let rest = x % sums[sums.len() - 1];
            let listed: Vec<String> =
                left.iter().zip(&sums).map(|(item, sum)| format!("{} {sum}", item.0)).collect();
            let (label, ..) = left.remove(sums.iter().position(|sum| *sum > rest).unwrap());
            assert_eq!(pick[2], label);
            rows.push(format!(
                "| {} | {j} | `{x:016x}` | {x} | {} | {rest} | {label} |\n",
                draw["seq"],
                listed.join(", ")
            ));
        }
    }
    assert!(MANUAL.ends_with(&format!("---|\n{}", rows.concat())), "{}", rows.concat());
    assert!(MANUAL.contains(&format!("its receipt is `{}`", receipt(&hash(lines[2].as_bytes())))));
}
