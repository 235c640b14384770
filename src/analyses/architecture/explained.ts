import * as z from 'zod';
import type { Settings } from '../../config/settings';
import type { ArchitectureDetails } from '../../report/details/architecture';
import type { CheckedAnswer, CheckedQuote } from '../analysis';
import { lenientList, optionalText } from '../lenient';
import type { PathResolver } from '../resolve-path';

/** There is no `imports` here: whatever a model says about edges is never read. */
const saidSchema = z.object({
  components: lenientList(z.object({ path: z.string(), role: optionalText, group: optionalText })),
  dataFlow: optionalText,
  state: optionalText,
  separation: optionalText,
  patterns: lenientList(
    z.object({
      name: z.string().min(1),
      fit: z.enum(['good', 'mixed', 'poor']).catch('mixed'),
      description: optionalText,
      files: lenientList(z.string()),
    }),
  ),
});

const linkSchema = z.object({
  from: z.string(),
  to: z.string(),
  kind: z.string().catch('other'),
  description: optionalText,
});

/** Adds the parts of the model's account that are switched on. */
export function withExplanations(
  measured: ArchitectureDetails,
  answer: CheckedAnswer,
  { parts }: Settings['architecture'],
  paths: PathResolver,
): ArchitectureDetails {
  const said = saidSchema.safeParse(answer.details).data ?? saidSchema.parse({});
  const componentAt = (written: string): string | undefined => {
    const folder = paths.folder(written);
    return measured.components.find(({ path }) => folder !== undefined && path === (folder && `${folder}/`))
      ?.path;
  };
  const roles = new Map(said.components.map(({ path, ...rest }) => [componentAt(path), rest]));

  const toLink = ({
    said: item,
    excerpt: _excerpt,
    ...evidence
  }: CheckedQuote): ArchitectureDetails['communication'] => {
    const link = linkSchema.safeParse(item).data;
    return link
      ? [
          {
            ...link,
            from: componentAt(link.from) ?? link.from,
            to: componentAt(link.to) ?? link.to,
            evidence,
          },
        ]
      : [];
  };
  const patterns = said.patterns.flatMap((pattern) => {
    const files = paths.existing(pattern.files);
    return pattern.files.length > 0 && files.length === 0 ? [] : [{ ...pattern, files }];
  });

  return {
    ...measured,
    components: measured.components.map((component) => ({
      ...component,
      ...(parts.roles && roles.get(component.path)),
    })),
    communication: parts.communication ? (answer.quotes.communication ?? []).flatMap(toLink) : [],
    dataFlow: parts.dataFlow ? said.dataFlow : '',
    state: parts.state ? said.state : '',
    separation: parts.separation ? said.separation : '',
    patterns: parts.patterns ? patterns : [],
  };
}
