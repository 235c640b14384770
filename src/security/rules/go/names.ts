// How the engine knows the values of Go's web frameworks. Import paths have lost their `/v4`.

export const GIN = 'github.com/gin-gonic/gin.Context';
export const ECHO = 'github.com/labstack/echo.Context';
export const REQUEST = `{net/http.Request,${GIN}.Request,${ECHO}.Request()}`;
export const RESPONSE = `{net/http.ResponseWriter,${GIN}.Writer,${ECHO}.Response(),${ECHO}.Response().Writer}`;
export const SET_HEADER = [`${RESPONSE}.Header().{Set,Add}`, `${GIN}.Header`];
export const GORM = '{gorm.io/gorm,github.com/jinzhu/gorm}';

/** Labels of a response. */
export const NOT_HTML = 'not-html';
export const MAY_BE_HTML = 'may-be-html';
export const ANY_ORIGIN = 'any-origin';
export const WITH_CREDENTIALS = 'with-credentials';

/** Further names, for values that are told apart by how they were made. */
export const RESPONSE_ENCODER = 'response-encoder';
export const EXPANDING_PARSER = 'xml-parser-with-entities';

/** A content type that a browser may run script from, or one that is not known. */
export const ACTIVE_CONTENT = /html|svg|^…$/i;
