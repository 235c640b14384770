import { describeFeatures } from '../../../../support/features';
import { JAVASCRIPT, TYPESCRIPT } from './examples';

describeFeatures(JAVASCRIPT, 'JavaScript expressions', {
  'logical operators': `
    found(flag && input);
    found('' || input);
    clean('x' || input);
    found(null ?? input);
    clean('' ?? input);
    clean(input && 'x');`,
  'logical assignment': `
    let one = null, two = 'x', three = 'x', four = '';
    one ??= input; two ||= input; three &&= input; four ||= input;
    found(one);
    clean(two);
    found(three);
    found(four);`,
  'operators that give numbers and booleans': `
    clean(void input);
    clean(typeof input);
    clean(input - 1 + (input ** 2) + (input >>> 0) + ~input);
    clean(\`\${input === 'x'} \${input in {}} \${input instanceof Object} \${!input}\`);
    found(1 + input);`,
  'increments and decrements': `
    const parts = ['x', input, 'y'];
    let at = 0;
    clean(parts[at++]);
    found(parts[at]);
    clean(parts[++at]);
    found(parts[--at]);`,
  sequences: `
    found((0, input));
    clean((input, 'x'));
    const give = function* (text) { if (new.target) debugger; else yield text; };
    found((0, give)(input).next().value);`,
  'optional chains': `
    const box = { inner: { a: input, b: 'x', read: () => input } };
    found(box?.inner?.a);
    clean(box?.inner?.b);
    found(box.inner?.['a']);
    found(box.inner.read?.());`,
  'computed keys': `
    const key = 'a', box = { [key]: input, ['b' + 'c']: 'x' };
    found(box.a);
    clean(box.bc);
    found(box[flag ? 'a' : 'bc']);
    clean({ a: 'x' }[input]);`,
  symbols: `
    const key = Symbol('key'), box = { [key]: input }, other = { [key]: 'x' };
    found(box[key]);
    clean(other[key]);`,
  delete: `
    const box = { a: input, b: input };
    delete box.a;
    clean(box.a);
    found(box.b);`,
  templates: `
    found(\`a \${\`b \${input}\`}\`);
    const second = (texts, one, two) => two;
    found(second\`\${'x'} \${input}\`);
    clean(second\`\${input} \${'x'}\`);
    found(String.raw\`\${input}\`);`,
  'toString in a template': `
    const shown = { text: input, toString() { return this.text; } };
    found(\`\${shown}\`);
    clean(\`\${shown.text.length}\`);`,
  'object patterns': `
    const { a, b: renamed, inner: { c }, missing = input, d = input } = { a: input, b: 'x', inner: { c: input }, d: 'x' };
    found(a);
    clean(renamed);
    found(c);
    found(missing);
    clean(d);`,
  'the rest of an object': `
    const { a, ...rest } = { a: input, b: 'x', c: input };
    found(rest.c);
    clean(rest.b);
    clean(rest.a);`,
  'array patterns': `
    const [first, , third, [inner], ...rest] = ['x', input, 'y', [input], 'z', input];
    clean(first + third);
    found(inner);
    clean(rest[0]);
    found(rest[1]);`,
  'patterns that assign': `
    let one = input, two = 'x';
    const box = {};
    [one, two] = [two, one];
    clean(one);
    found(two);
    ({ a: box.a, b: box.b } = { a: input, b: 'x' });
    found(box.a);
    clean(box.b);`,
  'spread objects': `
    const box = { a: input, b: input }, copy = { ...box, b: 'x' }, under = { a: 'x', ...box };
    found(copy.a);
    clean(copy.b);
    found(under.a);
    copy.c = input;
    clean(box.c);`,
  'spread arrays': `
    const parts = ['x', input], all = ['y', ...parts];
    found(all[2]);
    clean(all[0]);
    const second = (one, two) => two;
    found(second(...parts));
    clean(second(...[input, 'x']));`,
});

