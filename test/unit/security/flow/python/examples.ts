import type { FeatureLanguage } from '../../../../support/features';
import { expectFlows } from '../../../../support/flows';

const PRELUDE = `
import os, subprocess
from flask import Flask, request
app = Flask(__name__)
`;

/** One module in which `os`, `subprocess`, Flask's `request` and an `app` are at hand. */
export function expectInFlask(code: string) {
  return expectFlows({ 'app.py': PRELUDE + code });
}

/** The body of a function in which `value` is untrusted text. */
export function expectInHandler(code: string) {
  const body = code.replaceAll('\n', '\n    ');
  return expectInFlask(`async def handler(flag):\n    value = request.args['q']${body}`);
}

/** For `describeFeatures`, with examples indented by four spaces. They share `Box`, a class with two fields. */
export const PYTHON: FeatureLanguage = {
  sink: 'os.system',
  rule: 'command-injection',
  program: (body, declarations) => ({
    'app.py': `${PRELUDE}
import asyncio, collections, contextlib, copy, dataclasses, functools, heapq, itertools, queue, threading, typing
class Box:
    def __init__(self, a='', b=''):
        self.a = a
        self.b = b
${declarations.replace(/^ {4}/gm, '')}
@app.route('/')
async def handler():
    input, flag = request.args['q'], os.getpid() > 1${body}
`,
  }),
};
