import type { Condition, Sink } from '../rule-types';
import {
  DJANGO_RESPONSE,
  FASTAPI_ROUTE,
  FLASK_RESPONSE,
  FLASK_ROUTE,
  FLASK_VIEW,
  HANDLER_METHOD,
  MAKE_RESPONSE,
  REDIRECT,
} from './frameworks';

const OTHER_THAN_HTML = /^(?!text\/html|image\/svg|application\/xhtml)[\w…]+/i;
const IS_HTML: Condition = {
  on: 'mimetype|content_type|headers.Content-Type',
  matches: OTHER_THAN_HTML,
  not: true,
};
const SESSION = '{flask.session,quart.session,*request.session}';

const PAGES: readonly Sink[] = [
  { weakness: 'xss', shallow: true, returnedBy: { functionAnnotation: [...FLASK_ROUTE, '*.errorhandler'] } },
  { weakness: 'xss', shallow: true, returnedBy: { base: FLASK_VIEW, functionName: HANDLER_METHOD } },
  // FastAPI answers with JSON unless the route says otherwise.
  {
    weakness: 'xss',
    shallow: true,
    returnedBy: { functionAnnotation: FASTAPI_ROUTE },
    unless: /^(?![\s\S]*HTMLResponse)/,
  },
  {
    weakness: 'xss',
    shallow: true,
    call: MAKE_RESPONSE,
    when: [{ on: 'last.Content-Type', matches: /^(?!text\/html)\w+\//i, not: true }],
    operand: '0|0.0',
  },
  { weakness: 'xss', call: FLASK_RESPONSE, when: [IS_HTML], operand: '0|response' },
  {
    weakness: 'xss',
    call: DJANGO_RESPONSE,
    when: [{ ...IS_HTML, on: `1|${IS_HTML.on}` }],
    operand: '0|content',
  },
  { weakness: 'xss', call: 'django.*.HttpResponse().write', operand: '0' },
  { weakness: 'xss', call: '{fastapi,starlette}.responses.HTMLResponse', operand: '0|content' },
  {
    weakness: 'xss',
    call: '{fastapi,fastapi.responses,starlette.responses}.{Response,StreamingResponse}',
    when: [{ on: 'media_type', matches: /html/i }],
    operand: '0|content',
  },
  // These tell a template not to escape the text.
  {
    weakness: 'xss',
    call: ['{markupsafe,flask,jinja2}.Markup', 'django.utils.*.{mark_safe,SafeString,format_html}'],
    operand: '0',
  },
];

export const RESPONSE_SINKS: readonly Sink[] = [
  ...PAGES,
  { weakness: 'open-redirect', call: REDIRECT, operand: '0|location|to|url|redirect_to' },
  { weakness: 'open-redirect', assign: ['*.headers.Location', 'django.*.HttpResponse().Location'] },
  { weakness: 'trust-boundary', assign: `${SESSION}[]` },
  { weakness: 'trust-boundary', call: `${SESSION}.{update,setdefault}`, operand: '0+' },
];
