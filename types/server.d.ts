// Generated from the Rust types. To write it anew: UPDATE_TYPES=1 cargo test --lib page_types

/**
 * The answer to `GET /api/access`.
 */
type Access = { view_key: string, trigger_key: string, triggers: Array<string>, network: NetworkAccess, };

type AccountDesk = { login: string, rehearsal?: boolean, profile: string | null, };

type ActionJob = {
/**
 * The same at every try.
 */
id: string, game: string, receipt: string, decided_at: number, due_at: number, state: ActionState,
/**
 * Why it is being tried again, or was given up.
 */
problem: string | null,
/**
 * The result's name.
 */
name: string, for: string | null, action: ResultAction, };

type ActionState = "held" | "due" | "listed";

/**
 * The message for the panel, and the answer to `GET /api/actions`.
 */
type ActionsMessage = { type: "actions",
/**
 * Those being run, and those listed for the host.
 */
actions: Array<ActionJob>, left_out: number, };

/**
 * The optional emoji or picture of a prize or symbol. A picture wins over an emoji.
 */
type Art = { emoji?: string | null,
/**
 * A file in the presets folder.
 */
picture?: string | null, };

type AudienceLine = { paused: boolean, queue: Array<WithId<ChatTurn>>,
/**
 * The newest first.
 */
unplayed: Array<WithId<Unplayed>>, unplayed_total: number, turned_away: number, };

type AudienceWinner = { platform: string, account: AccountDesk, messages: Array<WinnerWords>, place: number, name: string, } & ({ "status": "not_asked" } | { "status": "waiting", timer: ChatTimer, } | { "status": "claimed", at: number, } | { "status": "silent", at: number, deadline: number, redraw_at: number | null, });

/**
 * The two kinds of bingo.
 */
type Balls = 75 | 90;

type BingoAuto = { running: boolean, seconds: number, next_at: number | null, };

type BingoCall = { ball: number,
/**
 * Such as `B 7`.
 */
call: string, nickname?: string, };

type BingoCard = { id: string, rows: Array<Array<number | null>>, name: string | null, platform?: string, };

type BingoCards = { code: string, total: number, cards: Array<BingoCard>, };

/**
 * What the next game starts with, beside the latecomers.
 */
type BingoCarry = "nothing" | "players" | "cards";

type BingoChatView = {
/**
 * Whether a card wins only when its holder calls bingo.
 */
claims: boolean, on: boolean, keyword: Keyword, card_keyword: Keyword, claim_keyword: Keyword, };

type BingoClosest = { name: string, card: string, needs: number, platform?: string, };

/**
 * The answer to dealing to people: how many got cards, wait for the next game, or were in already.
 */
type BingoDealt = { dealt: number, waiting: number, already: number,
/**
 * The first card that was dealt.
 */
first?: number, };

/**
 * Only a tie's draw has it.
 */
type BingoDetail = { tiebreak: boolean, };

/**
 * A card, checked against the pattern in play.
 */
type BingoMarkedCard = { marked: Array<number>, wins: boolean, needs: number, call: number | null,
/**
 * The numbers that made the pattern.
 */
winning: Array<number>, id: string, rows: Array<Array<number | null>>, name: string | null, platform?: string, };

/**
 * The answer to dealing numbered cards, beside the `cards` themselves.
 */
type BingoNumbered = { code: string, first: number, last: number, };

type BingoPaperCard = { id: string, rows: Array<Array<number | null>>, };

type BingoPattern = { id: string, name: string, shapes: Array<string>, };

/**
 * The named patterns of each kind of bingo, for the editor.
 */
type BingoPatterns = { "75": Array<BingoPattern>, "90": Array<BingoPattern>, };

/**
 * A ball, or the winner of a tie's draw.
 */
type BingoResult = BingoCall | BingoWinner;

type BingoStage = { pattern: string | null, name: string, prize: string | null, win: BingoWin | null, };

type BingoView = View<BingoResult, BingoDetail | null> & { balls: Balls, code: string, called: Array<number>, remaining: number, last: BingoCall | null, stage: number, stages: Array<BingoStage>,
/**
 * Ways of making the pattern in play, each as `#` and `.`, five to a row.
 */
shapes: Array<string>, cards: number,
/**
 * The cards that have no holder.
 */
numbered: number, players: number,
/**
 * How many cards need 0, 1, 2… more balls.
 */
needs: Array<number>, winning_balls: number | null, closest: Array<BingoClosest>, winning_cards: Array<BingoMarkedCard>, spot: BingoMarkedCard | null, rules_wait: boolean, auto: BingoAuto, waiting: number, carry: BingoCarry, };

type BingoWin = { call: number, count: number, winners: Array<BingoWinner>, drawn_from: number | null, };

type BingoWinner = { name: string, card: string, platform?: string, };

