import { readBundler } from './bundler/read-bundler';
import { readCargo } from './cargo/read-cargo';
import { readComposer } from './composer/read-composer';
import { readGo } from './go/read-go';
import { withholdByCommands } from './install-commands';
import type { EcosystemReader } from './inventory-types';
import { readGradle } from './jvm/read-gradle';
import { readMaven } from './jvm/read-maven';
import { readNpm } from './npm/npm-reader';
import { readNuGet } from './nuget/read-nuget';
import { releasePublic } from './private-registries';
import { readPython } from './python/read-python';

const READERS: readonly EcosystemReader[] = [
  readNpm,
  readPython,
  readGo,
  readCargo,
  readNuGet,
  readComposer,
  readBundler,
];
const JVM_READERS: readonly EcosystemReader[] = [readMaven, readGradle];

export const readAllPackages: EcosystemReader = (files, options) => {
  const parts = [...(options.publishedPoms ? [] : READERS), ...JVM_READERS].map((read) =>
    read(files, options),
  );
  const projects = parts.flatMap((part) => part.projects);
  withholdByCommands(projects, files, options.mirrors);
  releasePublic(projects, options.publicPackages);
  return { projects, faults: parts.flatMap(({ faults }) => faults) };
};
