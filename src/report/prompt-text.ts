import { plural } from '../base/format';
import type { ShownPrompt } from './plan';
import type { Report } from './report';

const LATER_REQUESTS =
  'Later requests add the model’s replies and what its tools read. A later round, such as the judging of findings, depends on these answers.';

/** A dry run's prompts, as plain text between rules. */
export function toPromptText({ plan, errors, notices }: Report): string {
  const prompts = plan?.prompts ?? [];
  const remarks = [...errors, ...notices].map(({ message }) => message);
  const opening =
    plan && prompts.length > 0
      ? [
          `Nothing was sent. This is the first request of ${plural(prompts.length, 'task')}. Destination: ${plan.destination}.`,
          LATER_REQUESTS,
        ]
      : ['Nothing would be sent to a model.'];
  const parts = prompts.flatMap((prompt, index) => partsOf(prompt, `Task ${index + 1} (${prompt.task})`));
  return `${[[...opening, ...remarks].join('\n'), ...parts].join('\n\n')}\n`;
}

function partsOf({ model, system, messages, tools }: ShownPrompt, title: string): string[] {
  const part = (name: string, text: string): string =>
    `======== ${title}, ${model}: ${name} ========\n${text}`;
  return [
    part('system prompt', system),
    ...(tools.length > 0 ? [part('tools', tools.map((tool) => JSON.stringify(tool)).join('\n'))] : []),
    ...messages.map(({ role, text }) => part(`${role} message`, text)),
  ];
}
