import type { Method, OutputOf, ParsedInputOf } from '../api/method'
import type { WindowSession } from './window-session'

/** The answers to one domain's calls, as in `Handlers<typeof storeMethods>`. Input arrives validated. */
export type Handlers<Domain extends Record<string, Method>> = {
  [Name in keyof Domain]: (
    input: ParsedInputOf<Domain[Name]>,
    window: WindowSession,
  ) => OutputOf<Domain[Name]> | Promise<OutputOf<Domain[Name]>>
}
