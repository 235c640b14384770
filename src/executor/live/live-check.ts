import type { CodeView } from '../../analyses/analysis';
import { reported } from '../../analyses/endpoints/endpoints';
import { findByRules, wantedFiles, withRuleSettings } from '../../analyses/security/rule-findings';
import { shownFindings } from '../../analyses/security/shown-findings';
import { loadDismissals, subjectOf } from '../../analyses/security/triage/dismissals';
import type { Subject } from '../../analyses/security/triage/follow-entries';
import { LANGUAGES } from '../../languages/registry';
import type { WorkerPool } from '../../platform/workers/pool';
import type { Finding } from '../../report/finding';
import { assumeMasked, type MaskedText } from '../../report/masked';
import { isEndpointFinding } from '../../security/endpoints/findings/endpoint-findings';
import type { ImportedFiles } from '../../security/fixes/flaw-fixes';
import type { Flow } from '../../security/flow/requests';
import { flowFindings } from '../../security/flow-findings';
import { sourceTextOf } from '../../security/flow-project';
import { infrastructureFindings } from '../../security/infrastructure/findings';
import { forVersionsInUse } from '../../security/library-versions';
import { builtInRules } from '../../security/rules/built-in';
import type { RuleDocument } from '../../security/rules/compile-rules';
import type { Rules } from '../../security/rules/rule-types';
import { rulesOf } from '../../security/rules/team-files';
import { isSecret, secretFindings } from '../../security/secret-findings';
import { scanSecretsJob } from '../../workspace/jobs';
import { FileRoles } from '../../workspace/roles/file-roles';
import { blankOut, inOriginalOffsets } from '../../workspace/secrets/spans';
import type { Masker } from '../../workspace/snapshot-types';
import { type Project, viewOf } from '../project';
import type { LiveRequest, LiveResult } from './live-types';

const WHOLE_PROJECT = { paths: [] };

type Found = Omit<LiveResult, 'quiet'>;

/** The rules alone, for the files that the user is looking at. */
export class LiveCheck {
  /** From the last full check. */
  private masker: Masker | undefined;
  private subject: Subject | undefined;
  private rules: Rules = builtInRules();
  private documents: RuleDocument[] = [];
  private code: CodeView['code'] | undefined;
  private packages: CodeView['packages'] = async () => [];
  private imported: ImportedFiles | undefined;
  private roles = FileRoles.byLayoutOf([], LANGUAGES.roleSigns);
  private ofEndpoints: Finding[] = [];
  /** The buffers that were typed in since. */
  private readonly typed = new Map<string, { text: string; masked: MaskedText }>();

  /** Files that the last full check was asked about and skipped, such as ignored ones. */
  private skipped = new Set<string>();

  constructor(private readonly pool: WorkerPool) {}

  async check(project: Project, request: LiveRequest): Promise<LiveResult> {
    const { findings, broken, endpoints } =
      (request.whileTyping ? await this.revise(project, request) : undefined) ??
      (await this.rescan(project, request));
    const dismissals = await loadDismissals(request.root);
    const isWanted = wantedFiles(request.settings, WHOLE_PROJECT, this.roles);
    const wanted = findings.filter((finding) => isSecret(finding) || isWanted(finding.file));
    const { subject } = this;
    if (subject) {
      await dismissals.follow(wanted, {
        ...subject,
        read: async (path) => this.typed.get(path) ?? subject.read(path),
      });
    }
    return {
      findings: dismissals.apply(shownFindings(wanted, request.settings), (path) => this.textOf(path)),
      broken,
      endpoints,
      quiet: request.files.filter((path) => !isWanted(path)),
    };
  }

