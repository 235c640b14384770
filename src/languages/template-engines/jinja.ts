// Jinja, and the engines that are written like it: Django's, Nunjucks, Swig, Twig, Liquid, Pebble and Pongo2.
import { call, constant, evaluate, index, member, name, not, opaque } from '../../code/ir/build';
import type { Expression, ModuleDefinition, Span } from '../../code/ir/ir';
import { written } from '../../code/model/walk';
import type { TemplateSource } from '../../code/templates';
import { type Dialect, Parser } from './expressions';
import { Filters } from './filters';
import { anyItem, either, helper, included, Page, record, runtime } from './page';

const FILTERS = new Filters({
  trusting: 'safe safeseq raw',
  escaping: 'e escape escapeseq linebreaks linebreaksbr urlize urlizetrunc linenumbers',
  forcing: 'forceescape force_escape',
  harmless: `abs count date filesizeformat float floatformat int intcomma length length_is pluralize round sum time
    timesince timeuntil naturaltime wordcount yesno divisibleby get_digit slugify tojson json_script escapejs
    urlencode url_encode iriencode xmlattr numberformat number_format`,
  keeping: `default d default_if_none list sort dictsort dictsortreversed reverse unique slice select reject
    selectattr rejectattr`,
  picking: 'first last random min max',
  changing: `add addslashes capfirst capitalize center cut format indent join ljust lower nl2br pprint replace rjust
    string stringformat title trim truncate truncatechars truncatewords truncatechars_html truncatewords_html upper
    wordwrap`,
  json: 'dump json json_encode',
});
const CLOSERS: Record<string, string> = { '{{': '}}', '{%': '%}', '{#': '#}' };
const MAKES_ADDRESS = /(?:^|\.)(?:url_for|url|static|path|csrf_token)$/;

export function readJinja(source: TemplateSource): ModuleDefinition {
  return new Reader(source).read();
}

/** What Flask, Django or Symfony gives to every template. */
function ofFramework(at: Span, engine: string, identifier: string): Expression | undefined {
  if (engine !== 'jinja') {
    return engine === 'twig' && identifier === 'app' ? runtime(at, identifier) : undefined;
  }
  if (identifier === 'messages') {
    return either(at, name(at, identifier), flashed(at));
  }
  return /^(?:request|session|g)$/.test(identifier) ? runtime(at, identifier) : undefined;
}

function flashed(at: Span): Expression {
  return call(at, runtime(at, 'flashed'), []);
}

class Reader {
  private readonly page: Page;
  /** For each macro, or name that macros were imported under: its template, and the macro's own name. */
  private readonly macros = new Map<string, { template: Expression; macro?: string }>();
  private readonly escaping: boolean[];
  /** The filters of the `filter` blocks that are open. */
  private readonly filterBlocks: Span[] = [];
  private tag: Span = { start: 0, end: 0 };
  private readonly dialect: Dialect = {
    named: (at, identifier) => ofFramework(at, this.source.engine, identifier),
    called: (at, callee, args) => {
      const [first = '', second = ''] = written(callee).split('.');
      const known = this.macros.get(first);
      if (known) {
        return this.page.callMacro(at, known.template, known.macro ?? second, args);
      }
      const values = args.map(({ value }) => value);
      if (MAKES_ADDRESS.test(written(callee))) {
        return opaque(at, values);
      }
      const [template, ...given] = written(callee) === 'include' ? values : [];
      if (template) {
        return included(at, template, [...given, ...this.page.visible(at)]);
      }
      if (first === 'get_flashed_messages') {
        return flashed(at);
      }
      return callee.kind === 'name' ? helper(at, first, values) : undefined;
    },
    filters: { mark: '|', apply: (value, filters) => FILTERS.apply(this.page, this.tag, value, filters) },
  };

  constructor(private readonly source: TemplateSource) {
    this.page = new Page(source);
    this.escaping = [source.escapes];
  }