type Brand = { theme: Theme,
/**
 * `#rrggbb`, or the theme's own.
 */
accent: string | null,
/**
 * With none, the accent changes nothing but itself, as it does in settings stored without this field.
 */
palette: BrandPalette | null,
/**
 * A picture in the presets folder, as is `background`.
 */
logo: string | null, background: string | null,
/**
 * The name of a font on the computer.
 */
font: string | null,
/**
 * A file in the data folder's `fonts`, which wins over `font`.
 */
font_file: string | null, };

/**
 * A colour that is left out follows from the accent.
 */
type BrandPalette = { base: string | null, highlight: string | null, };

type CalledUp = { game: string, at: number, };

/**
 * What a viewer did.
 */
type ChatAct = { "kind": "chat" } | { "kind": "sub", tier: number, } | { "kind": "gift", count: number, } | { "kind": "cheer", bits: number, } | { "kind": "super_chat", amount_micros: number, currency: string, tier: number, } | { "kind": "tip", amount_micros: number, currency: string, } | { "kind": "raid", viewers: number, } | { "kind": "redemption" } & ChatRedemption | { "kind": "refund" } & ChatRedemption | { "kind": "ban" };

type ChatClaim = { place: number, name: string, } & ({ "status": "not_asked" } | { "status": "waiting", timer: ChatTimer, } | { "status": "claimed", at: number, } | { "status": "silent", at: number, deadline: number, redraw_at: number | null, });

/**
 * What only the panel may see.
 */
type ChatDesk = { gap: ChatGap | null,
/**
 * The ways of paying that earn something, by game or queue.
 */
paid: { [key in string]: Array<string> }, said: Array<ChatSaid>, };

/**
 * A time in which chat may have been missed.
 */
type ChatGap = {
/**
 * `restart`, `unread`, `clock`, `storage`, `rehearsal`, `untold`, `bot`, or the platform that went down.
 */
cause: string, since: number,
/**
 * `None` while it lasts.
 */
until: number | null, };

type ChatLinkStatus = "off" | "connecting" | "connected" | "waiting" | "error";

type ChatMessage = {
/**
 * The platform's id for it, by which repeats are dropped.
 */
id: string | null,
/**
 * Who acted, or who was banned.
 */
viewer: ChatViewer, act: ChatAct,
/**
 * What they wrote, without a `/me` wrapper or a reply's leading mention. It may be empty.
 */
text: string,
/**
 * When it was said, by the host's clock.
 */
at: number,
/**
 * It was said in a partner's channel, whose chat is shared with ours.
 */
is_guest?: boolean,
/**
 * Sent from the panel's rehearsal box, not by a real viewer.
 */
rehearsal: boolean, };

/**
 * What `GET /api/chat` tells beside each source's own part.
 */
type ChatOverview = {
/**
 * Whether any source is set up.
 */
is_on: boolean,
/**
 * The platforms that were being heard and are not.
 */
down: Array<string>, can_post: boolean, posts_on: Array<string>, follower_problem: string | null, received: number, refused: number, messages: Array<ChatMessage>, redeemed: Array<Redeemed>, replies: Array<ChatReply>, unanswered: number, };

/**
 * What the `chat` view of every game has.
 */
type ChatPart = {
/**
 * Answers that could not be posted in chat.
 */
notices: Array<Notice>,
/**
 * Viewers of more than one platform are in play.
 */
mixed: boolean, };

/**
 * Channel points spent on a reward.
 */
type ChatRedemption = {
/**
 * The same each time that this redemption is reported, across restarts too.
 */
id: string, reward_id: string,
/**
 * Empty, and the cost 0, when all that was heard is the chat line that goes with it.
 */
title: string, cost: number,
/**
 * What the reward was created for, such as `ring`. `None` for a reward that the streamer made
 * on Twitch, which can be neither fulfilled nor refunded from here.
 */
purpose: string | null, };

type ChatReply = { text: string, platform: string | null, at: number, sent: boolean, problem: string | null, };

type ChatReward = { id: string, title: string, cost: number, };

/**
 * In the order in which roles are listed.
 */
type ChatRole = "subscriber" | "vip" | "moderator" | "broadcaster" | "follower";

/**
 * An announcement, for the panel's copy button.
 */
type ChatSaid = { game: string, text: string, at: number, };

/**
 * A connection's state, as the panel is told it.
 */
type ChatStanding = { status: ChatLinkStatus, code?: string, message?: string, };

/**
 * As the overlay counts it. Chat is given the stream's delay on top.
 */
type ChatTimer = { ends_at: number, length_ms: number, } | { left_ms: number, };

type ChatTurn = { name: string, platform: string, cause: TurnCause, rehearsal: boolean, };

type ChatViewer = {
/**
 * What a source or a bot calls the platform, in lower case.
 */
platform: string, user_id: string,
/**
 * The account's name, which can differ from the shown one.
 */
login: string, name: string,
/**
 * Sorted, each once.
 */
roles: Array<ChatRole>,
/**
 * 1 to 3 for a subscriber, else 0. Platforms may understate it.
 */
tier: number,
/**
 * The colour of their name in chat, as `#rrggbb`.
 */
colour?: string | null,
/**
 * Stands for every giver who stays anonymous, so it can be given nothing.
 */
is_anonymous?: boolean, };

