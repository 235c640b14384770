import { posix } from 'node:path';
import { sentences } from '../../../base/text';
import type { PackageManager } from '../../../packages/inventory-types';
import type { KnownAdvisory } from '../../../packages/lookups/lookup-types';
import { gapBetween, satisfies } from '../../../packages/versions/versions';
import { MALWARE_ADVICE } from '../../../report/dependency-wording';
import type { Upgrade } from '../../../report/details/dependencies';
import { entranceOf, labelOf, type Use } from '../package-tree';
import { folderOf } from '../projects';
import { type Bump, isOfYarnMember, refreshCommand, setOverrideCommand, setVersionCommand } from './commands';

/** What one project's copy of a package needs to be rid of its advisories. */
export interface Need {
  use: Use;
  advisories: number[];
  target: string | null;
  /** The advisories that `target` does not fix. */
  unfixed: KnownAdvisory[];
  isMalware: boolean;
  /** The parents whose range rules `target` out, or that ship their own copy. */
  blockers: Use['parents'];
  /** Every parent's range is known, and allows `target`. */
  parentsAllow: boolean;
}

interface Step {
  fits: boolean | null;
  says: string;
  command?: string | null;
  refresh?: Bump;
}

/** Bundler has no way to overrule what a gem asks for. */
const OVERRIDES: Record<PackageManager, string | undefined> = {
  npm: '"overrides" in package.json',
  pnpm: 'pnpm’s "overrides"',
  'yarn-classic': '"resolutions" in package.json',
  'yarn-berry': '"resolutions" in package.json',
  bun: '"overrides" in package.json',
  pip: 'a constraints file',
  poetry: 'a direct dependency',
  uv: '"override-dependencies" under [tool.uv]',
  pipenv: 'a direct dependency',
  pdm: '[tool.pdm.resolution.overrides]',
  pylock: 'a constraint for the tool that wrote the lockfile',
  go: 'a require line',
  cargo: 'a [patch] section',
  maven: '<dependencyManagement>',
  gradle: 'a dependency constraint',
  dotnet: 'a direct PackageReference',
  nuget: undefined,
  composer: 'an inline alias in composer.json',
  bundler: undefined,
};

export function describeUpgrade(
  entrance: Use,
  manifest: string,
  needs: readonly Need[],
): Pick<Upgrade, 'target' | 'fitsRange' | 'command' | 'explanation'> {
  const own = needs.find(({ use }) => use === entrance);
  const others = needs.filter((need) => need !== own);
  const steps = [
    ...(own ? [ownStep(own, manifest)] : []),
    ...others.map((need) => innerStep(need, entrance, manifest)),
  ];
  const bumps = steps.flatMap(({ refresh }) => refresh ?? []);
  const refresh = bumps.length > 0 ? refreshCommand(entrance, bumps) : undefined;
  const commands = [...steps.map(({ command }) => command), refresh].filter(Boolean);
  const fits = steps.map((step) => step.fits);
  return {
    target: own?.target ?? null,
    fitsRange: fits.includes(false) ? false : fits.includes(null) ? null : true,
    command: commands.length > 0 ? commands.join(' && ') : null,
    explanation: sentences(
      ...needs.map(({ use, isMalware }) => isMalware && `Remove ${labelOf(use.node)}. ${MALWARE_ADVICE}`),
      ...steps.map(({ says }) => says),
      refresh === null &&
        (entrance.project.manager === 'pylock'
          ? 'Write the lockfile again, with the tool that made it.'
          : 'Remove the old version from the lockfile, and install again.'),
      ...needs.map(describeUnfixed),
    ),
  };
}

function ownStep({ use, target, parentsAllow }: Need, manifest: string): Step {
  if (target === null) {
    return { fits: null, says: '' };
  }
  const { ecosystem, manager, lockfile } = use.project;
  const { name, version } = use.node;
  const bump = { use, version: target };
  const declaration = use.declarations.find(({ file }) => file === manifest);
  if (manager === 'maven' && (!declaration || use.node.pin)) {
    return managedStep(bump, declaration !== undefined);
  }
  if (ecosystem === 'NuGet') {
    return nugetStep(bump, use, manifest);
  }
  if (isPinnedBelow(bump)) {
    return pinStep(bump, manifest, declaration !== undefined);
  }
  if (!declaration && manager !== 'go') {
    return parentsAllow ? refreshStep(bump) : unknownStep(bump);
  }
  const range = declaration?.range ?? '';
  const fits = satisfies(ecosystem, target, range);
  if (
    fits &&
    lockfile !== null &&
    manager !== 'go' &&
    manager !== 'pip' &&
    !isOfYarnMember(use, declaration)
  ) {
    const says = `${name} ${target} fits ${range ? `the range ${range}` : 'the manifest'}, so only the lockfile changes.`;
    return { fits, says, refresh: bump };
  }
  const command = setVersionCommand(bump, declaration);
  return {
    fits,
    command,
    says: sentences(
      `Upgrade ${name} to ${target}${fits === false ? `, which is outside the range ${range}` : ''}.`,
      gapBetween(ecosystem, version ?? '', target) === 'major' && 'It is a major upgrade.',
      (command === null || manager === 'pip') &&
        `Change the version in ${declaration?.editIn ?? manifest} by hand.`,
      command !== null &&
        manager === 'bundler' &&
        `Change the version in ${manifest} by hand, and then run the command.`,
    ),
  };
}

