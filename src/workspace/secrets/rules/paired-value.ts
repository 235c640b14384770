import { isPlural, wordsOf } from '../names';
import { type Candidate, candidates, endOf, GAP, matchAt, sticky } from '../reading/literals';
import { type Entry, membersOf } from '../reading/outline';
import { entryValues } from '../reading/settings';
import type { Source } from '../reading/source';
import type { NameSite } from './name-site';

const NAME_FIELD = 'name|key|id|var|variable|header|param|parameter|property|setting';
const AFTER_NAME_FIELD = new RegExp(
  String.raw`(?:${NAME_FIELD})["']?\s{0,8}(?:=>|[=:>])\s{0,8}["']?[\w./:-]{0,80}$`,
  'i',
);
const IS_NAME_FIELD = new RegExp(`(?:${NAME_FIELD})$`, 'i');
const IS_VALUE_FIELD =
  /^(?:[\w-]+:)?(?:(?:param(?:eter)?|default|current|initial|string|secret|secure|plain)[_-]?)?val(?:ue)?$|^default$/i;
/** Fields that say something about a secret. */
const DESCRIBES =
  /(?:name|id|ids|file|path|ref|type|user|login|email|url|uri|host|env|environment|description|label|version|arn|from|source|target|secure|example|format|pattern|hash|region|class|algorithm|key)$/i;
/** After a section's heading, a block's label, or a separator with a list or a map to follow. */
const HAS_MEMBERS = sticky(
  String.raw`\]\]?(?=\n)|"? \{|["']?(?:: ?[\w<>[\], |]{1,40})?${GAP}(?:=>|:?=|:)${GAP}(?:&\w+)?(?:(?:#[^\n]{0,200})?\n|(?:new )?[\w.<>[\]!]{0,40} ?[[{(])`,
);
const WORD_LIST = sticky(String.raw`${GAP}=${GAP}(?:%w[[(]|qw\()([^\])]{1,4096})`);
const PAGE_ELEMENT = /^(?:a|p|h\d|b|i|li|td|th|div|span|label|button|option|section|[a-z]+-[a-z-]+)$/;
/** How many fields may stand between a name and its value. */
const RECORD_REACH = 8;

/** Values that the structure around a name gives it: in a field beside it, or in the entries under it. */
export function pairedValues(site: NameSite): Candidate[] {
  const { source, before, start, end } = site;
  const { text } = source;
  if (/<(?:\w+:)?$/.test(before)) {
    const element = source.markup.at(start);
    const isOwn = element.kind === 'element' && element.valueAt > start;
    return isOwn ? [...entryValues(source, element), ...memberValues(site, element)] : [];
  }
  if (/^["']?(?:[\s,;)}<>/\]]|$)/.test(text.slice(end, end + 2)) && AFTER_NAME_FIELD.test(before)) {
    const isVariable = source.context.syntax === 'code' && !/["'>][\w./:-]*$/.test(before);
    if (
      isVariable ||
      !/(?:val(?:ue)?|default)["']?\s*[:=]|<\//i.test(text.slice(Math.max(0, start - 600), end + 600))
    ) {
      return [];
    }
    const inMarkup = /<[^<>]*$|<[\w:-]+>[^<>]*$/.test(text.slice(Math.max(0, start - 300), start));
    const field = inMarkup ? source.markup.at(start) : undefined;
    return valuesBeside(source, field && IS_NAME_FIELD.test(field.key) ? field : source.outline.at(start));
  }
  const words = matchAt(WORD_LIST, text, end);
  if (words?.[1] && isPlural(site.name)) {
    const offset = words.indices?.[1]?.[0] ?? 0;
    return [...words[1].matchAll(/\S+/g)].flatMap(({ 0: value, index }) =>
      candidates({ start: offset + index, value }, 'possible'),
    );
  }
  const opened = endOf(HAS_MEMBERS, text, end);
  if (opened === undefined || !mayHoldValue(site, opened)) {
    return [];
  }
  const own = source.outline.at(start);
  // `variable "password" {` has no separator, so its brackets are the entry.
  const entry = own.key.endsWith(site.name) && own.valueAt >= end ? own : source.outline.at(opened - 1);
  return entry === own || entry.kind === 'brackets' ? memberValues(site, entry) : [];
}

/** Saves outlining the many files in which nothing under the name could be its value. */
function mayHoldValue({ source, name }: NameSite, from: number): boolean {
  const ahead = source.text.slice(from, from + 600);
  if (source.context.syntax !== 'code') {
    return isPlural(name) || /(?:value|default)["']?\s*[:=]|^\s*- /i.test(ahead);
  }
  return isPlural(name)
    ? /^[^;]*?["'][^\s"']{8,}["']/.test(ahead)
    : /(?:value|default)["']?\s*[:=]\s*["']/i.test(ahead);
}

function valuesBeside(source: Source, field: Entry): Candidate[] {
  const { parent, index, kind, key } = field;
  if (!parent || !IS_NAME_FIELD.test(key)) {
    return [];
  }
  const after = untilNextName(parent.children.slice(index + 1, index + 1 + RECORD_REACH), key);
  const earlier = parent.children.slice(Math.max(0, index - RECORD_REACH), index);
  const isOwnRecord = !earlier.some((entry) => entry.key === key);
  const beside = [...(isOwnRecord ? earlier : []), ...field.children.slice(0, 1), ...after];
  // A button's or a choice's value is its caption.
  const type = beside.find((entry) => entry.key === 'type');
  if (type && /^(?:radio|checkbox|submit|button)$/.test(entryValues(source, type)[0]?.value ?? '')) {
    return [];
  }
  const values = beside.filter((entry) => IS_VALUE_FIELD.test(entry.key));
  // A property list has `<key>` and then `<string>`.
  if (kind === 'element' && after[0]?.key === 'string') {
    values.push(after[0]);
  }
  // An `id` or a `name` on a page's element names what is shown there.
  if (
    kind === 'attribute' &&
    key !== 'id' &&
    !PAGE_ELEMENT.test(parent.key) &&
    !/\.[jt]sx$/.test(source.context.name)
  ) {
    values.push(parent);
  }
  return values.flatMap((entry) => entryValues(source, entry));
}

function untilNextName(entries: Entry[], key: string): Entry[] {
  const next = entries.findIndex((entry) => entry.key === key);
  return next < 0 ? entries : entries.slice(0, next);
}

function memberValues({ source, name }: NameSite, entry: Entry): Candidate[] {
  const holdsMany = isPlural(name);
  // `secrets:` lists their names as often as not, where `passwords:` hardly does.
  const isSure = wordsOf(name).at(-1) === 'passwords' && source.context.syntax === 'config';
  return membersOf(entry).flatMap((member) => {
    const { kind, key, children, isInBrackets } = member;
    if (IS_VALUE_FIELD.test(key)) {
      return entryValues(source, member);
    }
    const isListed = kind === 'item' && children.length === 0 && (holdsMany || !isInBrackets);
    const isMapped = holdsMany && kind !== 'item' && (kind === 'element' || !DESCRIBES.test(key));
    const values = isListed || isMapped ? entryValues(source, member) : [];
    return values.flatMap((value) => candidates(value, isSure && isListed ? value.certainty : 'possible'));
  });
}
