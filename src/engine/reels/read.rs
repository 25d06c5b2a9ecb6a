//! Reads a reels preset. Only a machine that can't be played is refused; the rest gets advice.

use std::collections::BTreeMap;

use super::lines::SET_SIZES;
use super::machine::Machine;
use super::returns::{self, Returns};
use super::rules::*;
use crate::engine::preset::{Field, Fields};
use crate::msg;

const NAME_MAX: usize = 24;
const PRIZE_NAME_MAX: usize = 40;
const PRIZES_MAX: usize = 12;
const QUANTITY_MAX: i64 = 999;
const BETS_MAX: usize = 12;
const FREE_SPINS_MAX: i64 = 100;
const WAIT_MAX_S: i64 = 600;
const STARTING_COINS_MAX: i64 = 1_000_000_000;
const CELLS_MAX: usize = *REELS.end() * *ROWS.end();

const DEFAULT_COST: u64 = 25;
const DEFAULT_BETS: [u64; 4] = [1, 2, 5, 10];
const DEFAULT_COINS: u64 = 10_000;
const DEFAULT_WAIT_S: u64 = 20;

pub(super) fn read(fields: &Fields) -> Option<Rules> {
    let rows = fields.get("rows").map_or(Some(3), |rows| rows.whole(3..=*ROWS.end() as i64));
    let (cost, lines) = (fields.get("cost"), fields.get("lines"));
    let implied = if lines.is_some() { Mode::Lines } else { Mode::Ways };
    let modes = [("ways", Mode::Ways), ("lines", Mode::Lines)];
    let mode = fields.get("mode").map_or(Some(implied), |mode| mode.choice(&modes));
    let bets = fields.get("bets").map_or(Some(DEFAULT_BETS.to_vec()), |bets| read_bets(&bets));
    let coins = fields.get("coins").map_or(Some(DEFAULT_COINS), |coins| coins.whole(1..=STARTING_COINS_MAX));
    let (strips_field, symbols_field) = (fields.require("strips"), fields.require("symbols"));
    let prizes = fields.get("prizes");

    let places = symbols_field.and_then(|list| list.list(SYMBOLS_MAX))?;
    let (rows, mode) = (rows.unwrap_or(3), mode.unwrap_or(implied));
    let symbols = read_symbols(&places, mode)?;
    let strips = strips_field.as_ref().and_then(|strips| read_strips(strips, &symbols, rows));
    let prizes = prizes
        .map_or(Some(Vec::new()), |list| each(&list.list(PRIZES_MAX)?, |prize| read_prize(prize, &symbols)));
    let (cost, lines) = match mode {
        Mode::Ways => {
            lines.inspect(|lines| lines.advise(msg!("reels.lines_unused")));
            (Some(cost.map_or(Some(DEFAULT_COST), |cost| cost.whole(1..=COST_MAX))?), None)
        }
        Mode::Lines => {
            cost.inspect(|cost| cost.advise(msg!("reels.cost_unused")));
            (None, Some(read_lines(&fields.require("lines")?, strips.as_ref()?.len(), rows)?))
        }
    };
    let (bets, coins, strips, prizes) = (bets?, coins?, strips?, prizes?);
    let rules = Rules { rows, mode, cost, lines, bets, coins, strips, symbols, prizes };
    review(&Machine::new(&rules), &strips_field?, &places)?;
    Some(rules)
}

/// Reads every value, so that each reports its own fault, before giving up on any.
fn each<'a, T>(fields: &[Field<'a>], read: impl FnMut(&Field<'a>) -> Option<T>) -> Option<Vec<T>> {
    fields.iter().map(read).collect::<Vec<_>>().into_iter().collect()
}

fn read_numbers(field: &Field, most: usize, range: std::ops::RangeInclusive<i64>) -> Option<Vec<u64>> {
    let numbers = each(&field.list(most)?, |number| number.whole(range.clone()))?;
    if numbers.is_empty() { field.wrong(msg!("reels.want_numbers")) } else { Some(numbers) }
}

fn read_bets(field: &Field) -> Option<Vec<u64>> {
    let mut bets = read_numbers(field, BETS_MAX, 1..=BET_MAX)?;
    bets.sort_unstable();
    bets.dedup();
    Some(bets)
}

fn read_name(field: &Field, max: usize) -> Option<String> {
    let name = field.text(max)?;
    if name.is_empty() { field.wrong(msg!("reels.want_name")) } else { Some(name) }
}

