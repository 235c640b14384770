// Binds every name of a file to its variable, once, and gives each function and class its id.

import { member, SELF } from '../ir/build';
import type {
  ClassDefinition,
  Expression,
  ExpressionOf,
  FunctionDefinition,
  ModuleDefinition,
  Span,
  Statement,
} from '../ir/ir';
import {
  Declarations,
  type History,
  initialisation,
  lasting,
  NOWHERE,
  namesCode,
  outlineOf,
  staticInitialiser,
} from './declarations';
import {
  type ClassModel,
  type Declaration,
  type FileModel,
  type FunctionModel,
  GLOBAL_MARK,
  idOf,
  type SourceText,
  TOP_LEVEL,
} from './file-model';
import type { Semantics } from './semantics';
import { forEachPart, rootOf, written } from './walk';

const MAX_WORD = 40;

interface Variable extends History {
  owner: Activation;
  isRead: boolean;
}

interface Activation {
  model: FunctionModel;
  parent: Activation | undefined;
  /** How often each name is declared in the outermost function, so that keys differ. */
  counts: Map<string, number>;
  captures: Set<string>;
  shared: Set<string>;
  /** Bound when the function is, since they can use what it declares after them. */
  inner: (() => void)[];
}

interface Scope {
  activation: Activation;
  parent: Scope | undefined;
  variables: Map<string, Variable>;
}

interface Placement extends Partial<Pick<FunctionModel, 'form' | 'gives' | 'owner' | 'within'>> {
  /** The id of what holds it. */
  holder: string;
  onBound?(model: FunctionModel): void;
}

export function bindFile(source: SourceText, module: ModuleDefinition, semantics: Semantics): FileModel {
  return new Binder(source, semantics).bind(module);
}

class Binder {
  private readonly model: FileModel = {
    functions: new Map(),
    classes: new Map(),
    declarations: new Map(),
    exports: new Map(),
    methodsApart: new Map(),
    storedFunctions: new Map(),
    assigned: new Set(),
  };
  private readonly ids = new Map<string, number>();
  private readonly file: string;
  private readonly top: Scope;
  private readonly declarations = new Declarations();
  /** While a constructor is being bound: the members that it assigns. */
  private readonly constructing = new Map<string, Set<string>>();

  constructor(
    private readonly source: SourceText,
    private readonly semantics: Semantics,
  ) {
    const file = source.path;
    this.file = file;
    const definition = { ...NOWHERE, name: '', parameters: [], id: idOf(file, TOP_LEVEL), keepsSelf: true };
    this.top = this.open(definition, undefined, { holder: '', form: 'top-level' });
  }

  bind(module: ModuleDefinition): FileModel {
    const { top, model } = this;
    const exported = (module.exports ?? []).flatMap(({ name, value }): Statement[] => {
      const variable = value.kind === 'name' ? value.name : `%export ${name} `;
      model.exports.set(name, variable);
      return value.kind === 'name' ? [] : [{ kind: 'declare', name: variable, at: value, value, lazy: true }];
    });
    const body = [...(this.semantics.prelude?.() ?? []), ...module.body, ...exported];
    for (const name of [
      ...(module.locals ?? []),
      ...body.flatMap((part) => (part.kind === 'declare' ? part.name : [])),
    ]) {
      this.declare(top, name);
    }
    for (const statement of body) {
      this.declarations.statement = statement;
      this.bindStatement(statement, top);
    }
    this.declarations.statement = undefined;
    for (const { receiver, definition } of module.methods ?? []) {
      const owner = idOf(this.file, receiver);
      this.defineFunction(definition, top, { holder: owner, owner, within: owner });
      model.methodsApart.set(receiver, [...(model.methodsApart.get(receiver) ?? []), outlineOf(definition)]);
    }
    top.activation.model.definition.body = body.filter((part) => part.kind !== 'declare' || !part.lazy);
    this.close(top.activation);
    for (const variable of top.variables.values()) {
      this.declarations.list(variable, model, top.activation.model);
    }
    for (const { name, value } of module.storedFunctions ?? []) {
      model.storedFunctions.set(name, [...(model.storedFunctions.get(name) ?? []), value]);
    }
    return { ...model, packageName: module.packageName, wildcards: module.wildcards };
  }

