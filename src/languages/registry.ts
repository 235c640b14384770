import { Languages } from '../code/language';
import { csharp } from './csharp/language';
import { go } from './go/language';
import { java } from './java/language';
import { javascript } from './javascript/language';
import { kotlin } from './kotlin/language';
import { php } from './php/language';
import { python } from './python/language';
import { ruby } from './ruby/language';
import { rust } from './rust/language';

export const LANGUAGES = new Languages([javascript, python, java, kotlin, go, csharp, php, ruby, rust]);
