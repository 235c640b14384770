import { describeFeatures } from '../../../../support/features';
import { PYTHON } from './examples';

describeFeatures(PYTHON, 'Python expressions', {
  'conditionals and boolean operators': `
    found(input if flag else 'x')
    clean('x' if 1 < 2 < 3 else input)
    found('' or input)
    clean('x' or input)
    clean(str(not input) + str(input == 'x') + str(input in ['x']))`,
  formatting: `
    found(f'{input!r:>10}')
    found(f'{input=}')
    found('%s' % input)
    found('%(a)s' % {'a': input})
    found('{a}'.format(a=input))
    found('{a}'.format_map({'a': input}))
    clean(f'{len(input)}')`,
  'repetition and slices of text': `
    found(input * 2)
    found(2 * input)
    found(input[::-1][::-1])
    clean('-' * len(input))`,
  'adjacent and nested strings': `
    found('a' f'{input}' \\
        'b')
    found(f'{f"{input}":{2}}')
    clean(f'{{input}}' r'\\n')`,
  annotations: `
    def pick(one: str | None, two: typing.Optional[list[str]] = None, *rest: str) -> 'str': return one
    text: str = pick(input)
    assert text, ...
    found(text)
    clean(pick('x', [input]))`,
  'the walrus': `
    if (text := input) and (other := 'x'):
        found(text)
        clean(other)
    [last := item for item in [input]]
    found(last)`,
  'chained and augmented assignment': `
    one = two = input
    found(one)
    box = Box()
    box.a += two
    found(box.a)
    clean(box.b)`,
  'a list extended in place': `
    items = []
    same, before = items, items + []
    items += [input]
    found(same[0])
    clean(str(before))`,
  unpacking: `
    one, (two, three) = 'x', (input, 'y')
    clean(one + three)
    found(two)
    one, two = two, one
    found(one)
    clean(two)`,
  'starred targets': `
    first, *middle, last = 'x', input, 'y', 'z'
    clean(first)
    found(middle[0])
    clean(last)`,
  'starred values': `
    found([*['x', input]][1])
    merged = {**{'a': input, 'b': input}, 'b': 'x'}
    found(merged['a'])
    clean(merged['b'])`,
  del: `
    table, items = {'a': input, 'b': input}, ['x', input]
    del table['a'], items[0]
    clean(table.get('a', ''))
    found(table['b'])
    found(items[0])`,
  'list and set comprehensions': `
    boxes = [Box(input, 'x')]
    found([box.a for box in boxes][0])
    clean([box.b for box in boxes if box.a][0])
    found([cell for row in [[input]] for cell in row][0])
    found({text for text in [input]}.pop())`,
  'dictionary comprehensions and generator expressions': `
    found({key: value for key, value in [('a', input)]}['a'])
    clean({key: 'x' for key in [input]}[input])
    found(next(text for text in [input]))
    clean(''.join('x' for _ in input))`,
  'the variable of a comprehension': `
    text = 'x'
    found([text for text in [input]][0])
    clean(text)`,
});

describeFeatures(PYTHON, 'Python aliases', {
  'two names for one object': `
    one = Box()
    same, other = one, Box()
    same.a = input
    found(one.a)
    clean(one.b + other.a)
    same.a = 'x'
    clean(one.a)`,
  'objects held in others': `
    inner = Box()
    outer, items, table = Box(inner), [inner, Box()], {'k': inner}
    inner.a = input
    found(outer.a.a)
    found(table['k'].a)
    clean(items[1].a)`,
  'through calls': `
    def fill(items, text): items.append(text)
    def same(box): return box
    one, two, box = [], [], Box()
    fill(one, input); fill(two, 'x')
    same(box).a = input
    found(one[0])
    clean(two[0])
    found(box.a)`,
  copies: `
    box = Box(input, 'x')
    found(copy.copy(box).a)
    clean(copy.deepcopy(box).b)
    other = copy.copy(box)
    other.b = input
    clean(box.b)`,
});

