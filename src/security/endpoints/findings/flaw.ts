import type { Confidence, Location } from '../../../report/finding';
import type { EndpointFacts } from '../facts';

/** What comparing endpoints shows of one of them. */
export interface AccessFlaw {
  weakness: 'missing-authentication' | 'missing-authorization' | 'missing-owner-check';
  endpoint: EndpointFacts;
  confidence: Confidence;
  /** Markdown. */
  note: string;
  /** What it is compared with, and then what it does itself. */
  evidence: { at: Location; message: string }[];
}

export function titleOf({ method, path }: EndpointFacts): string {
  return method === 'ANY' ? path : `${method} ${path}`;
}

/** Text of the project's, which must stay text in Markdown. */
export function quoted(text: string): string {
  return `\`${text.replace(/[`\r\n]/g, ' ')}\``;
}

/** Words of a path or a handler that is meant for callers who are not signed in, or that checks them in its own way. */
const OPEN_WORDS =
  /\b(log ?(in|out|on)|sign ?(in|up|out)|regist(er|ration)|auth(enticate|orize)?|oauth\d?|oidc|saml|sso|tokens?|sessions?|refresh|callback|forgot|forget|reset|recover\w*|verif\w+|confirm\w*|activate|invit\w+|otp|captcha|unsubscribe|subscribe|(web)?hooks?|health\w*|ping|status|ready\w*|live(ness|z)?|heartbeat|version|metrics|public|shared?|docs?|swagger|openapi|robots|sitemap|favicon|well known|home|contact|setup|install|csrf|cron)\b/;

export function isOpenByDesign({ path, handler, inputs, isMarkedPublic }: EndpointFacts): boolean {
  const words = `${path} ${handler?.name ?? ''}`
    .replace(/[:{[<]\w+/g, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^A-Za-z\d]+/g, ' ');
  return (
    isMarkedPublic ||
    OPEN_WORDS.test(words.toLowerCase()) ||
    inputs.some(({ name }) => /passw(or)?d|signature|^token$/i.test(name))
  );
}
