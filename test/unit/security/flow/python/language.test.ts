import { describe, it } from 'vitest';
import { expectInHandler } from './examples';

const EXAMPLES = {
  'reassignment and branches': `
copy = value
copy = 'ls'
os.system(copy)
if flag:
    copy = value
elif other:
    copy = 'pwd'
os.system(copy)  # ! command-injection
if flag:
    copy = 'a'
else:
    copy = 'b'
os.system(copy)
copy += value
os.system(copy)  # ! command-injection
`,
  'constant conditions': `
size = 7
os.system('ls' if size * 2 > 10 else value)
os.system('ls' if size // 2 > 10 else value)  # ! command-injection
os.system(value if 1 < size < 5 else 'ls')
os.system(value if 'x' not in 'abc' else 'ls')  # ! command-injection
os.system(value if size is None else 'ls')
os.system(value if size is not None else 'ls')  # ! command-injection
os.system('ls' or value)
os.system('' or value)  # ! command-injection
`,
  loops: `
first = second = 'ls'
while flag:
    os.system(second)  # ! command-injection
    second = first
    first = value
for position, word in enumerate(value.split()):
    os.system(f'echo {position}')
    os.system(word)  # ! command-injection
for own, given in zip(['a'], value.split()):
    os.system(own)
    os.system(given)  # ! command-injection
chosen = value
for name in names:
    if name:
        break
else:
    chosen = 'ls'
os.system(chosen)  # ! command-injection
for name in names:
    pass
else:
    chosen = 'ls'
os.system(chosen)
`,
  exceptions: `
command = 'ls'
try:
    command = value
    risky()
    command = 'ls'
except (KeyError, OSError):
    os.system(command)  # ! command-injection
else:
    os.system(command)
finally:
    last = 'ls'
os.system(last)
try:
    raise ValueError(value)
except ValueError as error:
    os.system(str(error))  # ! command-injection
`,
  'guards that leave early': `
mode = request.args['mode']
if mode not in ('fast', 'slow'):
    return
os.system(mode)
count = request.args['count']
assert count.isdigit()
os.system('head -' + count)
name = request.args['name']
if not name.isalnum():
    print('odd')
os.system(name)  # ! command-injection
size = request.json['size']
if isinstance(size, int):
    os.system(f'head -{size}')
if isinstance(size, str):
    os.system(f'head -{size}')  # ! command-injection
`,
  'patterns as guards': `
import re
if re.fullmatch(r'[a-z]+', value):
    os.system(value)
if re.match(r'[a-z]+', value):
    os.system(value)  # ! command-injection
if re.compile(r'^\\w+$').match(value):
    os.system(value)
`,
  'keys, indexes and aliases': `
table = {'given': value, 'own': 'ls'}
os.system(table['own'])
os.system(table.get('own'))
os.system(table['given'])  # ! command-injection
alias = table
alias['own'] = value
os.system(table['own'])  # ! command-injection
options = dict(own='ls', given=value)
os.system(options['own'])
os.system({**options}['given'])  # ! command-injection
items = ['ls']
items.append(value)
os.system(items[0])
os.system(items[-1])  # ! command-injection
os.system({'a': 'ls', 'b': 'pwd'}[value])
`,
  unpacking: `
own, (given, more) = 'ls', (value, 'pwd')
os.system(own + more)
os.system(given)  # ! command-injection
own, given = given, own
os.system(given)
head, *tail = ['ls', value]
os.system(head)
os.system(tail[0])  # ! command-injection
`,
  'text in all its forms': `
os.system(f'echo {value!r}')  # ! command-injection
os.system('echo ' f'{value}')  # ! command-injection
os.system('echo %s' % value)  # ! command-injection
os.system('echo %s %s' % ('a', value))  # ! command-injection
os.system('echo %d %s' % (value, 'a'))
os.system('echo %(word)s' % {'word': value})  # ! command-injection
os.system('echo {word}'.format(word=value))  # ! command-injection
os.system(f'echo {value:d} {{value}}')
os.system(' '.join(['echo', value]))  # ! command-injection
os.system(value[1:].strip())  # ! command-injection
os.system('echo'[:len(value)])
joined = 'echo ' + \\
    value
os.system(joined)  # ! command-injection
`,
  comprehensions: `
os.system(' '.join(word for word in value.split()))  # ! command-injection
os.system(''.join(letter for letter in value if letter.isalnum()))
os.system([str(int(word)) for word in value.split()][0])
os.system({word: word for word in value.split()}['a'])  # ! command-injection
os.system(' '.join(map(str, value.split())))  # ! command-injection
os.system(str(list(map(int, value.split()))))
word = 'ls'
[word for word in value.split()]
os.system(word)
`,
  'match, walrus, with and await': `
match 'b':
    case 'a':
        chosen = value
    case 'b' | 'c':
        chosen = 'ls'
    case _:
        chosen = value
os.system(chosen)
match value:
    case 'ls' | 'pwd':
        os.system(value)
    case other:
        os.system(other)  # ! command-injection
match request.json:
    case {'run': [program, *_]} if flag:
        os.system(program)  # ! command-injection
if (found := request.args.get('x')):
    os.system(found)  # ! command-injection
with wrap(value) as held, wrap('ls') as own:
    os.system(own)
    os.system(await held)  # ! command-injection
`,
  'closures and callbacks': `
kept = 'ls'
def keep():
    nonlocal kept
    kept = value
def shadow():
    kept = value
shadow()
os.system(kept)
keep()
os.system(kept)  # ! command-injection
def apply(action, given):
    return action(given)
os.system(apply(lambda given: 'ls', value))
os.system(apply(lambda given: given, value))  # ! command-injection
`,
  'generators and context managers': `
from contextlib import contextmanager
def words(text):
    for word in text.split():
        yield word
        if flag:
            return
def again(text):
    yield from words(text)
for word in again(value):
    os.system(word)  # ! command-injection
for word in again('a b'):
    os.system(word)
@contextmanager
def pair():
    yield {'own': 'ls', 'given': value}
with pair() as both:
    os.system(both['own'])
    os.system(both['given'])  # ! command-injection
`,
  'threads and partial functions': `
import asyncio, functools, threading
def first(command):
    os.system(command)  # ! command-injection
def second(command):
    os.system(command)  # ! command-injection
def third(own, given):
    os.system(own)
    os.system(given)  # ! command-injection
threading.Thread(target=first, args=(value,)).start()
await asyncio.to_thread(second, value)
functools.partial(third, 'ls')(value)
`,
  'imports and shadowed names': `
try:
    import cPickle as codec
except ImportError:
    codec = None
codec.loads(value)  # ! unsafe-deserialization
from os import system as run
run(value)  # ! command-injection
getattr(os, 'system')(value)  # ! command-injection
__import__('os').system(value)  # ! command-injection
def eval(text):
    return text
eval(value)
model.eval(value)
`,
  'a sanitizer for another weakness': `
import html, shlex, urllib.parse
os.system(html.escape(value))  # ! command-injection
os.system('echo ' + shlex.quote(value))
os.system(urllib.parse.unquote(shlex.quote(value)))  # ! command-injection
`,
};

describe('Python statements and expressions', () => {
  it.each(Object.entries(EXAMPLES))('%s', (_, code) => expectInHandler(code));
});
