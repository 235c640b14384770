import type { Sink } from '../rule-types';
import { ECHO, EXPANDING_PARSER, GIN } from './names';

const INTERPRETER = /(^|[/\\])((ba|da|z|k|c|a)?sh|python[\d.]*|node|perl|ruby|php)(\.exe)?$/;
/** These read all their arguments as one command. */
const WINDOWS_SHELL = /(^|[/\\])(cmd|powershell|pwsh)(\.exe)?$/i;
const LAUNCHER = /(^|\/)(sudo|env|nohup|xargs)$/;
const RUNS_TEXT = /^-[a-z]*[cer]$/;

/** `program` is the position of the program's name. Other arguments count only where they are run as code. */
function commandSinks(call: string, program: number): Sink[] {
  const at = (offset: number): string => String(program + offset);
  const sink = { weakness: 'command-injection', call } as const;
  const isInterpreter = { on: at(0), matches: INTERPRETER };
  return [
    { ...sink, operand: at(0) },
    { ...sink, operand: at(1), when: [isInterpreter] },
    { ...sink, operand: at(1), when: [{ on: at(0), matches: LAUNCHER }] },
    { ...sink, operand: `${at(1)}+`, when: [{ on: at(0), matches: WINDOWS_SHELL }] },
    { ...sink, operand: at(2), when: [isInterpreter, { on: at(1), matches: RUNS_TEXT }] },
    { ...sink, operand: at(3), when: [isInterpreter, { on: at(2), matches: RUNS_TEXT }] },
    // Which shell it is often depends on the platform.
    {
      ...sink,
      operand: at(2),
      when: [
        { on: at(0), matches: /…|(^|\/)(sudo|su)$/ },
        { on: at(1), matches: /^(-c|\/c)$/i },
      ],
    },
  ];
}

const STARTS_PROCESS = ['os.StartProcess', 'syscall.{Exec,ForkExec,StartProcess}'];
const HTTP_CLIENT = 'net/http{,.Client,.DefaultClient}';

export const SYSTEM_SINKS: readonly Sink[] = [
  ...commandSinks('{os/exec,golang.org/x/sys/execabs}.Command', 0),
  ...commandSinks('{os/exec,golang.org/x/sys/execabs}.CommandContext', 1),
  { weakness: 'command-injection', call: STARTS_PROCESS, operand: '0' },
  {
    weakness: 'command-injection',
    call: STARTS_PROCESS,
    operand: '1',
    when: [{ on: '0', matches: INTERPRETER }],
  },
  { weakness: 'command-injection', call: 'os/exec.Cmd', operand: 'Path' },
  {
    weakness: 'command-injection',
    call: 'os/exec.Cmd',
    operand: 'Args',
    when: [{ on: 'Path', matches: INTERPRETER }],
  },
  {
    weakness: 'command-injection',
    call: 'golang.org/x/crypto/ssh*.{Session,NewSession()}.{Run,Start,Output,CombinedOutput}',
    operand: '0',
  },

  {
    weakness: 'code-injection',
    call: [
      'github.com/robertkrimen/otto*.{Run,Eval}',
      'github.com/dop251/goja*.RunString',
      'github.com/yuin/gopher-lua*.{DoString,LoadString}',
      'github.com/traefik/yaegi/interp*.Eval',
      'plugin.Open',
    ],
    operand: '0',
  },
  {
    weakness: 'template-injection',
    call: ['{text,html}/template*.Parse', 'github.com/flosch/pongo2.{FromString,FromBytes}'],
    operand: '0',
  },
  {
    weakness: 'xxe',
    call: `${EXPANDING_PARSER}.{Parse,ParseString,ParseReader}`,
    operand: '0',
  },
  {
    weakness: 'xxe',
    call: 'github.com/lestrrat-go/libxml2.{Parse,ParseString,ParseReader}',
    when: [{ on: '1+', named: '*.XMLParseNoEnt' }],
    operand: '0',
  },

  {
    weakness: 'path-traversal',
    call: [
      'os.{Open,OpenFile,Create,ReadFile,WriteFile,ReadDir,Remove,RemoveAll,Mkdir,MkdirAll}',
      'os.{Chmod,Chown,Truncate,Readlink,DirFS,OpenRoot,Chdir}',
      'io/ioutil.{ReadFile,WriteFile,ReadDir}',
      'path/filepath.{Walk,WalkDir,Glob}',
      'net/http.Dir',
      `${GIN}.{File,FileAttachment}`,
      `${ECHO}.{File,Attachment,Inline}`,
    ],
    operand: '0',
  },
  {
    weakness: 'path-traversal',
    call: ['os.{Rename,Link,Symlink}', '{text,html}/template*.ParseFiles'],
    operand: '0+',
  },
  { weakness: 'path-traversal', call: `${GIN}.SaveUploadedFile`, operand: '1' },
  { weakness: 'path-traversal', call: 'net/http.ServeFile', operand: '2' },

  {
    weakness: 'ssrf',
    call: [
      `${HTTP_CLIENT}.{Get,Head,Post,PostForm}`,
      'net/http/httputil.NewSingleHostReverseProxy',
      'github.com/go-resty/resty*.R()*.{Get,Head,Post,Put,Patch,Delete}',
    ],
    operand: '0',
  },
  { weakness: 'ssrf', call: ['net/http.NewRequest', 'net.{Dial,DialTimeout}'], operand: '1' },
  { weakness: 'ssrf', call: 'net/http.NewRequestWithContext', operand: '2' },
];
