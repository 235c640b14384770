// Kubernetes manifests, Helm's templates and values, and the way to CloudFormation's reader.
import { blank } from '../../../base/text';
import type { Span } from '../../../code/findings/identity';
import {
  fieldOf,
  itemsOf,
  mapAt,
  type Reading,
  type Resource,
  rebuilt,
  SyntaxFault,
  textOf,
  unknownAt,
  type Value,
} from '../values';
import { cloudFormationResources } from './cloudformation';
import { readDocuments } from './documents';

/** An action of Go's templates, or a tag of Jinja's. Not GitHub's `${{ }}`, or CloudFormation's `{{resolve:…}}`. */
const ACTION =
  /(?<!\$)\{\{(?!resolve:)(?:-?\s*\/\*[\s\S]{0,5000}?\*\/\s*-?|[\s\S]{0,2000}?)\}\}|\{%[\s\S]{0,2000}?%\}/g;
const OPENS = /^\{[{%]-?\s*(if|with|range|for|define|block)\b/;
const CLOSES = /^\{[{%]-?\s*end/;
/** A value that a condition on its own line chooses. */
const CHOSEN_VALUE = /(?<=: )\{\{-? *if\b.{0,1000}\{\{-? *end *-?\}\}/g;
/** Takes the place of an action that gives a value. */
const FILLER = '¤';

export function isTemplate(text: string): boolean {
  return text.search(ACTION) >= 0;
}

/** Gives `kubernetes.Deployment` and the like, or CloudFormation's resources by their types. */
export function readManifest(path: string, text: string): Reading {
  try {
    return { resources: readDocuments(path, text).flatMap(resourcesIn) };
  } catch (error) {
    // Only now, since braces in the comments or texts of a plain file must hide nothing.
    if (!(error instanceof SyntaxFault) || !isTemplate(text)) {
      throw error;
    }
  }
  const documents = readDocuments(path, withoutActions(text)).map((document) =>
    rebuilt(document, (value) => (textOf(value)?.startsWith(FILLER) ? unknownAt(value) : undefined)),
  );
  return { resources: documents.flatMap(resourcesIn), optional: conditionalParts(text) };
}

function resourcesIn(document: Value): Resource[] {
  return [...objectsIn(document), ...cloudFormationResources(document)];
}

/** Gives one `helm.values`, without the parts that say `enabled: false`. */
export function readValues(path: string, text: string): Reading {
  const withoutDisabled = (document: Value): Value =>
    rebuilt(document, (value) =>
      value !== document && textOf(fieldOf(value, 'enabled')) === 'false'
        ? mapAt(value, [['enabled', fieldOf(value, 'enabled')]])
        : undefined,
    );
  return {
    resources: readDocuments(path, text).map((document) => ({
      type: 'helm.values',
      value: withoutDisabled(document),
    })),
  };
}

function objectsIn(document: Value): Resource[] {
  const kind = textOf(fieldOf(document, 'kind'));
  if (kind === undefined || !fieldOf(document, 'apiVersion')) {
    return [];
  }
  const objects = kind.endsWith('List') ? itemsOf(fieldOf(document, 'items')) : [document];
  return objects.map((value) => ({ type: `kubernetes.${textOf(fieldOf(value, 'kind'))}`, value }));
}

/** As long as the template. A line of nothing but actions goes, and so do those that only steer. */
function withoutActions(text: string): string {
  const settled = text.replace(CHOSEN_VALUE, (value) => FILLER.repeat(value.length));
  const filled = settled.replace(ACTION, (action) =>
    OPENS.test(action) || CLOSES.test(action) || /^\{%|^\{\{-?\s*(?:else\b|\/\*)|\n/.test(action)
      ? blank(action)
      : FILLER.repeat(action.length),
  );
  return filled.replace(/^[ ¤]+$/gm, blank);
}

/** Without those that hold a whole object, which charts mostly switch on. */
function conditionalParts(text: string): Span[] {
  const open: { start: number; isCondition: boolean }[] = [];
  const parts: Span[] = [];
  for (const { 0: action, index } of text.matchAll(ACTION)) {
    const keyword = OPENS.exec(action)?.[1];
    if (keyword) {
      open.push({ start: index, isCondition: keyword === 'if' });
    } else if (CLOSES.test(action)) {
      const block = open.pop();
      if (block?.isCondition && !/^kind:/m.test(text.slice(block.start, index))) {
        parts.push({ start: block.start, end: index });
      }
    }
  }
  return parts;
}
