import { expect, test } from 'vitest'
import { bytes, createTestWindow, text } from '../../testing/test-window'
import { noFilter } from '../key-filter'

const database = { source: 'local', db: 0 }

test('the key of that name comes first, then those that start so, then those that contain it', async () => {
  const { call, ask } = createTestWindow()
  call('MSET a:user[1] 1 user[1]:cart 1 USER[1]x 1 user1 1')
  call('RPUSH user[1] a')
  const { keys } = await ask('keys.find', { ...database, text: bytes('user[1]'), limit: 20 })
  expect(keys.map(({ key, type }) => `${type} ${text(key)}`)).toEqual([
    'list user[1]',
    'string user[1]:cart',
    'string USER[1]x',
    'string a:user[1]',
  ])
})

test("with the tree's index, each key comes once and the limit holds", async () => {
  const { call, ask } = createTestWindow()
  call('MSET u:1 1 u:10 1 u:11:a 1 u:2 1 menu:1 1')
  const range = { start: 0, count: 10 }
  await ask('tree.rows', { ...database, filter: noFilter, openFolders: [], range, anchor: null })
  const find = async (limit) =>
    (await ask('keys.find', { ...database, text: bytes('u:1'), limit })).keys.map(({ key }) => text(key))
  expect(await find(20)).toEqual(['u:1', 'u:10', 'u:11:a', 'menu:1'])
  expect(await find(2)).toEqual(['u:1', expect.stringMatching(/^u:1./)])
})
