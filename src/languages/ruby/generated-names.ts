// Names that no program has, by which the lowering, the templates' readers and the rules know each other's work.

/** The file name under which the code of a template is lowered. */
export const VIEW_CODE = '%view.rb';

/** In that code: the folder of the template, below `views`. */
export const VIEW_FOLDER = '%folder';

/** Its members are what frameworks do without a call, such as rendering a view. rules/ruby says what each means. */
export const FRAMEWORK = '$$framework';

/** It is given an output that is escaped only under Rails, or if the project says so. */
export const MAY_ESCAPE = '%escape';

/** The function with the routes of a file in `config/routes`, or of an engine. */
export function drawing(name: string): string {
  return `routes of ${name}`;
}
