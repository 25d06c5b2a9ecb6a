//! The ring's part in chat: a queue of viewers' draws.

use serde::{Deserialize, Serialize};

use super::{Command, Draw, Kind, Ring, RingResult};
use crate::engine::audience::{
    Audience, BLANK, ChatOptions, Earned, NoOrders, PRIZE, Part, QueueRules, Standing, TurnOptions,
    TurnsView, Viewer,
};
use crate::engine::{Game, Refusal};
use crate::msg;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RingOptions {
    ring: TurnOptions,
}

impl Default for RingOptions {
    fn default() -> Self {
        Self { ring: TurnOptions::off("!draw") }
    }
}

impl ChatOptions for RingOptions {
    fn validate(&mut self) -> Result<(), Refusal> {
        self.ring.validate()
    }

    fn queues(&self) -> Vec<QueueRules> {
        vec![QueueRules {
            name: Ring::NAME.into(),
            game: Ring::NAME,
            options: self.ring.clone(),
            purpose: msg!("audience.use_ring"),
            reward_title: msg!("audience.reward_ring"),
        }]
    }
}

#[derive(Default)]
pub struct RingChat;

impl Part<Ring> for RingChat {
    type Options = RingOptions;
    type View = TurnsView;
    type Desk = ();
    type Order = NoOrders;

    fn view(&self, _standing: Standing<Ring>, audience: &Audience) -> Option<TurnsView> {
        audience.turns_view(Ring::NAME)
    }

    fn turn_command(_queue: &str, viewer: &Viewer) -> Option<Command> {
        Some(Command::Draw(Draw { person: Some(viewer.name.clone()), ..Draw::default() }))
    }

    fn tell_turn(turn: &Earned, result: &RingResult, _standing: Standing<Ring>, audience: &mut Audience) {
        let kind = match result.kind {
            Kind::Prize => &PRIZE,
            Kind::Blank => &BLANK,
        };
        let args = [("name", turn.viewer.name.as_str().into()), ("prize", result.name.as_str().into())];
        audience.tell(Ring::NAME, kind, &args, turn.rehearsal);
    }
}
