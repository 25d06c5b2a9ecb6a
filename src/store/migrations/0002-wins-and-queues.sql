-- Format 2. Documents and rows hold fields that a reader of format 1 would lose or take for damage.

-- Stock is counted by a prize's name. The ring and the reels counted it by position.
update documents set json = json_set(json_remove(json, '$.board.drawn'), '$.board.stock', json((
  select json_group_array(json_object('name', name, 'twin', twin, 'count', count)) from (
    select cell.value ->> 'name' as name,
           row_number() over (partition by lower(cell.value ->> 'name') order by cell.key) - 1 as twin,
           documents.json -> '$.board.drawn' ->> cell.key as count
    from json_each(documents.json, '$.board.cells') as cell
  ) where name != '' and count > 0
))) where name = 'ring/state';

update documents set json = json_set(json_remove(json, '$.given'), '$.stock', json((
  select json_group_array(json_object('name', name, 'twin', twin, 'count', count)) from (
    select prize.value ->> 'name' as name,
           row_number() over (partition by lower(prize.value ->> 'name') order by prize.key) - 1 as twin,
           documents.json -> '$.given' ->> prize.key as count
    from game_rows, json_each(game_rows.json, '$.setup.rules.prizes') as prize
    where game = 'reels' and list = 'setup'
  ) where count > 0
))) where name = 'reels/state';

-- Where format 1 dropped history, it left names in free pages. This has them cleared; see forget.rs.
insert into documents select 'scrub-due', 'true' where (select min(seq) from ledger) > 1;

-- Each game's part in chat, and each queue of turns, has a row of its own.
insert into game_rows (game, list, id, json)
select game, 'picker-state', id, json_remove(json, '$.gap', '$.commands_since', '$.paused', '$.rounds', '$.last_turn_id')
from game_rows where game = 'audience' and list = 'state'
union all
select game, 'ring-state', id, json_object('paused', json -> '$.paused[0]', 'round', json -> '$.rounds[0]')
from game_rows where game = 'audience' and list = 'state'
union all
select game, 'reels-state', id, json_object('paused', json -> '$.paused[1]', 'round', json -> '$.rounds[1]')
from game_rows where game = 'audience' and list = 'state';

update game_rows
set json = json_remove(json, '$.giveaway', '$.entry', '$.press', '$.winners', '$.paused', '$.rounds')
where game = 'audience' and list = 'state';

-- The look. A folder that has been used keeps the one that it had, which settings without `stage_mode`
-- stand for. A new folder has no ledger yet, and starts with the defaults.
insert or ignore into documents (name, json) select 'settings', '{}' where exists (select 1 from ledger);

-- A win's state is `replaced` if it has that reason, else `delivered` if ticked, else `lost`, else owed.
alter table results add column lost text check (lost in ('unclaimed', 'void'));
alter table results add column place integer;    -- From 1, in a game that numbers its wins.
alter table results add column platform text;    -- The two after it are for the host alone.
alter table results add column login text;
alter table results add column key text;
alter table results add column key_seen integer not null default 0;  -- Shown, copied or delivered.
alter table results add column is_stock integer not null default 0;
alter table results add column has_no_prize integer not null default 0;
create index newest_wins on results (id) where won;

-- The picker's prizes went by place, and a note stayed with its prize. Each prize that is won in the
-- round in play is counted, and its note becomes that win's key. It may have been copied.
create temp table won_prizes as
  select place.id as position, place.json ->> '$.place.name' as who, place.json ->> '$.place.what' as what,
         nullif(state.json -> '$.prizes.list' -> place.id ->> 'note', '') as note,
         (select json ->> '$.round.id' from documents where name = 'picker/round') as round
  from game_rows as place, documents as state
  where place.game = 'picker' and place.list = 'places' and place.id < 100 and place.json ->> '$.place.named'
    and state.name = 'picker/state' and state.json ->> '$.settings.mode' in ('winners', 'elimination');

update documents set json = json_set(json, '$.prizes.labels', json((
  select json_group_array(json_object('name', what, 'twin', 0, 'count', count))
  from (select what, count(*) as count from won_prizes group by what)
))) where name = 'picker/state';

update results set key = won_prizes.note, key_seen = won_prizes.note is not null
  from won_prizes where results.round = won_prizes.round and won and replaced is null
    and results.who = won_prizes.who and results.what = won_prizes.what;

update game_rows set json = json_set(json,
    '$.place.award', json_object('key', note, 'key_seen', json('true')),
    '$.place.state', iif(exists (
      select 1 from results where results.round = won_prizes.round and delivered and replaced is null
        and results.who = won_prizes.who and results.what = won_prizes.what
    ), 'delivered', 'owed'))
  from won_prizes where game = 'picker' and list = 'places' and id = position;

insert into game_rows
  select 'picker', 'keys', row_number() over (), json_object('key', note) from (
    select note from won_prizes where note is not null
    union
    select shelved.value ->> 'note' from documents, json_each(documents.json, '$.prizes.shelf') as shelved
    where name = 'picker/state' and shelved.value ->> 'winner' is not null
  );
drop table won_prizes;

-- A table without rowids keeps each row's text in its key's tree, where a search reads the whole of
-- every row that it passes. One saved list of 100,000 people then cost each new entrant milliseconds.
create table keyed_rows (
  game text not null,
  list text not null,
  id   integer not null,
  json text not null,
  primary key (game, list, id)
) strict;
insert into keyed_rows select game, list, id, json from game_rows;
drop table game_rows;
alter table keyed_rows rename to game_rows;
