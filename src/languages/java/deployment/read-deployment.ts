// Finds a project's applications, and reads the settings and descriptors of each module.
import { posix } from 'node:path';
import { groupBy } from '../../../base/collections';
import { FileFault } from '../../../base/file-fault';
import type { Deployment, ReadDeployment } from '../../../code/deployment';
import { pacedEach, pacedFilter } from '../../../platform/paced';
import { type Descriptor, readPlayRoutes, readStrutsXml, readWebXml } from './descriptors';
import { entriesOf, pathSettings, permissionsIn } from './settings';

type Reader = (file: string, text: string) => Descriptor;

const STARTS_APPLICATION =
  /@(?:[\w.]+\.)?(?:SpringBootApplication|EnableAutoConfiguration|SpringCloudApplication)\b|\b(?:Micronaut\.run|Javalin\.create|embeddedServer|EngineMain\.main)\(/;
const RESOURCES = ['', 'src/', 'src/main/resources/', 'src/main/resources/config/'];
const WEB_ROOTS = ['', 'src/main/webapp/', 'WebContent/', 'WebRoot/', 'web/', 'webapp/'];

/** Configurations that may guard any route, and that no reader takes apart. */
const UNREAD_GUARDS = [
  [/\.xml$/, /<(?:\w+:)?intercept-url\b/, "Spring Security's rules in XML"],
  [/\.xml$/, /<\w+:protect-pointcut\b|<mvc:interceptors\b/, "Spring's interceptors in XML"],
  [/\.xml$/, /\bShiroFilterFactoryBean\b/, "Shiro's rules in XML"],
  [/\.ini$/, /^[ \t]*\[urls\]/m, "Shiro's rules"],
  [/struts[^/]*\.xml$/, /<interceptor\s/, "Struts's interceptors"],
] as const;
const NOT_DEPLOYED = /(?:^|\/)(?:src\/test|target|build)\//;

const readSettings: Reader = (file, text) => {
  const settings = entriesOf(file, text);
  return { mappings: [], constraints: permissionsIn(file, settings), settings };
};

/** By their place in a module. A later one's settings win. */
const READERS: (readonly [string, Reader])[] = [
  ...RESOURCES.flatMap((folder) =>
    ['yaml', 'yml', 'properties'].map((ending) => [`${folder}application.${ending}`, readSettings] as const),
  ),
  ...RESOURCES.map((folder) => [`${folder}struts.xml`, readStrutsXml] as const),
  ...WEB_ROOTS.map((folder) => [`${folder}WEB-INF/web.xml`, readWebXml] as const),
  ['conf/routes', readPlayRoutes],
];

function moduleOf(path: string): string {
  return (/^(|.*?\/)src\//.exec(path) ?? /^(|.*?\/)app\//.exec(path))?.[1] ?? '';
}

export const readDeployment: ReadDeployment = async (paths, textOf, allPaths) => {
  const found: Deployment = { applications: [], mappings: [], constraints: [], faults: [], manifests: [] };
  const starters = await pacedFilter(paths, (path) => STARTS_APPLICATION.test(textOf(path) ?? ''));
  const byName = groupBy(paths, (path) => posix.basename(path, '.java'));
  const read = (file: string, reader: Reader): Descriptor | [] => {
    const text = textOf(file);
    try {
      return text === undefined ? [] : reader(file, text);
    } catch (error) {
      if (!(error instanceof FileFault)) {
        throw error;
      }
      found.faults.push({ file, reason: error.message });
      return [];
    }
  };
  await pacedEach(new Set(paths.map(moduleOf)), (root) => {
    const descriptors = READERS.flatMap(([place, reader]) => read(root + place, reader));
    const entries = descriptors.flatMap(({ settings }) => settings);
    const own = starters.filter((path) => moduleOf(path) === root).map((path) => posix.dirname(path));
    // A library may bring settings along, but no descriptor.
    const isDeployed =
      descriptors.some(({ mappings }) => mappings.length > 0) ||
      ['conf', 'yaml'].some((ending) =>
        /^ktor\b/m.test(textOf(`${root}src/main/resources/application.${ending}`) ?? ''),
      ) ||
      entries.some(([key]) => starters.length === 0 || key.startsWith('quarkus.'));
    for (const folder of own.length === 0 && isDeployed ? [`${root}src`] : new Set(own)) {
      found.applications.push({ folder, settings: pathSettings(entries) });
    }
    for (const mapping of descriptors.flatMap(({ mappings }) => mappings)) {
      const ending = `/${mapping.className.replaceAll('.', '/')}.java`;
      const files = byName
        .get(posix.basename(ending, '.java'))
        ?.filter((path) => `/${path}`.endsWith(ending));
      found.mappings.push({
        ...mapping,
        classFile: files?.find((path) => moduleOf(path) === root) ?? files?.[0],
      });
    }
    found.constraints.push(...descriptors.flatMap(({ constraints }) => constraints).sort(bySpecificity));
    found.manifests.push(...['pom.xml', 'build.gradle', 'build.gradle.kts'].map((name) => root + name));
  });
  await pacedEach(allPaths, (file) => {
    const kinds = UNREAD_GUARDS.filter(([name]) => name.test(file) && !NOT_DEPLOYED.test(file));
    const text = kinds.length > 0 ? textOf(file)?.replace(/<!--.*?(?:-->|$)/gs, '') : undefined;
    const [, , what] = kinds.find(([, sign]) => sign.test(text ?? '')) ?? [];
    found.faults.push(...(what ? [{ file, reason: `it has ${what}` }] : []));
  });
  return { ...found, manifests: found.manifests.filter((path) => textOf(path) !== undefined) };
};

/** An exact path wins, then the longest prefix, then one for some methods, and then the one that demands least. */
function bySpecificity(a: Deployment['constraints'][number], b: Deployment['constraints'][number]): number {
  const rank = ({ path }: typeof a): number =>
    path.includes('*') ? path.indexOf('*') : Number.MAX_SAFE_INTEGER;
  const demand = ({ grants }: typeof a): number =>
    ['unknown', 'public', 'authenticated', 'role'].indexOf(grants);
  return rank(b) - rank(a) || Number(!a.methods) - Number(!b.methods) || demand(a) - demand(b);
}
