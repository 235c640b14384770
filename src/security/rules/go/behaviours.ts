import type { Behaviour, Condition } from '../rule-types';
import { SETS_CREDENTIALS, WAYS_TO_SET_ANY_ORIGIN } from './misuses';
import {
  ACTIVE_CONTENT,
  ANY_ORIGIN,
  ECHO,
  EXPANDING_PARSER,
  GIN,
  GORM,
  MAY_BE_HTML,
  NOT_HTML,
  RESPONSE,
  RESPONSE_ENCODER,
  SET_HEADER,
  WITH_CREDENTIALS,
} from './names';

const CONTENT_TYPE: Condition = { on: '0', matches: /^content-type$/i };
const TO_BUFFER: Condition = { on: '0', named: [RESPONSE, 'os.{Stdout,Stderr}'], not: true };
const FORMAT = '{encoding/json,encoding/xml,encoding/gob,gopkg.in/yaml*,sigs.k8s.io/yaml}';

function labelResponse(as: string, when: readonly Condition[]): Behaviour {
  return { call: SET_HEADER, when, label: { on: 'this', as } };
}

const TYPES: readonly Behaviour[] = [
  { call: 'database/sql.{Open,OpenDB}', type: 'database/sql.DB' },
  { call: 'database/sql.{DB,Conn}.{Begin,BeginTx,Conn}', type: 'database/sql.Tx' },
  {
    call: 'github.com/jmoiron/sqlx{,.DB}.{Open,MustOpen,Connect,ConnectContext,MustConnect,NewDb,Beginx,BeginTxx,MustBegin}',
    type: 'github.com/jmoiron/sqlx.DB',
  },
  {
    call: 'github.com/jackc/pgx*.{Connect,ConnectConfig,New,NewWithConfig,Acquire,Begin,BeginTx}',
    type: 'github.com/jackc/pgx.Conn',
  },
  {
    call: [
      `${GORM}.Open`,
      `${GORM}.DB.{Model,Table,Where,Or,Not,Select,Omit,Distinct,Joins,InnerJoins,Preload,Order,Group,Having}`,
      `${GORM}.DB.{Limit,Offset,Scopes,Unscoped,Clauses,Session,WithContext,Debug,Begin}`,
    ],
    type: 'gorm.io/gorm.DB',
  },
  { call: 'bytes.{NewBuffer,NewBufferString}', type: 'bytes.Buffer' },
  { call: 'encoding/{json,xml}.NewEncoder', when: [{ on: '0', named: RESPONSE }], type: RESPONSE_ENCODER },
  {
    call: 'github.com/lestrrat-go/libxml2/parser.New',
    when: [{ on: '0+', named: '*.XMLParseNoEnt' }],
    type: EXPANDING_PARSER,
  },
  { call: '{text,html}/template.Must', returns: '0' },
  { call: 'bufio.NewWriter', returns: '0' },
];

const WRITERS: readonly Behaviour[] = [
  {
    call: [
      `${GIN}.{,Should}Bind{,JSON,XML,YAML,TOML,Query,Uri,Header,With}`,
      `${GIN}.{MustBindWith,ShouldBindBodyWith,ShouldBindBodyWithJSON}`,
      `${ECHO}.Bind`,
      'github.com/gorilla/websocket.Conn.ReadJSON',
    ],
    writes: { into: '0' },
    sanitizes: 'all',
  },
  {
    call: [`${FORMAT}.Unmarshal`, 'github.com/go-chi/render.DecodeJSON', 'io.{ReadFull,ReadAtLeast}'],
    writes: { into: '1', from: '0' },
    sanitizes: 'all',
  },
  {
    call: [`${FORMAT}.{Decoder,NewDecoder()}.Decode`, '*.Read'],
    writes: { into: '0', from: 'this' },
    sanitizes: 'all',
  },
  { call: 'github.com/gorilla/schema*.Decode', writes: { into: '0', from: '1' }, sanitizes: 'all' },
  { call: 'fmt.{Sscan,Sscanln,Sscanf}', writes: { into: '1+', from: '0' }, sanitizes: 'all' },
  { call: 'math/rand*.Read', writes: { into: '0', kind: 'random' } },
  { call: 'bytes.Buffer.ReadFrom', writes: { into: 'this', from: '0' } },
  {
    call: [
      'fmt.{Fprint,Fprintf,Fprintln}',
      'io.{WriteString,Copy,CopyN}',
      'text/template*.{Execute,ExecuteTemplate}',
    ],
    when: [TO_BUFFER],
    writes: { into: '0', from: '1+' },
  },
];

export const BEHAVIOURS: readonly Behaviour[] = [
  ...TYPES,
  ...WRITERS,
  { call: 'fmt.Sprintf', formats: '0+' },
  { call: 'fmt.Errorf', formats: '0+', neverNull: true },
  { call: 'fmt.{Sprint,Sprintln}', concatenates: '0+' },
  {
    call: ['{errors,github.com/pkg/errors}.{New,Errorf}', 'github.com/labstack/echo.NewHTTPError'],
    neverNull: true,
  },
  {
    call: ['os.Exit', 'runtime.Goexit', '{log,log.Logger,github.com/sirupsen/logrus}.{Fatal,Panic}{,f,ln}'],
    exits: true,
  },

  labelResponse(NOT_HTML, [CONTENT_TYPE, { on: '1', matches: ACTIVE_CONTENT, not: true }]),
  labelResponse(MAY_BE_HTML, [CONTENT_TYPE, { on: '1', matches: ACTIVE_CONTENT }]),
  ...WAYS_TO_SET_ANY_ORIGIN.map((way) => labelResponse(ANY_ORIGIN, way)),
  labelResponse(WITH_CREDENTIALS, SETS_CREDENTIALS),
];