describeFeatures(JAVASCRIPT, 'JavaScript aliases', {
  'two names for one object': `
    const one = { a: '', b: '' }, same = one, other = { a: '' };
    same.a = input;
    found(one.a);
    clean(one.b + other.a);
    same.a = 'x';
    clean(one.a);`,
  'objects held in others': `
    const inner = {}, outer = { inner }, list = [inner, {}];
    inner.a = input;
    found(outer.inner.a);
    found(list[0].a);
    clean(list[1].a);`,
  'through calls': `
    const fill = (box, text) => { box.a = text; }, same = (box) => box;
    const one = {}, two = {}, three = {};
    fill(one, input); fill(two, 'x'); same(three).a = input;
    found(one.a);
    clean(two.a);
    found(three.a);`,
  'a linked list walked in a loop': `
    for (let at = { a: '', next: { a: '', next: { a: input, b: 'x' } } }; at; at = at.next) {
      found(at.a);
      clean(at.b);
    }`,
  globalThis: `
    globalThis.kept = input; globalThis.other = 'x';
    found(read());
    clean(globalThis.other);
    ---
    function read() { return globalThis.kept; }`,
  'a variable of the module': `
    keep(input);
    found(read());
    clean(other);
    ---
    let kept, other = 'x';
    function keep(text) { kept = text; }
    function read() { return kept; }`,
});

describeFeatures(JAVASCRIPT, 'JavaScript functions', {
  'default parameters': `
    const pick = (one, two = one) => two;
    found(pick(input));
    clean(pick(input, 'x'));
    found(pick(input, undefined));`,
  'rest parameters': `
    const second = (skipped, ...rest) => rest[1];
    found(second('x', 'y', input));
    clean(second(input, input, 'x'));`,
  'patterns as parameters': `
    const pick = ({ a, inner: [first] = ['x'] }) => a + first;
    found(pick({ a: input }));
    found(pick({ a: 'x', inner: [input] }));
    clean(pick({ a: 'x', b: input }));`,
  arguments: `
    function second() { return (() => arguments[1])(); }
    function passed() { return second.apply(this, arguments); }
    found(second('x', input));
    clean(second(input, 'x'));
    found(passed('x', input));`,
  'call, apply and bind': `
    function read(one, two) { return this.a + two; }
    found(read.call({ a: input }, 'x', 'y'));
    clean(read.call({ a: 'x' }, input, 'y'));
    found(read.apply({ a: 'x' }, ['y', input]));
    found(read.bind({ a: 'x' }, 'y')(input));
    clean(read.bind({ a: 'x' }, input)('y'));`,
  'closures with state': `
    const cell = () => { let held = 'x'; return { set: (text) => { held = text; }, get: () => held }; };
    const one = cell(), two = cell();
    one.set(input);
    found(one.get());
    clean(two.get());`,
  'a captured variable that changes later': `
    let text = 'x';
    const read = () => text;
    clean(read());
    text = input;
    found(read());`,
  'a closure that writes a variable': `
    let one = 'x', two = input;
    (() => { one = input; two = 'x'; })();
    found(one);
    clean(two);`,
  currying: `
    const first = (one) => (two) => one;
    found(first(input)('x'));
    clean(first('x')(input));`,
  'functions as arguments': `
    const run = (change, text) => change(text), compose = (f, g) => (text) => g(f(text));
    found(run((text) => text, input));
    clean(run(() => 'x', input));
    found(compose((text) => text, (text) => text)(input));
    clean(compose((text) => text, () => 'x')(input));`,
  'a table of functions': `
    const table = { same: (text) => text, fixed: () => 'x' };
    found(table.same(input));
    clean(table['fixed'](input));
    found(table[flag ? 'same' : 'fixed'](input));`,
  hoisting: `
    found(later(input));
    function later(text) { { var held = text; } return held; }
    let text = 'x';
    { let text = input; }
    clean(text);`,
  'this in methods and arrows': `
    const box = { a: input, b: 'x', read() { return (() => this.a)(); }, other() { return this.b; } };
    found(box.read());
    clean(box.other());
    clean({ a: 'x', read: box.read }.read());`,
  generators: `
    function* give(one, two) { yield one; }
    for (const text of give(input, 'x'))
      found(text);
    for (const text of give('x', input))
      clean(text);
    found(give(input).next().value);
    found([...give(input)][0]);`,
  'generators that delegate': `
    function* inner(text) { yield text; }
    function* outer(one, two) { yield* inner(one); yield* ['x']; }
    const [first] = outer(input, 'x');
    found(first);
    clean(Array.from(outer('x', input)).join());`,
  'an iterable of our own': `
    const bag = (item, title) => ({ item, title, *[Symbol.iterator]() { yield this.item; } });
    for (const text of bag(input, 'x'))
      found(text);
    for (const text of bag('x', input))
      clean(text);`,
});

