// When Pollux spends requests, and how many: runs that start by themselves, and a run over its budget.
import { test } from '@playwright/test';
import { answer } from '../support/answers';
import { automaticRuns, git } from './parts/automatic';
import { continuing } from './parts/continue';
import { useEditor } from './shared-editor';

useEditor({
  project: {
    name: 'hats',
    files: { 'src/price.js': 'export const price = 1;\n', 'src/AGENTS.md': 'Prices are in cents.\n' },
  },
  model: [{ text: answer() }],
  settings: {
    'pollux.autoRun.onOpen': ['security'],
    'pollux.autoRun.onSave': ['security'],
    'pollux.autoRun.onBranchChange': ['security'],
    'pollux.autoRun.pauseMinutes': 0,
    'pollux.tokenBudget': 15_000,
  },
  prepare: () => {
    git('init', '--quiet');
    git('add', '.');
    git('commit', '--quiet', '--message', 'Start');
    return undefined;
  },
});

test.describe('automatic runs', automaticRuns);
test.describe('the budget', continuing);
