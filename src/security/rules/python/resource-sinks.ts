// Where input chooses a file or a server, or is turned into objects.
import type { Sink } from '../rule-types';

/** A label on a SAX parser, and a name for an lxml parser, that reads external entities. */
export const RESOLVES_ENTITIES = 'resolves-entities';
export const PATH_OBJECT = '{pathlib.*,?path}';

const PATHS: readonly Sink[] = [
  {
    weakness: 'path-traversal',
    call: [
      'open',
      '{builtins,io,os,codecs,aiofiles,gzip,bz2,tarfile,shelve}.open',
      'os.{remove,unlink,rmdir,removedirs,mkdir,makedirs,listdir,scandir,walk,stat,chmod,chown,truncate}',
      'os.path.{exists,isfile,isdir,getsize}',
      'shutil.rmtree',
      'zipfile.ZipFile',
      '{fastapi,starlette}.responses.FileResponse',
    ],
    operand: '0|file|path|filename',
  },
  // What was read or uploaded may be sent on; only a name chooses a file.
  {
    weakness: 'path-traversal',
    call: '{flask,quart,werkzeug.utils}.send_file',
    when: [{ on: '0', named: 'io.*', not: true }],
    operand: '0|path_or_file',
  },
  { weakness: 'path-traversal', call: '{flask,quart}.send_from_directory', operand: '0|directory' },
  {
    weakness: 'path-traversal',
    call: ['shutil.{copy,copy2,copyfile,copytree,move}', 'os.{rename,replace,link,symlink}'],
    operand: '0|1|src|dst',
  },
  {
    weakness: 'path-traversal',
    call: `${PATH_OBJECT}.{open,read_text,read_bytes,write_text,write_bytes,unlink,rmdir,mkdir,touch,exists,is_file,is_dir,iterdir,glob,stat,chmod}`,
    operand: 'this',
  },
  { weakness: 'path-traversal', call: '*request.files*.save', operand: '0|dst' },
];

const HTTP_CLIENT =
  '{requests,requests.Session(),requests.session(),httpx,httpx.*Client(),aiohttp.ClientSession()}';
const REQUESTS: readonly Sink[] = [
  { weakness: 'ssrf', call: `${HTTP_CLIENT}.{get,post,put,patch,delete,head,options}`, operand: '0|url' },
  {
    weakness: 'ssrf',
    call: `{${HTTP_CLIENT},aiohttp,urllib3,urllib3.*Manager()}.{request,stream}`,
    operand: '1|url',
  },
  {
    weakness: 'ssrf',
    call: [
      '{urllib.request,urllib,urllib2,six.moves.urllib.request}.{urlopen,urlretrieve,Request}',
      'urllib.request.build_opener().open',
      'http.client.{HTTPConnection,HTTPSConnection}',
    ],
    operand: '0|url|host',
  },
];

const OBJECTS: readonly Sink[] = [
  {
    weakness: 'unsafe-deserialization',
    call: [
      '{pickle,cPickle,_pickle,dill,cloudpickle,marshal,joblib}.{load,loads,Unpickler}',
      'jsonpickle.{decode,loads}',
      'pandas.read_pickle',
      'yaml.{unsafe_load,unsafe_load_all}',
    ],
    operand: '0',
  },
  {
    weakness: 'unsafe-deserialization',
    call: 'yaml.{load,load_all}',
    when: [{ on: '1|Loader', named: '*{Safe,Base}Loader*', not: true }],
    operand: '0|stream',
  },
  {
    weakness: 'unsafe-deserialization',
    call: 'numpy.load',
    when: [{ on: 'allow_pickle', is: true }],
    operand: '0',
  },
  {
    weakness: 'unsafe-deserialization',
    call: 'torch.load',
    when: [{ on: 'weights_only', is: false }],
    operand: '0',
  },
];

/** The standard library and lxml 5 leave external entities off unless they are asked for. */
const XML: readonly Sink[] = [
  {
    weakness: 'xxe',
    call: 'xml.dom.{minidom,pulldom}.{parse,parseString}',
    when: [{ on: '1|parser', labelled: RESOLVES_ENTITIES }],
    operand: '0',
  },
  {
    weakness: 'xxe',
    call: '*.{parse,feed}',
    when: [{ on: 'this', labelled: RESOLVES_ENTITIES }],
    operand: '0',
  },
  {
    weakness: 'xxe',
    call: 'lxml.{etree,objectify}.{parse,fromstring,fromstringlist,XML}',
    when: [{ on: '1|parser', named: RESOLVES_ENTITIES }],
    operand: '0|text|source',
  },
  { weakness: 'xxe', call: `${RESOLVES_ENTITIES}.feed`, operand: '0' },
];

export const RESOURCE_SINKS: readonly Sink[] = [...PATHS, ...REQUESTS, ...OBJECTS, ...XML];
