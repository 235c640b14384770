// A project's endpoints, as saved queries: an edit that changes no code that they read computes nothing again.

import { distinctBy, remember } from '../../base/collections';
import { fileOf } from '../../code/model/file-model';
import type { Program } from '../../code/model/program';
import { second } from '../../code/model/program';
import { AND, TextsNeeded } from '../../code/model/sources';
import { Describer } from './access/describe';
import type { EndpointBook } from './book';
import type { Model } from './evaluator/machine';
import {
  depthSchema,
  type EndpointDepth,
  type EndpointMap,
  type SavedMap,
  type Seeds,
  savedMapSchema,
  seedsSchema,
} from './facts';
import { defineLocating } from './places';
import { deployed } from './routing/deployed-routes';
import { callersIn, outlineOf } from './routing/outlines';
import { servedRoutes } from './routing/served-routes';
import { Setup, type SetupModel } from './routing/setup';

export class EndpointMapper {
  private readonly program: Program;
  private readonly model: SetupModel;
  private readonly saved: (key: string) => SavedMap;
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
    this.saved = program.queries.define('endpoints', {
      compute: (key) => {
        const [depth, seeds = ''] = key.split(AND);
        return this.compute(seedsSchema.parse(JSON.parse(seeds)), depthSchema.parse(depth));
      },
      schema: savedMapSchema,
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
    const describer =
      depth === 'full' ? new Describer(setup.machine, setup.routers, seeds.unread) : undefined;
    const placed = routes.map((route) => deployed(setup.machine, setup.routers, route));
    const endpoints = distinctBy(placed.reverse(), ({ method, path, site }) => `${method} ${path} ${site}`)
      .toReversed()
      .map((route) => ({
        route: {
          kind: route.kind,
          framework: route.framework.name,
          method: route.method,
          path: route.path,
          at: route.site,
          router: route.group,
        },
        behaviour: describer?.describe({
          ...route,
          steps: [
            ...setup.routers.everywhere.filter(({ framework }) => framework === route.framework),
            ...route.steps,
          ],
        }),
      }));
    const cut = isCut ? routes.slice(-1).map(({ site }) => fileOf(site)) : [];
    return { endpoints, unfinished: [...new Set([...setup.unfinished, ...cut])] };
  }
}