describeFeatures(JAVASCRIPT, 'JavaScript classes and prototypes', {
  'fields and methods': `
    class Box { b = 'x'; constructor(a) { this.a = a; } read() { return this.a; } }
    found(new Box(input).read());
    clean(new Box('x').read());
    clean(new Box(input).b);`,
  'private members': `
    class Box { #a; #b = 'x'; set(text) { this.#a = text; return this; } #read() { return this.#a; } a() { return this.#read(); } b() { return this.#b; } }
    found(new Box().set(input).a());
    clean(new Box().set(input).b());`,
  'static members': `
    Store.keep(input);
    found(Store.kept);
    clean(Store.other);
    found(Store.table.same(input));
    ---
    class Store {
      static kept; static other = 'x'; static table = {};
      static { this.table.same = (text) => text; }
      static keep(text) { this.kept = text; }
    }`,
  'arrows in fields': `
    class Box { constructor(a) { this.a = a; } read = () => this.a; }
    const { read } = new Box(input), { read: other } = new Box('x');
    found(read());
    clean(other());`,
  inheritance: `
    class Base { constructor(a, b) { this.a = a; this.b = b; } change(text) { return text; } run(text) { return this.change(text); } }
    class Fixed extends Base { change() { return 'x'; } }
    class Passed extends Base { constructor(a) { super(a, 'x'); } change(text) { return super.change(text); } }
    found(new Passed().run(input));
    clean(new Fixed().run(input));
    found(new Fixed(input).a);
    clean(new Passed(input).b);`,
  mixins: `
    const withRead = (Base) => class extends Base { read() { return this.a; } };
    class Box extends withRead(class { constructor(a) { this.a = a; } }) {}
    found(new Box(input).read());
    clean(new Box('x').read());`,
  'getters and setters of a class': `
    class Box { set a(text) { this.held = text; } get a() { return this.held; } set b(text) {} get b() { return 'x'; } }
    const box = new Box();
    box.a = input; box.b = input;
    found(box.held);
    found(box.a);
    clean(box.b);`,
  'getters and setters of an object': `
    const box = { held: 'x', get a() { return this.held; }, set a(text) { this.held = text; }, get b() { return 'x'; }, set b(text) {
      found(text); } };
    box.a = input; box.b = input;
    found(box.a);
    clean(box.b);`,
  'constructor functions': `
    function Box(a) { this.a = a; }
    Box.prototype.read = function () { return this.a; };
    found(new Box(input).read());
    clean(new Box('x').read());`,
  'chains of prototypes': `
    function Base(a) { this.a = a; }
    Base.prototype = { read() { return this.a; } };
    function Child(a) { Base.call(this, a); }
    Child.prototype = Object.create(Base.prototype);
    found(new Child(input).read());
    clean(new Child('x').read());`,
  'a constructor that returns another object': `
    function Box(text) { return { a: text, b: 'x' }; }
    found(new Box(input).a);
    clean(new Box(input).b);`,
  'Object.create': `
    const child = Object.create({ a: input, b: input });
    child.b = 'x';
    found(child.a);
    clean(child.b);`,
  'Object.defineProperty': `
    const box = {};
    Object.defineProperty(box, 'a', { value: input });
    Object.defineProperty(box, 'b', { get: () => input });
    Object.defineProperty(box, 'c', { value: 'x' });
    found(box.a);
    found(box.b);
    clean(box.c);`,
  Reflect: `
    const box = {};
    Reflect.set(box, 'a', input);
    found(Reflect.get(box, 'a'));
    clean(Reflect.get(box, 'b'));
    found(Reflect.apply((text) => text, null, [input]));
    clean(Reflect.apply(() => 'x', null, [input]));`,
  Proxy: `
    found(new Proxy({ a: input }, {}).a);
    clean(new Proxy({ a: 'x' }, {}).a);`,
});

