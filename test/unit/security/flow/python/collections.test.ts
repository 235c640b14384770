import { describeFeatures } from '../../../../support/features';
import { PYTHON } from './examples';

describeFeatures(PYTHON, 'Python lists, sets and deques', {
  positions: `
    items, grid = ['x', input, 'y'], [['x', input], ['y']]
    found(items[1])
    clean(items[0] + items[-1])
    found(items[-2])
    found(grid[0][1])
    clean(grid[1][0])`,
  slices: `
    items = ['x', input, 'y']
    found(items[1:][0])
    clean(items[:1][0])
    clean(items[2:][0])
    other = ['x']
    other[0:1] = [input]
    found(other[0])`,
  'adding and removing': `
    items = ['x']
    items.append(input); items.append('y')
    clean(items.pop())
    clean(items.pop(0))
    found(items[0])
    items.clear(); items.append('x')
    clean(items[0])`,
  'changes that move items': `
    one, two, three, four = ['x'], ['x', input], ['x', input], []
    one.insert(0, input); two.reverse(); three.remove('x'); four.extend(two)
    found(one[0])
    found(two[0])
    found(three[0])
    found(four[0])
    clean(str(one.count(input) + one.index(input)))`,
  'lists from lists': `
    items = ['x', input]
    found((['y'] + items)[2])
    clean(list(items)[0])
    found(tuple(items.copy())[1])
    found(sorted(items)[0])
    found(next(reversed(items)))
    found(min(items))`,
  'enumerate and zip': `
    for at, text in enumerate([input]):
        found(text)
        clean(str(at))
    for one, two in zip([input], ['x']):
        found(one)
        clean(two)
    found(dict(zip(['a'], [input]))['a'])`,
  'map, filter and reduce': `
    found(list(map(str.strip, [input]))[0])
    clean(list(map(lambda text: 'x', [input]))[0])
    found(list(filter(None, [input]))[0])
    clean(list(filter(lambda text: text != input, ['x']))[0])
    found(functools.reduce(lambda all, text: all + text, [input], ''))
    clean(functools.reduce(lambda all, text: all, [input], ''))`,
  'iterators and itertools': `
    found(next(iter([input])))
    found(next(iter([]), input))
    found(list(itertools.chain(['x'], [input]))[1])
    clean(next(itertools.islice([Box(input, 'x')], 1)).b)`,
  sets: `
    one, two, three = set(), {'x'}, set()
    one.add(input); two.discard(input); three.update([input])
    found(list(one)[0])
    clean(list(two)[0])
    found(three.pop())
    found(' '.join(two | one))
    found(' '.join(two.union(one)))`,
  'deques and heaps': `
    items, heap = collections.deque(), []
    items.append('x'); items.appendleft(input); heapq.heappush(heap, input)
    clean(items.pop())
    found(items.popleft())
    found(heapq.heappop(heap))`,
});

describeFeatures(PYTHON, 'Python dictionaries and text', {
  keys: `
    table = dict(a=input, b='x')
    found(table['a'])
    clean(table['b'] + table.get('b'))
    found(table.get('none', input))
    clean({'a': 'x'}.get(input, ''))
    table['a'] = 'x'
    clean(table['a'])`,
  'keys apart from values': `
    table = {'a': input}
    for key in table:
        clean(key)
    for key, value in table.items():
        clean(key)
        found(value)
    found(list(table.values())[0])`,
  'untrusted keys': `
    table = {input: 'x'}
    for key in table:
        found(key)
    found(list(table.keys())[0])
    clean(list(table.values())[0])`,
  merging: `
    one, two = {'b': 'x'}, {}
    one.update({'a': input}); two.update(a=input)
    found(one['a'])
    clean(one['b'])
    found(two['a'])
    found(({'b': 'x'} | two)['a'])
    clean(({'b': 'x'} | two)['b'])
    clean(dict(one)['b'] + one.copy()['b'])`,
  'pop and setdefault': `
    table = {'a': input, 'b': 'x'}
    clean(table.pop('b'))
    found(table.pop('a'))
    table.setdefault('c', []).append(input)
    found(table['c'][0])
    found(table.setdefault('d', input))`,
  'defaultdict and OrderedDict': `
    groups, ordered = collections.defaultdict(list), collections.OrderedDict()
    groups['a'].append(input); groups['b'].append('x'); ordered['a'] = input
    found(groups['a'][0])
    clean(groups['b'][0])
    found(ordered.popitem()[1])`,
  text: `
    found(input.strip().lower().split(',')[0].partition('=')[0])
    found(input.encode().decode())
    found('x'.replace('x', input))
    found(input.join(['x', 'y']))
    clean( str(input.startswith('x')))`,
  StringIO: `
    import io
    one, two = io.StringIO(), io.StringIO()
    one.write(input); two.write('x')
    found(one.getvalue())
    clean(two.getvalue())`,
});
