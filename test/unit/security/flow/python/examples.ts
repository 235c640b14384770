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