  read(): ModuleDefinition {
    const { page } = this;
    for (const [, macro = ''] of page.text.matchAll(/\{%[-+]?\s*macro\s+(\w+)/g)) {
      this.macros.set(macro, { template: constant(this.tag, ''), macro });
    }
    for (const tag of page.tags(/\{[{%#]/, (opener) => CLOSERS[opener] ?? '')) {
      const { start, end } = tag.inner;
      const trims = (position: number): number => Number(/[-+~]/.test(page.text.charAt(position)));
      const parser = new Parser(
        page.text,
        { start: start + trims(start), end: end - trims(end - 1) },
        this.dialect,
      );
      this.tag = tag;
      if (tag.opener === '{{') {
        this.output(parser.expression());
      } else if (tag.opener === '{%') {
        this.statement(parser.take(), parser);
      }
    }
    return page.finish();
  }

  private output(value: Expression): void {
    const filtered = this.filterBlocks.slice(-2).reduceRight<Expression>((inner, span) => {
      const filters = (this.page.text.slice(span.start, span.end).match(/\w+/g) ?? []).slice(0, 4);
      return FILTERS.apply(
        this.page,
        this.tag,
        inner,
        filters.map((filter) => ({ name: filter, args: [] })),
      );
    }, value);
    this.page.output(this.tag, filtered, this.escaping.at(-1) ?? this.source.escapes);
  }

  private statement(word: string, parser: Parser): void {
    const { page, tag } = this;
    switch (word) {
      case 'if':
        page.open(word, parser.expression());
        break;
      case 'unless':
        page.open(word, not(tag, parser.expression()));
        break;
      case 'elif':
      case 'elseif':
      case 'elsif':
        page.otherwise(parser.expression());
        break;
      case 'else':
      case 'empty':
        page.otherwise();
        break;
      case 'for':
        this.loop(parser);
        break;
      case 'with':
      case 'trans':
      case 'blocktrans':
      case 'blocktranslate':
        this.scope(word, parser);
        break;
      case 'set':
      case 'assign':
        this.assignment(parser);
        break;
      case 'macro':
        page.open(word);
        page.declareParameters(tag, parser.take(), parser.wordsBefore());
        break;
      case 'call':
        page.add(...parser.arguments().map(({ value }) => evaluate(value)));
        break;
      case 'extends':
      case 'include':
      case 'embed':
        this.include(parser);
        break;
      case 'import':
      case 'from':
        this.importMacros(word, parser);
        break;
      case 'autoescape':
        this.escaping.push(!/^(?:off|false)$/i.test(parser.next));
        break;
      case 'endautoescape':
        this.escaping.pop();
        break;
      case 'filter':
        this.filterBlocks.push({ start: parser.start, end: tag.end });
        break;
      case 'endfilter':
        this.filterBlocks.pop();
        break;
      case 'raw':
      case 'verbatim':
      case 'comment':
        page.skipTo(new RegExp(`\\{%[-+]?\\s*end${word}\\b[^%]*%\\}`));
        break;
      default:
        if (word.startsWith('end')) {
          page.close(word.slice('end'.length));
        } else {
          this.otherTag(word, parser);
        }
    }
  }

  private loop(parser: Parser): void {
    const { page, tag } = this;
    const targets = parser.wordsBefore('in');
    const whole = parser.operand();
    const view = whole.kind === 'call' ? whole.callee : whole;
    // Django calls a method that is only named.
    const isView =
      view.kind === 'member' &&
      (/^(?:values|all)$/.test(view.name) ||
        (view.name === 'items' && (targets.length > 1 || view !== whole)));
    const item = anyItem(isView ? view.object : whole);
    page.open('for');
    for (const [position, target] of targets.entries()) {
      const isLast = position === targets.length - 1;
      const isWhole = isLast && (isView || targets.length === 1 || this.source.engine !== 'jinja');
      page.declare(tag, target, isWhole ? item : index(tag, item, constant(tag, position)));
    }
  }

  private scope(word: string, parser: Parser): void {
    const { page, tag } = this;
    const bindings = this.bindings(parser);
    // Django's `trans` has no end.
    if (word !== 'trans' || bindings.length > 0) {
      page.open(word);
    }
    for (const { name: target, value } of bindings) {
      page.declare(tag, target, value);
    }
  }

  /** `a=b`, and Django's older `b as a`. */
  private bindings(parser: Parser): { name: string; value: Expression }[] {
    return parser.arguments().flatMap(({ name: keyword, value }, position, all) => {
      const [before, after] = [all[position - 1]?.value, all[position + 1]?.value];
      if (keyword !== undefined) {
        return { name: keyword, value };
      }
      return written(value) === 'as' && before && after ? { name: written(after), value: before } : [];
    });
  }

  private assignment(parser: Parser): void {
    const { page, tag } = this;
    const target = parser.word() ?? '';
    const field = parser.accept('.') ? parser.word() : undefined;
    if (!parser.accept('=')) {
      return;
    }
    const value = parser.expression();
    if (field === undefined) {
      page.assign(tag, target, value);
    } else {
      page.add(
        evaluate({
          kind: 'assign',
          start: tag.start,
          end: tag.end,
          target: member(tag, name(tag, target), field),
          value,
        }),
      );
    }
  }

  private include(parser: Parser): void {
    const { page, tag } = this;
    const template = parser.expression();
    const isAlone = /\b(?:only|without\s+context)\b/.test(page.text.slice(parser.start, tag.end));
    const whole = parser.accept('with') && parser.next === '{' ? [parser.expression()] : [];
    const given = [record(tag, this.bindings(parser)), ...whole, ...(isAlone ? [] : page.visible(tag))];
    page.add(evaluate(included(tag, template, given)));
  }

  private importMacros(word: string, parser: Parser): void {
    const template = parser.expression();
    const words = parser.wordsBefore('with', 'without').slice(1);
    for (const [position, local] of words.entries()) {
      const macro = words[position - 1] === 'as' ? words[position - 2] : local;
      if (local !== 'as') {
        this.macros.set(local, word === 'import' ? { template } : { template, macro });
      }
    }
  }

  /** One of a project's own is given its arguments, and escapes its result. */
  private otherTag(word: string, parser: Parser): void {
    const { page, tag } = this;
    const values = parser.arguments().map(({ value }) => value);
    const [mark, target] = values.slice(-2).map(written);
    if (mark === 'as' && target) {
      page.assign(tag, target, opaque(tag));
    } else if (word === 'firstof') {
      for (const value of values) {
        this.output(value);
      }
    } else if (!/^(?:block|load)$/.test(word)) {
      page.add(evaluate(helper(tag, word, values)));
      page.takePlace();
    }
  }
}
