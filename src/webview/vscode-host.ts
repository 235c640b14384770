import { joiningParcels } from '../report/parcels';
import type { Host } from './host';

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
};

/** VS Code looks every 250 ms whether a view has the focus. */
const NOTICED_WITHIN_MS = 260;

export function createVsCodeHost(): Host {
  const api = acquireVsCodeApi();
  return {
    handles: () => true,
    post: onceFocusIsNoticed(window, (message) => api.postMessage(message)),
    listen(listener): () => void {
      const receive = joiningParcels(listener);
      const forward = (event: MessageEvent): void => receive(event.data);
      window.addEventListener('message', forward);
      return () => window.removeEventListener('message', forward);
    },
    loadState: () => api.getState(),
    saveState: (state) => api.setState(state),
  };
}

/**
 * Holds messages back until VS Code has noticed that the view took the focus. It then activates the view's tab, and
 * would do so even after the click had opened a file, which would lose the commands and the status bar to the view.
 */
export function onceFocusIsNoticed<Message>(
  view: EventTarget,
  post: (message: Message) => void,
): (message: Message) => void {
  const held: Message[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const release = (): void => {
    clearTimeout(timer);
    timer = undefined;
    for (const message of held.splice(0)) {
      post(message);
    }
  };
  view.addEventListener('focus', () => {
    clearTimeout(timer);
    timer = setTimeout(release, NOTICED_WITHIN_MS);
  });
  // A view that is hidden next loses its page, and with it what was held.
  view.addEventListener('blur', release);
  return (message) => (timer === undefined ? post(message) : void held.push(message));
}
