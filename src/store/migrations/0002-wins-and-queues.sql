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
