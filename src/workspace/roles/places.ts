// Where projects keep things. A place only says which evidence to look for.

export const VENDOR_FOLDER = /^_?(?:vendors?|vendored|(?:third|3rd)[_-]?party|externals?|extern)$/i;

/** Served to browsers as it is. */
export const ASSET_FOLDER = /^(?:static|staticfiles|public|assets|wwwroot|webroot|webapp|www|js|css)$/i;

const MANIFEST =
  /^(?:package\.json|deno\.jsonc?|pyproject\.toml|setup\.(?:py|cfg)|requirements\.txt|manage\.py|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|build\.sbt|Cargo\.toml|composer\.json|Gemfile|mix\.exs|pubspec\.yaml|Package\.swift)$|\.(?:[cf]sproj|sln|gemspec)$/;

/** A folder that holds such a file is the top of a project. */
export function isManifest(name: string): boolean {
  return MANIFEST.test(name);
}
