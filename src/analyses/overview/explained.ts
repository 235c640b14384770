import * as z from 'zod';
import {
  OVERVIEW_SECTION_KEYS,
  type OverviewDetails,
  type OverviewItem,
} from '../../report/details/overview';
import { lenientList, optionalText } from '../lenient';
import type { PathResolver } from '../resolve-path';

const ITEM_SHAPE =
  'ITEM is { "name": "", "description": "one or two sentences", "files": ["existing files or folders that show it"] }.';

export const DETAILS_SHAPE = `"details": { "projectType": "a few words", "dataFlow": "Markdown: how a typical request or job travels through the code",
    "folders": [{ "path": "a folder from the facts", "purpose": "one line" }],
    "packages": [{ "name": "a package from the facts", "purpose": "one line" }],
    ${OVERVIEW_SECTION_KEYS.map((section) => `"${section}": [ITEM]`).join(', ')} } }
${ITEM_SHAPE} "integrations" are outside systems; "features" are what is notable about this project.`;

export const FILE_DETAILS_SHAPE = `"details": { "dataFlow": "Markdown: how data travels through the file",
    "components": [ITEM], "patterns": [ITEM] } }
${ITEM_SHAPE} "components" are the file's main parts.`;

const itemsSchema = lenientList(
  z.union([
    z.object({ name: z.string().min(1), description: optionalText, files: lenientList(z.string()) }),
    z.string().transform((name) => ({ name, description: '', files: [] })),
  ]),
);
const foldersSchema = lenientList(z.object({ path: z.string(), purpose: z.string() }));
const packagesSchema = lenientList(z.object({ name: z.string(), purpose: z.string() }));

/** Adds the model's account to the measured overview. It can describe, but never changes a number. */
export function withExplanations(
  measured: OverviewDetails,
  details: unknown,
  paths: PathResolver,
): OverviewDetails {
  const said = z.record(z.string(), z.unknown()).catch({}).parse(details);
  const purposes = new Map(
    foldersSchema.parse(said.folders).map(({ path, purpose }) => [`${paths.folder(path)}/`, purpose]),
  );
  const packagePurposes = new Map(
    packagesSchema.parse(said.packages).map(({ name, purpose }) => [name, purpose]),
  );
  const overview: OverviewDetails = {
    ...measured,
    projectType: optionalText.parse(said.projectType) || measured.projectType,
    dataFlow: optionalText.parse(said.dataFlow),
    folders: measured.folders.map((folder) => ({ ...folder, purpose: purposes.get(folder.path) ?? '' })),
    packages: measured.packages.map((each) => ({
      ...each,
      purpose: packagePurposes.get(each.name) || each.purpose,
    })),
  };
  for (const section of OVERVIEW_SECTION_KEYS) {
    const described = itemsSchema.parse(said[section]).flatMap((item): OverviewItem[] => {
      const files = paths.existing(item.files);
      const isInvented = item.files.length > 0 && files.length === 0;
      return isInvented ? [] : [{ ...item, files, origin: 'model' }];
    });
    const names = new Set(measured[section].map((item) => item.name.toLowerCase()));
    overview[section] = [
      ...measured[section],
      ...described.filter((item) => !names.has(item.name.toLowerCase())),
    ];
  }
  return overview;
}
