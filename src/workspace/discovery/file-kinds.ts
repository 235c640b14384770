import type { SkipReason } from '../../report/skip';

function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

// Only names that a tool gives, and no person would. `vendor`, `dist` and `build` need evidence.
const VENDORED_FOLDERS = setOf(`
  node_modules bower_components jspm_packages .yarn .pnpm-store site-packages .venv .tox .nox .terraform`);

const GENERATED_FOLDERS = setOf(`
  __generated__ __pycache__ .mypy_cache .pytest_cache .ruff_cache .next .nuxt .svelte-kit .angular
  .parcel-cache .turbo .gradle .nyc_output lcov-report htmlcov`);

const LOCKFILES = setOf(`
  package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock deno.lock poetry.lock uv.lock
  pdm.lock pipfile.lock cargo.lock go.sum go.work.sum composer.lock gemfile.lock podfile.lock pubspec.lock
  mix.lock flake.lock packages.lock.json gradle.lockfile package.resolved .terraform.lock.hcl`);

const BINARY_EXTENSIONS = setOf(`
  png jpg jpeg gif bmp ico icns webp avif tif tiff psd heic mp3 mp4 m4a wav ogg flac avi mov mkv webm
  woff woff2 ttf otf eot pdf doc docx xls xlsx ppt pptx zip gz tgz bz2 xz zst 7z rar tar jar war whl vsix
  exe dll so dylib o a class pyc wasm node sqlite sqlite3 parquet p12 pfx jks kdbx lockb`);

const GENERATED_NAME =
  /[.-]min\.(?:[cm]?js|css)$|\.(?:[cm]?[jt]s|css)\.map$|\.pb\.(?:go|cc|h)$|_pb2(?:_grpc)?\.pyi?$|\.tsbuildinfo$|^\.pnp\./;

export function folderSkipReason(name: string): SkipReason | undefined {
  if (VENDORED_FOLDERS.has(name)) {
    return 'vendored';
  }
  return GENERATED_FOLDERS.has(name) ? 'generated' : undefined;
}

export function fileSkipReason(name: string): SkipReason | undefined {
  const lower = name.toLowerCase();
  if (LOCKFILES.has(lower) || GENERATED_NAME.test(lower)) {
    return 'generated';
  }
  const dot = lower.lastIndexOf('.');
  return dot > 0 && BINARY_EXTENSIONS.has(lower.slice(dot + 1)) ? 'binary' : undefined;
}
