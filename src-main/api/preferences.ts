import { z } from 'zod'
import { takes } from './method'

/** What the window remembers, by name. The workbench keeps it without knowing what it means. */
export type Preferences = Record<string, unknown>

export const preferenceMethods = {
  'preferences.list': takes(z.object({})).returns<Preferences>(),
  /** `json` is the value as JSON text. */
  'preferences.set': takes(
    z.object({ name: z.string().max(200), json: z.string().max(1 << 20) }),
  ).returns<null>(),
  /** The language of the workbench's messages. */
  'preferences.speak': takes(z.object({ language: z.enum(['en', 'zh-CN']) })).returns<null>(),
}
