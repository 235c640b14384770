// A project's endpoints, as saved queries: an edit that changes no code that they read computes nothing again.
// After any other, the application is set up again, and only the steps that the edit can affect are walked.

import { distinctBy, remember } from '../../base/collections';
import { fileOf } from '../../code/model/file-model';
import type { Program } from '../../code/model/program';
import { second } from '../../code/model/program';
import type { AskPart } from '../../code/model/queries';
import { AND, TextsNeeded } from '../../code/model/sources';
import { chainOf } from './access/chain';
import { Describer } from './access/describe';
import { Judge } from './access/judge';
import { type SavedVerdict, savedVerdictSchema } from './access/verdict';
import type { EndpointBook } from './book';
import type { Model } from './evaluator/machine';
import {
  depthSchema,
  type EndpointDepth,
  type EndpointMap,
  type SavedBehaviour,
  type SavedMap,
  type Seeds,
  savedMapSchema,
  seedsSchema,
} from './facts';
import { defineLocating } from './places';
import { type DeployedRoute, deployed } from './routing/deployed-routes';
import { callersIn, outlineOf } from './routing/outlines';
import { joinPath } from './routing/paths';
import { servedRoutes } from './routing/served-routes';
import { Setup, type SetupModel } from './routing/setup';

export class EndpointMapper {
  private readonly program: Program;
  private readonly model: SetupModel;
  private readonly saved: (key: string) => SavedMap;
  private readonly verdicts: AskPart<SavedVerdict>;
  private readonly located: (saved: SavedMap) => EndpointMap;
  private readonly books = new Map<string, EndpointBook>();

  constructor(
    model: Model,
    private readonly makeBook: (language: string) => EndpointBook,
  ) {
    const { program } = model;
    const callers = program.view('callers', (file, key) => callersIn(file, second(key)));
    this.program = program;
    this.model = {
      ...model,
      outline: program.view('routing-outline', (file, path) =>
        outlineOf(file, this.bookOf(program.role(path)?.language ?? '')),
      ),
      callers: (path, name) => callers(path + AND + name),
    };
    this.located = defineLocating(program);
    this.verdicts = program.queries.definePart('verdict', savedVerdictSchema);
    this.saved = program.queries.define('endpoints', {
      compute: (key) => {
        const [depth, seeds = ''] = key.split(AND);
        return this.compute(seedsSchema.parse(JSON.parse(seeds)), depthSchema.parse(depth));
      },
      schema: savedMapSchema,
      // One for each side of a review.
      maxVersions: 2,
    });
  }

  map(seeds: Seeds, depth: EndpointDepth): EndpointMap {
    return this.located(this.saved(depth + AND + JSON.stringify(seeds)));
  }

  private bookOf(language: string): EndpointBook {
    return remember(this.books, language, () => this.makeBook(language));
  }

  private compute(seeds: Seeds, depth: EndpointDepth): SavedMap {
    const { program } = this;
    // Each text that is asked for singly would start all of this again.
    if (program.absent.length > 0) {
      throw new TextsNeeded(program.absent);
    }
    const semantics = [...seeds.paths, ...seeds.files.map(({ file }) => file)]
      .slice(0, 1)
      .map((path) => program.semanticsOf(path))[0];
    if (!semantics) {
      return { endpoints: [], unfinished: [] };
    }
    const setup = new Setup(this.model, this.bookOf(seeds.language), semantics, seeds);
    setup.run();
    const { routes, isCut } = servedRoutes(setup.routers.all);
    const placed = routes.map((route) => deployed(setup.machine, setup.routers, route));
    const distinct = distinctBy(
      placed.reverse(),
      ({ method, path, site }) => `${method} ${path} ${site}`,
    ).reverse();
    const behaviours = depth === 'full' ? this.describe(setup, distinct, seeds) : [];
    const endpoints = distinct.map(({ kind, framework, method, path, outerPath, site, group }, position) => ({
      route: {
        kind,
        framework: framework.name,
        method,
        path: outerPath ? joinPath(outerPath, path === '/' ? '' : path, '/') : path,
        at: site,
        router: group,
      },
      behaviour: behaviours[position],
    }));
    const cut = isCut ? routes.slice(-1).map(({ site }) => fileOf(site)) : [];
    return { endpoints, unfinished: [...new Set([...setup.unfinished, ...cut])] };
  }

  private describe(setup: Setup, routes: readonly DeployedRoute[], { unread }: Seeds): SavedBehaviour[] {
    const { machine, routers } = setup;
    const chains = routes.map((route) => {
      const everywhere = routers.everywhere.filter(({ framework }) => framework === route.framework);
      return chainOf(machine, routers, { ...route, steps: [...everywhere, ...route.steps] });
    });
    const describer = new Describer(machine, new Judge(machine, setup.late(), this.verdicts), unread);
    return chains.map((chain) => describer.describe(chain));
  }
}
