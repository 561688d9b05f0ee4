import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test, vi } from 'vitest'
import { outOfMemory } from '../base/out-of-memory'
import { processMemory } from '../base/process-memory'
import { openSnapshot } from '../open-snapshot'
import { leaveSpare } from '../testing/spare-memory'
import { temporaryFolder } from '../testing/temporary-folder'
import { createTestStore } from '../testing/test-store'
import { StagedImport } from './staged-import'

const value = 'x'.repeat(0x3f00)
const keys = Array.from({ length: 1500 }, (_, at) => String(at).padStart(4))
const snapshot = () =>
  Buffer.from(`REDIS0009${keys.map((key) => `\0\x04${key}\x7f\0${value}`).join('')}`, 'latin1')

test.each(
  Object.entries({
    'plain.rdb': snapshot,
    'packed.rdb.gz': () => gzipSync(snapshot(), { level: 1 }),
    'keys.jsonl': () => keys.map((key) => JSON.stringify({ key, type: 'string', value })).join('\n'),
    'typed.redis': () => 'SET small 1\nSETRANGE large 100000000 x\n',
  }),
)('%s does not fit, so it is neither imported nor opened in part', async (name, content) => {
  const { engine, call } = createTestStore()
  const path = join(temporaryFolder(), name)
  writeFileSync(path, content())
  call('SET mine 1')
  leaveSpare(2, 'file')
  await expect(StagedImport.read(engine, path)).rejects.toBe(outOfMemory)
  await expect(openSnapshot(path, { salvage: true })).rejects.toBe(outOfMemory)
  expect([call('KEYS *'), call('SET more 1')]).toEqual([['mine'], 'OK'])
})

test("a read that takes memory in an opened snapshot leaves the process's limit as it is", async () => {
  const path = join(temporaryFolder(), 'sets.redis')
  writeFileSync(path, 'SADD a 1\nSADD b long'.padEnd(5000, 'g') + '\n')
  const { engine } = await openSnapshot(path)
  const { heap } = engine.keyspace.space
  const [limit, grown] = [processMemory.bytes, vi.spyOn(heap, 'beforeGrowing')]
  expect(engine.connect().call(['ZUNION', 2, 'a', 'b']).type).toBe('array')
  expect(grown).toHaveBeenCalled()
  expect(processMemory.bytes).toBe(limit)
})
