import type { z } from 'zod'

/** One call that the window can make: a schema for what comes in, a type for what goes back. */
export interface Method<Input extends z.ZodType = z.ZodType, Output = unknown> {
  readonly input: Input
  /** Never set: it carries the type. */
  readonly output?: Output
}

/** Declares a call: `takes(z.object({ … })).returns<Page>()`. */
export function takes<Input extends z.ZodType>(input: Input): { returns<Output>(): Method<Input, Output> } {
  return { returns: () => ({ input }) }
}

export type InputOf<M extends Method> = z.input<M['input']>
export type ParsedInputOf<M extends Method> = z.output<M['input']>
export type OutputOf<M> = M extends Method<z.ZodType, infer Output> ? Output : never

export type FailureCode =
  /** The request was malformed, or a typed value is not acceptable. */
  | 'invalid'
  /** The data is no longer what the user saw. Nothing was written. */
  | 'conflict'
  /** The name is taken; the window may ask, then call again with `overwrite`. */
  | 'exists'
  /** The key is gone, or is now of another type. */
  | 'gone'
  /** The source answered with an error. */
  | 'refused'
  /** A file could not be read or written. */
  | 'file'
  | 'cancelled'
  /** It could not be undone, so it has not run. The window may ask, then waive undo and call again. */
  | 'irreversible'
  /** The store, or the connection to it, is down. */
  | 'unavailable'
  /** A write was sent, and may or may not have been made. Only the user may send it again. */
  | 'unconfirmed'
  | 'internal'

/** `message` is for the user: what happened, and what to do. */
export interface Failure {
  code: FailureCode
  message: string
}

export type Result<Value> = { ok: true; value: Value } | { ok: false; error: Failure }
