// Runs the code that sets an application up, as far as that declares routes.

import type { Expression } from '../../../code/ir/ir';
import { NOWHERE } from '../../../code/model/declarations';
import { fileOf, idOf, TOP_LEVEL } from '../../../code/model/file-model';
import type { Semantics } from '../../../code/model/semantics';
import type { EndpointBook } from '../book';
import { callMember, callValue, construct, ownerOf, runFunction } from '../evaluator/calls';
import { evaluate, lastName } from '../evaluator/expressions';
import {
  type Frame,
  Machine,
  type Model,
  type Observer,
  type SoloRun,
  withinStack,
} from '../evaluator/machine';
import { extendNames } from '../evaluator/members';
import { rulesFor } from '../evaluator/operands';
import {
  argumentsOf,
  type Call,
  callWith,
  type FunctionValue,
  force,
  type Held,
  NOTHING,
  optionsOf,
  peek,
  unknown,
  type Value,
} from '../evaluator/values';
import { runOnce } from '../evaluator/variables';
import type { Seeds } from '../facts';
import { ServiceCalls } from '../rpc/service-calls';
import { addActions } from './actions';
import { defineAliasesOfClass } from './aliases';
import { Applications } from './applications';
import { Controllers } from './controllers';
import { addFileRoutes } from './file-routes';
import { type FileSeed, listedBy } from './listed-files';
import { addNamed } from './named-routes';
import { addOperation } from './operations';
import type { Outline } from './outlines';
import { Policies } from './policies';
import { Registrations } from './registrations';
import { RouteCalls } from './route-calls';
import { isLive, Routers } from './router';

/** So many calls deep, a function that gets no router and has led to no route is run only so often. */
const DEEP = 10;
const MAX_DEEP_RUNS = 100;

/** With more files than this holding a function's name, its callers are not sought. */
const FEW_FILES = 16;
const CALLER_ROUNDS = 2;

export interface SetupModel extends Model {
  outline(path: string): Outline | undefined;
  callers(path: string, name: string): readonly string[] | undefined;
}

export class Setup implements Observer {
  readonly machine: Machine;
  readonly routers: Routers;
  /** Files on which a bound was reached. */
  readonly unfinished = new Set<string>();
  private readonly calls: RouteCalls;
  private readonly services: ServiceCalls;
  private readonly files: Set<string>;
  /** The functions that may declare routes, by id and by name. */
  private readonly wanted = new Set<string>();
  private readonly entered = new Set<string>();
  private readonly deepRuns = new Map<string, number>();
  private readonly leadingToRoutes = new Set<string>();
  private readonly closures = new Map<string, FunctionValue>();
  private readonly solos = new Map<string, SoloRun & { isLoose?: boolean }>();
  private isDone = false;

  constructor(
    private readonly model: SetupModel,
    book: EndpointBook,
    semantics: Semantics,
    private readonly seeds: Seeds,
  ) {
    this.files = new Set(seeds.paths);
    this.routers = new Routers(new Applications(seeds.deployment), new Policies(), new Registrations());
    this.machine = new Machine(model, book, semantics, this);
    this.calls = new RouteCalls(this.machine, this.routers, this.files);
    this.services = new ServiceCalls(this.machine, this.routers, seeds.services, (value, call) =>
      this.calls.routerGiven(value, call),
    );
  }

