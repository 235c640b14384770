import { setTimeout as sleep } from 'node:timers/promises';

const LOOK_EVERY_MS = 200;
const LOOKS = 100;

/**
 * In a window's first seconds the editor drops a request to show a log that it has not listed yet, and it tells of no
 * listing. The first request is made anyway, for an editor in which `isKnown` never holds.
 */
export async function showWhenKnown(show: () => void, isKnown: () => Promise<boolean>): Promise<void> {
  const wasKnown = await isKnown();
  show();
  for (let look = 0; !wasKnown && look < LOOKS; look += 1) {
    await sleep(LOOK_EVERY_MS, undefined, { ref: false });
    if (await isKnown()) {
      show();
      return;
    }
  }
}
