import { folderOf } from './places';

/** Files that a tool or a framework finds by their place, so that no import of them is to be expected. */
const PLACES: Record<string, RegExp> = {
  'Tools and their settings':
    /(^|\/)\.|\.(config|conf|stories|setup)\.\w+$|\.gradle\.kts$|(^|\/)(setup|knexfile|gatsby-\w+)\.\w+$/,
  'Scripts and assets': /(^|\/)(scripts?|bin|tools|public|static|assets|wwwroot|webapp)\//,
  'Migrations and seeds':
    /(^|\/)(migrations?|migrate|alembic|seeds?|seeders|factories)\/|(^|\/)(seeds?|schema)\.(rb|ts|js)$/i,
  'Routes by file':
    /(^|\/)(pages|server\/(api|routes)|(netlify|supabase)\/functions)\/|^(api|functions)\/|(^|\/)routes\/.*\.(php|svelte|[jt]sx)$|(^|\/)\+?(page|layout|route|server|middleware|proxy)(\.server)?\.\w+$/,
  'Next.js':
    /(^|\/)app\/(.*\/)?(loading|error|global-error|not-found|forbidden|unauthorized|template|default|robots|sitemap|manifest|icon|apple-icon|(opengraph|twitter)-image)\.[jt]sx?$|(^|\/)(instrumentation(-client)?|mdx-components)\.[jt]sx?$/,
  Nuxt: /(^|\/)(layouts|middleware|plugins|composables)\/[^/]+\.(vue|[jt]s)$|(^|\/)(app|error)\.vue$/,
  SvelteKit: /(^|\/)(\+error\.svelte|hooks(\.\w+)?\.[jt]s|src\/params\/[^/]+)$/,
  Remix: /(^|\/)entry\.(client|server)\.[jt]sx$/,
  Angular: /(^|\/)(environments\/environment[\w.]*|polyfills)\.ts$/,
  'Go documentation': /(^|\/)doc\.go$/,
  Stimulus: /_controller\.[jt]s$/,
  'Browser workers': /(^|[/.-])(sw|service-worker|worker)\.[jt]s$/,
  Django:
    /(^|\/)(management\/commands|templatetags|settings)\/|(^|\/)(admin|apps|models|urls|settings|tasks|signals|middleware|context_processors|wsgi|asgi)\.py$/,
  Laravel:
    /(^|\/)([cC]onfig|lang|bootstrap|resources\/views|Console\/Commands|Providers|Policies|Listeners)\/.*\.php$/,
  WordPress: /(^|\/)(wp-content|themes|templates|template-parts)\/.*\.php$|(^|\/)(functions|uninstall)\.php$/,
  Rails:
    /(^|\/)(config|db|lib\/tasks|app\/(controllers|helpers|views|mailers|jobs|channels|policies|serializers|validators))\/.*\.(rb|rake|erb)$|(^|\/)(Rakefile|Gemfile|Capfile|Guardfile)$|\.(gemspec|rake|ru)$/,
  '.NET':
    /\.(razor|cshtml|aspx|ascx|master|ashx|asmx|asax|xaml|designer)(\.cs|\.js)?$|(^|\/)(GlobalUsings|GlobalSuppressions|AssemblyInfo|Startup)\.cs$|Controller\.cs$|(^|\/)Platforms\//i,
};

/** Files that a framework finds by what they declare. */
const MARKS: Record<string, RegExp> = {
  'Spring and Jakarta':
    /^@(Component|Service|Repository|(Rest)?Controller(Advice)?|(Auto)?Configuration|Aspect|Entity|Mapper|Web(Servlet|Filter|Listener)|Path|Provider|\w+Scoped|Singleton|Stateless)\b/m,
  Symfony: /#\[(Route|As[A-Z]\w+|ORM\\Entity)\b|\bimplements EventSubscriberInterface\b/,
  '.NET':
    /\bIEntityTypeConfiguration<|\bI(Request|Notification)Handler<|\bAbstractValidator<|\bstatic [^(\n]{1,200}\(\s*this \w/,
  Android: /\bclass \w[^{\n]{0,200}(:|extends) \w*(Activity|Fragment|BroadcastReceiver|Application)\b/,
  'Serverless functions':
    /^def (lambda_)?handler\(|^(exports\.handler|export (const|async function) handler)\b/m,
  Celery: /^@(shared_task|\w+\.task)\b/m,
  'Run directly': /^#!|^if __name__ == ['"]__main__/m,
};

/** These load every file of a kind below the folder of their settings. */
const BY_SETTINGS: [settings: RegExp, loaded: RegExp][] = [
  [/(^|\/)nuxt\.config\.\w+$/, /(^|\/)(components|store|utils)\//],
];
/** They may name a file as an input or a script. */
const SETTINGS =
  /\.(config|conf)\.\w+$|(^|\/)(Dockerfile|Procfile|Makefile|index\.html|(package|angular|manifest)\.json|[\w-]+\.(toml|ya?ml))$/;

/** They may name a class, as a view's model, a control or a service. */
const MARKUP = /\.(xaml|axaml|cshtml|razor|aspx|ascx|jsp|fxml|xml|factories|imports)$|(^|\/)services\.ya?ml$/;
const CLASS_FILE = /(?:^|\/)([A-Z]\w+)\.(?:cs|java|kt|php)$/;

export function mayNameClasses(path: string): boolean {
  return MARKUP.test(path);
}

/** For a language that keeps a class in a file of its name. */
export function classOf(path: string): string | undefined {
  return CLASS_FILE.exec(path)?.[1];
}

export function mayNameFiles(path: string): boolean {
  return SETTINGS.test(path);
}

export function isLoadedBySettings(path: string, settings: { path: string; text: string }): boolean {
  const folder = folderOf(settings.path);
  const relative = path.slice(folder.length);
  return (
    path.startsWith(folder) &&
    (settings.text.includes(relative) ||
      BY_SETTINGS.some(([name, loaded]) => name.test(settings.path) && loaded.test(relative)))
  );
}

export function isLoadedByPlace(path: string): boolean {
  return Object.values(PLACES).some((place) => place.test(path));
}

export function isLoadedByMark(text: string): boolean {
  return Object.values(MARKS).some((mark) => mark.test(text));
}
