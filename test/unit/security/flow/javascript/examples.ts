import type { FeatureLanguage } from '../../../../support/features';

/** For `describeFeatures`. In the declarations, a line such as `// file: lib.js` starts another file. */
function featuresIn(extension: string): FeatureLanguage {
  return {
    sink: 'eval',
    rule: 'code-injection',
    program: (body, declarations) => {
      const [own = '', ...others] = declarations.split(/^ *\/\/ file: /m);
      return {
        [`app.${extension}`]: `import express from 'express';
          ${own}
          express().get('/', async (request, response) => {
            const input = request.query.q, flag = process.uptime() > 1;
            ${body}
          });`,
        ...Object.fromEntries(others.map((file) => [file.split('\n')[0], file.replace(/.*/, '')])),
      };
    },
  };
}

export const JAVASCRIPT = featuresIn('js');
export const TYPESCRIPT = featuresIn('ts');
