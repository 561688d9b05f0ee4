import type { Reply } from '../../engine/protocol/reply-reader'

/** A reply as JSON, with its wire type: `'$text'`, `':1'`, `'-ERR …'`, or `['*', …items]`. */
export type WireReply = string | [marker: string, ...items: WireReply[]]

const MARKERS = {
  status: '+',
  error: '-',
  double: ',',
  bigNumber: '(',
  integer: ':',
  boolean: '#',
  bulk: '$',
  verbatim: '=',
  null: '_',
  nullArray: '*_',
  array: '*',
  map: '%',
  set: '~',
  push: '>',
}

export function toWireReply(reply: Reply): WireReply {
  const marker = MARKERS[reply.type]
  if ('items' in reply) return [marker, ...reply.items.map(toWireReply)]
  if ('bytes' in reply) return marker + reply.bytes.toString('latin1')
  if ('text' in reply) return marker + reply.text
  return 'value' in reply ? marker + String(reply.value) : marker
}
