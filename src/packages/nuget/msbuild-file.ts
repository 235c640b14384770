import { FileFault, refuseMergeConflict } from '../../base/file-fault';
import { walkXml } from '../../platform/xml';
import type { Location } from '../../report/finding';
import { locatorOf } from '../project-files';

interface Conditional {
  /** Its own and those of the elements around it. All must hold. */
  conditions: string[];
}

export interface Property extends Conditional {
  kind: 'property';
  name: string;
  value: string;
}

export interface Import extends Conditional {
  kind: 'import';
  path: string;
}

export interface Item extends Conditional {
  kind: 'item';
  /** In lower case, as are the keys of `fields`. */
  type: string;
  /** Its attributes and its child elements, which mean the same. */
  fields: Map<string, string>;
  /** Covers the name that it includes or updates. */
  place: Location;
}

/** A project file, or one that projects import. Nothing in it is evaluated yet. */
export interface MsBuildFile {
  sdks: string[];
  entries: (Property | Import | Item)[];
}

interface Frame extends Conditional {
  name: string;
  text: string;
  entry?: Property | Import | Item | undefined;
  /** Of a `Choose`: the conditions of the `When` elements so far. */
  passed: string[];
}

const ITEM_TYPES = /^(?:(?:global)?package|project|framework)?reference$|^packageversion$/;

export function parseMsBuildFile(file: string, text: string): MsBuildFile {
  refuseMergeConflict(text);
  const locate = locatorOf(file, text);
  const parsed: MsBuildFile = { sdks: [], entries: [] };
  const open: Frame[] = [];
  walkXml(text, {
    open(tag, attributes, end) {
      const name = tag.toLowerCase();
      const parent = open.at(-1);
      if (!parent && name !== 'project') {
        throw new FileFault('it is not an MSBuild project');
      }
      const fields = new Map(Object.entries(attributes).map(([key, value]) => [key.toLowerCase(), value]));
      const conditions = conditionsOf(name, fields.get('condition'), parent);
      const frame: Frame = { name, text: '', conditions, passed: [] };
      const sdks = fields.get(name === 'sdk' ? 'name' : 'sdk');
      parsed.sdks.push(...(sdks?.split(';').map((sdk) => sdk.replace(/\/.*/, '').trim()) ?? []));
      // What a target does happens after the restore.
      const group = open.at(-2)?.name === 'target' ? undefined : parent?.name;
      if (group === 'propertygroup') {
        frame.entry = { kind: 'property', name: tag, value: '', conditions };
      } else if (name === 'import' && sdks === undefined) {
        frame.entry = { kind: 'import', path: fields.get('project') ?? '', conditions };
      } else if (group === 'itemgroup' && ITEM_TYPES.test(name)) {
        const named = fields.get('include') ?? fields.get('update') ?? '';
        const place = locate(...spanOfValue(text, end, named));
        frame.entry = { kind: 'item', type: name, fields, place, conditions };
      }
      parsed.entries.push(...(frame.entry ? [frame.entry] : []));
      open.push(frame);
    },
    text(piece) {
      const frame = open.at(-1);
      if (frame) {
        frame.text += piece;
      }
    },
    close() {
      const frame = open.pop();
      const around = open.at(-1)?.entry;
      if (frame?.entry?.kind === 'property') {
        frame.entry.value = frame.text.trim();
      } else if (frame && around?.kind === 'item') {
        around.fields.set(frame.name, frame.text.trim());
      }
    },
  });
  return parsed;
}

function conditionsOf(name: string, own: string | undefined, parent: Frame | undefined): string[] {
  const isBranch = name === 'when' || name === 'otherwise';
  const ruledOut = isBranch ? (parent?.passed ?? []).map((condition) => `!(${condition})`) : [];
  if (isBranch && own) {
    parent?.passed.push(own);
  }
  return [...(parent?.conditions ?? []), ...ruledOut, ...(own?.trim() ? [own] : [])];
}

/** Of an attribute's value in the tag that ends at `end`, or else of the tag. */
export function spanOfValue(text: string, end: number, value: string): [offset: number, length: number] {
  const start = text.lastIndexOf('<', end - 1);
  const tag = text.slice(start, end);
  const at = Math.max(tag.indexOf(`"${value}"`), tag.indexOf(`'${value}'`));
  return at === -1 ? [start, end - start] : [start + at + 1, value.length];
}

/** An attribute or a property that holds a list. */
export function listOf(text: string | undefined): string[] {
  return (text ?? '').split(';').flatMap((each) => each.trim() || []);
}
