// Brings every game to the middle of a round, so that its overlay has something to show.

import { LONG_PERSON, LONG_RING } from './long-names.js';

const ENTRANTS = {
  en: ['pixel_otter', 'MoonlitMoth', 'tinlantern', 'CaptainWaffles', 'quiet_comet', 'FernAndFable'],
  ru: [
    LONG_PERSON,
    'Александра Великолепная 🎀',
    'ЖЩШЮЖЩШЮЖЩШЮЖЩШЮЖЩШЮЖЩШЮЖЩШЮ',
    'повелитель_пельменей_2000',
    'Анна-Мария Воскресенская-Белозерская',
  ],
};

/** In Russian the names are as long as they come. */
export async function fillGames(server, language) {
  const suffix = language === 'ru' ? '-ru' : '';
  const load = (game, preset) => server.post(`/api/${game}/load`, { preset: preset + suffix, confirm: true });
  const draw = (game, fields) => server.post(`/api/${game}/draw`, { speed: 'instant', ...fields });
  await server.post('/api/settings', { language });

  await (suffix ? server.play('ring', 'long', LONG_RING) : load('ring', 'party'));
  await draw('ring', { for: ENTRANTS[language][0] });

  await load('picker', 'giveaway');
  await server.post('/api/picker/import?name=list.txt', ENTRANTS[language].join('\n'));
  await draw('picker');

  await load('bingo', 'classic-75');
  for (let ball = 0; ball < 18; ball++) await draw('bingo');

  await load('reels', 'harbour');
  await draw('reels');

  await load('wheel', 'wheel-of-dares');
  await draw('wheel', { for: ENTRANTS[language][0] });
}
