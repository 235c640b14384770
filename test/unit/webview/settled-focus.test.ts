import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { onceFocusIsNoticed } from '../../../src/webview/vscode-host';

const EDITOR_POLL_MS = 250;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function connect() {
  const view = new EventTarget();
  const heard: string[] = [];
  const post = onceFocusIsNoticed(view, (message: string) => heard.push(message));
  return { heard, post, fire: (type: string) => view.dispatchEvent(new Event(type)) };
}

test('the editor hears of the focus before the click that brought it', () => {
  const { heard, post, fire } = connect();
  post('ready');
  fire('focus');
  setTimeout(() => heard.push('focused'), EDITOR_POLL_MS);
  post('first');
  post('second');
  vi.runAllTimers();
  post('later');
  expect(heard).toEqual(['ready', 'focused', 'first', 'second', 'later']);
});

test('a view that loses the focus holds nothing back', () => {
  const { heard, post, fire } = connect();
  fire('focus');
  post('click');
  fire('blur');
  expect(heard).toEqual(['click']);
});
