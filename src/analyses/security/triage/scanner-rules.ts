// What other scanners' rules are about. Where a tool files a rule under a broad CWE, this has the flaw's own.

/** CWEs, and the ids and names of the rules that report them. A rule that is not listed covers nothing. */
export type RuleTable = readonly (readonly [cwes: readonly number[], rules: string])[];

export const BANDIT: RuleTable = [
  [[22], 'B202 tarfile_unsafe_members'],
  [[22, 918], 'B310 urllib_urlopen'],
  [[78], 'B601 paramiko_calls B602 subprocess_popen_with_shell_equals_true'],
  [[78], 'B603 subprocess_without_shell_equals_true B604 any_other_function_with_shell_equals_true'],
  [[78], 'B605 start_process_with_a_shell B606 start_process_with_no_shell'],
  [[78], 'B609 linux_commands_wildcard_injection'],
  [[79], 'B308 mark_safe B701 jinja2_autoescape_false B702 use_of_mako_templates'],
  [[79], 'B703 django_mark_safe B704 markupsafe_markup_xss'],
  [[89], 'B608 hardcoded_sql_expressions B610 django_extra_used B611 django_rawsql_used'],
  [[94], 'B102 exec_used B307 eval'],
  [[259], 'B105 hardcoded_password_string B106 hardcoded_password_funcarg B107 hardcoded_password_default'],
  [[295], 'B323 unverified_context B501 request_with_no_cert_validation B507 ssh_no_host_key_verification'],
  [[319], 'B312 telnetlib B321 ftplib'],
  [[327], 'B303 md5 B304 ciphers B305 cipher_modes B324 hashlib B505 weak_cryptographic_key'],
  [[327], 'B502 ssl_with_bad_version B503 ssl_with_bad_defaults B504 ssl_with_no_version'],
  [[330], 'B311 random'],
  [[489], 'B201 flask_debug_true'],
  [[502], 'B301 pickle B302 marshal B506 yaml_load B614 pytorch_load'],
  [[611], 'B313 xml_bad_cElementTree B314 xml_bad_ElementTree B315 xml_bad_expatreader B317 xml_bad_sax'],
  [[611], 'B316 xml_bad_expatbuilder B318 xml_bad_minidom B319 xml_bad_pulldom B320 xml_bad_etree'],
  [[732], 'B103 set_bad_file_permissions'],
];

export const GOSEC: RuleTable = [
  [[22], 'G111 G304 G305 G703'],
  [[78], 'G204 G702'],
  [[79], 'G203 G705'],
  [[89], 'G201 G202 G701'],
  [[117], 'G706'],
  [[276], 'G301 G302 G306'],
  [[295], 'G106 G402'],
  [[327], 'G401 G403 G405 G406 G501 G502 G503 G504 G505 G506 G507'],
  [[338], 'G404'],
  [[409], 'G110'],
  [[798], 'G101'],
  [[918], 'G107 G704'],
];

export const SONAR: RuleTable = [
  [[22], 'S2083 S6096'],
  [[78], 'S2076 S4721 S5883 S6350'],
  [[79], 'S5131 S5247 S5696'],
  [[89], 'S2077 S3649'],
  [[90], 'S2078'],
  [[94], 'S1523 S5334'],
  [[117], 'S5145'],
  [[295], 'S4830 S5527'],
  [[327], 'S4423 S4426 S4790 S5542 S5547'],
  [[330], 'S2245'],
  [[347], 'S5659'],
  [[352], 'S4502'],
  [[489], 'S4507'],
  [[502], 'S5135'],
  [[601], 'S5146'],
  [[611], 'S2755'],
  [[614], 'S2092 S3330'],
  [[643], 'S2091'],
  [[730, 1333], 'S2631 S5852'],
  [[798], 'S2068 S6418 S6437'],
  [[918], 'S5144'],
  [[942], 'S5122'],
];

export const ZIZMOR: RuleTable = [
  [[94], 'template-injection'],
  [[269, 829], 'dangerous-triggers'],
  [[538], 'artipacked overprovisioned-secrets secrets-inherit'],
  [[732], 'excessive-permissions'],
  [[1357], 'unpinned-uses'],
];

