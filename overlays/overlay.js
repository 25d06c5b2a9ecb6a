// An overlay page: one socket feeding the board and the corner. Whatever goes wrong, the audience sees no error.

import { nextTick } from './chat/countdown.js';
import { pageUrl } from './shared/address.js';
import { createCard } from './shared/card.js';
import { serverNow } from './shared/clock.js';
import { createCorner } from './shared/corner.js';
import { setAttributes } from './shared/dom.js';
import { loadGame } from './shared/games.js';
import { applyLook } from './shared/look.js';
import { createPlacing } from './shared/placing.js';
import { boardUntil, chooseCard } from './shared/presence.js';
import { connect } from './shared/socket.js';
import { feedQuery, isAudible, layout, page, sourceSettings } from './shared/source.js';
import { createStage } from './shared/stage.js';
import { createTimers } from './timers/timers.js';

/** @import { Running } from './shared/presence.js' */

/** A socket that is back within this time was never missed. */
const OFFLINE_AFTER_MS = 1500;
const RETRY_MS = 2000;
const TIMERS_MAX = 3;

const screen = /** @type {HTMLElement} */ (document.getElementById('screen'));
const stage = createStage(screen, { audible: () => isAudible, onShown: markPresence });
const corner = createCorner(screen, markPresence);
const card = createCard();
const placing = createPlacing();
const timers = createTimers(TIMERS_MAX, (element) => corner.set('timers', element));

/** The latest view of each game that the socket tells of. @type {Map<string, View>} */
const views = new Map();
/** @type {{ game: string, look: Look } | undefined} */
let onAir;
let isOffline = false;
let offlineTimer = 0;
let wakeTimer = 0;
let redraws = 0;
let oddsSaySomething = true;

function markPresence() {
  const small = corner.isEmpty ? 'away' : 'corner';
  document.body.dataset.presence = stage.isShown ? 'full' : small;
  screen.toggleAttribute('data-has-corner', !corner.isEmpty);
}

/** With no server, nobody hears what viewers type, so they are not asked to. @param {string} game @returns {Promise<Running>} */
async function running(game) {
  const pages = await loadGame(game);
  const view = /** @type {View} */ (views.get(game));
  return { game, pages, view: isOffline ? { ...view, chat: null } : view };
}

/** @param {Running} shown @param {ReturnType<typeof sourceSettings>} source @returns {PartName[]} */
function partsFor({ view, pages }, { mode, oddsAsked, oddsUsual }) {
  if (page === 'odds') return ['odds'];
  // Odds that came or went beside a result would move the board in front of the audience.
  if (!stage.isShown || !view.show || stage.game !== onAir?.game) {
    oddsSaySomething = pages.odds.saysSomething?.(view) ?? true;
  }
  const withOdds = oddsAsked ?? (oddsUsual && (mode === 'always' || oddsSaySomething));
  return withOdds ? ['board', 'odds'] : ['board'];
}

/** Draws what is due, and gives the server time at which that next changes. @param {{ game: string, look: Look }} airing */
async function draw({ game, look }) {
  const mine = ++redraws;
  const source = sourceSettings(look);
  const isAuto = source.mode === 'auto';
  const waiting = [...views].filter(([name, view]) => isAuto && name !== game && view.chat);
  const games = Promise.all([game, ...waiting.map(([name]) => name)].map(running));
  const [[shown, ...others]] = await Promise.all([games, applyLook(look)]);
  if (mine !== redraws) return Infinity;

  const nowMs = serverNow();
  const untilMs = Math.max(boardUntil(shown), placing.until(shown, look));
  const isAway = isAuto && untilMs <= nowMs;
  const words = isAuto && !look.hidden && !isOffline ? chooseCard(shown, others, !isAway, nowMs) : null;
  setAttributes(screen, { 'data-mode': source.mode, 'data-corner': source.corner });
  corner.set('card', words && card.element);
  if (words) card.update(words, look, nowMs);
  await stage.show({
    game,
    view: shown.view,
    look,
    parts: partsFor(shown, source),
    size: source.size,
    position: source.position,
    hidden: look.hidden,
    isAway,
    idleMs: isAuto ? 0 : source.idleMs,
  });
  Object.assign(document.body.dataset, { game, status: shown.view.status });

  const changes = [isAuto ? untilMs : 0, words?.until ?? 0, nextTick(words?.timer, nowMs)];
  return Math.min(...changes.filter((atMs) => atMs > nowMs));
}

async function redraw() {
  if (!onAir) return;
  const nextMs = await draw(onAir).catch((error) => {
    console.error(error);
    return serverNow() + RETRY_MS;
  });
  if (nextMs === Infinity) return;
  clearTimeout(wakeTimer);
  wakeTimer = window.setTimeout(redraw, Math.ceil(nextMs - serverNow()));
}

function goOffline() {
  isOffline = true;
  redraw();
}

setAttributes(document.body, { 'data-layout': layout });
markPresence();
connect(pageUrl('/ws', feedQuery()), {
  /** @param {StateMessage} message */
  onMessage(message) {
    const { type, game, view, look } = message;
    timers.hear(message);
    clearTimeout(offlineTimer);
    offlineTimer = 0;
    isOffline = false;
    if (type !== 'state') return;
    views.set(game, view);
    // The stage hears of every game, and changes game only with that game's own state.
    if (page !== 'stage' || game === look.on_air) onAir = { game, look };
    redraw();
  },
  onClose() {
    offlineTimer ||= window.setTimeout(goOffline, OFFLINE_AFTER_MS);
  },
});