  private mention(scope: Scope, word: string): void {
    scope.activation.model.words.add(word);
    this.declarations.noteWord(word);
  }

  private newId(holder: string, name: string): string {
    const isOutermost = holder === idOf(this.file, TOP_LEVEL);
    const step = lasting(name).replaceAll('|', '');
    const id = isOutermost ? idOf(this.file, step) : `${holder}/${step}`;
    const count = this.ids.get(id) ?? 0;
    this.ids.set(id, count + 1);
    return count === 0 && step !== '' ? id : `${id}~${count}`;
  }

  private open(definition: FunctionDefinition, outer: Scope | undefined, placement: Placement): Scope {
    const { form = 'function', gives, owner, within } = placement;
    const id = definition.id ?? '';
    const model: FunctionModel = {
      id,
      definition,
      form,
      gives,
      owner,
      within,
      captures: [],
      shared: [],
      unused: [],
      words: new Set(),
      callees: new Set(),
      callsValues: false,
    };
    this.model.functions.set(id, model);
    const parent = outer?.activation;
    // Variables in the top level's blocks can be captured too, so their names stay taken.
    const counts = parent?.parent ? parent.counts : new Map(parent?.counts);
    const activation = {
      model,
      parent,
      counts,
      captures: new Set<string>(),
      shared: new Set<string>(),
      inner: [],
    };
    return { activation, parent: outer, variables: new Map() };
  }

  private close(activation: Activation): void {
    const { model, parent, captures, shared, inner } = activation;
    for (const bindInner of inner) {
      bindInner();
    }
    model.captures = [...captures];
    model.shared = [...shared];
    if (parent && captures.size > 0) {
      parent.model.callsValues ||= model.callsValues;
    }
    for (const word of captures.size > 0 ? model.words : []) {
      parent?.model.words.add(word);
    }
  }

  private declare(scope: Scope, name: string): Variable {
    const known = scope.variables.get(name);
    if (known) {
      return known;
    }
    const { activation } = scope;
    const isGlobal = scope === this.top;
    const base = (isGlobal ? GLOBAL_MARK : '') + lasting(name);
    const counts = isGlobal ? this.ids : activation.counts;
    const count = counts.get(base) ?? 0;
    counts.set(base, count + 1);
    const key = count === 0 ? base : `${base}#${count}`;
    const variable = { key, owner: activation, isRead: false, statements: [], writes: 0, members: [] };
    scope.variables.set(name, variable);
    return variable;
  }

