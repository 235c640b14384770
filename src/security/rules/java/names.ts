// Patterns that several Java rules share.

export const SERVLET = '{javax,jakarta}.servlet';
export const JAX_RS = '{javax,jakarta}.ws.rs';
export const SPRING = 'org.springframework';
export const SPRING_WEB = `${SPRING}.web.bind.annotation`;

export const REQUEST = `${SERVLET}.{ServletRequest,http.HttpServletRequest}{,Wrapper}`;
export const RESPONSE = `${SERVLET}.{ServletResponse,http.HttpServletResponse}{,Wrapper}`;
export const COOKIE = `${SERVLET}.http.Cookie`;

export const SPRING_HANDLER = `${SPRING_WEB}.{Request,Get,Post,Put,Patch,Delete}Mapping`;
export const JAX_RS_HANDLER = `${JAX_RS}.{GET,POST,PUT,PATCH,DELETE}`;

/** A name that rules give to a writer or stream that wraps a response's own. */
export const BODY_WRITER = 'servlet.BodyWriter';
export const RESPONSE_BODY = [
  `${SERVLET}.*.{getWriter,getOutputStream}()`,
  `${SERVLET}.{jsp.JspWriter,ServletOutputStream}`,
  BODY_WRITER,
];

/** Labels for objects that have been set up safely. */
export const NOT_HTML = 'not-html';
export const NO_ENTITIES = 'no-entities';
export const RESTRICTED = 'restricted';

/** Media types that a browser does not run scripts in. */
export const INERT_TYPE = /json|text\/(plain|csv|event-stream)|octet-stream|pdf|zip|image\/(?!svg)/i;
export const INERT_TYPE_CONSTANT =
  '*MediaType.{APPLICATION_JSON,APPLICATION_JSON_UTF8,TEXT_PLAIN,APPLICATION_OCTET_STREAM,APPLICATION_PDF}{,_VALUE,_TYPE}';
