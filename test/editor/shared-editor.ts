import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { type GeminiEnv, geminiEnv, removeGeminiEnv } from '../support/gemini-env';
import { type GeminiStandIn, type Script, startGeminiStandIn } from '../support/gemini-stand-in';
import { checkAfterTest } from './after-each';
import { type CodeServerOptions, writeFiles } from './code-server';
import { type Editor, editorIsOlderThan, launchEditor } from './launch-editor';

// Those of the spec that is running.
export let gemini: GeminiStandIn;
export let env: GeminiEnv;
export let editor: Editor;
export let root: string;

interface SetUp {
  /** The spec is skipped in an editor before this version of VS Code. */
  needs?: { version: string; feature: string };
  /** Written to `root`, and opened. */
  project?: { name: string; files: Record<string, string> };
  model?: Script;
  /** Each start of it costs seconds. Without it, Pollux asks the stand-in through the Gemini API. */
  hasGeminiCli?: boolean;
  settings?: CodeServerOptions['settings'];
  /** Runs once `env` and `root` exist, before the editor starts. It may change how that is started. */
  prepare?: () => Partial<CodeServerOptions> | undefined;
}

/** One editor and one stand-in for Google, for all the tests of a spec. They run in order. */
export function useEditor({ needs, project, model, hasGeminiCli = false, settings, prepare }: SetUp) {
  test.describe.configure({ mode: 'serial' });

  const cleanUps: (() => unknown)[] = [];
  test.beforeAll(async () => {
    if (needs) {
      test.skip(
        await editorIsOlderThan(needs.version),
        `${needs.feature} came with VS Code ${needs.version}`,
      );
    }
    gemini = await startGeminiStandIn(model);
    // The editor starts Gemini CLI with its own Node, which from version 22 on can keep compiled code.
    const NODE_COMPILE_CACHE = join(test.info().project.outputDir, 'compile-cache');
    env = geminiEnv(gemini.url, { installed: hasGeminiCli, env: { NODE_COMPILE_CACHE } });
    cleanUps.push(
      () => removeGeminiEnv(env),
      () => gemini.close(),
    );
    root = project ? writeFiles(join(env.HOME, project.name), project.files) : '';
    editor = await launchEditor({ env, settings, ...prepare?.() });
    cleanUps.push(() => editor.close());
    if (project) {
      await editor.workbench.open({ folder: root });
    }
  });

  test.afterEach(() => checkAfterTest(editor));

  test.afterAll(async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) {
      await cleanUp();
    }
  });
}

/** For a later part of a spec: another project in the same window, of which nothing has been sent or allowed yet. */
export function useProject(files: Record<string, string>, model: Script = []) {
  test.beforeAll(async () => {
    const { workbench } = editor;
    await workbench.run('View: Close All Editors');
    await expect(workbench.tab('')).toHaveCount(0);
    await workbench.run('Notifications: Clear All Notifications');
    await workbench.run('File: Focus on Files Explorer');
    // To take `.git` away would be a change of branch.
    const earlier = readdirSync(root).filter((name) => name !== '.git');
    for (const path of [join(env.POLLUX_HOME, 'consent'), ...earlier.map((name) => join(root, name))]) {
      rmSync(path, { recursive: true, force: true });
    }
    writeFiles(root, files);
    gemini.setScript(model);
    gemini.requests.length = 0;
  });
}
