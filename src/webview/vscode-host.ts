import { joiningParcels } from '../report/parcels';
import type { Host } from './host';
import { onceFocusIsNoticed } from './settled-focus';

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
};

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
