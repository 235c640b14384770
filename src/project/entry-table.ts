import type { EntrySign } from '../code/conventions/conventions';

/** How a framework's application starts. `path` is relative to a manifest's folder, or to the project's top. */
export interface FrameworkEntry {
  /** A technology that a manifest in that folder must declare. */
  needs?: string;
  path: RegExp;
  sign?: RegExp;
  reason: string;
  /** It is not how the application itself starts, and so comes after the others. */
  isSecondary?: boolean;
}

/** At a file's top level. A library of middleware makes routers, and leaves the application to its users. */
export const MAKES_SERVER =
  /^(export )?(const|let|var) \w+(: \w+)? = (express|[fF]astify|require\(['"](express|fastify)['"]\)|new (Koa|Hono)(<.*>)?)\(/m;

const PAGES = 'Wraps every page';
const REQUESTS = 'Takes every web request';

export const FRAMEWORK_ENTRIES: FrameworkEntry[] = [
  {
    needs: 'Next.js',
    path: /^(src\/)?(app\/([[(][^/]+\/){0,3}layout|pages\/_app)\.[jt]sx?$/,
    sign: /<html\b|\bComponent\b|<body\b/,
    reason: PAGES,
  },
  { needs: 'Next.js', path: /^(src\/)?(app\/page|pages\/index)\.[jt]sx?$/, reason: 'The home page' },
  { needs: 'Nuxt', path: /^(app\/|src\/)?(app|layouts\/default)\.vue$/, reason: PAGES },
  { needs: 'SvelteKit', path: /^src\/routes\/\+layout\.svelte$/, reason: PAGES },
  { needs: 'SvelteKit', path: /^src\/routes\/\+page\.svelte$/, reason: 'The home page' },
  { needs: 'Remix', path: /^app\/root\.[jt]sx$/, reason: PAGES },
  { needs: 'Astro', path: /^src\/pages\/index\.astro$/, reason: 'The home page' },
  { needs: 'React Native', path: /^(App|app\/_layout)\.[jt]sx?$/, reason: 'Starts the app' },
  {
    // Whatever hosts it does the listening, as on a serverless platform.
    path: /^(src\/|api\/)?(app|index|server|main)\.[cm]?[jt]s$/,
    sign: MAKES_SERVER,
    reason: 'Sets up the server',
    isSecondary: true,
  },
  { needs: 'Streamlit', path: /^(streamlit_app|app|main|Home)\.py$/, reason: 'The home page' },
  { path: /^(public\/|web\/|www\/|htdocs\/)index\.php$/, reason: REQUESTS },
  { path: /^index\.php$/, reason: 'The home page' },
  { path: /^[\w-]+\.php$/, sign: /^[ \t/*#]*Plugin Name:/m, reason: 'WordPress loads it as a plugin' },
  { needs: 'Laravel', path: /^artisan$/, reason: 'Runs console commands', isSecondary: true },
  { needs: 'Symfony', path: /^bin\/console$/, reason: 'Runs console commands', isSecondary: true },
  { path: /^config\.ru$/, reason: 'Starts the Rack server' },
  { needs: 'Rails', path: /^config\/application\.rb$/, reason: 'Sets up the Rails application' },
  { needs: 'Sinatra', path: /^(app|server|main)\.rb$/, sign: /sinatra/i, reason: 'Starts a server' },
  { path: /^Program\.(cs|fs|vb)$/, reason: 'Starts a program' },
  { path: /^Global\.asax\.(cs|vb)$/, reason: 'Starts the ASP.NET application' },
  { path: /^(MauiProgram|App\.xaml)\.cs$/, sign: /MauiApp\b|OnStartup/, reason: 'Starts the app' },
  { path: /^src\/main\/.*\/MainActivity\.(kt|java)$/, reason: 'Starts the app' },
  { path: /^lib\/main\.dart$/, reason: 'Starts the app' },
];

/** Signs that may be anywhere. They say more than a language's own. */
export const FRAMEWORK_SIGNS: EntrySign[] = [
  { path: /\.(java|kt)$/, sign: /^@SpringBootApplication\b/m, reason: 'Starts the Spring application' },
  { path: /\.kt$/, sign: /\bembeddedServer\(|\bEngineMain\.main\(/, reason: 'Starts a server' },
  { path: /\.py$/, sign: /^\w+ = Celery\(/m, reason: 'Starts a worker' },
];

/** MAUI starts one shared application from a stub for each platform. */
export const LAUNCH_STUB = /(^|\/)Platforms\/\w+\/\w+\.cs$/;
