// All that works with no model, from the first steps on. The parts share one window.
import { test } from '@playwright/test';
import { coverage } from './parts/coverage';
import { dependencies, useLookups } from './parts/dependencies';
import { firstSteps, SAMPLE } from './parts/first-steps';
import { languages } from './parts/languages';
import { env, useEditor } from './shared-editor';

const lookupSettings = useLookups();

useEditor({
  project: { name: 'first', files: { 'try.js': SAMPLE } },
  prepare() {
    const { GEMINI_API_KEY: _key, ...signedOut } = env;
    return { env: signedOut, settings: lookupSettings() };
  },
});

test.describe('first steps', firstSteps);
test.describe('coverage', coverage);
test.describe('dependencies', dependencies);
test.describe('languages', languages);
