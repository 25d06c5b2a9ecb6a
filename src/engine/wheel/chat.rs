//! The wheels' part in chat: a queue of viewers' spins for each wheel.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::view::WheelOutcome;
use super::{Command, Draw, Wheel, WheelResult};
use crate::engine::audience::{
    Audience, BLANK, ChatOptions, Earned, NoOrders, PRIZE, Part, QueueRules, QueueStanding, ReplyKind,
    Standing, TurnOptions, TurnsView, Viewer,
};
use crate::engine::{Game, Refusal, names};
use crate::msg;

/// A wheel's queue is named by this and its preset's id.
const QUEUE_PREFIX: &str = "wheel:";
/// With the usual words before it, a reward's title must stay within Twitch's limit.
const ID_IN_TITLE_MAX: usize = 28;
const TASK: ReplyKind = ReplyKind::new("task", "reply.task", &["name", "task"]);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WheelOptions {
    /// By preset's id.
    wheels: BTreeMap<String, TurnOptions>,
}

impl ChatOptions for WheelOptions {
    fn validate(&mut self) -> Result<(), Refusal> {
        self.wheels.values_mut().try_for_each(TurnOptions::validate)
    }

    fn queues(&self) -> Vec<QueueRules> {
        let queue = |(id, options): (&String, &TurnOptions)| {
            let shown: String = names::public(id).chars().take(ID_IN_TITLE_MAX).collect();
            QueueRules {
                name: format!("{QUEUE_PREFIX}{id}"),
                game: Wheel::NAME,
                options: options.clone(),
                purpose: msg!("wheel.keyword_use", id = shown.as_str()),
                reward_title: msg!("audience.reward_wheel", id = shown),
            }
        };
        self.wheels.iter().map(queue).collect()
    }
}

#[derive(Default)]
pub struct WheelChat;

impl Part<Wheel> for WheelChat {
    type Options = WheelOptions;
    type View = TurnsView;
    type Desk = ();
    type Order = NoOrders;

    const REPLIES: &[ReplyKind] = &[TASK];

    fn view(&self, standing: Standing<Wheel>, audience: &Audience) -> Option<TurnsView> {
        audience.turns_view(&format!("{QUEUE_PREFIX}{}", standing.game.state.shown))
    }

    fn turn_command(queue: &str, viewer: &Viewer) -> Option<Command> {
        let wheel = Some(queue.strip_prefix(QUEUE_PREFIX)?.into());
        Some(Command::Draw(Draw { wheel, person: Some(viewer.name.clone()), speed: None }))
    }

    fn tell_turn(turn: &Earned, result: &WheelResult, standing: Standing<Wheel>, audience: &mut Audience) {
        let logged = standing.game.state.records.get(&result.wheel).and_then(|record| record.log.last());
        let (kind, placeholder) = match logged.map(|logged| logged.outcome) {
            Some(WheelOutcome::Prize) => (&PRIZE, "prize"),
            Some(WheelOutcome::Task) => (&TASK, "task"),
            Some(WheelOutcome::Blank) | None => (&BLANK, "prize"),
        };
        let args = [("name", turn.viewer.name.as_str().into()), (placeholder, result.name.as_str().into())];
        audience.tell(Wheel::NAME, kind, &args, turn.rehearsal);
    }

    fn queue_standing(queue: &str, standing: Standing<Wheel>) -> QueueStanding {
        let (wheels, id) = (standing.game, queue.strip_prefix(QUEUE_PREFIX).unwrap_or(queue));
        // A pause of its reward in mid-spin would give away that the last slice has come up.
        let is_spinning = standing.is_showing && id == wheels.state.shown;
        QueueStanding {
            round: wheels.state.records.get(id).map_or(0, |record| record.refills),
            is_over: standing.is_over() || wheels.spent.contains(id) && !is_spinning,
            is_busy: false,
        }
    }

    fn allow_options(&self, new: &WheelOptions, standing: Standing<Wheel>) -> Result<(), Refusal> {
        let is_unknown =
            |id: &&String| !standing.options.wheels.contains_key(*id) && standing.game.rules_of(id).is_none();
        match new.wheels.keys().find(is_unknown) {
            Some(id) => Err(Refusal::invalid(standing.game.unknown(id).message)),
            None => Ok(()),
        }
    }
}
