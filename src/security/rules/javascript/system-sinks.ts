import type { Sink } from '../rule-types';
import { GLOBAL, LODASH, REPLY, RESPONSE } from './names';

const STARTS_PROGRAM = [
  'child_process.{spawn,spawnSync,execFile,execFileSync}',
  'execa{,.execa,.execaSync}',
  'cross-spawn{,.sync}',
];
const SHELL = /(^|[/\\])((ba|z|da|k)?sh|cmd|powershell|pwsh)(\.exe)?$/i;

const COMMANDS: Sink[] = [
  {
    weakness: 'command-injection',
    call: [
      ...STARTS_PROGRAM,
      'child_process.{exec,execSync,fork}',
      'shelljs.exec',
      'execa.{command,commandSync,execaCommand,execaCommandSync}',
    ],
    operand: '0',
  },
  { weakness: 'command-injection', call: STARTS_PROGRAM, when: [{ on: '2.shell', is: true }], operand: '1' },
  {
    weakness: 'command-injection',
    call: STARTS_PROGRAM,
    when: [{ on: '2.shell', matches: SHELL }],
    operand: '1',
  },
  {
    // What follows the script only fills its `$0`, `$1` and so on.
    weakness: 'command-injection',
    call: STARTS_PROGRAM,
    when: [
      { on: '0', matches: SHELL },
      { on: '1.0', matches: /^(-\w*c|\/[ck]|-command)$/i },
    ],
    operand: '1.1',
  },
];

const CODE: Sink[] = [
  {
    weakness: 'code-injection',
    call: [
      `${GLOBAL}{eval,setTimeout,setInterval}`,
      'vm.{Script,compileFunction,runInContext,runInNewContext,runInThisContext}',
      'vm2.{VM,NodeVM}().run',
      '{safe-eval,notevil}',
    ],
    operand: '0',
    shallow: true,
  },
  { weakness: 'code-injection', call: `${GLOBAL}Function`, operand: '0+' },
  {
    weakness: 'template-injection',
    call: [
      '{ejs,pug,jade}.{render,compile}',
      '{handlebars,Handlebars,nunjucks}.compile',
      'nunjucks*.renderString',
      `{${LODASH},dot}.template`,
    ],
    operand: '0',
  },
  {
    weakness: 'unsafe-deserialization',
    call: [
      '{node-serialize,serialize-to-js}.{unserialize,deserialize}',
      'funcster.deepDeserialize',
      'cryo.parse',
    ],
    operand: '0',
  },
  {
    weakness: 'unsafe-deserialization',
    call: 'js-yaml.{load,loadAll}',
    when: [{ on: 'last.schema', named: 'js-yaml.DEFAULT_FULL_SCHEMA' }],
    operand: '0',
  },
  {
    weakness: 'xxe',
    call: 'libxmljs{,2}.{parseXml,parseXmlString,parseXmlAsync}',
    when: [{ on: '1.noent|1.replaceEntities', is: true }],
    operand: '0',
  },
];

const FS = '{fs,fs/promises,fs-extra,graceful-fs}{,.promises}';

const FILES: Sink[] = [
  {
    weakness: 'path-traversal',
    call: [
      `${FS}.{readFile,writeFile,appendFile,open,opendir,readdir,readlink,unlink,rm,rmdir,mkdir,chmod,chown,truncate}{,Sync}`,
      `${FS}.{readJson,writeJson,outputFile,remove,emptyDir,ensureDir}{,Sync}`,
      `${FS}.{createReadStream,createWriteStream}`,
      `${RESPONSE}.render`,
      '{ejs,pug}.renderFile',
      '{require,import}',
      'express.Request.files*.mv',
    ],
    operand: '0',
    shallow: true,
  },
  {
    weakness: 'path-traversal',
    call: `${FS}.{rename,copyFile,cp,link,symlink,copy,move}{,Sync}`,
    operand: '0|1',
    shallow: true,
  },
  // With a root, Express refuses a path that leaves it.
  {
    weakness: 'path-traversal',
    call: `${RESPONSE}.sendFile`,
    when: [{ on: '1.root', off: true }],
    operand: '0',
  },
  {
    weakness: 'path-traversal',
    call: `${RESPONSE}.download`,
    when: [{ on: '2.root', off: true }],
    operand: '0',
  },
  { weakness: 'path-traversal', call: `${RESPONSE}.sendFile`, operand: '1.root' },
  { weakness: 'path-traversal', call: `${REPLY}.sendFile`, operand: '1', shallow: true },
];

const CLIENTS = '{axios,got,ky,needle,request,request-promise,superagent}';

const REQUESTS: Sink = {
  weakness: 'ssrf',
  call: [
    `${GLOBAL}fetch`,
    '{node-fetch,cross-fetch,axios,got,ky,request,request-promise}',
    `{${CLIENTS}{,.create(),.extend()},@nestjs/axios.HttpService}.{get,head,post,put,patch,delete,request,stream}`,
    '{http,https}.{get,request}',
    'undici.{fetch,request,stream}',
    '{puppeteer,playwright}*.goto',
  ],
  operand: '0|0.url|0.uri|0.baseURL|0.host|0.hostname',
  shallow: true,
};

export const SYSTEM_SINKS: Sink[] = [...COMMANDS, ...CODE, ...FILES, REQUESTS];
