import { join } from 'node:path';
import type { InventoryOptions } from '../../../src/packages/inventory-types';
import { withoutSystemSettings } from '../../support/package-tools';

/** For a user who has configured nothing, on a machine that has no settings either. */
export function plainOptions(root: string, installed = false): InventoryOptions {
  const environment = {
    platform: process.platform,
    home: join(root, 'no-home'),
    variables: withoutSystemSettings(root),
  };
  return { installed, mirrors: [], publicPackages: [], environment };
}
