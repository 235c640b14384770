import * as z from 'zod';

/** All that is known of a setting beside its type. `npm run generate` writes the manifest, schema and manual from it. */
export interface SettingInfo {
  /**
   * The widest circle that may set it: the `user` alone, the editor's `workspace` settings too, or also the
   * `project`'s configuration. A repository has no say in where code goes.
   */
  setBy: 'user' | 'workspace' | 'project';
  /** Markdown, in which `#pollux.model#` is the editor's link to another setting. */
  description: string;
  /** A page of the manual that says more, as a link from docs/reference/. */
  docs?: string;
  /** JSON Schema for the editor's settings page, in place of the derived keywords. False if that offers no field. */
  editor?: Record<string, unknown> | false;
  /** Its items name analyses, which the editor suggests. */
  namesAnalyses?: boolean;
}

export interface Setting extends SettingInfo {
  /** With dots, such as `cache.enabled`. */
  name: string;
  schema: z.ZodDefault;
}

const infos = z.registry<SettingInfo>();

export function setting<Schema extends z.ZodDefault>(schema: Schema, info: SettingInfo): Schema {
  const own = schema.clone();
  infos.add(own, info);
  return own;
}

/** Settings under one name. */
export function group<Shape extends z.ZodRawShape>(shape: Shape): z.ZodPrefault<z.ZodObject<Shape>> {
  return z.prefault(z.object(shape), {} as z.input<z.ZodObject<Shape>>);
}

/** What a group holds, or undefined for a setting. */
export function membersOf(schema: z.core.$ZodType): z.ZodRawShape | undefined {
  const inner = schema instanceof z.ZodPrefault ? schema.unwrap() : undefined;
  return inner instanceof z.ZodObject ? inner.shape : undefined;
}

export function settingAt(name: string, schema: z.core.$ZodType): Setting {
  const info = infos.get(schema);
  if (!info || !(schema instanceof z.ZodDefault)) {
    throw new Error(`${name} is neither a setting() nor a group().`);
  }
  return { ...info, name, schema };
}

/** In the order of their declaration, also those in groups. */
export function settingsIn(shape: z.ZodRawShape, prefix = ''): Setting[] {
  return Object.entries(shape).flatMap(([key, schema]) => {
    const members = membersOf(schema);
    return members ? settingsIn(members, `${prefix}${key}.`) : settingAt(prefix + key, schema);
  });
}

/** For readers outside the editor's settings page. */
export function withoutLinks(description: string): string {
  return description.replace(/`#(?:pollux\.)?([\w.]+)#`/g, '`$1`');
}
