import type { Reply } from '../protocol/reply-reader'

/** A reply as plain data: strings hold one byte per character, and an error is `{ error }`. */
export function plain(reply: Reply): unknown {
  if (reply.type === 'error') return { error: reply.text }
  if ('items' in reply) return reply.items.map(plain)
  if ('bytes' in reply) return reply.bytes.toString('latin1')
  if ('text' in reply) return reply.text
  return 'value' in reply ? reply.value : null
}