/**
 * The answer to a draw.
 */
type Drawn<Result = JsonValue> = { seq: number, receipt: string, results: Array<Result>, };

type EntryView = { keyword: Keyword | null, timer: ChatTimer | null, closing: boolean, only: Array<ChatRole>, };

type ErrorAnswer = { error: ErrorDetails, };

type ErrorDetails = { code: string, message: string,
/**
 * Those of a preset that was refused.
 */
problems?: Array<Remark>, };

type GiveawayDesk = { winners: Array<AudienceWinner>, refused: RefusedCounts,
/**
 * Money in another currency than the one that earns tickets, the newest first.
 */
uncounted: Array<Uncounted>, };

/**
 * One ticket for each such amount. 0 is off.
 */
type GiveawayEarn = { bits: number, gifts: number,
/**
 * Of tips and Super Chats together.
 */
tips: Money, currency: string,
/**
 * The most that one viewer can earn.
 */
cap: number, };

/**
 * On top of the one ticket that everyone has. They add up.
 */
type GiveawayTickets = { tier1: number, tier2: number, tier3: number, vip: number, moderator: number, };

type GiveawayView = {
/**
 * `None` unless it is open or closing.
 */
entry: EntryView | null,
/**
 * `None` while everyone has one ticket.
 */
tickets: GiveawayTickets | null,
/**
 * `None` while giving earns nothing.
 */
earn: GiveawayEarn | null,
/**
 * The countdown to a draw that repeats.
 */
repeat: RepeatView | null, claims: Array<ChatClaim>,
/**
 * How many winners have yet to speak.
 */
unclaimed: number, };

type JsonValue = any;

/**
 * Stored as its text. Two keywords are equal when they match the same messages.
 */
type Keyword = string;

/**
 * A language. It is stored and sent as its code alone.
 */
type Language = string;

/**
 * The reading that was taken, in the terms of [`Choices`](super::Choices). Columns go by letter.
 */
type ListChoices = { name_column: string | null, surname_column: string | null, weight_column: string | null, id_column: string | null, header_row: number, sheet: number | null, separator: string | null,
/**
 * Set only for text that is not Unicode, or when the host chose.
 */
encoding: string | null, };

type ListColumn = { letter: string, heading: string, example: string, };

type ListEntrant = { name: string, weight: number, };

/**
 * What the panel shows before anything is replaced.
 */
type ListPreview = { total: number, tickets: number, entrants: Array<ListEntrant>, columns: Array<ListColumn>, sheets: Array<string>, used: ListChoices,
/**
 * Each is also one of the last notes.
 */
questions: { text: string, answers: { label: string, choices: object }[] }[], refusal: ListRefusal | null, notes: Array<string>, rows: Array<ListRows>, };

type ListRefusal = { code: string, message: string, };

/**
 * Why a row did not become an entrant of its own.
 */
type ListRowFate = "unreadable" | "title" | "other_table" | "total" | "filler" | "no_name" | "no_tickets" | "disabled" | "status" | "bot" | "merged" | "added";

type ListRows = { reason: ListRowFate, count: number, text: string, examples: Array<string>, };

type ListedWin = { id: number, name: string | null, prize: string,
/**
 * False when `prize` is only the number of a place.
 */
has_prize: boolean, game: string, state: WinState, key: string | null, key_seen: boolean, login: string | null, platform: string | null, round: number, title: string, place: number | null, at: number,
/**
 * Why it was replaced.
 */
reason: string | null, };

/**
 * A draw that waits for the public beacon, as viewers are shown it.
 */
type LockView = { seq: number, hash: string, count: number, beacon: number, locked_at: number, due_at: number, };

/**
 * The answer to a press that has made a lock.
 */
type Locked = { seq: number, lock: LockView, clock_checked: boolean, };

type LogEntry = { id: number, seq: number, at: number, who: string | null, what: string, won: boolean, delivered: boolean,
/**
 * The reason, if a redraw took this win away.
 */
replaced: string | null,
/**
 * Null for what is no win.
 */
state: WinState | null, login: string | null, platform: string | null, has_key: boolean, };

type Look = {
/**
 * The panel's language.
 */
language: Language,
/**
 * The language of overlays and chat, if it is not the panel's.
 */
audience_language: Language | null,
/**
 * A stamp of the host's own wording, so that pages fetch their texts again when it changes.
 */
words: string,
/**
 * The game that the stage shows.
 */
on_air: string, hidden: boolean,
/**
 * Nothing that is played counts.
 */
rehearsal: boolean,
/**
 * The latest Put on air, which brings that game's board up for a while.
 */
called_up: CalledUp | null, stage_mode: StageMode,
/**
 * A percent of the largest that fits the source.
 */
size: number, position: StagePosition, stage_odds: boolean,
/**
 * The stage leaves after this long with nothing going on. With 0 it stays.
 */
stage_idle_seconds: number, volume: number,
/**
 * The host's own style sheet and sounds by name, each with a stamp of its contents.
 */
files: { [key in string]: string },
/**
 * A stamp of the pictures in the presets folder, so that pages try a missing one again.
 */
pictures: string, theme: Theme,
/**
 * `#rrggbb`, or the theme's own.
 */
accent: string | null,
/**
 * With none, the accent changes nothing but itself, as it does in settings stored without this field.
 */
palette: BrandPalette | null,
/**
 * A picture in the presets folder, as is `background`.
 */
logo: string | null, background: string | null,
/**
 * The name of a font on the computer.
 */
font: string | null,
/**
 * A file in the data folder's `fonts`, which wins over `font`.
 */
font_file: string | null, };

