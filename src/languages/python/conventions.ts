import type { CodeText } from '../../code/conventions/code-text';
import { type Conventions, type ImpliedEntry, variablesMatching } from '../../code/conventions/conventions';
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
    { path: /\.py$/, sign: /^\w+(?:: \w+)? = (Flask|FastAPI)\(/m, reason: 'Creates the web application' },
    {
      path: /(^|\/)(__init__|app|factory)\.py$/,
      sign: /^def create_app\((?=[\s\S]{0,2000}?= Flask\()/m,
      reason: 'Creates the web application',
    },
  ],
  entriesOf,
  environment: {
    sign: /environ|getenv/,
    read: (code) => variablesMatching(code, VARIABLE).filter(({ offset }) => !isRequest(code, offset)),
  },
  testing,
};

/** The modules of a package's commands, and the package itself. */
function entriesOf(manifest: { fileName: string; name: string | undefined; text: string }): ImpliedEntry[] {
  const { fileName, name, text } = manifest;
  if (fileName !== 'pyproject.toml') {
    return [];
  }
  const pathsOf = (module: string): string[] => {
    const stem = module.replaceAll('.', '/').replaceAll('-', '_').toLowerCase();
    return ['', 'src/'].flatMap((root) => [`${root}${stem}.py`, `${root}${stem}/__init__.py`]);
  };
  const scripts = /^\[(?:project|tool\.poetry)\.scripts\]([^[]*)/m.exec(text)?.[1] ?? '';
  const commands = [...scripts.matchAll(/=\s*["']([\w.]+):/g)].map(
    ([, module = '']): ImpliedEntry => ({ paths: pathsOf(module), role: 'command' }),
  );
  return name ? [...commands, { paths: pathsOf(name), role: 'main' }] : commands;
}

/** WSGI's `environ` holds a request. */
function isRequest({ text }: CodeText, offset: number): boolean {
  if (!text.startsWith('environ', offset) || text.endsWith('os.', offset)) {
    return false;
  }
  return text.endsWith('.', offset) || !/^from os import .*\benviron\b/m.test(text);
}
