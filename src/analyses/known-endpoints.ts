import type { Settings } from '../config/settings';
import type { EndpointFacts } from '../security/endpoints/facts';
import { rulesOf } from '../security/rules/team-files';
import type { CodeView } from './analysis';
import { teamRulesOf, wantedFiles } from './security/rule-findings';

/** The endpoints of a whole project, as far as the files of this view show them. */
export async function knownEndpoints(
  { snapshot, code }: Pick<CodeView, 'snapshot' | 'code'>,
  settings: Settings,
): Promise<readonly EndpointFacts[]> {
  const { rules, documents } = await rulesOf(snapshot);
  const isWanted = wantedFiles(settings, { paths: [] }, await code.roles());
  return (await code.endpoints({ isWanted, team: teamRulesOf(settings), rules, documents })).endpoints;
}
