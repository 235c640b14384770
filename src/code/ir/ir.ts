// The one small form that every language is lowered to. The analysis knows nothing else about syntax.

/** Offsets in the file's text with `\n` line endings. */
export interface Span {
  start: number;
  end: number;
}

/** `null` stands for every kind of nothing: `undefined`, `None`, `nil`. A character is a string. */
export type Constant = string | number | boolean | null;

/** Unless both sides are constants, the result carries their taint, as a byte of a text does. */
export type BitOperator = '&' | '|' | '^' | '<<' | '>>';

export type BinaryOperator =
  | '+'
  | '-'
  | '*'
  | '/'
  | '%'
  /** Division that rounds towards zero, as between integers in Java and Go. */
  | 'div'
  | BitOperator
  | '=='
  | '!='
  | '<'
  | '<='
  | '>'
  | '>='
  | 'and'
  | 'or'
  /** The right side only if the left is null. */
  | '??'
  /** The left side is in the right one. */
  | 'in';

/** Set by the binder, and never by a lowerer. A name without one is free. */
export type VariableKey = string;

export interface Argument {
  value: Expression;
  /** A keyword argument, or a field of a Go struct literal. */
  name?: string;
  /** `...list`, `*args` and `**options`. */
  spread?: boolean;
  /** It stands after the brackets, and is for the last parameter whichever others are left out. */
  isTrailing?: boolean;
  /** A place that the callee fills. Code that is not read is taken to fill it with what the call gives. */
  isOutput?: boolean;
}

export type Expression = Span &
  /** With `patternFlags` it is the source of a regular expression's literal. */
  (
    | { kind: 'constant'; value: Constant; patternFlags?: string }
    /**
     * As the type of a collection, it `holds` the type of its items, after that of its keys. As a base, its type arguments.
     * It may be a member of one of its `receivers`, which are variables or `self`, innermost first.
     */
    | { kind: 'name'; name: string; variable?: VariableKey; holds?: Expression[]; receivers?: Expression[] }
    /** `this`. Python's and Go's receivers are declared from it in the function's first statement. `of` names an outer class. */
    | { kind: 'self'; of?: string }
    /** As a callee it is the base's constructor; as an object, the base's members. `of` names one of several. */
    | { kind: 'super'; of?: string }
    /** The function that is running, and what is sent into it if it is a generator. */
    | { kind: 'callee' | 'sent' }
    /** To read or write one that `isProperty` is to call `getName` or `setName`, unless the object has the member itself. */
    | { kind: 'member'; object: Expression; name: string; isProperty?: boolean }
    /** `withPresence` has a second result, which says whether the key is there. */
    | { kind: 'index'; object: Expression; index: Expression; withPresence?: boolean }
    /** Any one element, as a `for` loop or a channel gives it. Writing the `isNext` one appends. */
    | { kind: 'element'; of: Expression; isNext?: boolean }
    /** One of a Go call's several results. */
    | { kind: 'result'; of: Expression; position: number; isLast?: boolean }
    /**
     * `construct` is `new`, and a Go struct literal. Calling a class constructs without it.
     * One that `isInclude` runs the page of any file that its callee imports, on the variables that its argument holds.
     * One that `mayRead` has no arguments, and only reads its callee unless that is a function or has a rule.
     */
    | {
        kind: 'call';
        callee: Expression;
        args: Argument[];
        construct?: boolean;
        mayRead?: boolean;
        isInclude?: boolean;
      }
    /**
     * A template or f-string. Where it `isMarkup`, escaping for HTML does not protect the parts at the positions `inCode`.
     * `quotes` has, for each part in an attribute's value or a script's string, the quote that ends it.
     */
    | { kind: 'text'; parts: Expression[]; isMarkup?: boolean; inCode?: number[]; quotes?: string[] }
    | { kind: 'not' | 'typeof'; operand: Expression }
    /** With `isInPlace`, a collection on the left is changed, and not copied. */
    | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression; isInPlace?: boolean }
    | { kind: 'conditional'; test: Expression; ifTrue: Expression; ifFalse: Expression }
    /** The target is a `name`, `member`, `index` or `element`. Writing an `element` adds to a collection. */
    | { kind: 'assign'; target: Expression; value: Expression }
    /** `isTuple` marks the several results in a Go `return`, and Python's tuples. `isOpenEnded` has any number of each item. */
    | { kind: 'list'; items: Argument[]; isTuple?: boolean; isOpenEnded?: boolean }
    /** An entry without a key is spread. */
    | { kind: 'record'; entries: { key?: Expression; value: Expression }[] }
    | { kind: 'function'; definition: FunctionDefinition }
    | { kind: 'class'; definition: ClassDefinition }
    /**
     * A module, or one `member` of it. `specifier` is as the index records it. For Python's `import a.b.c`,
     * which binds `a`, `up` is 2. For Java it is the qualified name of a class.
     */
    | { kind: 'import'; specifier: string; member?: string; up?: number }
    /** `is` tests for the type. */
    | { kind: 'cast' | 'is'; type: Expression; value: Expression }
    /** A struct or an array that is handed on by value. With a `type`, only a struct of that very type. */
    | { kind: 'copy'; value: Expression; type?: Expression; isArray?: boolean }
    /** A pointer to a member or an item. */
    | { kind: 'address'; of: Expression }
    /** Statements in a scope of their own, then a result: comprehensions and switch expressions. */
    | { kind: 'block'; body: Statement[]; result: Expression }
    /** The part of a list or a text between two positions, of which negative ones count from the end. */
    | { kind: 'slice'; of: Expression; from?: Expression; to?: Expression; step?: Expression }
    /** Something made of these values, such as syntax that is not understood. It carries their taint. */
    | { kind: 'derived'; from: Expression[] }
    /** They are evaluated, but the result is unknown and harmless, as that of `void`. */
    | { kind: 'opaque'; from: Expression[] }
  );

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

