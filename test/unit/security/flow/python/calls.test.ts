import { describe, it } from 'vitest';
import { expectFlows } from '../../../../support/flows';
import { expectInFlask } from './examples';

describe('Python functions, classes and modules', () => {
  it('tells safe callers from unsafe ones', () =>
    expectInFlask(`
def same(text, /, *, suffix=''):
    return text + suffix
def pick(*values, **options):
    return options['command']
def unchecked(count: int):
    os.system(f'head -{count}')  # ! command-injection
def handler():
    value = request.args['q']
    os.system(same('ls'))
    os.system(same(value))  # ! command-injection
    os.system(same('ls', suffix=value))  # ! command-injection
    os.system(pick(value, command='ls'))
    os.system(pick(**{'command': value}))  # ! command-injection
    unchecked(value)
`));

  it('follows fields, properties and inheritance', () =>
    expectInFlask(`
class Job:
    PROGRAM = 'ls'
    def __init__(this, command):
        this.command = command
        this.own = 'ls'
    @property
    def line(self):
        return self.command
    @line.setter
    def line(self, command):
        self.command = command
    def text(self):
        return self.command
    @classmethod
    def of(cls, command):
        return cls(command)
    @staticmethod
    def same(text):
        return text
class Loud(Job):
    def __init__(self, command):
        super().__init__(command)
    def text(self):
        return super().text() + ' -v'
class Older(Job):
    def __init__(self, command):
        Job.__init__(self, command)
class Fixed(Job):
    def text(self):
        return self.PROGRAM
def handler():
    value = request.args['q']
    os.system(Job(value).own)
    os.system(Job('ls').line)
    os.system(Job(value).line)  # ! command-injection
    os.system(Job.of(value).text())  # ! command-injection
    os.system(Job.same(value))  # ! command-injection
    os.system(Loud(value).text())  # ! command-injection
    os.system(Older(value).text())  # ! command-injection
    os.system(Fixed(value).text())
`));

  it('fills the fields of a data class', () =>
    expectInFlask(`
from dataclasses import dataclass
@dataclass
class Task:
    LIMIT = 3
    program: str
    note: str = ''
def handler():
    task = Task('ls', request.args['q'])
    os.system(task.program)
    os.system(task.note)  # ! command-injection
`));

  it('follows a global that a function sets', () =>
    expectInFlask(`
def remember():
    global last
    last = request.args['q']
def handler():
    remember()
    os.system(last)  # ! command-injection
`));

  it('crosses files by every kind of import', () =>
    expectFlows({
      'shop/__init__.py': '',
      'shop/inputs.py': `
from flask import request
def term():
    return request.args['q']
`,
      'shop/tools.py': `
import os, shlex
def run(command):
    os.system(command)  # ! command-injection
def run_fixed(command):
    os.system(command)
def quoted(text):
    return shlex.quote(text)
def same(text):
    return text
`,
      'shop/jobs.py': `
import os
import shop.tools
from . import tools
from .inputs import term as given
from .tools import *
def work():
    shop.tools.run(given())
    tools.run_fixed('ls')
    os.system('echo ' + quoted(given()))
    os.system(same(given()))  # ! command-injection
`,
    }));

  it('applies a team’s own rules', () =>
    expectFlows(
      {
        'worker.py': `
import os, queue_client, store, safe
def work(user_text):
    message = queue_client.receive()
    os.system(message)  # ! command-injection
    store.raw(user_text)  # ! sql-injection
    store.raw(safe.sql(message))
    os.system(safe.sql(message))  # ! command-injection
`,
      },
      {
        sources: [
          { language: 'python', call: 'queue_client.receive' },
          { language: 'python', parameter: 'user_text' },
        ],
        sinks: [{ language: 'python', call: 'store.raw', argument: 0, cwe: 89 }],
        sanitizers: [{ language: 'python', call: 'safe.sql', cwe: 89 }],
      },
    ));
});
