//! The rules that each record must keep, given those before it.

use std::collections::HashSet;

use super::record::{self, Head, body};
use super::report::{Notice, NoticeKind, Report};
use super::shelf::Shelf;
use super::urn::Urn;
use crate::engine::{Key, Sampler, UnixMs, names};
use crate::ledger::beacon::{self, Beacon};
use crate::ledger::{FORMAT, Hash, KeyChain, Tip, hash};
use crate::msg;
use crate::text::Message;

/// A key can't come twice in one chain, but a second chain could replay the first. At least this
/// many of the latest keys are remembered against that.
const KEYS_REMEMBERED: usize = 8192;
/// How much of a label or a note a message quotes, in characters.
const QUOTE_MAX: usize = 200;

type Verdict = Result<Option<Notice>, Message>;

#[derive(Default)]
pub struct Audit {
    report: Report,
    /// What the next offline key must hash to.
    promise: Option<Hash>,
    keys_spent: usize,
    /// The latest keys, and the batch before them.
    recent_keys: [HashSet<Key>; 2],
    drums: Shelf,
    lock: Option<(Tip, record::Lock)>,
    /// The latest beacon round whose signature the ledger holds, which proves that it was out.
    round_out: u64,
    latest_at: UnixMs,
}

impl Audit {
    pub fn tip(&self) -> Tip {
        self.report.last
    }

    pub fn next_seq(&self) -> u64 {
        self.tip().seq + 1
    }

