import { Languages } from '../code/language';
import { go } from './go/language';
import { java } from './java/language';
import { javascript } from './javascript/language';
import { php } from './php/language';
import { python } from './python/language';
import { rust } from './rust/language';

export const LANGUAGES = new Languages([javascript, python, java, go, php, rust]);
