// Which files belong to a library that is packed for others to call.
import { type Exposure, type PublishedProject, withNearest } from '../../code/published';

const PACKS = /<(?:IsPackable|GeneratePackageOnBuild)>\s*true|<Package(?:Id|License\w+|ProjectUrl)>/i;
const IS_NO_LIBRARY =
  /<IsPackable>\s*false|<OutputType>\s*(?:Win)?Exe|Sdk\.(?:Web|Worker|BlazorWebAssembly)\b/i;
const SERVER = /Sdk\.Web\b|Microsoft\.WebApplication\.targets/;
const SHOWCASE = /sample|example|demo|test|bench/i;

export async function published({ paths, read }: PublishedProject): Promise<Map<string, Exposure>> {
  const projects = await read((path) => path.endsWith('.csproj'));
  // The libraries of a server are there for that server.
  const isServer = projects.some(({ path, text }) => SERVER.test(text) && !SHOWCASE.test(path));
  const found = new Map<string, Exposure>();
  for (const [{ text }, files] of isServer ? [] : withNearest(projects, paths)) {
    for (const file of PACKS.test(text) && !IS_NO_LIBRARY.test(text) ? files : []) {
      found.set(file, file.includes('/Internal/') ? 'inner' : 'front');
    }
  }
  return found;
}
