import type { ParameterRule, Source } from '../rule-types';
import { JAX_RS, JAX_RS_HANDLER, REQUEST, SERVLET, SPRING, SPRING_HANDLER, SPRING_WEB } from './names';

const SECRET_NAME =
  /(secret|password|passwd|pwd|token|credentials?|(api|private|access|secret|signing)[_.]?key)$/i;
const REQUEST_PARTS =
  'getParameter,getParameterValues,getParameterMap,getParameterNames,getHeader,getHeaders,getHeaderNames';

export const SOURCES: Source[] = [
  {
    call: [
      `${REQUEST}.{${REQUEST_PARTS},getCookies,getQueryString,getInputStream,getReader,getPart,getParts}`,
      `${REQUEST}.{getPathInfo,getPathTranslated,getRequestedSessionId,getContentType}`,
      `${SPRING}.web.context.request.*Request.{${REQUEST_PARTS},getHeaderValues}`,
      `${SPRING}.web.context.request.*.getRequest().{${REQUEST_PARTS},getCookies,getQueryString}`,
      `${SPRING}.web.multipart.MultipartHttpServletRequest.{${REQUEST_PARTS},getFile,getFiles,getFileMap}`,
      `${SPRING}.web.bind.ServletRequestUtils.{getStringParameter,getRequiredStringParameter,getStringParameters}`,
      `${SPRING}.web.util.WebUtils.getCookie`,
      `${JAX_RS}.core.UriInfo.{getQueryParameters,getPathParameters,getPath,getPathSegments}`,
      `${JAX_RS}.core.HttpHeaders.{getRequestHeader,getRequestHeaders,getHeaderString,getCookies}`,
      `${JAX_RS}.container.ContainerRequestContext.{getHeaderString,getHeaders,getCookies,getEntityStream}`,
      'org.apache.commons.fileupload*.{parseRequest,getItemIterator}',
    ],
  },
  // These lead back to this server, whatever else they hold.
  { call: `${REQUEST}.{getRequestURI,getRequestURL}`, safeFor: ['open-redirect', 'ssrf'] },
  {
    call: [
      '{java.net,javax.net}.*Socket*.getInputStream',
      '{java.net,javax.net.ssl}.*{URLConnection,openConnection()}.{getInputStream,getErrorStream,getHeaderField}',
      'java.net.{URL,URI*.toURL()}.openStream',
    ],
  },
  {
    kind: 'secret',
    call: 'java.lang.System.{getenv,getProperty}',
    when: [{ on: '0', matches: SECRET_NAME }],
  },
  { kind: 'secret', read: 'java.lang.System.getenv()', key: SECRET_NAME },
  // The generator itself is the source, so a `Random` variable that holds a `SecureRandom` is none.
  {
    kind: 'random',
    call: [
      'java.util.{Random,SplittableRandom}',
      'java.util.concurrent.ThreadLocalRandom.current',
      'java.lang.{Math,StrictMath}.random',
      'org.apache.commons.lang{,3}.RandomStringUtils.{random,randomAlphabetic,randomAlphanumeric,randomAscii,randomNumeric,insecure}',
    ],
  },
];

/** What a framework supplies by itself, when a handler's parameter has no annotation. */
const SUPPLIED = [
  `${SERVLET}.{ServletRequest,ServletResponse,http.HttpServletRequest,http.HttpServletResponse,http.HttpSession}`,
  '?{Model,ModelMap,ModelAndView,Map,BindingResult,Errors,RedirectAttributes,SessionStatus,UriComponentsBuilder}',
  '?{Principal,*Authentication,*AuthenticationToken,Authentication,Locale,TimeZone,ZoneId,HttpMethod,Pageable}',
  '?{*WebRequest,*ServletRequest,ServerWebExchange,ServerHttpResponse,Writer,PrintWriter,OutputStream}',
];

export const PARAMETERS: ParameterRule[] = [
  {
    annotation: [
      `${SPRING_WEB}.{RequestParam,PathVariable,RequestBody,RequestHeader,CookieValue,RequestPart,MatrixVariable}`,
      `${JAX_RS}.{Query,Path,Form,Header,Cookie,Matrix,Bean}Param`,
      '?FormDataParam',
    ],
  },
  {
    functionAnnotation: SPRING_HANDLER,
    annotation: '?{ModelAttribute,Valid,Validated}',
    exceptType: SUPPLIED,
  },
  { functionAnnotation: SPRING_HANDLER, bare: true, exceptType: SUPPLIED },
  { functionAnnotation: JAX_RS_HANDLER, bare: true },
  { functionAnnotation: JAX_RS_HANDLER, annotation: '?{Valid,NotNull}' },
];
