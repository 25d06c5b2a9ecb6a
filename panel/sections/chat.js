// The Chat section: where messages come from, what has been heard and said, and a rehearsal box.

import { h, loadStyle } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { accountCard } from '../chat/account.js';
import { delayCard } from '../chat/delay.js';
import { messagesCard, repliesCard } from '../chat/feeds.js';
import { rehearsalCard } from '../chat/rehearsal.js';
import { twitchCard, youtubeCard } from '../chat/sources.js';
import { streamerBotCard } from '../chat/streamerbot.js';

/** @type {Section} */
export const chat = {
  id: 'chat',
  title: () => t('chat.section'),
  mount() {
    loadStyle('/assets/panel/chat/chat.css');
    // Side by side, the sources and the question about the delay are in view without scrolling.
    const first = h('div', 'stack', twitchCard(), delayCard(), accountCard(), rehearsalCard(), repliesCard());
    return h(
      'div',
      'chat-columns',
      first,
      h('div', 'stack', streamerBotCard(), youtubeCard(), messagesCard()),
    );
  },
};
