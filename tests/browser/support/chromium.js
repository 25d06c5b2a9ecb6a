// Finds a browser to test in. Run by itself, it prints the path or fails.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:/Program Files/Google/Chrome/Application/chrome.exe',
];
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--disable-quic',
  '--disable-gpu',
];

function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const onPath = NAMES.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find(existsSync);
}

/** As in OBS, sound needs no click first. */
export const launch = () =>
  chromium.launch({
    executablePath: findChromium(),
    args: [...QUIET, '--autoplay-policy=no-user-gesture-required'],
  });

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(findChromium() ?? process.exit(1));
