// What Checkov's checks are about. A mark holds for a whole resource, which can have several flaws of one CWE.
import type { Finding } from '../../../report/finding';
import { areSiblings } from '../same-flaw';

/** What tells a check's findings from the others. */
interface Signs {
  /** The setting or the instruction at which the finding lies. */
  field?: RegExp;
  /** The first sentence of its description, which is its rule's note. */
  note?: RegExp;
  value?: RegExp;
  /** The one that its rule opens, and the name of that service. */
  port?: [number | 'all', RegExp];
}

const SECRET_CWE = 798;
const WEB_PORTS = [80, 443];
const FIELD = /([\w-]+)["']?\s*[:=]|^\s*(FROM|USER)\s/gi;
const PORT_SETTING = /ports?(?:_ranges?)?["']?\s*[:=]\s*(\[[^\]]*\]|[^,}\n]*)/gi;
const ALL_PORTS = /protocol["']?\s*[:=]\s*["']?(?:-1|all)\b|port_ranges?\s*=\s*\[?"\*"/i;
const ACL = /^(?:acl|AccessControl|uri)$/i;

/** A check that is not listed covers nothing. One without signs is for resources with one such flaw at most. */
const CHECKS: readonly (readonly [cwes: readonly number[], ids: string, signs?: Signs])[] = [
  [[94], 'CKV_GHA_2'],
  [[269], 'CKV_DOCKER_3', { field: /^FROM$/i }],
  [[269], 'CKV_DOCKER_8', { field: /^USER$/i }],
  [[269], 'CKV_K8S_16', { field: /^privileged$/ }],
  [[269], 'CKV_K8S_17', { field: /^host_?pid$/i }],
  [[269], 'CKV_K8S_18', { field: /^host_?ipc$/i }],
  [[269], 'CKV_K8S_19', { field: /^host_?network$/i }],
  [[269], 'CKV_K8S_25', { note: /^This capability/ }],
  [[269], 'CKV_K8S_39', { value: /SYS_ADMIN/ }],
  [[284], 'CKV_AWS_32 CKV_AWS_33 CKV_AWS_60 CKV_AWS_168 CKV_AWS_169 CKV_AWS_283', { note: /is anyone/ }],
  [[284, 552], 'CKV_AWS_70', { note: /^The policy/ }],
  [[306], 'CKV_AZURE_1 CKV_AZURE_149 CKV_AZURE_178'],
  [[306], 'CKV_AZURE_5', { note: /^Without RBAC/ }],
  [[306], 'CKV_AZURE_8', { note: /dashboard/ }],
  [[306], 'CKV_GCP_7', { field: /^enable_legacy_abac$/ }],
  [[306], 'CKV_GCP_13', { field: /^issue_client_certificate$/ }],
  [[552], 'CKV_ALI_1 CKV_AZURE_34 CKV_GCP_15 CKV_GCP_28 CKV_OCI_10'],
  [[552], 'CKV_AWS_20', { field: ACL, note: /^(?!.*overwrite)/ }],
  [[552], 'CKV_AWS_57', { field: ACL, note: /overwrite/ }],
  [[668], 'CKV_ALI_9 CKV_AWS_17 CKV_AWS_38 CKV_AWS_39 CKV_AWS_137 CKV_AZURE_6 CKV_AZURE_11 CKV_AZURE_115'],
  [[668], 'CKV_GCP_11 CKV_GCP_18 CKV_GCP_35'],
  [[668], 'CKV_AWS_24 CKV_AZURE_10 CKV_GCP_2', { port: [22, /ssh/i] }],
  [[668], 'CKV_AWS_25 CKV_AZURE_9 CKV_GCP_3', { port: [3389, /rdp/i] }],
  [[668], 'CKV_GCP_75', { port: [21, /ftp/i] }],
  [[668], 'CKV_GCP_88', { port: [3306, /mysql/i] }],
  [[668], 'CKV_AWS_277', { port: ['all', ALL_PORTS] }],
  [[668], 'CKV_K8S_27', { note: /socket/ }],
  [[732], 'CKV_AZURE_39'],
  [[732], 'CKV_AWS_1 CKV_AWS_49 CKV_AWS_62 CKV_AWS_63', { note: /administrator/ }],
  [
    [732],
    'CKV_AWS_109 CKV_AWS_111 CKV_AWS_286 CKV_AWS_289 CKV_AWS_290',
    { note: /every (?:resource|action)/ },
  ],
  [[732], 'CKV_AWS_287 CKV_AWS_288', { note: /every object/ }],
  [[732], 'CKV_AWS_355 CKV_AWS_356', { note: /every (?:resource|action|object)/ }],
  [[732], 'CKV2_GHA_1', { value: /write-all/ }],
  [[732], 'CKV2_K8S_5', { note: /secrets/ }],
  [[732], 'CKV_K8S_49', { note: /do anything|read everything/ }],
  [[732], 'CKV_K8S_157', { value: /\bbind\b/ }],
  [[732], 'CKV_K8S_158', { value: /\bescalate\b/ }],
  [[SECRET_CWE], 'CKV_AWS_41 CKV_AWS_45 CKV_AWS_46'],
];

function checkOf(id: string): (typeof CHECKS)[number] | undefined {
  return CHECKS.find(([, ids]) => ids.split(' ').includes(id.toUpperCase()));
}

export function checkovCwes(id: string): readonly number[] {
  return checkOf(id)?.[0] ?? [];
}

export function checkovCovers(id: string, finding: Finding, codeLines: readonly string[]): boolean {
  const [cwes = [], , { field, note, value, port } = {}] = checkOf(id) ?? [];
  const { cwe, line, column, snippet, description } = finding;
  const fields = [...(codeLines[line - 1] ?? '').matchAll(FIELD)];
  const [, setting, instruction] = fields.findLast(({ index }) => index < column) ?? [];
  return (
    cwes.some((own) => own === cwe || (own === SECRET_CWE && areSiblings(own, cwe))) &&
    (field?.test(instruction ?? setting ?? '') ?? true) &&
    (note?.test(description.split('. ')[0] ?? '') ?? true) &&
    (value?.test(snippet) ?? true) &&
    (!port || opensOnly(port, ruleAround(codeLines, line)))
  );
}

/** A port that a variable gives is told by the words around it. */
function opensOnly([port, name]: NonNullable<Signs['port']>, rule: string): boolean {
  if (port === 'all' || ALL_PORTS.test(rule)) {
    return port === 'all' && name.test(rule);
  }
  const written = [...rule.replace(/source_port.*/g, '').matchAll(PORT_SETTING)]
    .flatMap(([, ports = '']) => ports.match(/\b\d+\b/g) ?? [])
    .map(Number)
    .filter((one) => !WEB_PORTS.includes(one));
  return written.length > 0 ? written.every((one) => one === port) : name.test(rule);
}

/** The line if it has the ports too, or else the block or the item of a list that holds it. */
function ruleAround(codeLines: readonly string[], line: number): string {
  const depths = codeLines.map((text) => text.search(/\S/));
  const own = codeLines[line - 1] ?? '';
  if (own.search(PORT_SETTING) !== -1) {
    return own;
  }
  const depth = own.search(/[^\s-]/);
  const start = depths.findLastIndex((other, index) => index < line && other >= 0 && other < depth);
  const end = depths.findIndex((other, index) => index >= line && other >= 0 && other < depth);
  return codeLines.slice(Math.max(0, start), end === -1 ? undefined : end).join('\n');
}
