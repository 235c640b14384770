import type { Weakness } from '../catalog';
import type { Source } from '../rule-types';
import { FLASK_REQUEST, PASSED_REQUEST } from './frameworks';

/** Unlike parsed JSON, text cannot be a query operator. */
export const TEXT: readonly Weakness[] = ['nosql-operator'];
/** The address that was asked for leads back to this server. */
const OWN_ADDRESS: readonly Weakness[] = [...TEXT, 'open-redirect', 'ssrf'];
/** A route without variables answers to one path only. */
const FIXED_ROUTE = /^(?!.*<).*\.(route|get|post|put|patch|delete)\(\s*['"]/s;

export const SOURCES: readonly Source[] = [
  {
    read: `${FLASK_REQUEST}.{args,form,values,cookies,headers,files,query_string,view_args,referrer,user_agent,authorization,origin,content_type}`,
    safeFor: TEXT,
  },
  { read: `${FLASK_REQUEST}.{json,data,stream}` },
  { call: `${FLASK_REQUEST}.{get_json,get_data}` },
  { read: `${FLASK_REQUEST}.{url,full_path}`, safeFor: OWN_ADDRESS },
  { read: `${FLASK_REQUEST}.{path,base_url}`, safeFor: OWN_ADDRESS, unless: FIXED_ROUTE },
  { call: '{flask_restful,flask_restx}.*.parse_args' },

  // These names are Django's own, so they count on any request.
  { read: [`{${PASSED_REQUEST},*request}.{GET,POST,COOKIES,FILES,query_params}`], safeFor: TEXT },
  { read: `{${PASSED_REQUEST},*request}.META`, key: /^(HTTP_\w+|QUERY_STRING|PATH_INFO)$/, safeFor: TEXT },
  { read: `${PASSED_REQUEST}.{headers,cookies,path_params}`, safeFor: TEXT },
  { read: `${PASSED_REQUEST}.{body,data}` },
  { read: `${PASSED_REQUEST}.{path,path_info,url}`, safeFor: OWN_ADDRESS },
  { call: `${PASSED_REQUEST}.{body,json,read,stream,receive_text,receive_json,receive_bytes}` },
  { call: `${PASSED_REQUEST}.form`, safeFor: TEXT },
  {
    read: ['django.*View.kwargs', 'rest_framework.*{View,ViewSet}.kwargs'],
    key: /^(?!pk$|id$|get$)/,
    safeFor: TEXT,
  },
  { read: ['{django.*,?form}.cleaned_data', '{rest_framework.*,?serializer}.validated_data'], safeFor: TEXT },
];
