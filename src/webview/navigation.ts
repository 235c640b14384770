import * as z from 'zod/mini';
import { accessSchema } from '../report/details/endpoints';
import { findingSchema, severitySchema } from '../report/finding';

export const groupingSchema = z.enum(['severity', 'file', 'category']);
export type Grouping = z.infer<typeof groupingSchema>;

const mapPlaceSchema = z.object({
  /** The boxes that were opened, outermost first. */
  trail: z.array(z.string()),
  /** The id of a box or an arrow. */
  selected: z.optional(z.string()),
  asTable: z.boolean(),
  highlightsCycles: z.boolean(),
  /** Missing means that the map is fitted. */
  zoom: z.optional(z.object({ x: z.number(), y: z.number(), k: z.number() })),
});
export type MapPlace = z.infer<typeof mapPlaceSchema>;

const endpointsPlaceSchema = z.object({
  search: z.string(),
  /** Empty means all. */
  access: z.array(accessSchema),
  grouping: z.enum(['prefix', 'access', 'file']),
  /** Set by Expand Groups and Collapse Groups. */
  groupsOpen: z.optional(z.boolean()),
});
export type EndpointsPlace = z.infer<typeof endpointsPlaceSchema>;

const navigationSchema = z.object({
  search: z.string(),
  /** Empty means all. */
  severities: z.array(severitySchema),
  origin: z.optional(findingSchema.shape.origin),
  owasp: z.optional(z.string()),
  /** One kind of "Fix first". */
  kind: z.optional(z.string()),
  grouping: groupingSchema,
  /** Cards and sections that the reader opened or closed. */
  open: z.record(z.string(), z.boolean()),
  /** Set by Expand All and Collapse All. */
  cardsOpen: z.optional(z.boolean()),
  /** Paper cannot be clicked, so cards are open and lists are long. */
  isPrinting: z.optional(z.boolean()),
  /** How many rows each long list has grown to. */
  shown: z.record(z.string(), z.int()),
  /** The finding that was last jumped to. */
  revealed: z.optional(z.string()),
  tableFilters: z.record(z.string(), z.string()),
  tableOrders: z.record(
    z.string(),
    z.object({ column: z.string(), direction: z.enum(['ascending', 'descending']) }),
  ),
  treemapTrails: z.record(z.string(), z.array(z.string())),
  /** The row of a tree that Tab leads to. */
  treeRow: z.optional(z.string()),
  map: mapPlaceSchema,
  endpoints: z.optional(endpointsPlaceSchema),
});

/** Where the reader is in a view. The host owns the data; this is all that a view owns. */
export type Navigation = z.infer<typeof navigationSchema>;

export interface Navigable {
  readonly navigation: Navigation;
  navigate(change: Partial<Navigation>): void;
}

export type Filters = Pick<Navigation, 'search' | 'severities' | 'origin' | 'owasp' | 'kind'>;
export const NO_FILTERS: Filters = {
  search: '',
  severities: [],
  origin: undefined,
  owasp: undefined,
  kind: undefined,
};

/** A finding that was jumped to is shown despite the filters, but only until they change. */
export function changeFilters(view: Navigable, change: Partial<Filters>): void {
  view.navigate({ ...change, revealed: undefined });
}

/** What the reader has prepared in a conversation, and not sent. */
const unsentSchema = z.object({
  /** By the id of a finding, which is empty for the report's own box. */
  drafts: z.record(z.string(), z.string()),
  /** The parts of the editor context that are to be left out. */
  removed: z.array(z.string()),
  /** The id of the last unanswered question that was put back into its box. */
  takenBack: z.optional(z.string()),
  /** The question that is being answered, and the turn before it. An editor that closes may not store it. */
  underway: z.optional(
    z.object({ text: z.string(), findingId: z.optional(z.string()), after: z.optional(z.string()) }),
  ),
});
export type Unsent = z.infer<typeof unsentSchema>;

const savedViewSchema = z.object({
  key: z.optional(z.string()),
  navigation: navigationSchema,
  scrollY: z.number(),
  unsent: z.optional(unsentSchema),
});
export type SavedView = z.infer<typeof savedViewSchema>;

/** A new view has saved nothing, and another version may have saved another shape: both start afresh. */
export function restoreView(saved: unknown): SavedView {
  const result = savedViewSchema.safeParse(saved);
  if (result.success) {
    return result.data;
  }
  const navigation: Navigation = {
    ...NO_FILTERS,
    grouping: 'severity',
    open: {},
    shown: {},
    tableFilters: {},
    tableOrders: {},
    treemapTrails: {},
    map: { trail: [], asTable: false, highlightsCycles: false },
  };
  return { navigation, scrollY: 0 };
}
