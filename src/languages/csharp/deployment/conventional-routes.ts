// The templates by which actions without a route of their own are reached.
import type { Convention } from '../../../code/deployment';

const DECLARES =
  /\.(Map(?:DefaultController|AreaController|Controller|Area|Http)?Route|UseMvcWithDefaultRoute)\s*\(([^;]{0,1500})/g;
const TOKEN = /\{(controller|action|area)\b[^}]*\}/gi;
const USUAL = '[controller]/[action]/{id?}';

export const DEFAULT_CONVENTIONS: Omit<Convention, 'file'>[] = [
  { format: 'mvc', path: `[area]/${USUAL}`, only: {} },
  { format: 'mvc', path: USUAL, only: {} },
  { format: 'web-api', path: 'api/[controller]/{id?}', only: {} },
];

export function conventionsIn(file: string, text: string): Convention[] {
  const code = text.includes('Route') ? text.replace(/^\s*\/\/.*/gm, '') : '';
  return [...code.matchAll(DECLARES)].flatMap(([, call = '', rest = '']): Convention[] => {
    const texts = [...rest.matchAll(/(?:(\w+)\s*([:=])\s*)?@?"([^"]*)"/g)];
    const argument = (name: RegExp, position: number): string | undefined =>
      (texts.find(([, key = '', mark]) => mark === ':' && name.test(key)) ??
        texts.filter((one) => one[2] !== '=')[position])?.[3];
    const isArea = call.includes('Area');
    const template = call.includes('Default')
      ? USUAL
      : argument(/^(?:pattern|url|template|routeTemplate)$/, isArea ? 2 : 1);
    if (template === undefined) {
      return [];
    }
    const path = template
      .replace(TOKEN, (_, token: string) => `[${token.toLowerCase()}]`)
      .replace(/\{(\w+)\}/g, (whole, name: string) =>
        new RegExp(`\\b${name}\\s*=\\s*\\w+\\.Optional`).test(rest) ? `{${name}?}` : whole,
      );
    const fixed = texts.flatMap(([, key = '', mark, value = '']) =>
      mark === '=' && /^(?:controller|action)$/.test(key) && !path.includes(`[${key}]`) ? [[key, value]] : [],
    );
    // MVC 5 registers an area's routes in a class that names it.
    const area = isArea ? argument(/^areaName$/, 1) : /\bAreaName\b[^;"]{0,80}"(\w+)"/.exec(code)?.[1];
    const only = Object.fromEntries([...fixed, ...(path.includes('[area]') ? [] : [['area', area ?? '']])]);
    return [{ file, format: call === 'MapHttpRoute' ? 'web-api' : 'mvc', path, only }];
  });
}
