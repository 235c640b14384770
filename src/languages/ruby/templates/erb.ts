// ERB. Rails escapes its outputs, and plain ERB does not.

import type { ModuleDefinition } from '../../../code/ir/ir';
import type { TemplateSource } from '../../../code/templates';
import { ViewCode } from './view-code';

/** Rails has the format in the name. Sinatra has not. */
const OF_RAILS = /\.\w+(?:\+\w+)?\.erb$/;
/** ERB also writes mail, settings and scripts. */
const NO_PAGE = /\.(?!html|turbo_stream|svg)\w+\.erb$/;

export function readErb(source: TemplateSource): ModuleDefinition {
  const view = new ViewCode(source);
  const { page, code } = view;
  const { text, file } = source;
  const isPage =
    source.isConstant || (!NO_PAGE.test(file) && (OF_RAILS.test(file) || /<[a-z]+[\s>]|^\s*<%=/.test(text)));
  const escapes = source.escapes && OF_RAILS.test(file);
  for (const tag of page.tags(/<%(?!%)(?:==|[-=#])?/, () => '%>')) {
    const { start } = tag.inner;
    const inner = {
      start,
      end: start + text.slice(start, tag.inner.end).replace(/[-=]$/, '').trimEnd().length,
    };
    if (tag.opener.includes('=')) {
      const place = page.takePlace();
      const how = tag.opener === '<%==' ? 'raw' : escapes ? place : 'plain';
      view.output(tag, inner, isPage ? how : 'text');
    } else if (tag.opener !== '<%#') {
      code.add(tag, '', inner, '\n');
    }
  }
  return view.finish();
}
