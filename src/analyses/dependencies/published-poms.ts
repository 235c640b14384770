import { distinctBy } from '../../base/collections';
import type { Inventory, PackageProject } from '../../packages/inventory-types';
import type { PublishedPoms } from '../../packages/jvm/published-pom';
import type { PackageVersion } from '../../packages/lookups/lookup-types';
import { privateNamesOf } from '../../packages/private-registries';
import type { Problem } from '../../report/report';
import type { AnalysisContext } from '../analysis';

/** Each round goes one level down, or one parent up. */
const MAX_ROUNDS = 60;

interface Reading {
  read(poms: PublishedPoms): Promise<Inventory>;
  isWanted(project: PackageProject): boolean;
}

/** Looks up the POMs that the local repository lacks, and reads Maven's projects again, until nothing is left to ask. */
export async function withPublishedPoms(
  { lookups, settings, signal }: AnalysisContext,
  first: Inventory,
  reading: Reading,
): Promise<{ inventory: Inventory; errors: Problem[] }> {
  const poms: PublishedPoms = {};
  const others = first.projects.filter(({ ecosystem }) => ecosystem !== 'Maven');
  const idOf = ({ name, version }: PackageVersion): string => `${name}:${version}`;
  const { advisories, outdated, licenses } = settings.dependencies.checks;
  let inventory = first;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const projects = inventory.projects.filter((project) => reading.isWanted(project));
    const privateNames = new Set(inventory.projects.flatMap(privateNamesOf));
    const isOpen = ({ ecosystem, name }: PackageVersion): boolean =>
      !privateNames.has(`${ecosystem} ${name}`);
    const wanted = distinctBy(
      projects.flatMap(({ ecosystem, wantedPoms = [] }) =>
        wantedPoms.map((each) => ({ ecosystem, ...each })),
      ),
      idOf,
    ).filter(isOpen);
    if (wanted.length === 0 || !(advisories || outdated || licenses)) {
      break;
    }
    const reply = await lookups
      .poms(wanted, projects.flatMap(versionsOf).filter(isOpen))
      .catch((error: unknown) => {
        // What the files told is still worth a report.
        if (!signal.aborted) {
          throw error;
        }
      });
    const isRefused = reply?.state.state === 'not-checked' && reply.state.leftOut < wanted.length;
    if (reply && !isRefused) {
      for (const [index, entry] of wanted.entries()) {
        poms[idOf(entry)] = reply.answers[index] ?? null;
      }
      inventory = { ...first, projects: [...others, ...(await reading.read(poms)).projects] };
    }
    if (!reply || isRefused || reply.failure) {
      return { inventory, errors: reply?.failure ? [reply.failure] : [] };
    }
  }
  return { inventory, errors: [] };
}

function versionsOf({ ecosystem, nodes }: PackageProject): PackageVersion[] {
  return nodes.flatMap(({ name, version, source }) =>
    source === 'registry' && version !== null ? { ecosystem, name, version } : [],
  );
}
