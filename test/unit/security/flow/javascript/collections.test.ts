import { describeFeatures } from '../../../../support/features';
import { JAVASCRIPT } from './examples';

describeFeatures(JAVASCRIPT, 'JavaScript arrays', {
  positions: `
    const list = ['x', input, 'y'], grid = [['x', input], ['y']];
    found(list[1]);
    clean(list[0] + list.length);
    found(list.at(1));
    clean(list.at(-1));
    found(grid[0][1]);
    clean(grid[1][0]);`,
  'both ends': `
    const list = ['x'];
    list.push(input, 'y');
    clean(list.pop());
    clean(list.shift());
    found(list[0]);
    list.unshift('z');
    clean(list[0]);
    found(list[1]);`,
  'slices and joins': `
    const list = ['x', input];
    found(list.slice(1)[0]);
    clean(list.slice(0, 1)[0]);
    found(['y'].concat(list)[2]);
    found(['y'].concat(input).join());
    found(['x', 'y'].join(input));
    found([[input]].flat()[0]);`,
  'changes in place': `
    const one = ['x'], two = ['x', input], three = new Array(2), fixed = ['x', 'y'];
    one.splice(0, 1, input); two.reverse(); three.fill(input); fixed.sort();
    found(one[0]);
    found(two[0]);
    found(three[1]);
    clean(fixed[0]);
    found(['x', input].splice(1, 1)[0]);`,
  'changed copies': `
    const list = ['x'];
    found(list.with(0, input)[0]);
    found(['x', input].toReversed()[0]);
    found(['z', input].toSorted()[0]);
    clean(list[0]);`,
  'map and filter': `
    const boxes = [{ a: input, b: 'x' }];
    found(boxes.map((box) => box.a)[0]);
    clean(boxes.map(({ b }) => b)[0]);
    clean(boxes.filter((box) => box.a)[0].b);
    found(boxes.find((box) => box.b).a);
    found(boxes.flatMap((box) => [box.a])[0]);
    clean(boxes.map((box, at) => at)[0]);`,
  'questions about the items': `
    const list = [input];
    clean(\`\${list.some((text) => text)} \${list.includes('x')} \${list.indexOf(input)} \${list.findIndex((text) => text)}\`);
    list.every((text) =>
      found(text));`,
  reduce: `
    found([input].reduce((all, text) => all + text, ''));
    clean([input].reduce((all) => all + 'x', ''));
    found(['x'].reduceRight((all) => all, input));
    found([input].reduce((all, text) => { all.a = text; return all; }, {}).a);`,
  'forEach and iterators': `
    [input].forEach((text, at) => {
      found(text);
      clean(at);
    });
    for (const [at, text] of [input].entries()) {
      found(text);
      clean(at);
    }
    found([input].values().next().value);`,
  'Array.from and Array.of': `
    found(Array.from([input])[0]);
    clean(Array.from([input], () => 'x')[0]);
    found(Array.from({ length: 1 }, () => input)[0]);
    found(Array.of('x', input)[1]);
    clean(Array.of('x', input)[0]);`,
});

describeFeatures(JAVASCRIPT, 'JavaScript maps, sets and objects', {
  Map: `
    const map = new Map();
    map.set('a', input).set('b', 'x');
    found(map.get('a'));
    clean(map.get('b'));
    clean(\`\${map.has(input)} \${map.size}\`);
    map.delete('a');
    clean(map.get('a'));`,
  'a Map from entries': `
    const map = new Map([['a', input], ['b', 'x']]);
    found(map.get('a'));
    clean(map.get('b'));
    found(new Map(map).get('a'));
    found(new Map(Object.entries({ a: input })).get('a'));`,
  'walking a Map': `
    const map = new Map().set('a', input);
    for (const [key, value] of map) {
      found(value);
      clean(key);
    }
    map.forEach((value) =>
      found(value));
    found([...map.values()][0]);
    clean([...map.keys()][0]);`,
  'untrusted keys of a Map': `
    const map = new Map();
    map.set(input, 'x');
    found([...map.keys()][0]);
    clean(map.get(input));`,
  'Set and the weak collections': `
    const set = new Set(), other = new Set(['x']), weak = new WeakMap(), key = {};
    set.add(input); other.has(input); weak.set(key, input);
    found([...set][0]);
    clean([...other][0]);
    found([...new Set([input])][0]);
    found(weak.get(key));
    found(new WeakRef({ a: input }).deref().a);`,
  'keys, values and entries': `
    const box = { a: input };
    clean(Object.keys(box)[0]);
    found(Object.values(box)[0]);
    for (const [key, value] of Object.entries(box)) {
      found(value);
      clean(key);
    }
    found(Object.fromEntries(Object.entries(box)).a);
    clean(Object.fromEntries([['a', input], ['b', 'x']]).b);`,
  'Object.assign and Object.freeze': `
    const target = { b: 'x' };
    Object.assign(target, { a: input });
    found(target.a);
    clean(target.b);
    found(Object.assign({}, target).a);
    clean(Object.freeze(target).b);`,
  copies: `
    const box = { a: input, b: 'x' };
    found(structuredClone(box).a);
    clean(structuredClone(box).b);
    found(JSON.parse(JSON.stringify(box)).a);`,
  text: `
    found(input.trim().toUpperCase().slice(0).padEnd(2).split(',')[0]);
    found('x'.replace('x', input));
    found('x'.replace(/x/, () => input));
    found(input.match(/.+/)[0]);
    found(/(?<all>.+)/.exec(input).groups.all);
    found(Buffer.from(input).toString());
    clean(input.length + input.indexOf('x') + input.charCodeAt(0));`,
});