describeFeatures(PYTHON, 'Python functions', {
  'keywords and defaults': `
    def pick(one, /, two='x', *, three='y'): return two
    found(pick('x', two=input))
    clean(pick(input, three=input))
    def late(text=input): return text
    found(late())
    clean(late('x'))`,
  'star parameters': `
    def second(*args): return args[1]
    def named(**kwargs): return kwargs['a']
    found(second('x', input))
    clean(second(input, 'x'))
    found(named(a=input))
    clean(named(a='x', b=input))`,
  'star arguments': `
    def pick(one, two): return two
    def passed(*args, **kwargs): return pick(*args, **kwargs)
    found(pick(*['x', input]))
    clean(pick(*[input, 'x']))
    found(pick(**{'one': 'x', 'two': input}))
    clean(pick(**{'one': input, 'two': 'x'}))
    found(passed('x', two=input))
    clean(passed(input, two='x'))`,
  lambdas: `
    first = lambda one: lambda two: one
    found(first(input)('x'))
    clean(first('x')(input))
    table = {'same': lambda text: text, 'fixed': lambda text: 'x'}
    found(table['same'](input))
    clean(table['fixed'](input))`,
  nonlocal: `
    one = two = 'x'
    def change():
        nonlocal one
        one = two = input
    change()
    found(one)
    clean(two)`,
  global: `
    keep(input)
    found(kept)
    clean(other)
    ---
    kept = other = 'x'
    def keep(text):
        global kept
        kept = other = text`,
  'closures with state': `
    def cell():
        held = 'x'
        def put(text):
            nonlocal held
            held = text
        return put, lambda: held
    put, get = cell()
    _, other = cell()
    put(input)
    found(get())
    clean(other())`,
  'several results': `
    def pair(text): return text, 'x'
    one, two = pair(input)
    found(one)
    clean(two)`,
  recursion: `
    def down(kept, lost, left): return down(kept, lost, left - 1) if left else kept
    found(down(input, 'x', 2))`,
  'decorators that pass their arguments on': `
    found(same(input))
    clean(same('x'))
    ---
    def logged(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs): return function(*args, **kwargs)
        return wrapper
    @logged
    @functools.lru_cache(maxsize=2)
    def same(text): return text`,
  'decorators that change arguments and results': `
    def giving(text):
        return lambda function: lambda: function(text)
    def fixed(function):
        return lambda text: 'x'
    @giving(input)
    def one(text): return text
    @fixed
    def two(text): return text
    found(one())
    clean(two(input))`,
  partial: `
    def pick(one, two): return two
    found(functools.partial(pick, 'x')(input))
    clean(functools.partial(pick, input)('x'))
    found(functools.partial(pick, two=input)('x'))`,
  generators: `
    def give(one, two): yield one
    def outer(one, two): yield from give(one, two)
    for text in outer(input, 'x'):
        found(text)
    clean(next(outer('x', input)))
    found(list(give(input, 'x'))[0])`,
});

describeFeatures(PYTHON, 'Python classes', {
  'inheritance and super': `
    class Base(Box):
        def run(self, text): return self.step(text)
        def step(self, text): return text
    class Fixed(Base):
        def step(self, text): return 'x'
    class Passed(Base):
        def __init__(self, a): super().__init__(a, 'x')
        def step(self, text): return super().step(text)
    found(Passed('x').run(input))
    clean(Fixed().run(input))
    found(Passed(input).a)
    clean(Passed(input).b)`,
  'several bases': `
    class Same:
        def step(self, text): return text
    class Fixed:
        def step(self, text): return 'x'
    class One(Same, Fixed): pass
    class Two(Fixed, Same): pass
    found(One().step(input))
    clean(Two().step(input))`,
  'class and static methods': `
    class Made(Box):
        @classmethod
        def of(cls, text): return cls(text, 'x')
        @staticmethod
        def same(text): return text
    found(Made.of(input).a)
    clean(Made.of(input).b)
    found(Made().same(input))`,
  'class attributes': `
    Store.kept = input
    found(Store().kept)
    clean(Store.other)
    ---
    class Store:
        kept = other = 'x'`,
  'bound and unbound methods': `
    class Note(Box):
        def read(self): return self.a
    one, two = Note(input).read, Note('x').read
    found(one())
    clean(two())
    found(Note.read(Note(input)))`,
  properties: `
    class Note:
        @property
        def a(self): return self.held
        @a.setter
        def a(self, text): self.held = text
        @property
        def b(self): return 'x'
        @b.setter
        def b(self, text): pass
    note = Note()
    note.a = note.b = input
    found(note.a)
    clean(note.b)`,
  'data classes': `
    found(Note(input).a)
    clean(Note(input).b)
    found(Note(b=input, a='x').b)
    found(dataclasses.replace(Note('x'), b=input).b)
    found(dataclasses.asdict(Note(input))['a'])
    ---
    @dataclasses.dataclass
    class Note:
        a: str
        b: str = 'x'`,
  __post_init__: `
    found(Note(input, 'x').made)
    clean(Note('x', input).made)
    ---
    @dataclasses.dataclass
    class Note:
        a: str
        b: str
        def __post_init__(self): self.made = self.a`,
  'named tuples': `
    found(Pair(input, 'x').a)
    clean(Pair(input, 'x').b)
    found(Old(input, 'x').a)
    ---
    class Pair(typing.NamedTuple):
        a: str
        b: str
    Old = collections.namedtuple('Old', ['a', 'b'])`,
  'attributes by name': `
    box = Box()
    setattr(box, 'a', input)
    found(getattr(box, 'a'))
    clean(getattr(box, 'b'))
    found(vars(box)['a'])
    found(box.__dict__['a'])
    found(getattr(box, 'a' if flag else 'b'))`,
  __call__: `
    class Tool(Box):
        def __call__(self, one, two): return self.a + one
    found(Tool()(input, 'x'))
    found(Tool(input)('x', 'y'))
    clean(Tool()('x', input))`,
  '__getitem__ and __setitem__': `
    class Table(Box):
        def __setitem__(self, key, text): self.a = text
        def __getitem__(self, key): return self.a
    table = Table()
    table['k'] = input
    found(table.a)
    found(Table(input)['k'])
    clean(Table('x', input)['k'])`,
  __getattr__: `
    class Open(Box):
        def __getattr__(self, name): return self.a
    found(Open(input).anything)
    clean(Open(input).b)`,
  '__str__ and __add__': `
    class Text(Box):
        def __str__(self): return self.a
        def __add__(self, other): return Text(self.a + other.a)
    found(f'{Text(input)}')
    clean(str(Text('x', input)))
    found((Text('x') + Text(input)).a)`,
  __iter__: `
    class Bag(Box):
        def __iter__(self): yield self.a
    for text in Bag(input, 'x'):
        found(text)
    for text in Bag('x', input):
        clean(text)`,
});

