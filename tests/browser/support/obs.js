// A loopback stand-in for OBS, with two scenes and a camera that has a filter.

import { once } from 'node:events';
import { WebSocketServer } from 'ws';

export class Obs {
  /** Each state that the filter has been set to. */
  mirrored = [];
  #server = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (socket) => {
    const send = (op, d) => socket.send(JSON.stringify({ op, d }));
    socket.on('error', () => {});
    socket.on('message', (text) => {
      const { op, d } = JSON.parse(text);
      if (op === 1) return send(2, { negotiatedRpcVersion: 1 });
      const responseData = this.#answer(d.requestType, d.requestData);
      send(7, { requestId: d.requestId, requestStatus: { code: responseData ? 100 : 600 }, responseData });
    });
    send(0, { rpcVersion: 1 });
  });

  /** It closes with the test. */
  static async start(context) {
    const obs = new Obs();
    await once(obs.#server, 'listening');
    obs.address = `127.0.0.1:${obs.#server.address().port}`;
    context.after(() => obs.close());
    return obs;
  }

  close() {
    for (const socket of this.#server.clients) socket.terminate();
    this.#server.close();
  }

  #answer(request, { sourceName, filterEnabled }) {
    switch (request) {
      case 'GetSceneList':
        return { currentProgramSceneName: 'Main', scenes: [{ sceneName: 'Jail' }, { sceneName: 'Main' }] };
      case 'GetSceneItemList':
        return { sceneItems: [{ sceneItemId: 1, sourceName: 'Camera', sceneItemEnabled: true }] };
      case 'GetInputList':
        return { inputs: [] };
      case 'GetSourceFilterList':
        return { filters: sourceName === 'Camera' ? [{ filterName: 'Mirror' }] : [] };
      case 'GetSourceFilter':
        return { filterEnabled: this.mirrored.at(-1) ?? false };
      case 'SetSourceFilterEnabled':
        this.mirrored.push(filterEnabled);
        return {};
      default:
        return undefined;
    }
  }
}
