import { expect, test } from 'vitest';
import { OpenAiRuntime } from '../../../src/runtimes/openai/openai-runtime';

test.each([
  ['qwen3', 'qwen3:latest', true],
  ['Qwen3:8B', 'qwen3:8b', true],
  ['qwen3:14b', 'qwen3:8b', false],
  ['qwen3', 'qwen3:8b', false],
  ['gemini-pro-latest', 'models/gemini-pro-latest', true],
  ['maker/large:nitro', 'maker/large', true],
  ['maker/large', 'maker/*', true],
  ['other/large', 'maker/*', false],
])('the name %s is the listed %s: %s', (name, listed, expected) => {
  expect(new OpenAiRuntime({ env: {}, log: console }).isListed(name, [{ name: listed }])).toBe(expected);
});
