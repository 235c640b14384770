// Servers differ in what they take. Each quirk is learnt from the words of a refusal, and never from a model's name.

const OPTIONAL_FIELDS = [
  'temperature',
  'stream_options',
  'tool_choice',
  'max_tokens',
  'max_completion_tokens',
  'max_output_tokens',
  'include',
] as const;

export type Quirk =
  | 'the Responses API'
  | 'chat completions only'
  | 'reasoning_effort none'
  | 'max_completion_tokens'
  | 'reasoning_content in every turn'
  | 'no reasoning sent back'
  | 'no system role'
  | `no ${(typeof OPTIONAL_FIELDS)[number]}`;

export type Dialect = ReadonlySet<Quirk>;

export interface Refusal {
  status: number | undefined;
  /** All of the error's text. */
  said: string;
}

const NO_SUCH_PATH = new Set([404, 405, 501]);
const UNWANTED =
  /unsupported|not support|unknown|unrecogni[sz]ed|extra|not (permitted|allowed|enabled)|invalid \w+:|deprecated/i;
const WANTED_BACK = /reasoning_content.{0,60}(passed back|missing|required)|missing.{0,20}reasoning_content/i;

export function isNoSuchPath(refusal: Refusal | undefined): boolean {
  return NO_SUCH_PATH.has(refusal?.status ?? 0);
}

export function usesResponses(dialect: Dialect): boolean {
  return dialect.has('the Responses API') && !dialect.has('chat completions only');
}

export function withoutRefusedFields<Body extends object>(body: Body, dialect: Dialect): Body {
  const refused = OPTIONAL_FIELDS.filter((field) => dialect.has(`no ${field}`));
  return { ...body, ...Object.fromEntries(refused.map((field) => [field, undefined])) };
}

/** The next thing to try, given the request that was refused. Undefined if its form is not the trouble. */
export function quirkFor(refusal: Refusal, body: object, dialect: Dialect): Quirk | undefined {
  const { said } = refusal;
  const sent = JSON.stringify(body);
  const isUnwanted = (field: string): boolean =>
    UNWANTED.test(said) && new RegExp(`\\b${field}\\b`).test(said) && new RegExp(`"${field}":`).test(sent);
  const refusedFields = OPTIONAL_FIELDS.filter(isUnwanted).map((field): Quirk => `no ${field}`);
  const candidates: (Quirk | false)[] = usesResponses(dialect)
    ? [
        ...refusedFields,
        (isNoSuchPath(refusal) || /\bresponses\b|chat.completions/i.test(said)) && 'chat completions only',
      ]
    : [
        /\/responses|responses (api|endpoint)/i.test(said) && 'the Responses API',
        /reasoning_effort.{0,20}none/.test(said) && 'reasoning_effort none',
        isUnwanted('max_tokens') && said.includes('max_completion_tokens') && 'max_completion_tokens',
        WANTED_BACK.test(said) && 'reasoning_content in every turn',
        isUnwanted('reasoning(?!_effort)\\w*') && 'no reasoning sent back',
        UNWANTED.test(said) &&
          /'system'|system (role|message|instruction)|developer instruction/i.test(said) &&
          'no system role',
        ...refusedFields,
      ];
  return candidates.filter((quirk) => quirk !== false).find((quirk) => !dialect.has(quirk));
}