  run(): void {
    const { machine, routers, seeds } = this;
    const outlines = seeds.paths.flatMap((path) => {
      const outline = this.model.outline(path);
      return outline ? { path, ...outline } : [];
    });
    const functions = outlines.flatMap((outline) => outline.functions);
    for (const { id, name } of functions) {
      this.wanted.add(id).add(name || id);
    }
    // Whoever makes a router comes first, since the order in which things are added to it matters.
    for (const { path } of outlines.toSorted((a, b) => Number(b.topLevelMakes) - Number(a.topLevelMakes))) {
      this.bounded(path, () => runOnce(machine, idOf(path, TOP_LEVEL)));
    }
    for (const { id } of functions.toSorted((a, b) => Number(b.makes) - Number(a.makes))) {
      this.runAlone(id);
    }
    for (let round = 0; round < CALLER_ROUNDS; round++) {
      this.runCallers();
    }
    const classes = outlines.flatMap((outline) => outline.classes);
    const controllers = new Controllers(machine, routers, classes);
    for (const mapping of seeds.deployment?.mappings ?? []) {
      routers.registrations.addMapping(machine, mapping);
      this.bounded(mapping.file, () => controllers.addMapping(mapping));
    }
    for (const registration of routers.registrations.all.filter(isLive)) {
      this.bounded(registration.file, () => controllers.addRegistered(registration));
    }
    for (const id of classes) {
      this.bounded(fileOf(id), () => {
        controllers.addClass(id);
        addActions(machine, routers, id, classes);
        defineAliasesOfClass(machine, routers, id);
        routers.registrations.addClass(machine, id, fileOf(id));
      });
    }
    for (const { path, named } of outlines) {
      for (const one of named) {
        this.bounded(path, () => addNamed(machine, routers, path, one));
      }
    }
    const listed: FileSeed[] = [];
    for (const seed of seeds.files) {
      this.bounded(seed.file, () => listed.push(...listedBy(machine, seed)));
    }
    // A file that is listed is not served by its place too.
    const taken = new Set(listed.map(({ file }) => file));
    for (const seed of [...seeds.files.filter(({ file }) => !taken.has(file)), ...listed]) {
      this.bounded(seed.file, () => addFileRoutes(machine, routers, seed));
    }
    this.services.finish(outlines.flatMap(({ classes }) => classes));
    for (const seed of seeds.operations) {
      this.bounded(seed.file, () => addOperation(machine, routers, seed));
    }
    this.isDone = true;
  }

  /** Takes over once the routes are known. It declares nothing, and knows only what is in the shared state. */
  late(): Observer {
    const files = this.machine.state.newMap<true>();
    for (const file of this.files) {
      files.set(file, true);
    }
    return {
      isUrgent: ({ frame }, isStatement) => isStatement && files.has(frame.file),
      follows: (id, { isCallback }) => (isCallback ? 'never' : files.has(fileOf(id)) ? 'now' : 'later'),
      beforeCall: (call) =>
        call.callee?.kind === 'object' && call.callee.decorates ? call.args[0] : this.wrapperOf(call),
    };
  }

  isUrgent(call: Call, isStatement: boolean): boolean {
    const { frame, name } = call;
    return (
      this.wanted.has(name) ||
      (this.files.has(frame.file) &&
        (isStatement || this.calls.isStep(name) || this.services.isStep(name) || name.endsWith('Router'))) ||
      hasRouter(call)
    );
  }

  follows(id: string, call: Call): 'now' | 'later' | 'never' {
    if (this.isWornOut(id, call)) {
      return 'never';
    }
    if (call.isCallback) {
      return this.wanted.has(id) || hasRouter(call) ? 'now' : 'never';
    }
    return this.files.has(fileOf(id)) || hasRouter(call) ? 'now' : 'later';
  }

  beforeCall(call: Call): Held | undefined {
    const {
      callee,
      args: [first],
    } = call;
    if (callee?.kind === 'object' && callee.decorates && first) {
      callee.decorates(first);
      return first;
    }
    return this.services.apply(call) ?? this.calls.apply(call) ?? this.wrapperOf(call);
  }

  /** A wrapper that is only being made runs nothing yet. */
  private wrapperOf(call: Call): Held | undefined {
    const mayBe = call.callee?.kind === 'object' && call.args.some(({ kind }) => kind === 'function');
    const isOne = mayBe && rulesFor(this.machine.book.guards, call).some((rule) => 'attaches' in rule);
    return isOne ? unknown({ names: extendNames(call.names, '()'), made: call, epoch: 0 }) : undefined;
  }

  onEnter({ id }: FunctionValue): void {
    const { solo, stack } = this.machine.thread;
    const alone = this.solos.get(id);
    for (const { value } of !this.isDone && this.wanted.has(id) ? stack : []) {
      this.leadingToRoutes.add(value.id);
    }
    if (!this.isDone && !solo?.isDropped) {
      this.entered.add(id);
      if (alone && alone !== solo) {
        alone.isDropped = true;
      }
    }
  }

  onFunction(frame: Frame, value: FunctionValue): void {
    if (this.wanted.has(value.id)) {
      this.closures.set(value.id, value);
    }
    this.decorate(frame, value);
  }

  onClass(frame: Frame, id: string): void {
    const isWanted = this.machine.semantics.decoratorsWrap && this.files.has(frame.file);
    for (const method of isWanted ? (this.machine.program.class(id)?.methods ?? []) : []) {
      this.decorate(frame, { kind: 'function', id: method.id, scope: frame.scope });
    }
    this.decorate(frame, { kind: 'class', id, scope: frame.scope });
  }