/// Symbols with a wrong pay or bonus are kept, so that the strips can still be checked against them.
fn read_symbols(places: &[Field], mode: Mode) -> Option<Vec<Symbol>> {
    let symbols = each(places, |place| read_symbol(place, mode))?;
    for (index, (symbol, place)) in symbols.iter().zip(places).enumerate() {
        let earlier =
            |test: &dyn Fn(&Symbol) -> bool| symbols[..index].iter().filter(|one| test(one)).count();
        if earlier(&|other| other.id == symbol.id) > 0 {
            place.problem(msg!("reels.same_id", id = symbol.id.as_str()));
        }
        if symbol.kind == Kind::Wild && earlier(&|other| other.kind == Kind::Wild) >= WILDS_MAX {
            place.problem(msg!("reels.too_many_wilds", max = WILDS_MAX));
            return None;
        }
        if symbol.pick.is_some() && earlier(&|other| other.pick.is_some()) > 0 {
            place.problem(msg!("reels.second_bonus", key = "pick"));
        }
        if symbol.free_spins.is_some() && earlier(&|other| other.free_spins.is_some()) > 0 {
            place.problem(msg!("reels.second_bonus", key = "free_spins"));
        }
    }
    Some(symbols)
}

fn read_symbol(place: &Field, mode: Mode) -> Option<Symbol> {
    let fields = place.table()?;
    let id = fields.require("id").and_then(|id| read_name(&id, NAME_MAX));
    let name = fields.get("name").and_then(|name| name.text(NAME_MAX)).filter(|name| !name.is_empty());
    let art = fields.art();
    let kinds = [("plain", Kind::Plain), ("wild", Kind::Wild), ("scatter", Kind::Scatter)];
    let kind = fields.get("kind").and_then(|kind| kind.choice(&kinds)).unwrap_or(Kind::Plain);
    let only_for = |key: &'static str, owner: Kind, word: &str| {
        let field = fields.get(key)?;
        if kind != owner {
            field.problem(msg!("reels.wrong_kind", key = key, kind = word));
        }
        (kind == owner).then_some(field)
    };
    let (pays, multiplier) = (fields.get("pays"), only_for("multiplier", Kind::Wild, "wild"));
    if kind == Kind::Wild && mode == Mode::Ways {
        pays.iter().chain(&multiplier).for_each(|field| field.advise(msg!("reels.wild_in_ways")));
    }
    let pays = pays.and_then(|pays| read_pays(&pays)).unwrap_or_default();
    let multiplier = multiplier.and_then(|multiplier| multiplier.whole(1..=MULTIPLIER_MAX));
    let pick = only_for("pick", Kind::Scatter, "scatter").and_then(|pick| read_pick(&pick));
    let free_spins = only_for("free_spins", Kind::Scatter, "scatter").and_then(|free| read_free_spins(&free));
    Some(Symbol { id: id?, name, art, kind, pays, multiplier, pick, free_spins })
}

fn read_pays(field: &Field) -> Option<BTreeMap<usize, u64>> {
    let entries = field.table()?.entries();
    let pays = entries.iter().filter_map(|(key, pay)| {
        let length = key.parse().ok().filter(|length| (1..=CELLS_MAX).contains(length));
        if length.is_none() {
            pay.problem(msg!("reels.bad_length", max = CELLS_MAX));
        }
        length.zip(pay.whole(0..=PAY_MAX))
    });
    Some(pays.collect())
}

fn read_count(fields: &Fields) -> Option<usize> {
    fields.get("count").map_or(Some(3), |count| count.whole(1..=CELLS_MAX as i64))
}

fn read_pick(field: &Field) -> Option<Pick> {
    let fields = field.table()?;
    let count = read_count(&fields);
    let prizes = fields.require("prizes").and_then(|prizes| read_numbers(&prizes, PRIZES_MAX, 0..=PAY_MAX));
    let wait = fields.get("wait").map_or(Some(DEFAULT_WAIT_S), |wait| wait.whole(1..=WAIT_MAX_S));
    Some(Pick { count: count?, prizes: prizes?, wait: wait? })
}

fn read_free_spins(field: &Field) -> Option<FreeSpins> {
    let fields = field.table()?;
    let count = read_count(&fields);
    let spins = fields.require("spins").and_then(|spins| spins.whole(1..=FREE_SPINS_MAX));
    let multiplier = fields.get("multiplier").map_or(Some(1), |times| times.whole(1..=MULTIPLIER_MAX));
    Some(FreeSpins { count: count?, spins: spins?, multiplier: multiplier? })
}