/** Trivy has taken over tfsec's rules. A number is written without `AVD-`. */
export const TRIVY: RuleTable = [
  [[552], 'AWS-0092 aws-s3-no-public-access-with-acl AZU-0007 azure-storage-no-public-access'],
  [[552], 'GCP-0001 google-storage-no-public-access google-bigquery-no-public-access'],
  [[284], 'aws-ecr-no-public-access'],
  [
    [668],
    'AWS-0107 aws-ec2-no-public-ingress-sgr aws-vpc-no-public-ingress-sgr aws-vpc-no-public-ingress-sg',
  ],
  [[668], 'AWS-0040 aws-eks-no-public-cluster-access AWS-0041 aws-eks-no-public-cluster-access-to-cidr'],
  [[668], 'AWS-0082 AWS-0180 aws-rds-no-public-db-access aws-rds-enable-public-access'],
  [[668], 'AZU-0047 azure-network-no-public-ingress azure-network-ssh-blocked-from-internet'],
  [[668], 'azure-network-disable-rdp-from-internet azure-database-no-public-firewall-access'],
  [[668], 'GCP-0027 google-compute-no-public-ingress google-sql-no-public-access'],
  [[668], 'google-gke-no-public-control-plane'],
  [[732], 'AWS-0057 aws-iam-no-policy-wildcards aws-sqs-no-wildcards-in-policy-documents'],
];

/** Anyone can write a Semgrep rule, so its weakness is told by the words of its id. The first match decides. */
const WORDS: readonly (readonly [cwes: readonly number[], words: string])[] = [
  [[943], 'nosqli?'],
  [[89], 'sqli?|raw query|rawsql|formatted query'],
  [[90], 'ldap'],
  [[643], 'xpath'],
  [[918], 'ssrf|request forgery|tainted url|urllib'],
  [[22], 'traversal|zip ?slip|non literal fs|sendfile|tainted (file )?path'],
  [[601], 'redirect'],
  [[611], 'xxe|external entit(y|ies)|defused ?xml'],
  [[502], 'deseriali[sz]\\w+|pickle|marshal|(py)?yaml load|unserialize'],
  [[1336], 'ssti|template injection|render template string'],
  [
    [79],
    'xss|inner ?html|dangerouslysetinnerhtml|mark safe|(auto|un)escaped?|raw html|response(writer| write)',
  ],
  [[78], 'command|subprocess|child process|shell|spawn|system call|os exec'],
  [[94], 'eval|exec|code injection|code string'],
  [[798], 'secrets?|hard ?coded|credentials?|api key|private key'],
  [[295], 'tls|ssl|cert|certificate|trust manager|hostname verifier'],
  [[347], 'jwt'],
  [[327], 'md5|sha1|des|rc4|ecb|ciphers?|hash|weak crypto'],
  [[330], 'random'],
  [[352], 'csrf'],
  [[614], 'cookies?'],
  [[942], 'cors'],
  [[489], 'debug'],
  [[730, 1333], 'redos|regexp?'],
  [[1321], 'prototype pollution'],
  [[915], 'mass assignment'],
  [[117], 'log injection'],
];

export function cwesByWords(id: string): readonly number[] {
  const written = /\bcwe-?(\d+)/i.exec(id)?.[1];
  if (written) {
    return [Number(written)];
  }
  // The last part is the rule's own name. Those before it are its folders, which name languages and libraries too.
  const parts = id.toLowerCase().split('.').reverse();
  const rows = parts.map((part) =>
    WORDS.find(([, words]) => new RegExp(`\\b(?:${words})\\b`).test(part.replace(/[-_]/g, ' '))),
  );
  return rows.find(Boolean)?.[0] ?? [];
}

export function cwesOfRule(table: RuleTable, id: string): readonly number[] {
  return table.find(([, rules]) => rules.toLowerCase().split(' ').includes(id.toLowerCase()))?.[0] ?? [];
}
