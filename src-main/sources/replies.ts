import type { Answer } from './source'

/** Empty for whatever is not a string. */
export function textOf(reply: unknown): string {
  return Buffer.isBuffer(reply) ? reply.toString() : ''
}

/** One character for each byte, of an answer that must be a string. */
export function latin1Of(answer: Answer | undefined): string {
  return (answer as Buffer).toString('latin1')
}

/** Empty for whatever is not an array. */
export function listOf(reply: Answer | undefined): Answer[]
export function listOf(reply: unknown): unknown[]
export function listOf(reply: unknown): unknown[] {
  return Array.isArray(reply) ? reply : []
}

/** What follows `name` in a reply of names and values in turn. */
export function fieldOf(reply: unknown, name: string): string {
  const items = listOf(reply)
  const at = items.findIndex((item, index) => index % 2 === 0 && textOf(item) === name)
  return at < 0 ? '' : textOf(items[at + 1])
}

/** The value of one line of INFO. */
export function infoField(reply: unknown, name: string): string {
  return new RegExp(`^${name}:(.*)$`, 'm').exec(textOf(reply))?.[1] ?? ''
}
