// Pieces of patterns that several kinds of rule share.

/** The requests of Express and of what is built on, or shaped like, Node's own. */
export const NODE_REQUEST =
  '{express.Request,express-serve-static-core.Request,fastify.FastifyRequest,next.NextApiRequest,{http,https}.IncomingMessage}';
/** A `req` may be a requirement or a queued job. It counts only where a part that is particular to requests is read. */
export const MAYBE_REQUEST = 'maybe.Request';
/** Koa's context offers most of its request's and its response's members itself. */
export const KOA_CONTEXT = '{koa.{Context,ParameterizedContext},{koa-router,@koa/router}.RouterContext}';
export const WEB_REQUEST = 'next/server.NextRequest';
/** The second argument of a route handler, a page's properties, or what `getServerSideProps` gets. */
export const NEXT_CONTEXT = 'next.GetServerSidePropsContext';

/** A response's setters return it, so any chain of calls can follow. */
const CHAIN = '{,.*()}';
export const RESPONSE = `{express.Response,express-serve-static-core.Response,next.NextApiResponse,{http,https}.ServerResponse}${CHAIN}`;
export const REPLY = `fastify.FastifyReply${CHAIN}`;
export const SETS_HEADER = `{${RESPONSE},${REPLY},${KOA_CONTEXT}{,.response}}.{set,header,setHeader}`;
export const WEB_RESPONSE = '{Response,next/server.NextResponse}';
export const SESSION = `{${NODE_REQUEST},${KOA_CONTEXT}}.session`;

export const GLOBAL = '{,window.,self.,globalThis.,global.}';
export const LOCATION = `${GLOBAL}{,document.,top.,parent.}location`;
export const JQUERY = '{$,jQuery,jquery}';
export const LODASH = '{_,lodash,lodash-es,underscore}';

/** Labels for a response whose content type has been set. */
export const IS_HTML = 'html';
export const IS_NOT_HTML = 'not-html';
/** The label of a token whose signature has been checked. */
export const IS_VERIFIED = 'verified';
