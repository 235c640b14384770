import type { Source } from '../rule-types';
import { ECHO, GIN, REQUEST } from './names';

const TEXT = ['nosql-operator'] as const;
const SECRET_NAME =
  /^(?!.*(PUBLIC|_(FILE|PATH|DIR|URL|NAME|ID|TTL|LENGTH|EXPIRY)$)).*(SECRET|PASSW(OR)?D|TOKEN|(API|PRIVATE|ACCESS|SIGNING|ENCRYPTION)_?KEY|CREDENTIAL)/i;

export const SOURCES: readonly Source[] = [
  { read: `${REQUEST}.Body` },
  { read: `${REQUEST}.{Form,PostForm,MultipartForm,Header,Trailer}`, safeFor: TEXT },
  { read: `${REQUEST}.URL.{RawQuery,Fragment}`, safeFor: TEXT },
  // Sending a visitor to the path that they asked for keeps them on the site.
  { read: `${REQUEST}.URL.{Path,RawPath}`, safeFor: [...TEXT, 'open-redirect'] },
  { read: `${REQUEST}.RequestURI`, safeFor: [...TEXT, 'open-redirect', 'ssrf'] },
  { call: `${REQUEST}.URL.{String,RequestURI,EscapedPath}`, safeFor: [...TEXT, 'open-redirect', 'ssrf'] },
  {
    call: [
      `${REQUEST}.URL.Query`,
      `${REQUEST}.{FormValue,PostFormValue,PathValue,FormFile,MultipartReader}`,
      `${REQUEST}.{Cookie,Cookies,CookiesNamed,Referer,UserAgent,BasicAuth}`,
      'github.com/gorilla/mux.Vars',
      'github.com/go-chi/chi.{URLParam,URLParamFromCtx}',
      'github.com/julienschmidt/httprouter.{Params,ParamsFromContext()}.ByName',
      `${GIN}.{Param,Query,DefaultQuery,GetQuery,QueryArray,GetQueryArray,QueryMap,GetQueryMap}`,
      `${GIN}.{PostForm,DefaultPostForm,GetPostForm,PostFormArray,GetPostFormArray,PostFormMap,GetPostFormMap}`,
      `${GIN}.{GetHeader,Cookie,FormFile,MultipartForm}`,
      `${ECHO}.{Param,ParamValues,QueryParam,QueryParams,QueryString}`,
      `${ECHO}.{FormValue,FormParams,FormFile,MultipartForm,Cookie,Cookies}`,
    ],
    safeFor: TEXT,
  },
  { read: `${GIN}.Params`, safeFor: TEXT },
  { call: [`${GIN}.GetRawData`, 'github.com/gorilla/websocket.Conn.ReadMessage'] },

  { call: '{os,syscall}.{Getenv,LookupEnv}', when: [{ on: '0', matches: SECRET_NAME }], kind: 'secret' },
  { call: 'os.Environ', kind: 'secret' },
  {
    call: '{math/rand,golang.org/x/exp/rand}*.{Int,Intn,IntN,N,Int31,Int31n,Int32,Int32N,Int63,Int63n,Int64,Int64N,Uint,UintN,Uint32,Uint32N,Uint64,Uint64N,Float32,Float64,NormFloat64,ExpFloat64,Perm}',
    kind: 'random',
  },
];
