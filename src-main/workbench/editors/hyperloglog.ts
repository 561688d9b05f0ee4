import { setImmediate as yieldToApps } from 'node:timers/promises'
import {
  countRegisters,
  LONGEST_HYPERLOGLOG,
  quoteName,
  readHyperLogLog,
  type ReadHyperLogLog,
} from '../../../engine'
import { t } from '../../../language'
import type { KeyRef } from '../../api/common'
import type { Sketch } from '../../api/editors/hyperloglog'
import type { Source } from '../../sources/source'
import { readByType } from '../keys/describe-key'
import { Refusal } from '../refusal'
import { wrapBytes } from '../wrap-bytes'
import type { EditorHandlers, OpenKey, OpenKeyOf } from './open-key'

// Everything is counted here, from the bytes: PFCOUNT would rewrite the count that the header caches.

export const hyperLogLogHandlers = (open: OpenKeyOf): EditorHandlers<`hyperloglog.${string}`> => ({
  async 'hyperloglog.read'(ref, window) {
    const read = await readOwn(open(ref, 'string', window))
    return typeof read === 'string' ? { misfit: describeMisfit(read) } : sketchOf(read)
  },

  async 'hyperloglog.preview'({ elements, sources, ...ref }, window) {
    const key = open(ref, 'string', window)
    const own = await readOwn(key)
    if (typeof own === 'string') throw new Refusal('invalid', describeMisfit(own))
    const before = sketchOf(own)
    for (const element of elements) own.log.add(wrapBytes(element))
    const merged = own.log.registers()
    const estimates: string[] = []
    for (const name of sources) {
      const { log, registers } = await readSource(key.source, { ...ref, key: name })
      log.mergeInto(merged)
      estimates.push(String(countRegisters(registers)))
      await yieldToApps()
    }
    const raised = merged.filter((value, index) => value > own.registers[index]!).length
    return { before, estimate: String(countRegisters(merged)), raised, sources: estimates }
  },

  async 'hyperloglog.add'({ elements, ...ref }, window) {
    const key = open(ref, 'string', window)
    await key.edit(() => [key.command('PFADD', ...elements)])
    return null
  },

  async 'hyperloglog.merge'({ sources, ...ref }, window) {
    const key = open(ref, 'string', window)
    await key.edit(async () => {
      // PFMERGE would take a key that has gone for an empty one.
      for (const name of sources) await readSource(key.source, { ...ref, key: name })
      return [key.command('PFMERGE', ...sources)]
    })
    return null
  },
})

type Misfit = Extract<ReturnType<typeof readHyperLogLog>, string>

async function readOwn(key: OpenKey): Promise<ReadHyperLogLog | Misfit> {
  await key.size()
  return readHyperLogLog(await key.read<Buffer>('GETRANGE', 0, LONGEST_HYPERLOGLOG))
}

async function readSource(source: Source, ref: KeyRef): Promise<ReadHyperLogLog> {
  const { key } = ref
  const found = await readByType(source, ref, (type) =>
    type === 'string' ? [['GETRANGE', key, 0, LONGEST_HYPERLOGLOG]] : [],
  )
  const name = quoteName(wrapBytes(key))
  if (!found) throw new Refusal('gone', t('{name} no longer exists.', { name }))
  const read = found.answers[0] ? readHyperLogLog(found.answers[0] as Buffer) : 'unmarked'
  if (typeof read !== 'string') return read
  throw new Refusal('invalid', t('{name} is not a HyperLogLog, so it cannot be merged.', { name }))
}

function sketchOf({ log, registers, length }: ReadHyperLogLog): Sketch {
  const histogram = new Array<number>(Math.max(...registers) + 1).fill(0)
  for (const value of registers) histogram[value]!++
  const encoding = log.isDense ? 'dense' : 'sparse'
  return { estimate: String(countRegisters(registers)), encoding, bytes: length, histogram }
}

function describeMisfit(misfit: Misfit): string {
  return misfit === 'unmarked'
    ? t('A HyperLogLog is made by PFADD and starts with the letters HYLL. This string does not.')
    : t('This string starts with HYLL, but its header or its registers are damaged, so it cannot be counted.')
}
