// What ASP.NET and its libraries do by convention, written out as code and attributes that rules can speak of.
import { posix } from 'node:path';
import { block, call, constant, evaluate, member, name } from '../../../code/ir/build';
import type {
  Argument,
  Expression,
  ExpressionOf,
  FieldDefinition,
  FunctionDefinition,
  Span,
} from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { written } from '../../../code/model/walk';
import { included } from '../../template-engines/page';
import { SPECIFIER } from '../library-names';
import { type Context, hasModifier, holding, libraryName, record, self } from './context';
import { simpleName } from './types';

/** A controller or a page has these from its base, and they hide the project's classes of the same names. */
const INHERITED_MEMBERS: Partial<Record<string, RegExp>> = {
  Request:
    /^(?:\[|Query\w*|Form|Headers|Cookies|Params|Files|Body|Url\w*|RawUrl|Path\w*|Unvalidated|ServerVariables|InputStream|Read\w+|GetDisplayUrl)$/,
  Response:
    /^(?:Write\w*|Redirect\w*|Cookies|Headers|A\w+Header|TransmitFile|Output|ContentType|StatusCode|\w+Cookie)$/,
  User: /^(?:Identity|Claims|IsInRole|HasClaim|Find(?:First|All)\w*)$/,
  Session: /^\[$/,
  Server: /^(?:MapPath|\w+code|Transfer|Execute)$/,
  Url: /^(?:IsLocalUrl|Action|Page|Content|RouteUrl)$/,
};
const INHERITED_METHOD = /^(?:Content|File|PhysicalFile|Redirect\w*|View|PartialView|Page)$/;
const BINDS = /^(?:BindProperty|From(?:Query|Form|Route|Header|Body)|SupplyParameterFrom(?:Query|Form))$/;
const PAGE_HANDLER = /^On(?:Get|Post|Put|Patch|Delete)/;
const HANDLES_MESSAGES = /\bI(?:Request|Notification|Command|Query)Handler</;
const RENDERS_PARTIAL = /^(?:Render)?Partial(?:Async)?$/;

export function frameworkMember(
  { owner, page, locals }: Context,
  object: SyntaxNode,
  step: string,
): Expression | undefined {
  const title = object.type === 'identifier' ? object.text : '';
  const isInherited =
    (page ?? owner?.hasBases) &&
    Object.hasOwn(INHERITED_MEMBERS, title) &&
    !locals.has(title) &&
    !owner?.fields.has(title);
  return isInherited && INHERITED_MEMBERS[title]?.test(step) ? libraryName(object, title) : undefined;
}

export function isInherited({ owner }: Context, method: string): boolean {
  return (
    owner !== undefined &&
    INHERITED_METHOD.test(method) &&
    !owner.methods.has(method) &&
    /Controller|Page/.test(owner.name + owner.header)
  );
}

/** The indexer of `System.Web`'s request reads all its collections. */
export function isRequest({ locals }: Context, object: SyntaxNode): boolean {
  const last = object.type === 'identifier' ? object.text : simpleName(object.field('name'));
  return last === 'Request' || /^HttpRequest(?:Base)?$/.test(simpleName(locals.get(last)));
}

/** Entity Framework Core binds the values of an interpolated string. Its forerunner has a method of one name that does not. */
export function keepsValuesApart({ text }: Context, method: string): boolean {
  return (
    method === 'FromSql' ||
    (/^(?:SqlQuery|ExecuteSqlCommand(?:Async)?)$/.test(method) &&
      !/\bSystem\.(?:Data\.Entity|Web)\b/.test(text) &&
      (method === 'SqlQuery' || text.includes('EntityFrameworkCore')))
  );
}

/** MVC 5 sends a text as HTML, unless it is told otherwise. */
export function impliedArguments({ text }: Context, callee: Expression, count: number): Argument[] {
  const isPage =
    count === 1 && written(callee) === `${SPECIFIER.library}.Content` && text.includes('System.Web.Mvc');
  return isPage ? [{ value: constant(callee, 'text/html') }] : [];
}

/** Setting the fallback policy is the same as the call that rules know. */
export function afterSetting(assignment: Expression): Expression {
  if (
    assignment.kind !== 'assign' ||
    assignment.target.kind !== 'member' ||
    assignment.target.name !== 'FallbackPolicy'
  ) {
    return assignment;
  }
  return call(assignment, member(assignment.target, assignment.target.object, 'SetFallbackPolicy'), [
    assignment.value,
  ]);
}

/** The first value of a property that model binding fills: a call that is named like its attribute. */
export function boundValue(
  { owner, text }: Context,
  node: SyntaxNode,
  field: FieldDefinition,
): Expression | undefined {
  const marks = (field.annotations ?? []).map((mark) => written(mark).replace(/^.*\.|\(\)$/g, ''));
  const isRouted =
    marks.includes('Parameter') &&
    new RegExp(`^\\W?@page\\s.*\\{\\*?${field.name.replace(/\W/g, '')}\\b`, 'im').test(text);
  const isHost = /Controller|PageModel|Base\b/.test(`${owner?.name} ${owner?.header}`);
  const mark =
    marks.find((one) => BINDS.test(one) && (isHost || !one.startsWith('From'))) ??
    (isRouted ? 'Parameter' : undefined) ??
    (owner?.header.includes('BindProperties') && hasModifier(node, 'public') && !marks.includes('BindNever')
      ? 'BindProperties'
      : undefined);
  return mark === undefined || field.isStatic ? undefined : call(field, libraryName(field, mark), []);
}

/** MVC 5 tells a controller's area by where it lies. */
export function areaOf({ path, text, owner }: Context, at: Span | undefined): Expression[] {
  const [, area] =
    (owner?.name.endsWith('Controller') &&
      text.includes('System.Web.Mvc') &&
      /(?:^|\/)Areas\/([^/]+)\//.exec(path)) ||
    [];
  return at && area ? [call(at, libraryName(at, 'Area'), [constant(at, area)])] : [];
}

/** Renders each of these views that there is. */
export function rendering(at: Span, views: readonly string[], model: Expression): Expression {
  return holding(at, model, (held) => {
    const calls = views.map((view) => {
      const path = view.replace(/^~/, '').replace(/(?:\.cshtml)?$/, '.cshtml');
      const variables = record(at, [
        { key: constant(at, 'Model'), value: held },
        { key: constant(at, 'ViewData'), value: record(at, [{ value: name(at, 'ViewData') }]) },
      ]);
      return evaluate(included(at, constant(at, path), [variables]));
    });
    return block(at, calls, constant(at, null));
  });
}

/** Adds the rendering to a call that names a view, or that means the view of its action. */
export function withView(
  { owner, member: action, page }: Context,
  made: ExpressionOf<'call'>,
  method: string,
): Expression {
  const isPartial =
    RENDERS_PARTIAL.test(method) && (page !== undefined || owner?.header.includes('PageModel'));
  const controller = /^(?:Partial)?View$/.test(method)
    ? /^(\w+?)(?:Controller|ViewComponent)$/.exec(owner?.name ?? '')
    : undefined;
  if (!isPartial && !controller) {
    return made;
  }
  const [first] = made.args;
  const named =
    first && first.name !== 'model' && (made.args.length > 1 || first.value.kind === 'constant')
      ? first.value
      : undefined;
  const own = controller?.[0].endsWith('Controller') ? action?.replace(/Async$/, '') : 'Default';
  const view = named ? named.kind === 'constant' && typeof named.value === 'string' && named.value : own;
  if (!view) {
    return made;
  }
  const model = made.args[named ? 1 : 0]?.value ?? (page ? name(made, 'Model') : constant(made, null));
  const views = !controller || view.includes('/') ? [view] : [`${controller[1]}/${view}`, `Shared/${view}`];
  return block(made, [evaluate(rendering(made, views, model))], {
    ...made,
    args: named ? [{ value: named }] : [],
  });
}

/** A controller's method counts as public only if it is an action. A page's handler renders its page when it ends. */
export function asCalledByFramework(
  { owner, path }: Context,
  node: SyntaxNode,
  method: FunctionDefinition,
): FunctionDefinition {
  const { name: title, annotations = [], body, role } = method;
  const { name: className = '', header = '' } = owner ?? {};
  if (/Controller(?:Base)?$/.test(className) || /\bController(?:Base)?\b/.test(header)) {
    const isHook = hasModifier(node, 'override') && /^(?:On[A-Z]|Dispose$|ToString$)/.test(title);
    const isWeb =
      /Controller|\bRoute\b/.test(header) ||
      annotations.some((mark) => /\.(?:Http|Route)/.test(written(mark))) ||
      hasPartsElsewhere(owner?.hasBases, header);
    const isAction =
      isWeb && !role && !isHook && !annotations.some((mark) => written(mark).endsWith('.NonAction()'));
    return isAction ? method : { ...method, isPublic: undefined };
  }
  if (body && path.endsWith('.cshtml.cs') && PAGE_HANDLER.test(title)) {
    const page = rendering(method, [`./${posix.basename(path, '.cs')}`], self(method));
    return { ...method, body: [{ kind: 'try', body, handlers: [], cleanup: [evaluate(page)] }] };
  }
  return title === 'Handle' && HANDLES_MESSAGES.test(header)
    ? { ...method, annotations: [...annotations, call(method, libraryName(method, 'IRequestHandler'), [])] }
    : method;
}

/** A partial class may name its base in another file. */
function hasPartsElsewhere(hasBases: boolean | undefined, header: string): boolean {
  return hasBases === true && !header.includes(':');
}
