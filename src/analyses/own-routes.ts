import { distinctBy } from '../base/collections';
import { paced } from '../platform/paced';
import type { Route } from '../project/requests/find-requests';
import { compareRoutes } from '../security/endpoints/order';
import { rulesOf } from '../security/rules/team-files';
import type { AnalysisContext } from './analysis';
import { teamRulesOf } from './security/rule-findings';

/** The routes that the project's own code declares, by path. A scope cannot narrow them, since prefixes lie outside it. */
export async function ownRoutes({ snapshot, settings, code, progress }: AnalysisContext): Promise<Route[]> {
  const roles = await code.roles();
  const { rules, documents } = await rulesOf(snapshot);
  progress('Finding routes')(0, 0);
  const found = await code.routes({
    isWanted: (path) => roles.isOwn(path),
    team: teamRulesOf(settings),
    rules,
    documents,
  });
  const routes = found.map(({ kind, method, path, at: { file, line } }) => ({
    kind,
    method,
    path,
    file,
    line,
  }));
  const distinct = await paced(() =>
    distinctBy(routes, ({ method, path, file }) => `${method} ${path} ${file}`),
  );
  return paced(() => distinct.sort(compareRoutes));
}
