/** The editor takes in all of a row's children in one step, so further files wait behind a row of their own. */
const FILES_A_PAGE = 200;

/** `moreRow` is given how many files are left, the number of their page, and what makes that page's rows. */
export function inPages<File, Row>(
  files: readonly File[],
  rowOf: (file: File) => Row,
  moreRow: (count: number, page: number, children: () => Row[]) => Row,
  page = 1,
): Row[] {
  const rest = files.slice(FILES_A_PAGE);
  const rows = files.slice(0, FILES_A_PAGE).map(rowOf);
  const next = (): Row[] => inPages(rest, rowOf, moreRow, page + 1);
  return rest.length > 0 ? [...rows, moreRow(rest.length, page + 1, next)] : rows;
}
