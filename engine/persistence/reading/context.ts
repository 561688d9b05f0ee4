import type { Input } from './input'

/** What the reader of one value works with. */
export interface ValueContext {
  readonly input: Input
  readonly version: number
  /** Hash fields that expired before this are left out. */
  readonly now: number
  fieldExpired(): void
  /** Hears of something that was put right, in words that the key's name can follow. */
  notice(what: string): void
}