type Money = number;

type NamedLanguage = { code: Language, name: string, };

type NetworkAccess = { on: boolean,
/**
 * Whether a flag has decided it.
 */
fixed: boolean, addresses: Array<string>, };

/**
 * The answer to `GET /api/go`.
 */
type NextStep = { game: string, step: string, };

type Notice = { text: string, until: number, };

/**
 * What the editor offers, in the order of OBS's own lists.
 */
type ObsChoices = { scenes: Array<string>, sources: Array<string>, filters: Array<ObsFilter>, };

type ObsFilter = { source: string, name: string, };

/**
 * One result's claim on a thing.
 */
type ObsHold = {
/**
 * Its job's.
 */
id: string,
/**
 * The result's.
 */
name: string, action: ResultAction, since: number, ends_at: number, };

/**
 * What can go, or has gone.
 */
type OldHistory = { records: number, rounds: number,
/**
 * The time of the last record that goes.
 */
until: number | null, keeps_old_draws: boolean,
/**
 * The games whose round in play keeps old draws.
 */
held_by: Array<string>, folder: string, files: Array<string>, };

type OtherRound = { round: number, game: string, title: string, draws: number,
/**
 * The length of its longest list: names, prizes or balls.
 */
longest_list: number, };

type PastRound = { results: number,
/**
 * The results that the filter asks for, or the wins if it asks for none. `log` has the first few.
 */
matches: number, log: Array<LogEntry>, id: number, game: string, preset: string, title: string, started_at: number, ended_at: number | null, };

/**
 * The answer to a command that adds people.
 */
type PickerAdded = { added: number, entrants: number, };

type PickerClosing = { prizes: Array<PickerWonPrize>,
/**
 * Winners for whom there was no room.
 */
more: number, };

type PickerDesk = { settings: PickerSettings,
/**
 * Without their keys.
 */
prizes: Array<PickerPrize>,
/**
 * The units left of each.
 */
prizes_left: Array<number>, next_prize: number | null, all_at_once: boolean, shelf: Array<PickerShelved>, keep_out_tonight: boolean,
/**
 * Whether tonight's winners are out, or will be once there are any.
 */
keeps_winners_out: boolean,
/**
 * Unless this is so, the panel asks that they stay out of each round that it starts.
 */
host_lets_winners_in: boolean, kept_out: number,
/**
 * The first listed names that have also entered from chat.
 */
twins: Array<string>, lists: Array<PickerList>, preset_waits: boolean, presses: number, revision: number, };

type PickerDetail = { kind: PickerShowKind,
/**
 * A sample of the names in the drum, for the roulette to pass.
 */
reel: Array<string>,
/**
 * The chat colours of the reel and the results, by name.
 */
colours: { [key in string]: string },
/**
 * Spin `n` slows onto result `n`, and rests there for `hold_ms`.
 */
spins: Partial<PickerWinner>[], spin_ms: number, hold_ms: number,
/**
 * Present if the spins are a wheel's, and not the roulette's.
 */
wheel?: PickerWheel, };

type PickerEntrant = { id: string, name: string, weight: number, roles: Array<string>, tier: number, out: PickerOut | null, };

type PickerEntrants = { total: number, entrants: Array<PickerEntrant>, };

type PickerFinalist = { name: string, tickets: number,
/**
 * The place that they went out in.
 */
out: number | null, };

type PickerList = { name: string, entrants: number, };

type PickerMode = "winners" | "order" | "pairs" | "teams" | "tasks" | "elimination";

/**
 * Who may win: anyone if it is empty, or else those with at least one of its roles.
 */
type PickerOnly = Array<PickerRole>;

/**
 * Why an entrant is not in the next draw.
 */
type PickerOut = "absent" | "won_recently" | "replaced" | "won" | "not_for_prize" | "ignored" | "role";

/**
 * While its redraw is being shown, a place has no holder.
 */
type PickerPlace = { place: number, id: string | null, name: string | null, percent: number | null, what: string, prize: string | null, group: number | null, replaced: Array<PickerReplaced>, };

type PickerPlaces = { total: number, places: Array<PickerPlace>, };

type PickerPrize = { name: string,
/**
 * A label's one key.
 */
note: string, quantity?: number,
/**
 * One for each unit, or none.
 */
keys?: Array<string>, do?: Array<ResultAction>, only?: PickerOnly,
/**
 * The length of its spin. With it, a press has one spin however many it draws.
 */
suspense_seconds?: number, emoji?: string | null,
/**
 * A file in the presets folder.
 */
picture?: string | null, };

