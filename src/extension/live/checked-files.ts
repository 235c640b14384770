// Which files the rules check as they are typed.
import { LANGUAGES } from '../../languages/registry';
import { formatOf, isOftenInfrastructure, mayBeInfrastructure } from '../../security/infrastructure/formats';

const CONFIGURATION = /^\.pollux(\/config\.json|\/rules(\/[^/]+)?)?$|(^|\/)\.gitignore$/;
const NEVER_ANALYSED = /(^|\/)(\.git|node_modules)\//;

/** By its name alone. */
export function isChecked(path: string): boolean {
  return (LANGUAGES.of(path) !== undefined || isOftenInfrastructure(path)) && !NEVER_ANALYSED.test(path);
}

export function isCheckedDocument(path: string, document: { getText(): string }): boolean {
  if (isChecked(path)) {
    return true;
  }
  const holdsScript = LANGUAGES.mayParse(path) && LANGUAGES.of(path, document.getText()) !== undefined;
  const deploys = mayBeInfrastructure(path) && formatOf(path, document.getText()) !== undefined;
  return (holdsScript || deploys) && !NEVER_ANALYSED.test(path);
}

/** Whether a change of this file on disk can change what the rules find. */
export function affectsChecks(path: string): boolean {
  return isChecked(path) || CONFIGURATION.test(path);
}
