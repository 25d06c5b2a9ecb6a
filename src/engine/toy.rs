//! A coin toss: the smallest game that has a keyword, a queue of turns, a trigger and a reply.
//!
//! It exists in the tests only, to show that a game needs nothing outside its own files but its place in
//! the register.

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::audience::{
    Asker, Audience, ChatMessage, ChatOptions, Earned, Keyword, KeywordUse, NoOrders, Part, QueueRules,
    ReplyKind, Standing, TurnOptions, TurnsView, Viewer,
};
use super::preset::{self, Fields, Preset};
use super::{Change, Check, Decision, Drum, Game, Item, Refusal, Reveal, Scene, Trigger, Turn};
use crate::msg;

const SIDES: [&str; 2] = ["heads", "tails"];
/// A real game would have wordings of its own in `locales`.
const TOSSED: ReplyKind = ReplyKind::new("tossed", "reply.prize", &["name", "prize"]);
const TOSSES: ReplyKind = ReplyKind::new("tosses", "reply.coins", &["name", "coins"]);

#[derive(Clone, Default, Serialize, Deserialize, TS)]
pub struct Toy {
    tosses: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Rules {}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    Draw { person: Option<String> },
}

impl Game for Toy {
    const NAME: &'static str = "toy";
    const FIRST_PRESET: &'static str = "coin";
    const TRIGGERS: &'static [Trigger] = &[Trigger { name: "toss", action: "draw" }];

    type Rules = Rules;
    type State = Self;
    type Row = ();
    type Command = Command;
    type Chat = ToyChat;
    type View = Self;
    type Live = ();
    type Desk = ();
    type Result = String;
    type Detail = ();

    fn read(_fields: &Fields) -> Option<Rules> {
        Some(Rules {})
    }

    fn check(_rules: &Rules) -> Check {
        Check { json: json!({}), lines: Vec::new() }
    }

    fn first_preset(_bundled: fn(&str) -> Preset) -> Preset {
        preset::read("game = 'toy'").preset.unwrap()
    }

    fn initial(_rules: &Rules) -> Self {
        Self::default()
    }

    fn new(state: Self) -> Self {
        state
    }

    fn apply(&mut self, change: Change<Self>) {
        if let Some(state) = change.state {
            *self = state;
        }
    }

    fn load(&self, _rules: &Rules, _turn: &mut Turn) -> Decision<Self> {
        Ok(Change::to(Self::default()))
    }

    fn edit(&self, _rules: &Rules, _turn: &mut Turn) -> Option<Change<Self>> {
        Some(Change::none())
    }

    fn decide(&self, Command::Draw { person }: Command, turn: &mut Turn) -> Decision<Self> {
        turn.require_open_round()?;
        let coin = Drum::new(SIDES.map(|side| Item { label: side.into(), weight: 1, stock: None }));
        let coin = turn.open("coin", coin);
        let results = vec![SIDES[turn.pick(coin).unwrap()].to_owned()];
        turn.reveal::<Self>(Reveal { results, speed: turn.speed, duration_ms: 1000, person, detail: () });
        Ok(Change::to(Self { tosses: self.tosses + 1 }))
    }

    fn view(&self, _scene: Scene) -> Self {
        self.clone()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ToyOptions {
    toy: TurnOptions,
    tosses_keyword: Keyword,
}

impl Default for ToyOptions {
    fn default() -> Self {
        Self { toy: TurnOptions::off("!toss"), tosses_keyword: Keyword::usual("!tosses") }
    }
}

impl ChatOptions for ToyOptions {
    fn validate(&mut self) -> Result<(), Refusal> {
        self.toy.validate()
    }

    fn commands(&self) -> Vec<KeywordUse> {
        let tosses = KeywordUse::new(&self.tosses_keyword, msg!("audience.use_coins"));
        if self.toy.is_on() { vec![tosses] } else { Vec::new() }
    }

    fn queues(&self) -> Vec<QueueRules> {
        vec![QueueRules {
            name: Toy::NAME.into(),
            game: Toy::NAME,
            options: self.toy.clone(),
            purpose: msg!("audience.use_ring"),
            reward_title: msg!("audience.reward_ring"),
        }]
    }
}

#[derive(Default)]
pub struct ToyChat;

impl Part<Toy> for ToyChat {
    type Options = ToyOptions;
    type View = TurnsView;
    type Desk = ();
    type Order = NoOrders;

    const REPLIES: &[ReplyKind] = &[TOSSED, TOSSES];

    fn view(&self, _standing: Standing<Toy>, audience: &Audience) -> Option<TurnsView> {
        audience.turns_view(Toy::NAME)
    }

    fn hear(&mut self, message: &ChatMessage, standing: Standing<Toy>, audience: &mut Audience) {
        let options = standing.options;
        if options.toy.is_on() && audience.command(message, &options.tosses_keyword).is_some() {
            audience.answer(
                Toy::NAME,
                &TOSSES,
                &Asker::of(message),
                &[("coins", standing.game.tosses.into())],
            );
        }
    }

    fn turn_command(_queue: &str, viewer: &Viewer) -> Option<Command> {
        Some(Command::Draw { person: Some(viewer.name.clone()) })
    }

    fn tell_turn(turn: &Earned, side: &String, _standing: Standing<Toy>, audience: &mut Audience) {
        let args = [("name", turn.viewer.name.as_str().into()), ("prize", side.as_str().into())];
        audience.tell(Toy::NAME, &TOSSED, &args, turn.rehearsal);
    }
}