type PickerPrizeLeft = { remaining: number,
/**
 * The units that count against a quantity under this name.
 */
taken: number, name: string,
/**
 * A label's one key.
 */
note: string, quantity?: number,
/**
 * One for each unit, or none.
 */
keys?: Array<string>, do?: Array<ResultAction>, only?: PickerOnly,
/**
 * The length of its spin. With it, a press has one spin however many it draws.
 */
suspense_seconds?: number, emoji?: string | null,
/**
 * A file in the presets folder.
 */
picture?: string | null, };

/**
 * The prizes for the host's editor.
 */
type PickerPrizes = {
/**
 * Each with the keys that are not out.
 */
prizes: Array<PickerPrizeLeft>,
/**
 * The units that are out of prizes that are no longer listed.
 */
retired: Array<[string, number]>, };

type PickerReplaced = { name: string, reason: string, };

/**
 * A name, and what the mode of the draw says of it.
 */
type PickerResult = { name: string, prize?: string,
/**
 * From 1, like `pair` and `team`.
 */
task?: number,
/**
 * Null for the bye.
 */
pair?: number | null, team?: number,
/**
 * The seats that they won in an elimination's field.
 */
seats?: number,
/**
 * Whether they were knocked out.
 */
out?: boolean, };

/**
 * A role that a prize can ask of its winner.
 */
type PickerRole = "subscriber" | "vip" | "moderator" | "follower";

/**
 * A line of an order, or of pairs, teams or tasks.
 */
type PickerRow = { name: string, task?: string, group?: number, };

/**
 * How a round is played. A preset sets these, and the host can change them in the panel.
 */
type PickerSettings = { mode: PickerMode, style: PickerStyle,
/**
 * Winners of one press.
 */
count: number, repeats: boolean,
/**
 * Whether the round's earlier winners take part in its later presses.
 */
stay_in: boolean,
/**
 * 0 keeps nobody out.
 */
keep_out_days: number, teams: number,
/**
 * Between the shows of an automatic elimination.
 */
pause_seconds: number, tasks: Array<string>, };

type PickerShare = { name: string | null, people: number, tickets: number, tickets_each: number | null, percent: number, };

/**
 * A label's note that was won or has lost its prize.
 */
type PickerShelved = { prize: string, note: string, winner: string | null, };

type PickerShowKind = "winners" | "arrangement" | "seats" | "knock-out";

type PickerSlice = { name: string, weight: number, };

type PickerStock = { name: string, quantity: number, remaining: number, };

type PickerStyle = "roulette" | "wheel";

type PickerView = View<PickerResult, PickerDetail> & { mode: PickerMode, count: number, repeats: boolean,
/**
 * People and tickets in the next draw.
 */
in_drum: number, tickets: number,
/**
 * The next prize.
 */
prize: string | null, prize_art: Art,
/**
 * Who may win it.
 */
only: PickerOnly,
/**
 * How many winners the next press draws, if there are people enough.
 */
next_count: number, stock: Array<PickerStock>,
/**
 * All of the winners, while the host has them on the board.
 */
closing: PickerClosing | null, places: number, winners: Array<PickerWinner>, board: Array<PickerRow>, field: Array<PickerFinalist>, odds: Array<PickerShare>,
/**
 * Those in the next draw, if they are shown on a wheel.
 */
wheel: Array<PickerSlice> | null, entrants: number, newest: Array<string>,
/**
 * The platform of each of the newest.
 */
newest_from: Array<string | null>,
/**
 * The chat colours of the newest, by name.
 */
colours: { [key in string]: string }, auto: boolean, };

/**
 * The wheel that a show spins.
 */
type PickerWheel = { slices: Array<PickerSlice>,
/**
 * The slice that each spin stops on.
 */
stops: Array<number>, };

/**
 * A place as the audience sees it.
 */
type PickerWinner = { place: number, name: string, platform?: string, prize: string | null, percent: number, replaces: string | null, emoji?: string | null,
/**
 * A file in the presets folder.
 */
picture?: string | null, };

type PickerWonPrize = { prize: string | null, names: Array<string>, emoji?: string | null,
/**
 * A file in the presets folder.
 */
picture?: string | null, };

/**
 * A file in the list of presets.
 */
type PresetEntry = { id: string, game: string | null, title: string, language: Language | null, bundled: boolean,
/**
 * Its problems as lines of text.
 */
error: string | null, problems: Array<Remark>, advice: Array<Remark>, };

/**
 * The answer to `GET /api/presets`, and the panel's message.
 */
type PresetList = { type: string, folder: string, presets: Array<PresetEntry>,
/**
 * The files past the limit.
 */
left_out: number, };

/**
 * What saving some values would give.
 */
type PresetPreview = { problems: Array<Remark>, advice: Array<Remark>,
/**
 * The game's figures, as `glassdrum check --json` has them.
 */
check: JsonValue | null, };

type PrizeKind = "prize" | "blank";

/**
 * A prize as pages and scripts are told of it.
 */
