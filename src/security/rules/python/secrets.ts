// Values that must stay unknown: secrets from the environment, and tokens from a predictable generator.
import type { Sink, Source } from '../rule-types';
import {
  DJANGO_RESPONSE,
  FASTAPI_ROUTE,
  FLASK_RESPONSE,
  FLASK_ROUTE,
  JSON_RESPONSE,
  MAKE_RESPONSE,
} from './frameworks';

const SECRET_VARIABLE =
  /^(?!\w*(PUBLIC|PUBLISHABLE))(\w*_)?(SECRET|PASSWORD|PASSWD|TOKEN|CREDENTIALS|(API|ACCESS|PRIVATE|SECRET|SIGNING|ENCRYPTION)_?KEY)$/;
const UNGUESSABLE =
  /(^|[_.])(token|password|passwd|secret|nonce|salt|otp|csrf|iv|(api|secret|private|encryption|session)_?(key|id)|(reset|verification|auth)_code)$|(^|[_.])session$|[a-z](Token|Password|Secret|Nonce|Salt)$/i;
const MAKES_UNGUESSABLE =
  /^_?(gen|generate|make|create|new|get|random)_?\w*(token|password|secret|nonce|salt|otp|session_?id|api_?key)$/i;
const DRAWS =
  '{random,randint,randrange,randbytes,getrandbits,choice,choices,sample,uniform,triangular,gauss,normalvariate,rand,bytes,integers}';
const LOGGER = '{logging,logging.getLogger(),structlog.get_logger(),*logger,*LOGGER,?log,?LOG}';

export const SECRET_SOURCES: readonly Source[] = [
  { kind: 'secret', read: 'os.environ', key: SECRET_VARIABLE },
  { kind: 'secret', call: ['os.getenv', 'decouple.config'], when: [{ on: '0', matches: SECRET_VARIABLE }] },
  { kind: 'random', call: `{random,random.Random(),numpy.random,numpy.random.default_rng()}.${DRAWS}` },
];

export const SECRET_SINKS: readonly Sink[] = [
  {
    weakness: 'secret-in-log',
    call: [
      'print',
      'sys.{stdout,stderr}.write',
      `${LOGGER}.{debug,info,warn,warning,error,exception,critical,log}`,
    ],
    operand: '0+',
  },
  {
    weakness: 'secret-in-response',
    call: [
      ...JSON_RESPONSE,
      FLASK_RESPONSE,
      MAKE_RESPONSE,
      DJANGO_RESPONSE,
      '{fastapi,starlette}.responses.HTMLResponse',
    ],
    operand: '0+',
  },
  { weakness: 'secret-in-response', returnedBy: { functionAnnotation: [...FLASK_ROUTE, FASTAPI_ROUTE] } },

  { weakness: 'weak-randomness', shallow: true, target: UNGUESSABLE },
  { weakness: 'weak-randomness', shallow: true, returnedBy: { functionName: MAKES_UNGUESSABLE } },
  { weakness: 'weak-randomness', call: '*.{set_cookie,set_signed_cookie}', operand: '1|value' },
  {
    weakness: 'weak-randomness',
    call: ['{Crypto,Cryptodome}.Cipher.*.new', 'cryptography.*.{AES,AESGCM,ChaCha20,Fernet,CBC,CTR,GCM}'],
    operand: '0+',
  },
];
