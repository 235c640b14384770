import type { CodeText } from '../../code/conventions/code-text';
import { type Conventions, variablesMatching } from '../../code/conventions/conventions';
import { testing } from './test-tools';

const VARIABLE = /\b(?:getenv\(|environ(?:\[|\.(?:get|pop|setdefault)\())\s*(['"]\w+['"]|\w+(?=\s*[\]),]))/g;

export const conventions: Conventions = {
  entryPoints: [
    {
      path: /(^|\/)(__main__|manage|wsgi|asgi)\.py$/,
      sign: /./,
      reason: 'A conventional Python entry point',
    },
    {
      path: /(^|\/)(main|app|cli|server|run)\.py$/,
      sign: /^if __name__ == ['"]__main__|= (Flask|FastAPI)\(/m,
      reason: 'Starts a program',
    },
  ],
  environment: {
    sign: /environ|getenv/,
    read: (code) => variablesMatching(code, VARIABLE).filter(({ offset }) => !isRequest(code, offset)),
  },
  testing,
};

/** WSGI's `environ` holds a request. */
function isRequest({ text }: CodeText, offset: number): boolean {
  if (!text.startsWith('environ', offset) || text.endsWith('os.', offset)) {
    return false;
  }
  return text.endsWith('.', offset) || !/^from os import .*\benviron\b/m.test(text);
}