type PrizeOdds = { name: string, kind: PrizeKind, weight: number, quantity: number | null, remaining: number | null, drawn: number, percent: number, emoji?: string | null,
/**
 * A file in the presets folder.
 */
picture?: string | null, };

type ProofContents = {
/**
 * Oldest first.
 */
others: Array<OtherRound>, };

/**
 * A win as the audience may see it.
 */
type PublicWin = { name: string, platform: string | null,
/**
 * The title of its round, if it had no prize.
 */
prize: string, game: string, };

type QuotaUsage = { used: number, limit: number, minutes_left: number, resets_at: number, };

/**
 * The latest redemption of a reward that the streamer made, by which the host can choose that reward.
 */
type Redeemed = { id: string,
/**
 * Empty, and the cost 0, if the source does not tell them.
 */
title: string, cost: number, name: string, text: string, at: number, };

type ReelsAuto = { left: number, };

type ReelsBalance = { coins: number, };

type ReelsBonus = { step: ReelsBonusStep, for: string | null, stake: number, pick_multiplier: number | null, free_left: number, free_played: number, won: number, due_at: number, };

type ReelsBonusStep = "pick" | "free_spins";

type ReelsDesk = {
/**
 * The first names that have two balances.
 */
twins: Array<string>, };

type ReelsDetail = {
/**
 * Where the reels rested.
 */
from: Array<number>,
/**
 * The spinner's coins once the stake is paid.
 */
balance: number,
/**
 * For each win in turn.
 */
step_ms: number,
/**
 * From the show's end until the machine is at rest.
 */
hold_ms: number, };

type ReelsFigures = {
/**
 * The paths across the screen.
 */
ways: number,
/**
 * The share of them that can win: 100 in ways mode.
 */
cover_percent: number, regular_percent: number, scatter_percent: number,
/**
 * Of pick bonuses that a paid spin opens.
 */
bonus_percent: number,
/**
 * Of all that is won during free spins, pick bonuses and retriggers included.
 */
free_spins_percent: number, total_percent: number, pick_chance_percent: number, free_spins_chance_percent: number, paytable: Array<ReelsPayRow>, hit_percent: number,
/**
 * False for an estimate.
 */
hit_exact: boolean, };

type ReelsFreeSpinsRule = {
/**
 * The scatters that start them, or add as many again.
 */
count: number, spins: number, multiplier: number, };

type ReelsLeaderboard = { total: number, leaders: Array<ReelsStanding>, };

type ReelsMode = "ways" | "lines";

type ReelsPayRow = { symbol: string, length: number,
/**
 * Coins at bet 1, or for a scatter multiples of the spin's cost.
 */
pay: number,
/**
 * The chance that this row is paid: on a spin, but for a line's symbols on any one line.
 */
percent: number, };

type ReelsPickFields = { choice: number, times: number, multiplier: number, };

type ReelsPickRule = {
/**
 * The scatters that open it.
 */
count: number,
/**
 * Equally likely, each in multiples of the spin's cost.
 */
prizes: Array<number>,
/**
 * Seconds until it picks itself.
 */
wait: number, };

type ReelsPrize = { name: string, symbol: string, length: number, quantity: number | null, remaining: number | null, };

type ReelsResult = { bet: number,
/**
 * The price of a spin at this bet, whoever paid it.
 */
stake: number,
/**
 * Taken from the spinner.
 */
cost: number, coins: number,
/**
 * The spinner's coins afterwards.
 */
balance: number, tier: ReelsTier,
/**
 * The stream prizes that were won.
 */
prizes: Array<string>,
/**
 * What a run of free spins has won, on the draw that ends it.
 */
free_total: number | null, } & (ReelsSpinFields | ReelsPickFields);

type ReelsSpinFields = { stops: Array<number>,
/**
 * Symbols' ids: reels from the left, each from the top.
 */
screen: Array<Array<string>>, wins: Array<ReelsWin>, free: boolean, house: boolean, opens_pick: boolean, free_spins: number, };

type ReelsStanding = { name: string, coins: number, };

type ReelsSymbol = { id: string, name?: string | null, kind: ReelsSymbolKind,
/**
 * By run length, or for a scatter by count.
 */
pays?: { [key in number]: number }, multiplier?: number, pick?: ReelsPickRule | null, free_spins?: ReelsFreeSpinsRule | null, emoji?: string | null,
/**
 * A file in the presets folder.
 */
picture?: string | null, };

type ReelsSymbolKind = "plain" | "wild" | "scatter";

type ReelsTier = "none" | "small" | "win" | "big";

type ReelsView = View<ReelsResult, ReelsDetail> & { rows: number, mode: ReelsMode, symbols: Array<ReelsSymbol>,
/**
 * Indexes into `symbols`.
 */
strips: Array<Array<number>>, lines: Array<Array<number>>,
/**
 * The numbers, from 1, of the lines that are on.
 */
active: Array<number>, bets: Array<number>, bet: number, cost: number, coins: number, stops: Array<number>, spinner: ReelsStanding | null, bonus: ReelsBonus | null, prizes: Array<ReelsPrize>, odds: ReelsFigures, staked: number, won: number, spinners: number, leaders: Array<ReelsStanding>, auto: ReelsAuto | null, };