describeFeatures(JAVASCRIPT, 'JavaScript control flow', {
  'for-in and for-of': `
    for (const key in { a: input })
      clean(key);
    for (const key in { [input]: 'x' })
      found(key);
    for (const [a, b] of [[input, 'x']]) {
      found(a);
      clean(b);
    }`,
  'data that moves one step each round': `
    let one = 'x', two = 'x', three = 'x', apart = 'x', round = 0;
    while (round++ < input.length) { three = two; two = one; one = input; apart += 'y'; }
    found(three);
    clean(apart);`,
  labels: `
    let one = 'x', two = 'x';
    outer: for (const row of [1]) { do { one = input; continue outer; } while (flag); two = input; }
    block: { if (true) break block; two = input; }
    found(one);
    clean(two);`,
  switch: `
    let one = 'x', two = 'x';
    switch (flag) { case true: one = input; case false:
      found(one);
      break; default: }
    switch (2) { case 1: two = input; break; case 2: break; default: two = input; }
    clean(two);`,
  'thrown values': `
    const fail = (text) => { throw { detail: text, code: 'x' }; };
    try { fail(input); } catch ({ detail, code }) {
      found(detail);
      clean(code);
    }
    try { throw new Error(input); } catch (error) {
      found(error.message);
    }`,
  'errors of our own': `
    class Failure extends Error { constructor(message) { super(message); } }
    try { throw new Failure(input); } catch (error) {
      found(error.message);
    }
    try { throw new Failure('x'); } catch (error) {
      clean(error.message);
    }`,
  finally: `
    let one = input, two = 'x';
    try { two = input; if (flag) return; two = 'x'; } finally { one = 'x';
      found(two); }
    clean(one);
    clean((() => { try { return input; } finally { return 'x'; } })());`,
});

describeFeatures(JAVASCRIPT, 'JavaScript asynchronous code', {
  await: `
    const same = async (text) => text, box = async () => ({ a: input, b: 'x' });
    found(await same(input));
    clean(await same('x'));
    clean((await box()).b);`,
  'chains of then': `
    Promise.resolve(input).then((text) => text + '!').finally(() => {}).then((text) =>
      found(text));
    Promise.resolve(input).then(() => 'x').then((text) =>
      clean(text));
    (async () => input)().then((text) =>
      found(text));`,
  'new Promise': `
    found(await new Promise((resolve) => setTimeout(() => resolve(input), 1)));
    clean(await new Promise((resolve) => { input.trim(); resolve('x'); }));
    found(await new Promise((resolve) => setTimeout(resolve, 1, input)));`,
  rejections: `
    Promise.reject(input).catch((error) =>
      found(error));
    new Promise((resolve, reject) => reject(input)).then(null, (error) =>
      found(error));
    Promise.resolve(input).catch((error) =>
      clean(error));
    try { await new Promise((resolve, reject) => reject(input)); } catch (error) {
      found(error);
    }
    found(await Promise.reject('x').catch(() => input));
    Promise.reject('x').catch((error) =>
      clean(error));`,
  'an asynchronous function that throws': `
    const fail = async (text) => { throw text; };
    try { await fail(input); } catch (error) {
      found(error);
    }
    try { await fail('x'); } catch (error) {
      clean(error);
    }`,
  'several promises': `
    const [one, two] = await Promise.all([Promise.resolve(input), 'x']);
    found(one);
    clean(two);
    found(await Promise.race([input]));
    found(await Promise.any([input]));
    found((await Promise.allSettled([input]))[0].value);`,
  'asynchronous generators': `
    async function* give(one, two) { yield await one; }
    for await (const text of give(input, 'x'))
      found(text);
    for await (const text of give('x', input))
      clean(text);`,
  events: `
    const bus = new EventEmitter();
    bus.on('one', (text) =>
      found(text));
    bus.on('two', (text) =>
      clean(text));
    bus.emit('one', input); bus.emit('two', 'x');
    ---
    import { EventEmitter } from 'node:events';`,
  timers: `
    setTimeout((one, two) => {
      found(one);
      clean(two);
    }, 1, input, 'x');
    setImmediate((text) =>
      found(text), input);
    process.nextTick((text) =>
      found(text), input);
    queueMicrotask(() =>
      found(input));`,
  'a timer that sees a later write': `
    let text = 'x', other = 'x';
    setTimeout(() => {
      found(text);
      clean(other);
    });
    text = input;`,
  callbacks: `
    const load = (text, done) => setTimeout(() => done(null, text));
    load(input, (error, text) => {
      found(text);
      clean(error);
    });
    load('x', (error, text) =>
      clean(text));`,
});

