/** What Pollux needs to know of one of the editor's models to name it. */
export interface NamedModel {
  vendor: string;
  id: string;
  family: string;
}

export const COPILOT = 'copilot';
const GEMINI_NAME = /^(gemini-.*|flash|flash-lite|pro)$/;

/** `vendor/id`, in the characters that the model settings allow. */
export function settingName({ vendor, id }: NamedModel): string {
  return `${vendor.replace(/^\W|[^\w.-]/g, '_')}/${id.replace(/[^\w.:/@-]/g, '_')}`;
}

/** By `vendor/id`, or else by a bare id or family. */
export function findModel<T extends NamedModel>(models: readonly T[], name: string): T | undefined {
  return (
    models.find((model) => settingName(model) === name) ??
    models.find(({ id }) => id === name) ??
    models.find(({ family }) => family === name)
  );
}

/**
 * Copilot's order says nothing of its rates, which differ many times over. So of its models only `auto`, which is
 * its own default, is taken unasked.
 */
export function defaultModel<T extends NamedModel>(models: readonly T[]): T | undefined {
  const copilots = models.filter(({ vendor }) => vendor === COPILOT);
  return copilots.length > 0 ? copilots.find(({ id }) => id === 'auto') : models[0];
}

/** Whether a name from the settings still means something once this runtime and model are chosen. */
export function fitsChoice(
  name: string,
  { runtime, model, offered }: { runtime: string; model: string; offered: readonly string[] },
): boolean {
  if (runtime === 'vscode') {
    return offered.includes(name) && name.split('/')[0] === model.split('/')[0];
  }
  // Both Gemini runtimes take more names than they list.
  return offered.includes(name) || (runtime.startsWith('gemini-') && GEMINI_NAME.test(name));
}