type ReelsWin = { symbol: string, length: number, ways: number, pay: number, multiplier: number, coins: number, line: number | null, scatter: boolean,
/**
 * The rows that take part, by reel.
 */
cells: Array<Array<number>>, };

type RefusedCounts = { total: number, over_limit: number, checking: number,
/**
 * Moves with every change, which tells the panel to search again.
 */
revision: number, };

type Remark = { line: number, column: number, path: string, message: string, };

type RepeatView = { seconds: number, timer: ChatTimer, };

/**
 * A kind of reply, for the panel's editor.
 */
type ReplyDescription = { kind: string, usual: string, placeholders: Array<string>, };

/**
 * One entry of a `do` list. It serialises to the keys of the file.
 */
type ResultAction = { timer: number, } | { obs_scene: string, seconds?: number, } | { obs_source: string, seconds?: number, } | { obs_filter: string, source: string, seconds?: number, } | { streamerbot: string, } | { webhook: string, };

/**
 * A prize that came up in this round, and is no longer on the board.
 */
type RetiredPrize = { name: string, drawn: number, };

type RingDetail = {
/**
 * The cell where the light last stopped, and so starts.
 */
from: number, };

/**
 * A result in the log, under the name that it had.
 */
type RingLogged = { for?: string, cell: number, name: string, kind: PrizeKind, };

type RingResult = { cell: number, name: string, kind: PrizeKind, };

type RingView = View<RingResult, RingDetail> & {
/**
 * The latest results, oldest first.
 */
log: Array<RingLogged>, retired: Array<RetiredPrize>,
/**
 * Clockwise from top left, with null for a gap.
 */
cells: Array<PrizeOdds | null>, blank_percent: number, };

type RoundList = { total: number, rounds: Array<PastRound>, };

type RoundLog = { round: RoundSummary, total: number, log: Array<LogEntry>, };

type RoundStatus = "ready" | "showing" | "over";

type RoundSummary = { id: number, game: string, preset: string, title: string, started_at: number, ended_at: number | null, };

/**
 * Every field has a default, so settings stored by an earlier version still open.
 */
type Settings = { speed: Speed,
/**
 * How late viewers see the stream.
 */
delay_seconds: number,
/**
 * Whether a game that can draw by public beacon does so, unless a request says otherwise.
 */
beacon: boolean,
/**
 * Whether the panel has finished with its three first steps.
 */
guided: boolean,
/**
 * The game that the host chose, which comes back on air after another has borrowed the stage.
 */
home: string,
/**
 * The looks that the host has saved, by name.
 */
looks: { [key in string]: Brand }, wording: Wording,
/**
 * The panel's language.
 */
language: Language,
/**
 * The language of overlays and chat, if it is not the panel's.
 */
audience_language: Language | null,
/**
 * A stamp of the host's own wording, so that pages fetch their texts again when it changes.
 */
words: string,
/**
 * The game that the stage shows.
 */
on_air: string, hidden: boolean,
/**
 * Nothing that is played counts.
 */
rehearsal: boolean,
/**
 * The latest Put on air, which brings that game's board up for a while.
 */
called_up: CalledUp | null, stage_mode: StageMode,
/**
 * A percent of the largest that fits the source.
 */
size: number, position: StagePosition, stage_odds: boolean,
/**
 * The stage leaves after this long with nothing going on. With 0 it stays.
 */
stage_idle_seconds: number, volume: number,
/**
 * The host's own style sheet and sounds by name, each with a stamp of its contents.
 */
files: { [key in string]: string },
/**
 * A stamp of the pictures in the presets folder, so that pages try a missing one again.
 */
pictures: string, theme: Theme,
/**
 * `#rrggbb`, or the theme's own.
 */
accent: string | null,
/**
 * With none, the accent changes nothing but itself, as it does in settings stored without this field.
 */
palette: BrandPalette | null,
/**
 * A picture in the presets folder, as is `background`.
 */
logo: string | null, background: string | null,
/**
 * The name of a font on the computer.
 */
font: string | null,
/**
 * A file in the data folder's `fonts`, which wins over `font`.
 */
font_file: string | null, };

type Show<Result = JsonValue, Detail = JsonValue> = { seq: number, receipt: string, starts_at: number, ends_at: number, speed: Speed,
/**
 * All of the draw's results, of which `results` holds the first.
 */
count: number, results: Array<Result>, for: string | null, detail: Detail, };

type Speed = "show" | "fast" | "instant";

type StageMode = "auto" | "always";

type StagePosition = "top-left" | "top" | "top-right" | "left" | "center" | "right" | "bottom-left" | "bottom" | "bottom-right";

type StreamerBotDetails = {
/**
 * Empty for the usual one.
 */
address: string | null, has_password: boolean, platforms: Array<string>, can_post: boolean, };

