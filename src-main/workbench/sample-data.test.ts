import { expect, onTestFinished, test } from 'vitest'
import { Engine } from '../../engine'
import { EmbeddedSource } from '../sources/embedded-source'
import { loadSampleData } from './sample-data'

function emptySource() {
  const engine = new Engine()
  onTestFinished(() => engine.close())
  return new EmbeddedSource(engine)
}

test('a database that holds a key is left as it is', async () => {
  const source = emptySource()
  await source.run(0, ['SET', 'mine', '1'])
  await expect(loadSampleData(source, Date.now())).rejects.toMatchObject({ code: 'refused' })
  expect(await source.run(0, ['DBSIZE'])).toBe(1)
})

test('of two loads at once, one is refused, and the other counts its keys', async () => {
  const source = emptySource()
  const [first, second] = await Promise.allSettled([0, 1].map(() => loadSampleData(source, Date.now())))
  expect(first).toEqual({ status: 'fulfilled', value: { keys: await source.run(0, ['DBSIZE']) } })
  expect(second).toMatchObject({ reason: { code: 'refused' } })
})
