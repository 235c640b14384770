import { plural } from '../../base/format';
import type { ImportGraph } from '../../code/imports/import-graph-types';
import { depthOf, describeLanguages, partlyParsedNotices } from '../../code/index/depth';
import { isEmbedded } from '../../code/language';
import { LANGUAGES } from '../../languages/registry';
import { pacedEach } from '../../platform/paced';
import type { Depth } from '../../report/details/depth';
import type { Problem } from '../../report/report';
import type { Flows } from '../../security/flow/requests';
import { allSetsFor } from '../../security/rules/rule-sets';
import type { Rules } from '../../security/rules/rule-types';

const MAX_NAMED = 5;

/** No data flows in these. */
const DECLARATIVE = ['CSS', 'GraphQL', 'Protocol Buffers', 'Terraform'];

/** Frameworks that bring requests in, by what their users import. Each is named unless a rule file covers it. */
const FRAMEWORKS: Record<string, RegExp> = {
  AdonisJS: /^@adonisjs\/core\b/,
  aiohttp: /^aiohttp\.web\b/,
  'Apollo Server': /^(@apollo\/server|apollo-server)\b/,
  Ariadne: /^ariadne\b/,
  'AWS Lambda':
    /^(aws-lambda$|aws_lambda_powertools|github\.com\/aws\/aws-lambda-go|com\.amazonaws\.services\.lambda\.runtime)/,
  'Azure Functions': /^(@azure\/functions|azure\.functions|com\.microsoft\.azure\.functions)\b/,
  Beego: /^github\.com\/(beego|astaxie)\/beego\b/,
  Bottle: /^bottle\b/,
  CherryPy: /^cherrypy\b/,
  Connect: /^(@connectrpc\/connect-(node|express|fastify|next)|connectrpc\.com\/connect)\b/,
  Connexion: /^connexion\b/,
  Elysia: /^elysia$/,
  Falcon: /^falcon\b/,
  fasthttp: /^github\.com\/valyala\/fasthttp\b/,
  Feathers: /^@feathersjs\/feathers$/,
  Fiber: /^github\.com\/gofiber\/fiber\b/,
  'Firebase Functions': /^firebase[-_]functions\b/,
  gqlgen: /^github\.com\/99designs\/gqlgen\b/,
  Graphene: /^graphene/,
  'GraphQL Yoga': /^graphql-yoga$/,
  gRPC: /^(@grpc\/grpc-js$|grpc$|google\.golang\.org\/grpc$|io\.grpc\.stub\.StreamObserver$)/,
  h3: /^(h3|nitropack|nuxt)(\/|$)/,
  hapi: /^(@hapi\/)?hapi$/,
  Hono: /^hono$/,
  'http.server': /^(http\.server|wsgiref)\b/,
  Iris: /^github\.com\/kataras\/iris\b/,
  Javalin: /^io\.javalin\./,
  Litestar: /^litestar\b/,
  MCP: /^(@modelcontextprotocol\/sdk\/server|mcp\.server|fastmcp|github\.com\/mark3labs\/mcp-go)\b/,
  Meteor: /^meteor\/meteor$/,
  Micronaut: /^io\.micronaut\.http\./,
  Play: /^play\.mvc\./,
  Pyramid: /^pyramid\b/,
  Remix: /^@remix-run\/(node|cloudflare)$/,
  restify: /^restify$/,
  Sanic: /^sanic\b/,
  'Socket.IO': /^(socket\.io|socketio|flask_socketio)$/,
  Spark: /^spark\.(Spark|Request)\b/,
  'Spring WebFlux': /^org\.springframework\.web\.reactive\.function\.server\./,
  Strawberry: /^strawberry\b/,
  Struts: /^(org\.apache\.struts2?|com\.opensymphony\.xwork2)\./,
  SvelteKit: /^@sveltejs\/kit$/,
  Tornado: /^tornado(\.web)?$/,
  tRPC: /^@trpc\/server\b/,
  Twisted: /^twisted\.web\b/,
  'Vert.x': /^io\.vertx\.(ext\.web|core\.http)\./,
};

const ANY_FRAMEWORK = new RegExp(
  Object.values(FRAMEWORKS)
    .map(({ source }) => source)
    .join('|'),
);