export type Statement =
  | { kind: 'expression'; expression: Expression }
  /**
   * Makes a variable in the current scope. A `type` is an expression that names it, without type arguments.
   * A `lazy` value is evaluated when first read: use it for imports, and for Go's top level.
   */
  | {
      kind: 'declare';
      name: string;
      at: Span;
      type?: Expression;
      value?: Expression;
      lazy?: boolean;
      /** It is not written anywhere, so traces leave it out. */
      isSilent?: boolean;
      variable?: VariableKey;
    }
  /** Each body here and below is a scope. */
  | { kind: 'if'; test: Expression; ifTrue: Statement[]; ifFalse: Statement[] }
  /** Without a test it may run any number of times. `update` runs after the body and after a `continue`. */
  | {
      kind: 'loop';
      test?: Expression;
      body: Statement[];
      update?: Statement[];
      atLeastOnce?: boolean;
      /** A variable of its own, of which the body takes an `element` each turn. */
      over?: Expression;
      label?: string;
    }
  /** A case without tests is the default. Where cases do not fall through, end each with a `break`. */
  | {
      kind: 'switch';
      subject: Expression;
      cases: { tests: Expression[]; body: Statement[] }[];
      label?: string;
    }
  | {
      kind: 'try';
      body: Statement[];
      /** One without `types` catches everything. */
      handlers: { name?: string; variable?: VariableKey; types?: Expression[]; body: Statement[] }[];
      cleanup: Statement[];
    }
  /** With a label, a `break` can leave it. */
  | { kind: 'block'; body: Statement[]; label?: string }
  /** A call that may run now, or at any later time. Its arguments are constants or variables of its own. */
  | { kind: 'spawn'; call: Expression }
  | { kind: 'return'; value?: Expression }
  | { kind: 'throw'; value?: Expression }
  | { kind: 'break' | 'continue'; label?: string };

export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

/** A pattern becomes a parameter with a made-up name, taken apart by the function's first statements. */
export interface Parameter extends Span {
  name: string;
  variable?: VariableKey;
  type?: Expression;
  fallback?: Expression;
  /** Takes the remaining positional or keyword arguments; or all, `named` as the method that it implements names them. */
  rest?: 'positional' | 'keyword' | 'named';
  /** The name that such an implementation or a keyword knows it by, if not its own. */
  alias?: string;
  /** What the function assigns to it, the caller's variable, member or item gets too. */
  isReference?: boolean;
  /** Annotations and decorators, each a name or a call. */
  annotations?: Expression[];
}

/** Its span is where its name is, or else its start. */
export interface FunctionDefinition extends Span {
  /** Set by the binder. */
  id?: string;
  /** Empty if it has none. A function that is assigned takes the name of its target. */
  name: string;
  parameters: Parameter[];
  /** The names of the record that it is written in, and of the one around that. */
  heldBy?: string[];
  /** Missing for an abstract or interface method. */
  body?: Statement[];
  /** Variables of the whole function, such as Python's locals and JavaScript's `var`. */
  locals?: string[];
  /** Arrow functions, lambdas and all of Python's and Go's inner functions keep the `self` around them. */
  keepsSelf?: boolean;
  /** It is declared as one that other packages may call, or as one that they may not. */
  isPublic?: boolean;
  /** Those of its annotations that may put another function in its place, outermost first. */
  decorators?: Expression[];
  annotations?: Expression[];
  returnType?: Expression;
  /**
   * A getter or a setter has the name of its property, and runs when that is read or written. It may also be the
   * value of a record's entry, so that two entries have one key.
   */
  role?: 'constructor' | 'static' | 'getter' | 'setter';
  /** A getter of the class itself. It gets no instance, even where it is read through one. */
  isStaticGetter?: boolean;
}

export interface FieldDefinition extends Span {
  name: string;
  type?: Expression;
  value?: Expression;
  isStatic?: boolean;
  /** It holds its value, and not a pointer to it. */
  isInline?: boolean;
  annotations?: Expression[];
}

/** Also an interface, an enum or a Go type. A nested class is a static field. */
export interface ClassDefinition {
  /** Set by the binder. */
  id?: string;
  name: string;
  /** What it extends, implements or embeds. */
  bases: Expression[];
  methods: FunctionDefinition[];
  fields: FieldDefinition[];
  /** Its only values are its constants, so a value of this type cannot hold an attack. */
  isEnum?: boolean;
  annotations?: Expression[];
}

export interface ModuleDefinition {
  body: Statement[];
  /** As for a function. */
  locals?: string[];
  /** ECMAScript exports, evaluated in the module's scope when asked for. Elsewhere every top-level name is one. */
  exports?: { name: string; value: Expression }[];
  /** `export * from`, Python's `import *`, Go's dot imports, and Java's wildcards without their `.*`. */
  wildcards?: string[];
  /** Java's and Go's `package`. */
  packageName?: string;
  /** Go's methods, which may be declared in another file than their type. */
  methods?: { receiver: string; definition: FunctionDefinition }[];
  /** Go: every keyed field of a struct literal whose value is a function literal or a plain or dotted name. */
  storedFunctions?: { name: string; value: Expression }[];
}
