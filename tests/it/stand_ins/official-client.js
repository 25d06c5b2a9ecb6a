// Streamer.bot's own client, at work on a stand-in: `node official-client.js PORT PASSWORD`. It signs in,
// subscribes, and answers the first line from Kick by running the action "Wave" and by posting.

import { StreamerbotClient } from '@streamerbot/client';

const [port, password] = process.argv.slice(2);
const client = new StreamerbotClient({
  host: '127.0.0.1',
  port: Number(port),
  password,
  immediate: false,
  autoReconnect: false,
  logger: null,
});
await client.connect();
const { data } = await new Promise((resolve) => client.on('Kick.ChatMessage', resolve));
const { actions } = await client.getActions();
const answers = [
  await client.doAction({ name: actions[0].name }, { to: data.user.name }),
  await client.sendMessage('kick', `Hello, ${data.user.name}`),
];
process.exit(answers.every(({ status }) => status === 'ok') ? 0 : 1);