/** A language that is parsed, but not lowered, is only text to the rules. */
export function depthOfRules(files: readonly string[], indexed: ImportGraph['indexed']): Depth {
  return depthOf(files, indexed.files, ({ lower }) => lower !== undefined);
}

/** By framework, the files that import it in a language whose rules do not know its input. */
export type UnknownFrameworks = ReadonlyMap<string, ReadonlySet<string>>;

export async function unknownFrameworks(
  files: readonly string[],
  { indexed }: ImportGraph,
  rules: Rules,
): Promise<UnknownFrameworks> {
  const users = new Map(Object.keys(FRAMEWORKS).map((name) => [name, new Set<string>()]));
  await pacedEach(
    files.flatMap((path) => indexed.files.get(path) ?? []),
    ({ path, language, imports }) => {
      const imported = imports.statements.flatMap(({ specifier, names }) => [
        specifier,
        ...names.map((name) => `${specifier}.${name}`),
      ]);
      for (const specifier of imported.filter((each) => ANY_FRAMEWORK.test(each))) {
        for (const [name, pattern] of Object.entries(FRAMEWORKS)) {
          if (pattern.test(specifier) && !knowsInputOf(rules, language.name, specifier)) {
            users.get(name)?.add(path);
          }
        }
      }
    },
  );
  return users;
}

/** What the rules could not look at among `files`, so that their silence does not pass for a clean result. */
export function notCovered(
  files: readonly string[],
  { indexed }: ImportGraph,
  partlyParsed: readonly string[],
  unknown: UnknownFrameworks,
): Problem[] {
  const isPage = (path: string): boolean => {
    const language = indexed.files.get(path)?.language;
    return language?.embeddedIn?.isTemplate === true && isEmbedded(language, path);
  };
  const templates = new Set(files.filter((path) => LANGUAGES.isTemplate(path) || isPage(path)));
  const others = files.filter((path) => !templates.has(path));
  const unparsed = depthOfRules(others, indexed).languages.filter(
    ({ name, depth }) => depth === 'text' && !DECLARATIVE.includes(name),
  );
  const subject = new Set(files);
  const frameworks = [...unknown].flatMap(([name, users]) => {
    const count = [...users].filter((file) => subject.has(file)).length;
    return count > 0 ? `${name} (${plural(count, 'file')})` : [];
  });
  const pages = others
    .flatMap((file) => indexed.files.get(file) ?? [])
    .filter(({ language, path }) => isEmbedded(language, path) && !language.embeddedIn?.lower);
  const messages = [
    unparsed.length > 0 && `The rules looked only for secrets in ${describeLanguages(unparsed)}.`,
    pages.length > 0 &&
      `The rules read the scripts of ${plural(pages.length, 'page')}, and the markup only where it is rendered as a template.`,
    templates.size > 0 &&
      `The rules read the tags of ${plural(templates.size, 'template')}, and not the scripts around them.`,
    frameworks.length > 0 && `The rules do not know where input enters through ${frameworks.join(', ')}.`,
  ];
  return [
    ...messages.flatMap((message) => (message ? { code: 'not-covered', message } : [])),
    ...partlyParsedNotices(partlyParsed.filter((file) => subject.has(file))),
  ];
}

/** The engine keeps the nearest of a great many uses, so a further one may hold a flaw that is not reported. */
export function thinnedNotices(functions: Flows['thinned']): Problem[] {
  const named = functions
    .slice(0, MAX_NAMED)
    .map(({ file, line, name }) => `${name || 'a function'} (${file}:${line})`);
  const more = functions.length > MAX_NAMED ? ` and ${functions.length - MAX_NAMED} more` : '';
  const message = `The data of ${plural(functions.length, 'function')} has too many uses, so only the nearest were followed: ${named.join(', ')}${more}.`;
  return functions.length > 0 ? [{ code: 'not-covered', message }] : [];
}

function knowsInputOf(rules: Rules, language: string, specifier: string): boolean {
  return allSetsFor(rules, language)
    .flatMap(({ libraries }) => libraries)
    .flatMap(({ packages, givesInput }) => (givesInput ? packages : []))
    .some(
      (name) => specifier === name || specifier.startsWith(`${name}/`) || specifier.startsWith(`${name}.`),
    );
}
