//! The reels' part in chat: a queue of spins that the house stakes, the pick in a bonus, and balances.
//!
//! Invariant: a command that could give a result away waits for the show to end.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{BOXES, Choose, Command, Draw, Reels, ReelsDraw, ReelsResult, Spinner};
use crate::engine::audience::{
    Asker, Audience, ChatMessage, ChatOptions, Earned, Keyword, KeywordUse, Needs, NoOrders, PRIZE, Part,
    QueueRules, QueueStanding, ReplyKind, Standing, Task, TurnOptions, TurnsView, Viewer,
};
use crate::engine::{Game, Refusal, UnixMs};
use crate::msg;
use crate::text::Arg;

const SPIN: ReplyKind = ReplyKind::new("spin", "reply.spin", &["name", "coins", "balance"]);
const PICK: ReplyKind = ReplyKind::new("pick", "reply.pick", &["name", "keyword"]);
const FREE_SPINS: ReplyKind = ReplyKind::new("free_spins", "reply.free_spins", &["name", "count"]);
const BONUS: ReplyKind = ReplyKind::new("bonus", "reply.bonus", &["name", "coins", "balance"]);
const COINS: ReplyKind = ReplyKind::new("coins", "reply.coins", &["name", "coins"]);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReelsOptions {
    reels: TurnOptions,
    pick_keyword: Keyword,
    coins_keyword: Keyword,
}

impl Default for ReelsOptions {
    fn default() -> Self {
        Self {
            reels: TurnOptions::off("!spin"),
            pick_keyword: Keyword::usual("!pick"),
            coins_keyword: Keyword::usual("!coins"),
        }
    }
}

impl ChatOptions for ReelsOptions {
    fn validate(&mut self) -> Result<(), Refusal> {
        self.reels.validate()
    }

    fn commands(&self) -> Vec<KeywordUse> {
        if !self.reels.is_on() {
            return Vec::new();
        }
        vec![
            KeywordUse::new(&self.pick_keyword, msg!("audience.use_pick")),
            KeywordUse::new(&self.coins_keyword, msg!("audience.use_coins")),
        ]
    }

    fn queues(&self) -> Vec<QueueRules> {
        vec![QueueRules {
            name: Reels::NAME.into(),
            game: Reels::NAME,
            options: self.reels.clone(),
            purpose: msg!("audience.use_reels"),
            reward_title: msg!("audience.reward_reels"),
        }]
    }
}

/// The box that the owner of the open bonus has asked for.
struct Pick {
    asker: Asker,
    choice: u32,
    at: UnixMs,
}

#[derive(Default)]
pub struct ReelsChat {
    pick: Option<Pick>,
    /// Those who have asked for their balance.
    balances: VecDeque<Asker>,
}

impl Reels {
    fn awaits_pick_of(&self, viewer: &Viewer) -> bool {
        let open = self.state.bonus.as_ref().filter(|bonus| bonus.pick.is_some());
        open.and_then(|bonus| bonus.spinner.as_ref()).is_some_and(|owner| owner.key == viewer.id())
    }
}

impl Part<Reels> for ReelsChat {
    type Options = ReelsOptions;
    type View = TurnsView;
    type Desk = ();
    type Order = NoOrders;

    const REPLIES: &[ReplyKind] = &[SPIN, PICK, FREE_SPINS, BONUS, COINS];

    fn view(&self, standing: Standing<Reels>, audience: &Audience) -> Option<TurnsView> {
        let mut view = audience.turns_view(Reels::NAME)?;
        view.pick_keyword = Some(standing.options.pick_keyword.clone());
        Some(view)
    }

    fn hear(&mut self, message: &ChatMessage, standing: Standing<Reels>, audience: &mut Audience) {
        let options = standing.options;
        if !options.reels.is_on() {
            return;
        }
        if let Some(rest) = audience.command(message, &options.pick_keyword) {
            let number = rest.split(' ').next().and_then(|word| word.parse().ok());
            let Some(choice) = number.filter(|choice| (1..=BOXES).contains(choice)) else { return };
            // Others shout their advice, and need no answer.
            if standing.game.awaits_pick_of(&message.viewer) {
                self.pick.get_or_insert(Pick { asker: Asker::of(message), choice, at: audience.moment.now });
            }
        } else if audience.command(message, &options.coins_keyword).is_some() {
            Asker::of(message).join(&mut self.balances, Asker::WAITING_MAX);
        }
    }

    fn follow(&mut self, standing: Standing<Reels>, audience: &mut Audience) {
        self.pick.take_if(|pick| !standing.game.awaits_pick_of(&pick.asker.viewer));
        if standing.is_showing {
            return;
        }
        for asker in self.balances.drain(..) {
            let spinner = Spinner { key: asker.viewer.id(), name: asker.viewer.name.clone() };
            let coins = standing.game.balance(Some(&spinner));
            audience.answer(Reels::NAME, &COINS, &asker, &[("coins", coins.into())]);
        }
    }

    fn needs(&self, _standing: Standing<Reels>, _audience: &Audience) -> Needs {
        Needs { show_since: self.pick.as_ref().map(|pick| pick.at), ..Needs::default() }
    }

    fn take_show(&mut self, _standing: Standing<Reels>, _audience: &mut Audience) -> Option<Task<Reels>> {
        let Pick { asker, choice, .. } = self.pick.take()?;
        let person = Some(asker.viewer.name.clone());
        let choose = Choose { choice: Some(choice), speed: None, person, id: Some(asker.viewer.id()) };
        Some(Task::asked_by(asker, Command::Pick(choose)))
    }

    fn turn_command(_queue: &str, viewer: &Viewer) -> Option<Command> {
        let person = Some(viewer.name.clone());
        Some(Command::Draw(Draw { person, id: Some(viewer.id()), house: true, speed: None }))
    }

    fn tell_turn(turn: &Earned, result: &ReelsResult, standing: Standing<Reels>, audience: &mut Audience) {
        let name = ("name", Arg::from(turn.viewer.name.as_str()));
        let mut tell = |kind, args: &[_]| audience.tell(Reels::NAME, kind, args, turn.rehearsal);
        let won = |coins: u64| [name.clone(), ("coins", coins.into()), ("balance", result.balance.into())];
        let is_bonus_open = standing.game.state.bonus.is_some();
        match &result.draw {
            ReelsDraw::Spin(spin) if !spin.free => {
                if result.coins > 0 || !is_bonus_open {
                    tell(&SPIN, &won(result.coins));
                }
                if spin.free_spins > 0 {
                    tell(&FREE_SPINS, &[name.clone(), ("count", spin.free_spins.into())]);
                }
            }
            _ if is_bonus_open => {}
            _ => tell(&BONUS, &won(result.free_total.unwrap_or(result.coins))),
        }
        for prize in &result.prizes {
            tell(&PRIZE, &[name.clone(), ("prize", prize.as_str().into())]);
        }
        if standing.game.awaits_pick_of(&turn.viewer) {
            tell(&PICK, &[name, ("keyword", standing.options.pick_keyword.as_str().into())]);
        }
    }

    fn queue_standing(_queue: &str, standing: Standing<Reels>) -> QueueStanding {
        // A viewer's spin would stop the host's Auto.
        let is_busy = standing.game.plays_on();
        QueueStanding { round: standing.round.id, is_over: standing.is_over(), is_busy }
    }
}