  private find(start: Scope, name: string): Variable | undefined {
    for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
      const variable = scope.variables.get(name);
      if (variable) {
        return variable;
      }
    }
    return undefined;
  }

  private use(scope: Scope, name: string): Variable | undefined {
    const variable = this.find(scope, name);
    if (variable && !variable.key.startsWith(GLOBAL_MARK)) {
      variable.isRead = true;
      for (
        let user: Activation | undefined = scope.activation;
        user && user !== variable.owner;
        user = user.parent
      ) {
        user.captures.add(variable.key);
        variable.owner.shared.add(variable.key);
      }
    }
    return variable;
  }

  private useSelf(scope: Scope): void {
    const key = this.use(scope, SELF)?.key;
    scope.activation.model.self = key;
  }

  /** A type or a base is read without running anything, so a local name in it gives way to what it names. */
  private staticForm<T extends Expression | undefined>(expression: T, scope: Scope): T | Expression {
    if (expression?.kind === 'member') {
      this.mention(scope, expression.name);
      return { ...expression, object: this.staticForm(expression.object, scope) };
    }
    if (expression?.kind === 'name') {
      this.mention(scope, expression.name);
      const variable = this.find(scope, expression.name);
      const isLocal = variable && !variable.key.startsWith(GLOBAL_MARK);
      return isLocal && variable.value && namesCode(variable.value) ? variable.value : expression;
    }
    if (expression && expression.kind !== 'import') {
      this.bindExpression(expression, scope);
    }
    return expression;
  }

  private bindBlock(statements: readonly Statement[], outer: Scope): Scope {
    const scope = { activation: outer.activation, parent: outer, variables: new Map() };
    for (const statement of statements) {
      this.bindStatement(statement, scope);
    }
    return scope;
  }

  private bindStatement(statement: Statement, scope: Scope): void {
    switch (statement.kind) {
      case 'expression':
        this.declarations.noteChange(statement.expression, (part) => this.variableAt(part, scope));
        this.bindExpression(statement.expression, scope);
        break;
      case 'declare': {
        this.bindExpression(statement.value, scope);
        statement.type = this.staticForm(statement.type, scope);
        const variable = this.declare(scope, statement.name);
        statement.variable = variable.key;
        // A type and a value can share a name, and the value comes last.
        Object.assign(variable, { type: statement.type, value: undefined, writes: 0, statements: [] });
        this.mention(scope, statement.name);
        this.declarations.noteWrite(variable, statement.value);
        break;
      }
      case 'if':
        this.bindExpression(statement.test, scope);
        this.bindBlock(statement.ifTrue, scope);
        this.bindBlock(statement.ifFalse, scope);
        break;
      case 'loop':
        this.bindExpression(statement.test, scope);
        this.bindExpression(statement.over, scope);
        this.bindBlock(statement.body, scope);
        this.bindBlock(statement.update ?? [], scope);
        break;
      case 'switch':
        for (const part of [statement.subject, ...statement.cases.flatMap(({ tests }) => tests)]) {
          this.bindExpression(part, scope);
        }
        this.bindBlock(
          statement.cases.flatMap(({ body }) => body),
          scope,
        );
        break;
      case 'try':
        this.bindBlock(statement.body, scope);
        for (const handler of statement.handlers) {
          const around = this.bindBlock([], scope);
          handler.types = handler.types?.map((type) => this.staticForm(type, scope));
          handler.variable = this.declare(around, handler.name ?? '%error').key;
          this.bindBlock(handler.body, around);
        }
        this.bindBlock(statement.cleanup, scope);
        break;
      case 'block':
        this.bindBlock(statement.body, scope);
        break;
      case 'spawn':
        this.bindExpression(statement.call, scope);
        break;
      case 'return':
      case 'throw':
        scope.activation.model.callsValues ||= statement.value?.kind === 'call';
        this.bindExpression(statement.value, scope);
        break;
      default:
    }
  }

  private variableAt(expression: Expression, scope: Scope): Variable | undefined {
    const root = rootOf(expression);
    const name = root.kind === 'name' ? root.name : undefined;
    return name === undefined
      ? undefined
      : (this.find(scope, name) ?? this.find(scope, this.semantics.shorthands?.[name] ?? ''));
  }

  private bindAssignment({ target, value }: ExpressionOf<'assign'>, scope: Scope): void {
    const variable = this.variableAt(target, scope);
    if (target.kind === 'name') {
      if (variable?.owner === scope.activation) {
        this.declarations.noteWrite(variable, value);
      } else {
        this.model.assigned.add(target.name);
        this.constructing.get(scope.activation.model.id)?.add(target.name);
      }
      return;
    }
    if (target.kind === 'member') {
      this.model.assigned.add(target.name);
      this.constructing.get(scope.activation.model.id)?.add(target.name);
    }
    this.declarations.noteMember(variable, target, value);
  }

  private bindExpression(expression: Expression | undefined, scope: Scope): void {
    if (!expression) {
      return;
    }
    switch (expression.kind) {
      case 'constant':
        this.bindConstant(expression, scope);
        return;
      case 'name':
        this.bindName(expression, scope);
        return;
      case 'self':
      case 'super':
        this.useSelf(scope);
        return;
      case 'function':
        this.defineFunction(expression.definition, scope, {
          holder: scope.activation.model.id,
          within: scope.activation.model.within,
        });
        return;
      case 'class':
        this.defineClass(
          expression.definition,
          scope,
          scope.activation.model.id,
          scope.activation.model.within,
        );
        return;
      case 'block':
        this.bindExpression(expression.result, this.bindBlock(expression.body, scope));
        return;
      case 'import':
        this.mention(scope, expression.specifier);
        return;
      case 'member':
        this.mention(scope, expression.name);
        break;
      case 'call':
        if ('name' in expression.callee) {
          scope.activation.model.callees.add(expression.callee.name);
        }
        if (this.semantics.implicitReceiver && expression.callee.kind === 'name' && !expression.construct) {
          this.useSelf(scope);
        }
        scope.activation.model.callsValues ||= this.mayBeGiven(expression.callee, scope);
        for (const { name } of expression.args.filter((argument) => argument.name)) {
          this.mention(scope, name ?? '');
        }
        break;
      case 'cast':
      case 'is':
      case 'copy':
        expression.type = this.staticForm(expression.type, scope);
        break;
      case 'assign':
        this.bindAssignment(expression, scope);
        break;
      default:
    }
    forEachPart(expression, (part) => this.bindExpression(part, scope));
  }

  /** `f()`, `table[key]()`, `options.f()` and `f.run()`, where the name is a parameter or is captured. */
  private mayBeGiven(callee: Expression, scope: Scope): boolean {
    const root = rootOf(callee);
    const variable = root.kind === 'name' ? this.find(scope, root.name) : undefined;
    return (
      variable !== undefined &&
      !variable.key.startsWith(GLOBAL_MARK) &&
      variable.value?.kind !== 'self' &&
      (variable.value?.kind !== 'function' || variable.owner !== scope.activation)
    );
  }

  /** Results are saved, and hold constants. So one that has a secret in it is replaced by its masked text. */
  private bindConstant(constant: ExpressionOf<'constant'>, scope: Scope): void {
    const { text, masked } = this.source;
    const { start, end } = constant;
    if (masked !== undefined && masked.slice(start, end) !== text.slice(start, end)) {
      constant.value = masked.slice(start, end);
    } else if (typeof constant.value === 'string' && constant.value.length <= MAX_WORD) {
      this.mention(scope, constant.value);
    }
  }

  private textOf({ start, end }: Span): string {
    return (this.source.masked ?? this.source.text).slice(start, end);
  }

  private bindName(expression: ExpressionOf<'name'>, scope: Scope): void {
    const { name, start, end } = expression;
    const variable = this.use(scope, name);
    const holder =
      !variable && Object.hasOwn(this.semantics.shorthands ?? {}, name) && this.semantics.shorthands?.[name];
    this.mention(scope, name);
    if (name.includes('::')) {
      this.mention(scope, name.slice(name.lastIndexOf(':') + 1));
    }
    expression.variable = variable?.key;
    for (const receiver of expression.receivers ?? []) {
      this.bindExpression(receiver, scope);
    }
    if (holder) {
      const object: Expression = { kind: 'name', start, end, name: holder, variable: GLOBAL_MARK + holder };
      Object.assign(expression, member(expression, object, name));
    } else if (this.semantics.implicitMembers && (!variable || variable.key.startsWith(GLOBAL_MARK))) {
      this.useSelf(scope);
    }
  }

  private defineFunction(definition: FunctionDefinition, outer: Scope, placement: Placement): void {
    // A lowerer may use one node in two places.
    if (definition.id !== undefined) {
      return;
    }
    const id = this.newId(placement.holder, definition.name);
    definition.id = id;
    outer.activation.inner.push(() => {
      const scope = this.open(Object.assign(definition, { id }), outer, placement);
      const { model } = scope.activation;
      for (const annotation of definition.annotations ?? []) {
        this.bindExpression(annotation, scope);
      }
      const self = definition.keepsSelf ? undefined : this.declare(scope, SELF);
      const parameters = definition.parameters.map((parameter) => {
        for (const part of [parameter.fallback, ...(parameter.annotations ?? [])]) {
          this.bindExpression(part, scope);
        }
        parameter.type = this.staticForm(parameter.type, scope);
        const variable = this.declare(scope, parameter.name);
        parameter.variable = variable.key;
        if (parameter.isReference) {
          scope.activation.shared.add(variable.key);
        }
        this.mention(scope, parameter.name);
        return variable;
      });
      const { returnType } = definition;
      definition.returnType = this.staticForm(returnType, outer);
      for (const name of definition.locals ?? []) {
        this.declare(scope, name);
      }
      for (const statement of definition.body ?? []) {
        this.bindStatement(statement, scope);
      }
      this.close(scope.activation);
      model.self = self?.isRead ? self.key : model.self;
      model.unused = parameters.filter(({ isRead }) => !isRead).map(({ key }) => key);
      model.annotationText = definition.annotations?.map((mark) => this.textOf(mark)).join(' ');
      model.returnTypeText = returnType && (this.textOf(returnType) || written(returnType));
      placement.onBound?.(model);
    });
  }

  private defineClass(
    definition: ClassDefinition,
    scope: Scope,
    holder: string,
    within: string | undefined,
  ): void {
    if (definition.id !== undefined) {
      return;
    }
    const id = this.newId(holder, definition.name);
    definition.id = id;
    const { name, isEnum, annotations } = definition;
    const bases = definition.bases.map((base) => this.staticForm(base, scope));
    const outline: ClassModel = {
      id,
      name,
      isEnum,
      annotations,
      bases,
      within,
      methods: [],
      fields: [],
      constructed: [],
      captures: [],
    };
    this.model.classes.set(id, outline);
    for (const annotation of annotations ?? []) {
      this.bindExpression(annotation, scope);
    }
    const addMethod = (method: FunctionDefinition, constructs: boolean): void => {
      const onBound = (model: FunctionModel): void => {
        outline.captures = [...new Set([...outline.captures, ...model.captures])];
        outline.constructed = [
          ...new Set([...outline.constructed, ...(this.constructing.get(model.id) ?? [])]),
        ];
      };
      this.defineFunction(method, scope, { holder: id, owner: id, within: id, onBound });
      if (constructs) {
        this.constructing.set(method.id ?? '', new Set());
      }
    };
    for (const method of definition.methods) {
      addMethod(method, method.role === 'constructor');
      outline.methods.push(outlineOf(method));
    }
    const initialising: Statement[] = [];
    for (const field of definition.fields) {
      const { value, isStatic = false } = field;
      const type = this.staticForm(field.type, scope);
      const declaration = isStatic ? this.defineStatic(lasting(field.name), field, scope, id) : undefined;
      for (const annotation of field.annotations ?? []) {
        this.bindExpression(annotation, scope);
      }
      outline.fields.push({
        name: lasting(field.name),
        type,
        isStatic,
        isInline: field.isInline,
        annotations: field.annotations,
        declaration: declaration && { ...declaration, type },
      });
      if (value && !isStatic) {
        initialising.push(initialisation(field, value, type));
      }
    }
    if (initialising.length > 0) {
      const initialiser: FunctionDefinition = {
        ...NOWHERE,
        name: '%fields',
        parameters: [],
        body: initialising,
      };
      addMethod(initialiser, true);
      outline.initialiser = initialiser.id;
    }
  }

  private defineStatic(
    name: string,
    field: Span & { value?: Expression },
    scope: Scope,
    owner: string,
  ): Declaration {
    const { value } = field;
    if (value?.kind === 'class') {
      this.defineClass(value.definition, scope, owner, owner);
    }
    if (!value || value.kind === 'class') {
      return { value, members: [] };
    }
    const definition = staticInitialiser(name, field, value);
    this.defineFunction(definition, scope, {
      holder: owner,
      owner,
      within: owner,
      form: 'initialiser',
      gives: name,
    });
    return { members: [], initialiser: definition.id };
  }
}
