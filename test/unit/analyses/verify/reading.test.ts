import { expect, test } from 'vitest';
import { answerDetailsSchema } from '../../../../src/analyses/verify/answer-schema';
import { readSpecList } from '../../../../src/analyses/verify/spec-list';
import { withListAsText } from '../../../../src/cli/program';
import { withoutComments } from '../../../../src/code/syntax/regions';
import { assumeMasked } from '../../../../src/report/masked';

const read = (text: string) => readSpecList(assumeMasked(text));

test.each([
  ['bullets', '- a\n* b\n+ c\n• d', ['a', 'b', 'c', 'd']],
  ['numbers', '1. a\n2) b\n10. c', ['a', 'b', 'c']],
  ['task boxes', '- [ ] a\n- [x] b\n- [ ]\n-', ['a', 'b']],
  ['continuation lines', '- a\n  b\nc\n\n  d\n- e', ['a b c d', 'e']],
  ['CRLF and CR', '- a\r\n  b\r\n- c\r- d\r\n', ['a b', 'c', 'd']],
  ['nesting', '- a\n  - b\n\t- c\n- d', ['a', 'a > b', 'a > b > c', 'd']],
  ['labels', '# H\nIt must:\n- **Links:**\n  1. a\n- b:', ['H > It must > Links > a', 'H > It must > b:']],
  ['code', '- a\n  ```\n  - b\n  ```\n\n```\n- c\n```', ['a - b']],
  ['front matter and comments', '---\ntags:\n- x\n---\n<!--\n- y\n-->\n- a', ['a']],
  ['masks and names', '- key ******** in `__init__`', ['key ******** in `__init__`']],
  ['no-break spaces', '- a\n-\u00a0b\n\u00a0\u00a0-\u202fc\n1.\u00a0d', ['a', 'b', 'b > c', 'd']],
  [
    'Word’s bullets',
    '\uf0b7\tLinks:\no\ta\n§\tb\no\tc\n·\u00a0\u00a0 d',
    ['Links > a', 'Links > a > b', 'Links > c', 'd'],
  ],
  ['Word’s numbers', '1.\ta\na.\tb\nb.\tc\n2.\td', ['a', 'a > b', 'a > c', 'd']],
  ['an outline', '1.1 a\n1.2. b\n1.2.1 c', ['a', 'b', 'c']],
  ['brackets', '(1) a\n(a) b\n(ii) c\n(2) d', ['a', 'a > b', 'a > c', 'd']],
  ['a chat’s joiners', '•\u2060  \u2060a\n\u200b-\u2060 b\n1️⃣ c', ['a', 'b', 'c']],
  [
    'a page’s indentation',
    'It must:\n\n\t•\ta\n\t\t◦\tb\n\t•\tc\n\nEnd.',
    ['It must > a', 'It must > a > b', 'It must > c'],
  ],
  ['dashes', '– a\n— b\n− c\n-Every one', ['a', 'b', 'c', 'Every one']],
  ['boxes and emoji', '☐ a\n☐ b\n\nAnd:\n✅ c\n🔒 d', ['a', 'b', 'And > c', 'And > d']],
  ['other line breaks', '● a\u2028● b\v● c', ['a', 'b', 'c']],
  ['bullets on their own lines', '•\na\n•\nb', ['a', 'b']],
  ['Japanese marks', '・あ\n・い\n１．う\n２、え', ['あ', 'い', 'う', 'え']],
  ['a start in the middle', 'It must:\n9. a\n10. b', ['It must > a', 'It must > b']],
  ['a quote', '> • a\n> • b', ['a', 'b']],
  [
    'words that look like markers',
    '- a after\n  1.5 hours, says\n  J. Doe\n  -v\n\n* * *',
    ['a after 1.5 hours, says J. Doe -v'],
  ],
  ['free text', 'Links expire - after 1. hour\n-5 is refused', []],
])('reads a list with %s', async (_name, text, expected) => {
  const { items } = await read(text);
  expect(items.map(({ under, text: own }) => [...under, own].join(' > '))).toEqual(expected);
});

test('the command line passes a list as text, without the indentation that its lines share', () => {
  const argv = ['node', 'pollux', 'verify', '    - a\r\n      - b\n\n    - c', '--no-cache', 'src'];
  expect(withListAsText(argv)).toEqual(argv.with(3, '\n- a\r\n  - b\n\n- c'));
});

test('counts the prose that a list leaves out', async () => {
  expect(await read('Links expire.\n\nAlso:\n- a\n\n| b |\n| - |\n| c |')).toMatchObject({ passedOver: 2 });
});

test.each([
  [0.8, 0.8],
  [1, 1],
  [0, 0],
  [85, 0.85],
  ['1%', 0.01],
  ['0.5', 0.5],
  ['Very High', 0.9],
  ['not sure', 0.3],
  [-1, null],
  [400, null],
  ['?', null],
  [undefined, null],
])('reads the confidence %s', (confidence, expected) => {
  expect(answerDetailsSchema.parse({ confidence }).confidence).toBe(expected);
});

test.each([
  ['a.tsx', 'a("//b") // c\n/* d\n e */ f', 'a("//b") f'],
  ['a.py', 'def a():\r\n    """b\r\n    c"""\r\n    d("#e")  # f', 'def a(): d("#e")'],
  ['a.py', 'run(\n  """SELECT # 1"""\n)\n"""b"""', 'run( """SELECT # 1""" )'],
  ['a.rs', '#[a]\n/// b\nc /* d\ne */', '#[a] c'],
  ['a.c', '#define A 1 // b', '#define A 1'],
  ['a.html', '<a href=https://b><!-- c\nd -->', '<a href=https://b>'],
  ['a.ejs', '<%# a %><!-- b --><script>\n  // c\n  d(<%= e %>)', '<script> d(<%= e %>)'],
  ['a.php', '<p># a</p><?php b(); # c', '<p># a</p><?php b();'],
  ['tsconfig.json', '{ "a/*": 1 /* b */ }', '{ "a/*": 1 }'],
  ['a.sql', "a '--b' -- c", "a '--b'"],
  ['a.rb', '=begin\na\n=end\nb # c', 'b'],
  ['Dockerfile', '# a\nRUN b#c', 'RUN b#c'],
])('takes the comments out of %s', (path, text, expected) => {
  const code = withoutComments(path, text);
  expect(code).toHaveLength(text.length);
  expect(code.replace(/\s+/g, ' ').trim()).toBe(expected);
});
