// Names of the frameworks' objects that several kinds of rule share.

export const FLASK_REQUEST = '{flask,quart,flask.globals}.request';
/** Django's, REST framework's and FastAPI's request, as a parameter or as a view's attribute. */
export const PASSED_REQUEST =
  '{django.*Request,rest_framework.*Request,{django,rest_framework}.*.request,{fastapi,starlette}.*{Request,WebSocket}}';

const VERBS = 'get,post,put,patch,delete';
export const HANDLER_METHOD = /^(get|post|put|patch|delete|dispatch_request)$/;
/** Only Flask and its kin call it `route`, so that one counts whatever the application is. */
export const FLASK_ROUTE = ['*.route', `{flask,quart}.*.{${VERBS}}`];
export const FLASK_VIEW = '{flask,quart}.views.*';
export const FASTAPI_ROUTE = `fastapi.*.{${VERBS},api_route,websocket}`;
/** A route of an application or router that is made elsewhere. */
export const OTHER_ROUTE = `?*{app,router,api,bp,blueprint}.{${VERBS}}`;
export const DJANGO_VIEW = ['django.*View', 'rest_framework.*{View,ViewSet}'];

export const FLASK_RESPONSE = '{flask,quart,werkzeug,werkzeug.wrappers,flask.wrappers}.Response';
export const MAKE_RESPONSE = '{flask,quart,flask.helpers,flask.Flask(),flask.current_app}.make_response';
export const DJANGO_RESPONSE =
  'django.*.{HttpResponse,HttpResponseBadRequest,HttpResponseNotFound,HttpResponseForbidden,HttpResponseServerError,StreamingHttpResponse}';
export const JSON_RESPONSE = [
  '{flask,quart,flask.json}.jsonify',
  'django.*.JsonResponse',
  'rest_framework.response.Response',
  '{fastapi,starlette}.responses.{JSONResponse,ORJSONResponse,PlainTextResponse}',
];
/** They escape the values that they are given. */
export const RENDERS_TEMPLATE = [
  '{flask,quart}.{render_template,render_template_string,stream_template}',
  'django.*.{render,render_to_string,render_to_response,TemplateResponse}',
  '{fastapi,starlette}.*.TemplateResponse',
];
export const REDIRECT = [
  '{flask,quart,werkzeug.utils,django.shortcuts}.redirect',
  'django.*.{HttpResponseRedirect,HttpResponsePermanentRedirect}',
  '{fastapi,starlette}.responses.RedirectResponse',
];