  private async rescan(
    project: Project,
    { settings, buffers, files, trusted, signal = new AbortController().signal }: LiveRequest,
  ): Promise<Found> {
    const view = await (
      await viewOf(project, { settings, buffers, mayStartProcesses: trusted, signal })
    ).local();
    const projectRules = await rulesOf(view.snapshot);
    this.rules = projectRules.rules;
    this.documents = projectRules.documents;
    this.code = view.code;
    this.packages = (later) => view.packages(later);
    const { findings, endpoints } =
      files.length > 0
        ? await findByRules(view, { settings, projectRules, scope: { paths: [...files] } })
        : { findings: [], endpoints: [] };
    this.masker = await view.snapshot.masker();
    this.roles = await view.code.roles();
    this.imported = (await view.code.importGraph()).indexed.files;
    this.subject = subjectOf(view.snapshot, this.masker, { mayStartProcesses: trusted });
    this.skipped = new Set(files.filter((path) => this.masker?.file(path) === undefined));
    this.ofEndpoints = findings.filter(isEndpointFinding);
    this.typed.clear();
    const asked = new Set(files);
    const own = endpoints.filter(
      ({ at, handler }) => asked.has(at.file) || (handler && asked.has(handler.at.file)),
    );
    return { findings, broken: [], endpoints: own.map(reported) };
  }

  /** Undefined if a file is new to the last full check, so that another is needed. */
  private async revise(
    { flows: scanner }: Project,
    { settings, buffers, files, signal = new AbortController().signal }: LiveRequest,
  ): Promise<Found | undefined> {
    const secrets: Finding[] = [];
    const flows: Flow[] = [];
    const deployed = await this.code?.infrastructure(
      {
        isWanted: wantedFiles(settings, WHOLE_PROJECT, this.roles),
        isSubject: (path) => files.includes(path),
        documents: this.documents,
        edited: new Map(
          [...buffers].filter(([path, text]) => files.includes(path) && text.length <= settings.maxFileBytes),
        ),
      },
      signal,
    );
    const broken = files.filter((path) =>
      deployed?.faults.some(({ file, cause }) => file === path && cause !== 'template'),
    );
    for (const path of files.filter((file) => !this.skipped.has(file) && !broken.includes(file))) {
      const text = buffers.get(path);
      if (
        text === undefined ||
        this.masker?.file(path) === undefined ||
        text.length > settings.maxFileBytes
      ) {
        return undefined;
      }
      const [found = []] = await this.pool.run(scanSecretsJob, [{ path, text }], { signal });
      const located = inOriginalOffsets(text, found);
      const masked = this.masker.withoutKnown(assumeMasked(blankOut(text, located)));
      const revised =
        LANGUAGES.of(path, text)?.lower || LANGUAGES.mayBeTemplate(path)
          ? await scanner.revise(sourceTextOf(path, text, masked))
          : undefined;
      if (revised === 'unknown-file') {
        return undefined;
      }
      if (revised === 'broken') {
        broken.push(path);
        continue;
      }
      this.typed.set(path, { text, masked });
      secrets.push(...secretFindings({ path, role: this.roles.of(path), text, masked }, located));
      flows.push(
        ...(revised?.flows ?? []).filter((flow) => [flow, ...flow.steps].some(({ file }) => file === path)),
      );
    }
    const applying = await forVersionsInUse(flows, this.rules, () => this.packages(signal));
    const fromFlows = await flowFindings(applying, (path) => this.textOf(path), this.rules, {
      files: this.imported,
    });
    const fromInfrastructure = (
      await infrastructureFindings(deployed?.matches ?? [], (path) => this.textOf(path), this.rules)
    ).filter(({ file }) => files.includes(file) && !broken.includes(file));
    const kept = this.ofEndpoints
      .filter(({ file }) => files.includes(file) && !broken.includes(file))
      .flatMap((finding) => this.moved(finding));
    return {
      findings: withRuleSettings([...secrets, ...fromFlows, ...fromInfrastructure, ...kept], settings),
      broken,
    };
  }

  /** Endpoints are compared only in a full check. Until the next, a finding stays with its line while that is unchanged. */
  private moved(finding: Finding): Finding[] {
    const lines = this.textOf(finding.file)?.split(/\r\n?|\n/) ?? [];
    const [line] = lines
      .flatMap((text, index) => (text.trim() === finding.snippet ? index + 1 : []))
      .sort((a, b) => Math.abs(a - finding.line) - Math.abs(b - finding.line));
    return line === undefined ? [] : [{ ...finding, line, endLine: line }];
  }

  private textOf(path: string): MaskedText | undefined {
    return this.typed.get(path)?.masked ?? this.masker?.file(path);
  }
}
