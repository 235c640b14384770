import { distinctBy } from '../../base/collections';
import type { OverviewDetails } from '../../report/details/overview';
import { compareRoutes } from '../../security/endpoints/order';
import { rulesOf } from '../../security/rules/team-files';
import type { AnalysisContext } from '../analysis';
import { coversFile } from '../scope';
import { teamRulesOf } from '../security/rule-findings';

type Routes = OverviewDetails['routes'];

/** The routes that are declared in the scope, by path. */
export async function routesIn({ snapshot, settings, scope, code }: AnalysisContext): Promise<Routes> {
  const roles = await code.roles();
  const { rules, documents } = await rulesOf(snapshot);
  const found = await code.routes({
    isWanted: (path) => roles.isOwn(path),
    team: teamRulesOf(settings),
    rules,
    documents,
  });
  const routes = found
    .filter(({ kind, at }) => (kind === 'http' || kind === 'page') && coversFile(scope, at.file))
    .map(({ method, path, at: { file, line } }) => ({ method, path, file, line }));
  return distinctBy(routes, ({ method, path, file }) => `${method} ${path} ${file}`).sort(compareRoutes);
}
