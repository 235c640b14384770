// What the files of an ASP.NET application say about its paths: where its pages lie, its conventions and its `web.config`.
import type { Deployment, ReadDeployment } from '../../../code/deployment';
import { pacedEach } from '../../../platform/paced';
import { conventionsIn, DEFAULT_CONVENTIONS } from './conventional-routes';
import { mappingsOf } from './page-routes';
import { constraintsIn } from './web-config';

const SERVES = /Sdk\.Web\b|Sdk\.BlazorWebAssembly|Microsoft\.WebApplication\.targets/;

export const readDeployment: ReadDeployment = async (sources, textOf, paths) => {
  const projects = paths.filter((path) => path.endsWith('.csproj'));
  const configs = paths.filter((path) => /(?:^|\/)web\.config$/i.test(path));
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
  const hosts = [
    ...projects.filter((path) => SERVES.test(textOf(path) ?? '')),
    ...configs.filter((path) => !configs.some((other) => other !== path && path.startsWith(folderOf(other)))),
  ].map(folderOf);
  const roots = [...new Set([...hosts, ...projects.map(folderOf), ''])].sort((a, b) => b.length - a.length);
  const rootOf = (path: string): string => roots.find((root) => path.startsWith(root)) ?? '';
  const deployment: Deployment = {
    applications: [...new Set(hosts)].map((folder) => ({ folder: folder.slice(0, -1), settings: {} })),
    mappings: [],
    constraints: [],
    faults: [],
    manifests: [],
  };
  const conventions: NonNullable<Deployment['conventions']> = [];
  let mapsAny = false;
  await pacedEach(sources, (path) => {
    const text = textOf(path) ?? '';
    mapsAny ||= /\.(?:MapControllers|MapHttpAttributeRoutes)\(/.test(text);
    conventions.push(...conventionsIn(path, text));
  });
  await pacedEach(paths, (path) => deployment.mappings.push(...mappingsOf(path, rootOf(path), textOf)));
  for (const root of new Set(configs.map(rootOf))) {
    const own = configs.filter((path) => rootOf(path) === root);
    const files = paths.filter((path) => path.startsWith(root)).map((path) => path.slice(root.length));
    const { constraints, faults } = constraintsIn(own, root, files, textOf);
    deployment.constraints.push(...constraints);
    deployment.faults.push(...faults);
  }
  // Only a part of the application may be here.
  const usual =
    conventions.length > 0 || mapsAny
      ? []
      : DEFAULT_CONVENTIONS.map((one) => ({ ...one, file: hosts[0] ?? '' }));
  return { ...deployment, conventions: [...conventions, ...usual] };
};
