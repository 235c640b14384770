import { join } from 'node:path';

/** What tells Pollux where the package managers' settings are, or holds such a setting itself. */
export const TOOL_VARIABLE =
  /^(?:p?npm_config_|yarn_|bun_|pip_|uv_|pdm_|go|cargo_|maven_|gradle_|nuget_|composer_|bundle_|gem_|xdg_|m2_home$|virtual_env$|conda_prefix$|(?:local)?appdata$)/i;

/** The tools' own switches that keep this machine's system-wide settings out. Nothing lies at these paths. */
export function withoutSystemSettings(folder: string) {
  const nowhere = join(folder, 'no-system');
  return {
    npm_config_globalconfig: nowhere,
    PREFIX: nowhere,
    PIP_CONFIG_FILE: '/dev/null',
    UV_CONFIG_FILE: nowhere,
    GOROOT: nowhere,
    MAVEN_HOME: nowhere,
    GRADLE_HOME: nowhere,
  };
}
