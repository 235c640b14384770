import type PQueue from 'p-queue';
import type { Log } from '../base/log';
import type { Fetch } from '../platform/http/proxy-aware-fetch';
import type { WorkerPool } from '../platform/workers/pool';
import type { ConsentStore } from '../store/consent-store';
import type { DiskCache } from '../store/disk-cache';
import type { History } from '../store/history';
import type { StoredPlan } from './ask/plan-memory';
import type { Quota } from './ask/quota';
import type { FinishedTask } from './ask/task-cache';
import type { LookupConsent } from './lookups/lookup-consent';
import type { Project } from './project';

/** What outlives a run. */
export interface Services {
  projectAt(root: string): Project;
  pool: WorkerPool;
  answers: DiskCache<FinishedTask>;
  plans: DiskCache<StoredPlan>;
  quota: Quota;
  consents: ConsentStore;
  lookups: { consent: LookupConsent; cacheFolder: string; fetch: Fetch };
  history: History;
  notesFile: string;
  /** Runs take turns at the model. Their local stages never wait. */
  modelQueue: PQueue;
  /** In its place, for models that answer one request at a time. */
  soloQueue: PQueue;
  log: Log;
}