    pub fn check(&mut self, head: &Head, text: &str) -> Verdict {
        self.link(head)?;
        self.report.last = Tip { seq: head.seq, hash: hash(text.as_bytes()) };
        let notice = match head.r#type.as_str() {
            "chain" => self.chain(head, text)?,
            "drum" => self.drum(&body(head, text)?)?,
            "draw" => self.draw(&body(head, text)?)?,
            "lock" => self.lock(head.at, body(head, text)?)?,
            "note" => self.note(head.at, &body(head, text)?)?,
            other => return Err(msg!("verify.unknown_type", kind = quote(other))),
        };
        self.latest_at = self.latest_at.max(head.at);
        notice.iter().for_each(|notice| self.report.note(notice));
        Ok(notice)
    }

    /// The report, and the notice in it of a lock that is still open.
    pub fn finish(mut self) -> (Report, Option<Notice>) {
        let unfinished = self.lock.map(|(tip, lock)| Notice {
            seq: tip.seq,
            kind: NoticeKind::UnfinishedLock,
            text: msg!("verify.unfinished_lock", round = lock.beacon),
        });
        unfinished.iter().for_each(|notice| self.report.note(notice));
        (self.report, unfinished)
    }

    fn notice(&self, kind: NoticeKind, text: Message) -> Notice {
        Notice { seq: self.tip().seq, kind, text }
    }

    fn link(&mut self, head: &Head) -> Result<(), Message> {
        if self.tip().seq == 0 {
            self.report.first_seq = head.seq;
            if head.seq > 1 {
                return if head.r#type == "chain" { Ok(()) } else { Err(msg!("verify.bad_start")) };
            }
        }
        if head.seq != self.next_seq() {
            return Err(msg!("verify.bad_seq", expected = self.next_seq()));
        }
        match head.prev.0 == self.tip().hash {
            true => Ok(()),
            false if head.seq == 1 => Err(msg!("verify.bad_first_prev")),
            false => Err(msg!("verify.bad_prev", before = self.tip().seq)),
        }
    }

    fn chain(&mut self, head: &Head, text: &str) -> Verdict {
        let record::Format { format } = body(head, text)?;
        if format != u64::from(FORMAT) {
            return Err(msg!("verify.unknown_format", format = format));
        }
        let record::Chain { anchor, new_round } = body(head, text)?;
        self.drums.retire(self.lock.map(|(_, lock)| lock.drum)).map_err(no_room)?;
        let had_chain = self.promise.replace(anchor.0).is_some();
        let had_keys = std::mem::take(&mut self.keys_spent) < KeyChain::LENGTH;
        let is_restart = had_chain && had_keys && new_round.is_none();
        Ok(is_restart.then(|| self.notice(NoticeKind::Restart, msg!("verify.restart"))))
    }

    fn drum(&mut self, drum: &record::Drum) -> Verdict {
        let urn = Urn::new(drum).ok_or_else(|| msg!("verify.bad_weights"))?;
        self.drums.put(self.tip().seq, urn).map_err(no_room)?;
        Ok(None)
    }

    fn urn(&mut self, drum: u64) -> Result<&mut Urn, Message> {
        self.drums.get(drum).map_err(no_room)?.ok_or_else(|| msg!("verify.no_drum", drum = drum))
    }

    fn draw(&mut self, draw: &record::Draw) -> Verdict {
        // It would use up a key with nothing to show for it: a skipped key by another name.
        if draw.picks.is_empty() {
            return Err(msg!("verify.no_picks"));
        }
        let mut sampler = match (draw.lock, draw.signature) {
            (None, None) => self.offline_sampler(draw)?,
            (Some(lock), Some(signature)) => self.beacon_sampler(draw, lock, signature.0)?,
            _ => return Err(msg!("verify.malformed", kind = "draw")),
        };
        for drum in draw.refill.iter().flatten() {
            self.urn(*drum)?.refill();
        }
        for (number, (drum, index, label)) in (1_u64..).zip(&draw.picks) {
            pick_again(self.urn(*drum)?, &mut sampler, number, *index, &label.0)?;
        }
        self.report.draws += 1;
        self.report.picks += draw.picks.len() as u64;
        self.report.last_draw = Some(self.tip());
        Ok(None)
    }

    fn offline_sampler(&mut self, draw: &record::Draw) -> Result<Sampler, Message> {
        let key = draw.key.0;
        let promise = self.promise.replace(key).ok_or_else(|| msg!("verify.no_chain"))?;
        if self.recent_keys.iter().any(|keys| keys.contains(&key)) {
            return Err(msg!("verify.reused_key"));
        }
        if hash(&key) != promise {
            return Err(msg!("verify.bad_key"));
        }
        if self.recent_keys[0].len() == KEYS_REMEMBERED {
            self.recent_keys.swap(0, 1);
            self.recent_keys[0].clear();
        }
        self.recent_keys[0].insert(key);
        self.keys_spent += 1;

        let mut used = draw.picks.iter().map(|pick| &pick.0).chain(draw.refill.iter().flatten());
        match self.lock {
            Some((tip, lock)) if used.any(|drum| *drum == lock.drum) => {
                Err(msg!("verify.locked_drum", lock = tip.seq))
            }
            _ => Ok(Sampler::new(&key, &[])),
        }
    }

    fn beacon_sampler(
        &mut self,
        draw: &record::Draw,
        lock_seq: u64,
        signature: beacon::Signature,
    ) -> Result<Sampler, Message> {
        let (tip, lock) = self.close_lock(lock_seq)?;
        let as_promised = draw.picks.len() as u64 == lock.count
            && draw.picks.iter().all(|pick| pick.0 == lock.drum)
            && draw.refill.as_ref().is_none_or(Vec::is_empty);
        if !as_promised {
            return Err(msg!("verify.not_as_locked", lock = lock_seq));
        }
        let beacon = Beacon::checked(lock.beacon, signature)
            .ok_or_else(|| msg!("verify.bad_signature", round = lock.beacon))?;
        if draw.key.0 != beacon.key() {
            return Err(msg!("verify.bad_beacon_key"));
        }
        self.round_out = lock.beacon;
        self.report.beacon_draws += 1;
        Ok(Sampler::new(&draw.key.0, &tip.hash))
    }

    fn close_lock(&mut self, seq: u64) -> Result<(Tip, record::Lock), Message> {
        self.lock.take().filter(|(tip, _)| tip.seq == seq).ok_or_else(|| msg!("verify.no_lock", lock = seq))
    }

    fn lock(&mut self, at: UnixMs, lock: record::Lock) -> Verdict {
        if lock.count == 0 || lock.beacon == 0 {
            return Err(msg!("verify.malformed", kind = "lock"));
        }
        if let Some((open, _)) = self.lock {
            return Err(msg!("verify.second_lock", lock = open.seq));
        }
        self.urn(lock.drum)?;
        let in_time = |at| at + beacon::LEAD_MIN_MS <= beacon::due_at(lock.beacon);
        if !in_time(at) || lock.beacon <= self.round_out {
            return Err(msg!("verify.late_lock", round = lock.beacon));
        }
        self.lock = Some((self.tip(), lock));
        // An honest clock can be set back too, so this is no failure.
        let backdated = msg!("verify.backdated_lock", round = lock.beacon);
        Ok((!in_time(self.latest_at)).then(|| self.notice(NoticeKind::BackdatedLock, backdated)))
    }

    fn note(&mut self, at: UnixMs, note: &record::Note) -> Verdict {
        if let Some(seq) = note.cancels {
            let (_, record::Lock { beacon: round, .. }) = self.close_lock(seq)?;
            let text = if at < beacon::due_at(round) {
                msg!("verify.cancelled_lock", lock = seq, round = round)
            } else {
                msg!("verify.cancelled_lock_late", lock = seq, round = round)
            };
            return Ok(Some(self.notice(NoticeKind::CancelledLock, text)));
        }
        // The format names no field for it, so another writer's redraw is known by its first word.
        let said = note.kind.as_str().unwrap_or(&note.text);
        let redraw = said.get(..6).is_some_and(|word| word.eq_ignore_ascii_case("redraw"));
        Ok(redraw.then(|| self.notice(NoticeKind::Redraw, msg!("verify.redraw", text = quote(&note.text)))))
    }
}

fn pick_again(
    urn: &mut Urn,
    sampler: &mut Sampler,
    pick: u64,
    index: u64,
    label: &str,
) -> Result<(), Message> {
    if urn.live_weight() == 0 || urn.is_spent(index) {
        return Err(msg!("verify.spent_item", pick = pick, label = quote(label)));
    }
    let found = urn.find(sampler.below(urn.live_weight()));
    if found as u64 != index || urn.label(found) != label {
        let (label, right_label) = (quote(label), quote(urn.label(found)));
        return Err(msg!(
            "verify.wrong_pick",
            pick = pick,
            index = index,
            label = label,
            right_index = found,
            right_label = right_label,
        ));
    }
    urn.take(found);
    Ok(())
}

/// A stranger's text, made safe for a terminal.
fn quote(text: &str) -> String {
    names::tidy(&text.chars().take(QUOTE_MAX).collect::<String>())
}

fn no_room(error: std::io::Error) -> Message {
    msg!("verify.no_room", error = error.to_string())
}