/** For a package that `entrance` brings in. */
function innerStep({ use, target, blockers, parentsAllow }: Need, entrance: Use, manifest: string): Step {
  if (target === null) {
    return { fits: null, says: '' };
  }
  if (use.project.manager === 'maven') {
    return managedStep({ use, version: target }, false);
  }
  const blocker = blockers.find(({ parent }) => entranceOf(parent) === entrance);
  if (blocker?.fixedBy !== undefined) {
    return {
      fits: false,
      says:
        `${blocker.fixedBy} ships with its own ${labelOf(use.node)}, which neither a refresh nor an override replaces. ` +
        `Look for a newer ${entrance.node.name} that has ${use.node.name} ${target} or later.`,
    };
  }
  if (use.project.ecosystem === 'NuGet' && !blocker) {
    return nugetStep({ use, version: target }, entrance, manifest);
  }
  if (use.project.ecosystem !== 'NuGet' && isPinnedBelow({ use, version: target })) {
    return pinStep({ use, version: target }, manifest, false);
  }
  if (!blocker) {
    return (parentsAllow ? refreshStep : unknownStep)({ use, version: target });
  }
  const override = OVERRIDES[use.project.manager];
  return {
    fits: false,
    says:
      `${labelOf(blocker.parent.node)} asks for ${use.node.name} ${blocker.range}, which rules out the fix in ${target}. ` +
      `Look for a newer ${entrance.node.name} that allows it${override ? `, or force it with ${override} and test` : ''}.`,
  };
}

/** Maven has no lockfile to refresh, and its versions plugin changes only what a dependency itself states. */
function managedStep({ use, version }: Bump, isDeclared: boolean): Step {
  const { name, pin } = use.node;
  const way = isDeclared
    ? `give ${name} a <version> of ${version}`
    : `set ${name} to ${version} in <dependencyManagement>`;
  return {
    fits: null,
    says: pin
      ? `The version of ${name} is set by ${pin.by}. Upgrade it there, or ${way} and test.`
      : `Look for a newer ${entranceOf(use).node.name} that has the fix, or ${way} and test.`,
  };
}

/** NuGet takes the lowest version that a range allows, so no refresh helps: a project has to ask for the fix. */
function nugetStep(bump: Bump, entrance: Use, manifest: string): Step {
  const { use, version } = bump;
  const { name, pin } = use.node;
  const [declaration] = entrance.declarations;
  const isOwn = use === entrance;
  const group = declaration?.group && posix.relative(`/${folderOf(manifest)}`, `/${declaration.group}`);
  const command = pin || !declaration ? null : setVersionCommand(bump, { ...declaration, name, group });
  return {
    fits: isOwn ? false : null,
    command,
    says: sentences(
      isOwn
        ? `Upgrade ${name} to ${version}.`
        : `NuGet takes the lowest version that fits, so look for a newer ${entrance.node.name} that has the fix, or ask for ${name} ${version} directly.`,
      isOwn && gapBetween('NuGet', use.node.version ?? '', version) === 'major' && 'It is a major upgrade.',
      pin && `Its version is set by ${pin.by}: change it there, and restore.`,
      use.project.manager === 'nuget' &&
        `Run "Update-Package ${name} -Version ${version}" in Visual Studio’s Package Manager Console, which also changes the project file.`,
    ),
  };
}

function isPinnedBelow({ use: { node, project }, version }: Bump): boolean {
  return node.pin !== undefined && satisfies(project.ecosystem, version, node.pin.range) !== true;
}

function pinStep(bump: Bump, manifest: string, isDeclared: boolean): Step {
  const { name, pin } = bump.use.node;
  // A command runs in the manifest's folder, and only the root's overrides count.
  const isRoot = folderOf(manifest) === folderOf(bump.use.project.lockfile ?? manifest);
  const command = isRoot && !isDeclared ? setOverrideCommand(bump) : null;
  return {
    fits: false,
    command,
    refresh: command === null ? undefined : bump,
    says: sentences(
      `${pin?.by} holds ${name} at ${pin?.range}, which rules out the fix in ${bump.version}.`,
      command === null &&
        `Change that entry${isDeclared ? ' and the declared range' : ''} by hand, and install again.`,
    ),
  };
}

function refreshStep(bump: Bump): Step {
  const says = `What brings in ${bump.use.node.name} allows ${bump.version}, so refreshing the lockfile is enough.`;
  return { fits: true, says, refresh: bump };
}

function unknownStep(bump: Bump): Step {
  const { node, project } = bump.use;
  const override = OVERRIDES[project.manager];
  return {
    fits: null,
    refresh: bump,
    says:
      `${node.name} needs ${bump.version}, and the files do not say whether what brings it in allows that. ` +
      `If a refresh leaves it behind, upgrade what brings it in${override ? `, or use ${override}` : ''}.`,
  };
}

function describeUnfixed({ use, unfixed, target }: Need): string | false {
  const idsOf = (some: readonly KnownAdvisory[]): string => some.map(({ id }) => id).join(', ');
  if (target !== null) {
    return unfixed.length > 0 && `${use.node.name} ${target} is still affected by ${idsOf(unfixed)}.`;
  }
  const flaws = unfixed.filter(({ isMalware }) => !isMalware);
  const open = flaws.filter(({ lastAffected }) => lastAffected === undefined);
  return sentences(
    ...flaws.map(
      ({ id, lastAffected }) =>
        lastAffected !== undefined &&
        `${id} names no fix, but ends at ${use.node.name} ${lastAffected}: move to a later version if there is one.`,
    ),
    open.length > 0 &&
      `No version of ${use.node.name} fixes ${idsOf(open)}: replace it, or check that the flaw cannot be reached.`,
  );
}