fn read_id<'s>(field: &Field, symbols: &'s [Symbol]) -> Option<&'s Symbol> {
    field.choice(&symbols.iter().map(|symbol| (symbol.id.as_str(), symbol)).collect::<Vec<_>>())
}

fn read_strips(field: &Field, symbols: &[Symbol], rows: usize) -> Option<Vec<Vec<String>>> {
    let strips = field.list(*REELS.end())?;
    if !REELS.contains(&strips.len()) {
        field.problem(msg!("reels.too_few_reels", min = *REELS.start(), max = *REELS.end()));
        return None;
    }
    each(&strips, |strip| {
        let stops = each(&strip.list(STOPS_MAX)?, |stop| Some(read_id(stop, symbols)?.id.clone()))?;
        if stops.len() < rows {
            strip.problem(msg!("reels.short_strip", rows = rows));
            return None;
        }
        Some(stops)
    })
}

fn read_lines(field: &Field, reels: usize, rows: usize) -> Option<Lines> {
    if !field.is_list() {
        let size = field.as_whole().and_then(|size| SET_SIZES.into_iter().find(|set| *set as i64 == size));
        let size = size.or_else(|| field.wrong(msg!("reels.want_lines")))?;
        let paths = rows.pow(reels as u32);
        if size > paths {
            field.problem(msg!("reels.set_too_large", max = paths));
        }
        return Some(Lines::Set(size));
    }
    let places = field.list(LINES_MAX)?;
    let lines = each(&places, |line| {
        let path: Vec<usize> = each(&line.list(*REELS.end())?, |row| row.whole(0..=rows as i64 - 1))?;
        if path.len() == reels { Some(path) } else { line.wrong(msg!("reels.want_line", reels = reels)) }
    })?;
    for (index, place) in places.iter().enumerate() {
        if let Some(twin) = lines[..index].iter().position(|line| *line == lines[index]) {
            place.advise(msg!("reels.same_line", line = twin + 1));
        }
    }
    if lines.is_empty() { field.wrong(msg!("reels.want_lines")) } else { Some(Lines::List(lines)) }
}

fn read_prize(field: &Field, symbols: &[Symbol]) -> Option<Prize> {
    let fields = field.table()?;
    let name = fields.require("name").and_then(|name| read_name(&name, PRIZE_NAME_MAX));
    let symbol = fields.require("symbol").and_then(|symbol| read_id(&symbol, symbols));
    let length = fields.require("length").and_then(|length| length.whole(1..=CELLS_MAX as i64));
    let quantity = fields.get("quantity").and_then(|quantity| quantity.whole(1..=QUANTITY_MAX));
    let actions = fields.actions();
    let (symbol, length) = (symbol?, length?);
    if symbol.pay(length) == 0 {
        field.problem(msg!("reels.prize_without_win", symbol = symbol.label(), length = length));
    }
    Some(Prize { name: name?, symbol: symbol.id.clone(), length, quantity, actions })
}

/// Looks at the machine as a whole.
fn review(machine: &Machine, strips: &Field, places: &[Field]) -> Option<()> {
    let Rules { rows, bets, coins, symbols, .. } = &machine.rules;
    for (index, (symbol, place)) in symbols.iter().zip(places).enumerate() {
        if returns::never_ends(machine, index) {
            place.problem(msg!("reels.endless"));
            return None;
        }
        let longest = machine.strips.len() * if symbol.kind == Kind::Scatter { *rows } else { 1 };
        let shortest = symbol.pays.keys().next().copied().unwrap_or(longest + 1);
        let gap = (shortest..=longest).find(|length| !symbol.pays.contains_key(length));
        let name = symbol.label();
        if !machine.strips.iter().any(|strip| strip.contains(&index)) {
            place.advise(msg!("reels.unused_symbol", symbol = name));
        } else if symbol.pays.keys().any(|length| *length > longest) {
            place.advise(msg!("reels.pay_out_of_reach", symbol = name, max = longest));
        } else if let Some(length) = gap.filter(|_| symbol.kind != Kind::Scatter) {
            place.advise(msg!("reels.pay_gap", symbol = name, length = length));
        }
    }
    let total = Returns::of(machine).total_percent;
    if total > 100.0 {
        strips.advise(msg!("reels.generous", percent = format!("{total:.2}")));
    }
    if machine.cost(&machine.all_lines()) * bets[0] > *coins {
        strips.advise(msg!("reels.too_dear", coins = *coins));
    }
    Some(())
}
