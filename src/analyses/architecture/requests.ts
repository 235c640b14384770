import { pacedFilter } from '../../platform/paced';
import { findRequests, sendsRequests } from '../../project/requests/find-requests';
import type { ArchitectureDetails, ServedRequest } from '../../report/details/architecture';
import { compareText } from '../../report/finding';
import { languageOf } from '../../workspace/languages';
import type { AnalysisContext } from '../analysis';
import { ownRoutes } from '../own-routes';
import { coversFile } from '../scope';

const NO_CALLERS = ['CSS', 'SQL', 'Protocol Buffers', 'Terraform'];

/** Adds the calls of the project's own endpoints that start or end in the scope. */
export async function withRequests(
  details: ArchitectureDetails,
  context: AnalysisContext,
): Promise<ArchitectureDetails> {
  const serves = details.parts.some(({ kind }) => kind === 'server' || kind === 'web application');
  const requests = serves ? await requestsIn(context) : [];
  const ends = new Set(requests.flatMap(({ from, to }) => [from, to]));
  const known = new Set(details.files.map(({ file }) => file));
  const added = [...ends].filter((file) => !known.has(file)).map((file) => ({ file, lines: 0 }));
  return {
    ...details,
    requests,
    files: [...details.files, ...added].sort((a, b) => compareText(a.file, b.file)),
    orphans: details.orphans.filter((file) => !ends.has(file)),
  };
}

/** Routes take several times as long as the imports, so they are sought only if something sends requests. */
async function requestsIn(context: AnalysisContext): Promise<ServedRequest[]> {
  const { snapshot, scope, code } = context;
  const roles = await code.roles();
  const paths = await pacedFilter(snapshot.paths, (path) => {
    const { name, kind } = languageOf(path);
    return kind === 'code' && !NO_CALLERS.includes(name) && roles.isOwn(path);
  });
  const senders = await pacedFilter(await snapshot.readMany(paths), ({ path, text }) =>
    sendsRequests(path, text),
  );
  if (senders.length === 0) {
    return [];
  }
  const masker = await snapshot.masker(context.progress('Finding requests'));
  const requests = await findRequests(
    senders.map(({ path }) => path),
    (path) => masker.file(path),
    await ownRoutes(context),
  );
  return requests.filter(({ from, to }) => coversFile(scope, from) || coversFile(scope, to));
}
