import type { Excerpt } from '../../api/common'
import type { Sources } from '../sources'
import { excerptBytes } from './items'
import type { EditorHandlers } from './open-key'

const mostWaiters = 100
const mostKeys = 8

export const waiterHandlers = (sources: Sources): EditorHandlers<`waiters.${string}`> => ({
  'waiters.list'({ source, db, key }) {
    const { total = 0, first = [] } = sources.get(source).waiters?.on(db, key, mostWaiters) ?? {}
    const rows = first.map(({ words, ...waiter }) => ({ ...waiter, command: excerptOf(words) }))
    return { total, rows }
  },

  'waiters.keys': ({ source, db }) => sources.get(source).waiters?.awaitedKeys(db, mostKeys) ?? [],
})

function excerptOf(words: Uint8Array[]): Excerpt {
  const spaced = words.slice(0, excerptBytes).flatMap((word) => [Buffer.from(' '), word])
  const length = words.reduce((sum, word) => sum + word.length, words.length - 1)
  return { head: Buffer.concat(spaced.slice(1), Math.min(length, excerptBytes)), length }
}
