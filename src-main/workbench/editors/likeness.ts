import { readHyperLogLog } from '../../../engine'
import type { Likeness } from '../../api/editors/views'
import { surveyPositions } from './geo/geo-survey'
import type { EditorHandlers, OpenKey, OpenKeyOf } from './open-key'

const headBytes = 16 << 10

export const likenessHandlers = (open: OpenKeyOf): EditorHandlers<`view.${string}`> => ({
  async 'view.likeness'({ type, ...ref }, window) {
    const key = open(ref, type, window)
    if (type === 'string') return likenessOfString(key)
    const { verdict } = await surveyPositions(key)
    return { kind: verdict === 'positions' || verdict === 'timestamps' ? verdict : 'scores' }
  },
})

async function likenessOfString(key: OpenKey): Promise<Likeness> {
  const { length } = await key.size()
  const head = await key.read<Buffer>('GETRANGE', 0, headBytes - 1)
  if (isText(head, length > head.length)) return { kind: 'text', length }
  // Only a head was read, so a whole one may seem damaged.
  if (readHyperLogLog(head) !== 'unmarked') return { kind: 'hyperloglog' }
  return { kind: 'binary', length, head }
}

function isText(head: Buffer, isCut: boolean): boolean {
  return !/\ufffd|(?![\t\n\r])\p{Cc}/u.test(new TextDecoder().decode(head, { stream: isCut }))
}
