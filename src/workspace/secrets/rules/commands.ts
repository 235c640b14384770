import { secretsAmong } from '../judge-value';
import { type Candidate, candidates, capturedBy, matchAt, type Span, sticky } from '../reading/literals';
import type { Source } from '../reading/source';
import type { Secret } from '../secret';

interface Usage {
  /** Programs, as a pattern. */
  programs: string;
  /** Must be among the arguments. */
  needs?: RegExp;
  /** The password is the word after this flag, or is joined to it. */
  flag?: RegExp;
  /** The password is never the next word. */
  isJoined?: boolean;
  /** The password is this one of the words that are no flags. Negative ones count from the end. */
  position?: number;
  /** Within the word, the password is this pattern's group. */
  part?: RegExp;
}

const AFTER_COLON = /^[^:]*:(.+)$/d;

// Long flags, such as `--password`, are names like any other and need no line here.
// biome-ignore format: one usage a line reads as a table
const USAGES: readonly Usage[] = [
  { programs: 'mysql(?:dump|admin|import|check|sh)?|mariadb(?:-dump|-admin)?|7z[ar]?|unrar|rar', flag: /^-p/, isJoined: true },
  { programs: 'sshpass|mongo(?:sh|dump|restore|import|export)?|cqlsh|cypher-shell|twine|useradd|usermod', flag: /^-p(?![a-z]{3})/ },
  { programs: 'docker|podman|buildah|helm|az|oc|cf|oras|skopeo', needs: /^login$/, flag: /^-p/ },
  { programs: 'sqlcmd|bcp|osql|isql|mosquitto_[ps]ub|ipmitool|zip|unzip', flag: /^-P/ },
  { programs: 'redis-cli|valkey-cli', flag: /^-a$/ },
  { programs: 'ldap(?:search|add|modify|delete|whoami|passwd)', flag: /^-w/ },
  { programs: 'plink|pscp|psftp', flag: /^-pw$/ },
  { programs: 'signtool|psexec|schtasks', flag: /^[/-]r?p$/i },
  { programs: 'security', needs: /^[a-z-]+-keychain$|^import$|-password$/, flag: /^-[pPw]$/ },
  { programs: 'openssl', flag: /^-k$/ },
  { programs: 'openssl', flag: /^-pass(?:in|out|word)?$/, part: /^pass:(.+)$/d },
  { programs: 'nuget|choco', needs: /^push$/, flag: /^-k$/ },
  { programs: 'gh', needs: /^secret$/, flag: /^(?:-b|--body=?)$/ },
  { programs: 'az|aws', needs: /^(?:secret|SecureString)$/, flag: /^--value(?:=|$)/ },
  { programs: 'curl', flag: /^(?:-[a-zA-Z]{0,4}u$|-u|--(?:proxy-)?user(?:=|$))/, part: AFTER_COLON },
  { programs: 'https?', flag: /^(?:-a|--auth)$/, part: AFTER_COLON },
  { programs: 'lftp', flag: /^-u$/, part: /,(.+)$/d },
  { programs: 'smbclient|rpcclient', flag: /^-U/, part: /%(.+)$/d },
  { programs: 'kubectl|oc', needs: /^secret$/, flag: /^--from-literal(?:=|$)/, part: /^(?!\w*(?:user|name|host|port)\w*=)[^=]+=["']?(.+?)["']?$/di },
  { programs: 'sqlplus|expdp|impdp|rman', position: 0, part: /^\w+\/([^@]+)/d },
  { programs: 'htpasswd', needs: /^-\w*b/, position: -1 },
  { programs: 'mosquitto_passwd', needs: /^-b$/, position: -1 },
  { programs: 'rabbitmqctl', needs: /^(?:add_user|change_password)$/, position: 2 },
  { programs: 'vault', needs: /^login$/, position: 1, part: /^([^=]{16,})$/d },
  { programs: 'net', needs: /^\/add$/i, position: 2 },
  { programs: 'net', needs: /^\/u(?:ser)?:/i, position: -1, part: /^(?!\\\\)(.+)$/d },
  { programs: 'ConvertTo-SecureString', needs: /^-AsPlainText$/i, position: 0 },
];

const PROGRAM = new RegExp(
  String.raw`\b(${USAGES.map(({ programs }) => programs).join('|')})(?:\.exe)?(?= [^\n]{0,300}?(?:[/-]|_user|_pass|login)|["'], ?["'])`,
  'g',
);
const BY_PROGRAM = USAGES.map((usage) => ({ ...usage, program: new RegExp(`^(?:${usage.programs})$`) }));
/** Between the words of a command, also where it is written as a list of strings. */
const BLANK = /(?:[ \t]|[\\`^]\n|(?<=["']),\s){1,200}|(?<=["']),/y;
const WORD = sticky(
  String.raw`(?:"[^"\n]{0,512}"|'[^'\n]{0,512}'|\\.|[^\s"'\x60;|<>\\,)\]]|[,)\]](?=\w)){1,512}`,
);
const MAX_WORDS = 24;

/** Passwords on a command line, where a one-letter flag or a position tells them. */
export function findCommands({ text, context }: Source): Secret[] {
  // Most code holds no command, and shows it by having no flag.
  if (context.syntax === 'code' && !/[ "']--?[A-Za-z]/.test(text)) {
    return [];
  }
  const found: Candidate[] = [];
  for (const { 0: whole, 1: program = '', index } of text.matchAll(PROGRAM)) {
    const end = index + whole.length;
    const words = wordsAt(text, /["']/.test(text.charAt(end)) ? end + 1 : end);
    for (const usage of BY_PROGRAM) {
      if (
        usage.program.test(program) &&
        (!usage.needs || words.some(({ value }) => usage.needs?.test(value)))
      ) {
        found.push(...passwordsIn(words, usage).flatMap((span) => candidates(span, 'certain')));
      }
    }
  }
  // `-p3306:3306` publishes a container's port, and `password` stands for one.
  const own = found.filter(({ value }) => !/^\d+:\d+$|^(?:pass|password|pwd)$/i.test(value));
  return secretsAmong({ name: '', kind: 'password' }, own, context);
}

function wordsAt(text: string, from: number): Span[] {
  const words: Span[] = [];
  let position = from;
  while (words.length < MAX_WORDS) {
    const blank = matchAt(BLANK, text, position);
    const word = blank && matchAt(WORD, text, position + blank[0].length);
    if (!word || /^(?:&|#)/.test(word[0])) {
      break;
    }
    words.push(unquoted({ start: word.index, value: word[0] }));
    position = word.index + word[0].length;
  }
  return words;
}

function unquoted({ start, value }: Span): Span {
  return /^(["']).*\1$/.test(value) ? { start: start + 1, value: value.slice(1, -1) } : { start, value };
}

function passwordsIn(words: readonly Span[], { flag, isJoined, position, part }: Usage): Span[] {
  const chosen = words.flatMap(({ start, value }, index) => {
    const length = flag?.exec(value)?.[0].length;
    if (length !== undefined && length < value.length) {
      // Most programs take `-p=word` as `-p word`.
      const from = length + Number(!isJoined && value[length] === '=');
      return unquoted({ start: start + from, value: value.slice(from) });
    }
    const next = words[index + 1];
    return length === undefined || isJoined || !next || next.value.startsWith('-') ? [] : next;
  });
  const plain =
    position === undefined ? undefined : words.filter(({ value }) => !/^[/-]/.test(value)).at(position);
  return [...chosen, ...(plain ? [plain] : [])].flatMap((word) => {
    if (!part) {
      return word;
    }
    const match = part.exec(word.value);
    const inner = match && capturedBy(match);
    return inner ? { ...inner, start: word.start + inner.start } : [];
  });
}