describeFeatures(PYTHON, 'Python control flow', {
  'elif and continue': `
    one = two = 'x'
    for size in [len(input)]:
        if size < 1: pass
        elif size > 2: one = input
        if True: continue
        two = input
    found(one)
    clean(two)`,
  'else after a loop': `
    one, two = input, input
    for _ in 'ab':
        if flag: break
    else:
        one = 'x'
    while False: pass
    else: two = 'x'
    found(one)
    clean(two)`,
  'data that moves one step each round': `
    one = two = three = apart = 'x'
    for _ in range(len(input)):
        three, two, one, apart = two, one, input, apart + 'y'
    found(three)
    clean(apart)`,
  'exceptions across calls': `
    class Failure(Exception):
        def __init__(self, detail): self.detail, self.code = detail, 'x'
    def fail(text): raise Failure(text)
    try: fail(input)
    except (KeyError, Failure) as error:
        found(error.detail)
        clean(error.code)
    try: raise ValueError(input)
    except ValueError as other:
        found(other.args[0])`,
  'else and finally': `
    one, two = input, 'x'
    try:
        two = input
        if flag: return
        two = 'x'
    except KeyError: pass
    else:
        clean(two)
    finally:
        one = 'x'
        found(two)
    clean(one)`,
  'a context manager of our own': `
    class Giver(Box):
        def __enter__(self): return self.a
        def __exit__(self, *error): pass
    with Giver(input, 'x') as one, Giver('x', input) as two:
        found(one)
        clean(two)`,
  'the exit of a context manager': `
    class Job(Box):
        def __enter__(self): return self
        def __exit__(self, *error):
            found(self.a)
            clean(self.b)
    with Job() as job:
        job.a = input`,
  contextmanager: `
    @contextlib.contextmanager
    def give(one, two): yield one
    with give(input, 'x') as one, give('x', input) as two:
        found(one)
        clean(two)`,
  'match on sequences and mappings': `
    match ['x', input]:
        case [one, two]:
            clean(one)
            found(two)
    match {'a': input, 'b': 'x'}:
        case {'a': str(a), 'b': b, **rest}:
            found(a)
            clean(b)`,
  'match on classes': `
    match Box(input, 'x'):
        case Box(a=one, b='x' | 'y' as two) if one:
            found(one)
            clean(two)
    match Note(input, 'x'):
        case Note(one, two):
            found(one)
            clean(two)
    ---
    @dataclasses.dataclass
    class Note:
        a: str
        b: str`,
  'match on constants': `
    one = two = 'x'
    match 2:
        case 1: one = input
        case 2 | 3: two = input
        case _: one = input
    clean(one)
    found(two)`,
});

describeFeatures(PYTHON, 'Python asynchronous code', {
  'coroutines and tasks': `
    async def same(text): return text
    found(await same(input))
    clean(await asyncio.create_task(same('x')))
    found(await asyncio.wait_for(asyncio.ensure_future(same(input)), 1))
    one, two = await asyncio.gather(same(input), same('x'))
    found(one)
    clean(two)`,
  'async for and async with': `
    async def give(one, two): yield one
    class Giver(Box):
        async def __aenter__(self): return self.a
        async def __aexit__(self, *error): pass
    async for text in give(input, 'x'):
        found(text)
    clean([text async for text in give('x', input)][0])
    async with Giver(input) as one, Giver('x', input) as two:
        found(one)
        clean(two)`,
  threads: `
    def run(one, two):
        found(one)
        clean(two)
    threading.Thread(target=run, args=(input, 'x')).start()
    found(await asyncio.to_thread(lambda text: text, input))`,
  'a subclass of Thread': `
    class Worker(threading.Thread):
        def run(self):
            found(self.a)
            clean(self.b)
    worker = Worker()
    worker.a, worker.b = input, 'x'
    worker.start()`,
  executors: `
    from concurrent.futures import ThreadPoolExecutor
    def pick(one, two='x'): return one
    with ThreadPoolExecutor() as pool:
        found(pool.submit(pick, input).result())
        clean(pool.submit(pick, 'x', input).result())
        found(list(pool.map(pick, [input]))[0])
        clean(list(pool.map(lambda text: 'x', [input]))[0])`,
  queues: `
    one, two, three = queue.Queue(), queue.Queue(), asyncio.Queue()
    one.put(input); two.put('x'); three.put_nowait(input)
    found(one.get())
    clean(two.get())
    found(await three.get())`,
});