/**
 * What is switched in OBS for a while.
 */
type SwitchesMessage = { type: "obs_switches", holds: Array<ObsHold>,
/**
 * Why something that is due has not been switched back.
 */
problem: string | null, };

type Theme = "neon" | "velvet" | "bright" | "broadcast";

type TimerView = { id: number, name: string, for: string | null,
/**
 * Null while it is paused.
 */
ends_at: number | null,
/**
 * Null while it runs.
 */
left_ms: number | null, length_ms: number, };

/**
 * The message for overlays, and the answer to `GET /api/timers`.
 */
type TimersMessage = { type: "timers", timers: Array<TimerView>, };

type Tonight = { total: number,
/**
 * The newest of them, oldest first.
 */
wins: Array<PublicWin>, };

type TurnCause = "command" | "reward" | "sub" | "gift" | "cheer" | "super_chat" | "tip" | "raid";

/**
 * Why a turn was not played.
 */
type TurnMiss = "off" | "ignored" | "anonymous" | "cooldown" | "cap" | "full" | "round_over" | "skipped" | "banned" | "failed" | "restored";

/**
 * A queue as viewers see it.
 */
type TurnsView = { earn: WaysToEarn,
/**
 * The word for a choice that the player has to make, in a game that has one.
 */
pick_keyword: Keyword | null, playing: ChatTurn | null, next: Array<ChatTurn>, waiting: number, paused: boolean, };

type TwitchAccount = { client_id: string | null,
/**
 * The release has no application of its own to sign in with.
 */
needs_client_id: boolean, login: string | null,
/**
 * The code to confirm on Twitch, and the page for it.
 */
user_code: string | null, link: string | null, };

type TwitchDetails = { channel: string | null, };

/**
 * Money in another currency, for the host to count by hand.
 */
type Uncounted = { name: string, amount: Money, currency: string, at: number, };

type Unplayed = { name: string, cause: TurnCause, reason: TurnMiss, platform: string,
/**
 * It was paid for with channel points that can't be given back from here.
 */
no_refund: boolean, at: number, };

/**
 * What every game's view has.
 */
type View<Result = JsonValue, Detail = JsonValue> = { preset: string, title: string, round: number, status: RoundStatus, draws: number,
/**
 * What the big button would do.
 */
step: string, show: Show<Result, Detail> | null,
/**
 * Null while chat has no part in the game.
 */
chat: (ChatPart & Partial<GiveawayChat>) | null, lock?: LockView, };

type WaysToEarn = { keyword: Keyword | null,
/**
 * Its name, which is empty for a reward of the host's own that they have not named.
 */
reward: string | null, sub: boolean, super_chat: boolean, gifts: number, bits: number, tips: number, currency: string, raiders: number, };

type WebhookEntry = { name: string, is_discord: boolean, };

type WebhookList = { webhooks: Array<WebhookEntry>, };

/**
 * Every wheel that can be spun.
 */
type WheelDesk = { wheels: Array<WheelListed>, };

type WheelDetail = { outcome: WheelOutcome, };

type WheelKind = "prize" | "task";

type WheelListed = { id: string, title: string, is_spent: boolean, };

type WheelLogged = { name: string, outcome: WheelOutcome, for: string | null, };

/**
 * What a result means for whoever spun.
 */
type WheelOutcome = "prize" | "task" | "blank";

type WheelResult = { wheel: string,
/**
 * Its position among the wheel's slices, from 0.
 */
slice: number, name: string, };

type WheelSlice = { colour: string | null, name: string, kind: PrizeKind, weight: number, quantity: number | null, remaining: number | null, drawn: number, percent: number, emoji?: string | null,
/**
 * A file in the presets folder.
 */
picture?: string | null, };

type WheelView = View<WheelResult, WheelDetail> & {
/**
 * Its preset's id.
 */
wheel: string, kind: WheelKind,
/**
 * Clockwise. One that is spent stays in the list, with no chance.
 */
slices: Array<WheelSlice>,
/**
 * Nothing but blanks is left on it.
 */
is_spent: boolean,
/**
 * Its latest results, oldest first.
 */
log: Array<WheelLogged>, };

type WinList = { total: number, wins: Array<ListedWin>, };

type WinState = "owed" | "delivered" | "replaced" | "unclaimed" | "void";

type WinnerWords = { at: number, text: string, };

type WithId<Row> = { id: number, } & Row;

/**
 * `usual` and `own` are each a text, or its plural forms.
 */
type Word = { place: string, key: string, usual: JsonValue, own: JsonValue, };

/**
 * The answer to `GET /api/words`.
 */
type WordList = { language: Language, languages: Array<NamedLanguage>, words: Array<Word>, };

/**
 * It is copied into every turn, so each version is kept for the program's life. A person types them.
 */
type Wording = Record<string, Record<string, JsonValue>>;

type YouTubeDetails = {
/**
 * A stream's id, or a channel's id or handle.
 */
video: string | null,
/**
 * The id of the stream whose chat has been found.
 */
found: string | null, reading: boolean, quota: QuotaUsage, };
