import { posix } from 'node:path';
import type { Deployment, ReadDeployment } from '../../../code/deployment';
import { foldersUp } from '../../../code/imports/folders';
import { pagesIn } from './pages';
import { readSymfony } from './symfony';

export const readDeployment: ReadDeployment = async (paths, textOf) => {
  const deployment: Deployment = {
    applications: [],
    mappings: [],
    constraints: [],
    faults: [],
    manifests: [],
  };
  const folders = new Set(paths.flatMap((path) => foldersUp(posix.dirname(path))));
  const homes = [...folders]
    .filter((folder) => posix.basename(folder) === 'src')
    .map((folder) => posix.dirname(folder));
  for (const home of homes) {
    readSymfony({ home, paths, textOf }, deployment);
  }
  deployment.mappings.push(...(await pagesIn(paths, textOf)));
  return deployment;
};