describeFeatures(JAVASCRIPT, 'JavaScript modules', {
  'named, default and namespace imports': `
    found(renamed(input));
    clean(all.fixed(input));
    found(main(input));
    ---
    import main, { same as renamed } from './lib.js';
    import * as all from './lib.js';
    // file: lib.js
    export const same = (text) => text, fixed = () => 'x';
    export default function (text) { return text; }`,
  'exports that are passed on': `
    found(same(input));
    clean(tools.fixed(input));
    found(again(input));
    ---
    import { same, tools, again } from './index.js';
    // file: index.js
    export * from './lib.js';
    export * as tools from './lib.js';
    export { same as again } from './lib.js';
    // file: lib.js
    export function same(text) { return text; }
    export function fixed() { return 'x'; }`,
  'a live binding': `
    keep(input);
    found(kept);
    clean(other);
    ---
    import { keep, kept, other } from './lib.js';
    // file: lib.js
    export let kept = 'x', other = 'x';
    export function keep(text) { kept = text; }`,
  'a dynamic import of CommonJS': `
    const { same, fixed } = await import('./lib.cjs');
    found(same(input));
    clean(fixed(input));
    ---
    // file: lib.cjs
    exports.same = (text) => text;
    module.exports.fixed = () => 'x';`,
});

describeFeatures(TYPESCRIPT, 'TypeScript', {
  'assertions of types': `
    found(input as unknown as string);
    found(<string>input!);
    const box = { a: input, b: 'x' } as const satisfies object;
    found(box.a);
    clean(box.b);`,
  'parameter properties': `
    class Box { constructor(private readonly a: string, public b = 'x') {} read(): string { return this.a; } }
    found(new Box(input).read());
    clean(new Box(input).b);`,
  'abstract classes and interfaces': `
    found(run(new Same(), input));
    clean(run(new Fixed(), input));
    ---
    interface Change { change(text: string): string }
    abstract class Base implements Change { abstract step(text: string): string; change(text: string) { return this.step(text); } }
    class Same extends Base { step(text: string) { return text; } }
    class Fixed extends Base { override step() { return 'x'; } }
    function run(change: Change, text: string) { return change.change(text); }`,
  'generics and overloads': `
    found(pick<string>(input, 'x'));
    clean(pick('x', input));
    ---
    function pick<T>(one: T): T;
    function pick<T>(one: T, two: T): T;
    function pick<T>(this: void, one: T, two?: T): T { return one; }`,
  'enums and namespaces': `
    found(Tools.Text.same(input));
    clean(Mode.Safe === 1 ? 'x' : input);
    clean(Mode.Named);
    ---
    enum Mode { Raw, Safe, Named = 'x' }
    namespace Tools { export namespace Text { export const same = (text: string) => text; } }`,
});
