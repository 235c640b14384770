export const THEMES = ['vscode-dark', 'vscode-light', 'vscode-high-contrast'] as const;
export type Theme = (typeof THEMES)[number];

/** Dark Modern, Light Modern and Dark High Contrast. An empty value is one that the theme leaves unset. */
const VARIABLES = {
  foreground: ['#cccccc', '#3b3b3b', '#ffffff'],
  focusBorder: ['#0078d4', '#005fb8', '#f38518'],
  contrastBorder: ['', '', '#6fc3df'],
  contrastActiveBorder: ['', '', '#f38518'],
  'editor-background': ['#1f1f1f', '#ffffff', '#000000'],
  'editor-foreground': ['#cccccc', '#3b3b3b', '#ffffff'],
  'sideBar-background': ['#181818', '#f8f8f8', '#000000'],
  'textLink-foreground': ['#4daafc', '#005fb8', '#21a6ff'],
  'textLink-activeForeground': ['#4daafc', '#005fb8', '#21a6ff'],
  'button-background': ['#0078d4', '#005fb8', '#000000'],
  'button-foreground': ['#ffffff', '#ffffff', '#ffffff'],
  'button-hoverBackground': ['#026ec1', '#0258a8', '#000000'],
  'button-border': ['#ffffff12', '#0000001a', '#6fc3df'],
  'button-secondaryBackground': ['#313131', '#e5e5e5', ''],
  'button-secondaryForeground': ['#cccccc', '#3b3b3b', '#ffffff'],
  'button-secondaryHoverBackground': ['#3c3c3c', '#cccccc', ''],
  'input-background': ['#313131', '#ffffff', '#000000'],
  'input-foreground': ['#cccccc', '#3b3b3b', '#ffffff'],
  'input-border': ['#3c3c3c', '#cecece', '#6fc3df'],
  'input-placeholderForeground': ['#989898', '#767676', '#ffffffb3'],
  'dropdown-background': ['#313131', '#ffffff', '#000000'],
  'dropdown-foreground': ['#cccccc', '#3b3b3b', '#ffffff'],
  'dropdown-border': ['#3c3c3c', '#cecece', '#6fc3df'],
  'progressBar-background': ['#0078d4', '#005fb8', '#6fc3df'],
  'editorError-foreground': ['#f14c4c', '#e51400', '#f48771'],
  'editorWarning-foreground': ['#cca700', '#bf8803', '#ffd370'],
  'editorInfo-foreground': ['#3794ff', '#1a85ff', '#3794ff'],
  'charts-blue': ['#3794ff', '#1a85ff', '#3794ff'],
  'charts-yellow': ['#cca700', '#bf8803', '#ffd370'],
  'charts-red': ['#f14c4c', '#e51400', '#f48771'],
  'charts-green': ['#89d185', '#388a34', '#89d185'],
  'charts-purple': ['#b180d7', '#652d90', '#b180d7'],
};

export const themeCss = THEMES.map((theme, index) => {
  const declarations = Object.entries(VARIABLES)
    .filter(([, values]) => values[index])
    .map(([name, values]) => `--vscode-${name}: ${values[index]};`);
  return `body.${theme} { --vscode-font-family: system-ui, sans-serif; ${declarations.join(' ')} }`;
}).join('\n');
