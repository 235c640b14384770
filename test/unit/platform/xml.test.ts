import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { walkXml } from '../../../src/platform/xml';
import { tempFolder } from '../../support/temp-folder';

function piecesOf(xml: string): string[] {
  const pieces: string[] = [];
  walkXml(xml, {
    open: (name, attributes) => pieces.push(name, ...Object.values(attributes)),
    text: (text) => pieces.push(text),
  });
  return pieces;
}

test('gives tags, attributes, text and CDATA, with the built-in entities', () => {
  expect(piecesOf('<a v="1.10">&lt;&#65;<!-- no --><![CDATA[<b>]]></a>')).toEqual(['a', '1.10', '<A', '<b>']);
});

test('does not expand declared entities', () => {
  const xml =
    '<!DOCTYPE a [<!ENTITY one "ha"><!ENTITY two "&one;&one;">]><a v="&one;">&two;&constructor;</a>';
  expect(piecesOf(xml)).toEqual(['a', '&one;', '&two;&constructor;']);
});

test('fetches neither a DTD nor an entity', async () => {
  const asked: unknown[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const file = pathToFileURL(join(await tempFolder({ 'note.txt': 'inside' }), 'note.txt')).href;
  const subset = `<!ENTITY web SYSTEM "${url}/e"><!ENTITY disk SYSTEM "${file}"><!ENTITY % p SYSTEM "${url}/p">%p;`;

  expect(piecesOf(`<!DOCTYPE a SYSTEM "${url}/dtd" [${subset}]><a>&web;&disk;</a>`)).toEqual([
    'a',
    '&web;&disk;',
  ]);
  await fetch(`${url}/last`);
  expect(asked).toEqual(['/last']);
});

test.each([
  ['<a><b>te', /^it is cut off$/],
  ['<a><b x="', /^it is cut off$/],
  ['<project xmlns="ht', /^it is cut off$/],
  ['<a></b>', /not well-formed/],
  ['', /not well-formed/],
])('names the fault of %j', (xml, cause) => {
  expect(() => piecesOf(xml)).toThrow(cause);
});
