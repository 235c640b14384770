/** A Markdown table with aligned columns, named by the first row's keys. Empty for no rows. */
export function formatTable(rows) {
  if (rows.length === 0) {
    return '';
  }
  const header = Object.keys(rows[0]);
  const body = rows.map((row) => header.map((name) => row[name].toLocaleString('en-US')));
  const widths = header.map((name, column) =>
    Math.max(name.length, ...body.map((cells) => cells[column].length)),
  );
  return [header, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

export const seconds = (value) => `${value.toFixed(2)} s`;
export const mebibytes = (value) => `${Math.round(value)} MiB`;
export const percent = (share) => `${(share * 100).toFixed(1)}%`;
