import { extensionOf } from '../../../code/language';
import type { PageCode } from './page-code';
import { isRazor } from './page-files';
import { readRazor } from './razor';
import { readWebForms } from './web-forms';

export function readPage(path: string, text: string): PageCode {
  return isRazor(path) ? readRazor(text, extensionOf(path) === '.razor') : readWebForms(text);
}