  /** Only the decorators that may declare a route are run. The others are read as guards. */
  private decorate({ file, scope, self }: Frame, value: Value & { kind: 'function' | 'class' }): void {
    const { machine } = this;
    const isWanted = machine.semantics.decoratorsWrap && this.files.has(file);
    const written = (): readonly Expression[] | undefined =>
      (value.kind === 'class'
        ? machine.program.class(value.id)
        : machine.program.function(value.id)?.definition
      )?.annotations;
    const annotations = (isWanted && written()) || [];
    for (const [position, annotation] of annotations.entries()) {
      const name = lastName(annotation.kind === 'call' ? annotation.callee : annotation) ?? '';
      if (this.calls.isStep(name) || this.wanted.has(name)) {
        const frame = machine.frameOf(value.id, scope, self);
        const call = callWith(frame, annotation, [
          value.kind === 'class' ? value : { ...value, firstMark: position + 1 },
        ]);
        force(
          annotation.kind === 'member'
            ? callMember(
                force(evaluate(frame, annotation.object)),
                { ...call, name },
                lastName(annotation.object),
              )
            : callValue(force(evaluate(frame, annotation)), call),
        );
      }
    }
  }

  private runAlone(id: string): void {
    const { machine, routers } = this;
    if (this.entered.has(id)) {
      return;
    }
    const solo: SoloRun & { isLoose?: boolean } = { isDropped: false, entry: id };
    const known = routers.all.length;
    this.solos.set(id, solo);
    const run = (): void => {
      const frame = machine.frameOf(id);
      const call = callWith(frame, NOWHERE, [], { isOpen: true });
      const { role, owner } = machine.program.signature(id) ?? {};
      const result =
        role === 'constructor' && owner
          ? construct({ kind: 'class', id: ownerOf(frame, owner) }, call)
          : runFunction(this.closures.get(id) ?? { kind: 'function', id }, call);
      // What is returned may be the end of a row of calls that configure.
      force(machine.semantics.namedByType ? result : NOTHING);
      const made = routers.all.slice(known);
      solo.isLoose = made.some(({ isDetached }) => isDetached) || (made.length > 0 && holdsRouter(result, 1));
    };
    this.bounded(fileOf(id), () => machine.aside(run, { solo }));
  }

  /** A function that is handed a router, or hands one back, may be called from a file with no routing in it. */
  private runCallers(): void {
    const { program } = this.machine;
    for (const [id, solo] of [...this.solos].filter(([, run]) => run.isLoose && isLive({ solo: run }))) {
      solo.isLoose = false;
      const name = program.signature(id)?.name ?? '';
      const paths =
        name === ''
          ? []
          : program.mentioning(this.seeds.language, name).filter((path) => program.role(path)?.isOwn);
      for (const path of paths.length <= FEW_FILES ? paths : []) {
        for (const caller of this.model.callers(path, name) ?? []) {
          this.wanted.add(name);
          if (caller === idOf(path, TOP_LEVEL)) {
            this.bounded(path, () => runOnce(this.machine, caller));
          } else {
            this.runAlone(caller);
          }
        }
      }
    }
  }

  /** Callbacks that call each other in many orders would use up the steps of all routes. */
  private isWornOut(id: string, call: Call): boolean {
    if (this.machine.thread.stack.length < DEEP || hasRouter(call) || this.leadingToRoutes.has(id)) {
      return false;
    }
    const runs = (this.deepRuns.get(id) ?? 0) + 1;
    this.deepRuns.set(id, runs);
    return runs > MAX_DEEP_RUNS;
  }

  private bounded(file: string, run: () => void): void {
    if (!withinStack(run) || this.machine.setupFuel.left <= 0) {
      this.unfinished.add(file);
    }
  }
}

function holdsRouter(held: Held | undefined, depth: number): boolean {
  const value = peek(held);
  return (value ? optionsOf(value) : []).some((option) => {
    const parts =
      option.kind === 'list'
        ? option.items
        : option.kind === 'object'
          ? [...(option.fields?.values() ?? [])]
          : [];
    return (
      (option.kind === 'object' && option.router !== undefined) ||
      (depth > 0 && parts.some((part) => holdsRouter(part, depth - 1)))
    );
  });
}

function hasRouter(call: Call): boolean {
  return holdsRouter(call.receiver, 1) || argumentsOf(call).some((held) => holdsRouter(held, 1));
}
