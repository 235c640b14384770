import * as vscode from 'vscode';
import { formatCount } from '../../base/format';
import type { Settings } from '../../config/settings';
import type { RuntimeCheck } from '../../executor/models/check-setup';
import type { ModelOffer } from '../../runtimes/runtime';
import { REMEDY_LABELS, type Remedy, remediesFor } from './remedies';

export interface Row<T> extends vscode.QuickPickItem {
  /** Missing on a separator. */
  value?: T;
}

export type ModelStep = { model: string } | { remedy: Remedy } | 'type-name';

const CURRENT = 'current';
const ABOUT: Record<string, string> = {
  'gemini-cli': 'Code Assist, Vertex AI or a key',
  'gemini-api': 'a key, and nothing to install',
  vscode: 'such as GitHub Copilot',
  openai: 'Ollama, llama.cpp or a hosted service',
};

export function runtimeRows(checks: readonly RuntimeCheck[], current: Settings['runtime']): Row<string>[] {
  const described = (name: string, about?: string): string => joined(about, name === current && CURRENT);
  const rowOf = ({ name, title, destination, readiness: { problem } }: RuntimeCheck): Row<string> => ({
    value: name,
    label: title,
    iconPath: new vscode.ThemeIcon(lacksOnlyModel(problem) ? 'pass' : 'tools'),
    description: described(name, ABOUT[name]),
    detail:
      !problem || lacksOnlyModel(problem)
        ? `Code would go to: ${destination}`
        : `${REMEDY_LABELS[remediesFor(name, problem)[0]]}. ${problem.message}`,
  });
  const isReady = ({ readiness }: RuntimeCheck): boolean => lacksOnlyModel(readiness.problem);
  return [
    ...group('Ready', checks.filter(isReady).map(rowOf)),
    ...group('Needs setting up', checks.filter((check) => !isReady(check)).map(rowOf)),
    ...group('Or', [
      {
        value: 'auto',
        label: 'Automatic',
        iconPath: new vscode.ThemeIcon('wand'),
        description: described('auto'),
        detail: 'The first that is ready. Pollux asks before code goes to a new destination.',
      },
      {
        value: 'none',
        label: 'No model',
        iconPath: new vscode.ThemeIcon('circle-slash'),
        description: described('none'),
        detail: 'Only what Pollux computes on this machine.',
      },
    ]),
  ];
}

/** True also without a problem. Choosing the model is the next step anyway. */
export function lacksOnlyModel(problem: { code: string } | undefined): boolean {
  return !problem || problem.code === 'model-not-found';
}

/** `current` is undefined if another runtime is in use. */
export function modelRows(
  runtime: string,
  offers: readonly ModelOffer[],
  current: string | undefined,
): Row<ModelStep>[] {
  const isGemini = runtime.startsWith('gemini-');
  const usual: Row<ModelStep> = {
    value: { model: '' },
    label: 'Default',
    description: joined('the newest Gemini Flash', current === '' && CURRENT),
  };
  const offered = offers.map(({ name, title, contextWindow, price }) => ({
    value: { model: name },
    label: name,
    description: joined(
      title,
      contextWindow !== undefined && `${formatCount(contextWindow)} tokens`,
      price,
      name === current && CURRENT,
    ),
  }));
  const changes: Remedy[] = runtime === 'openai' ? ['address', 'key'] : ['key'];
  const others: Row<ModelStep>[] = [
    { value: 'type-name', label: 'Enter a model name', alwaysShow: true },
    ...remedyRows(changes).map((row) => ({ ...row, value: { remedy: row.value } })),
  ];
  return [
    ...group<ModelStep>('Models', isGemini ? [usual, ...offered] : offered),
    ...group('Or', runtime === 'vscode' ? [] : others),
  ];
}

export function remedyRows(remedies: readonly Remedy[]): (Row<Remedy> & { value: Remedy })[] {
  return remedies.map((remedy) => ({ value: remedy, label: REMEDY_LABELS[remedy] }));
}

function group<T>(label: string, rows: Row<T>[]): Row<T>[] {
  return rows.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...rows] : [];
}

function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
