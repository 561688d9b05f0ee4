import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { filesHandedOver, filesInArguments } from './named-files'

test("neither switches nor the app's own folder are taken for files", () => {
  expect(filesInArguments(['keyglass', '--no-sandbox', 'a.rdb'], true)).toEqual([resolve('a.rdb')])
  expect(filesInArguments(['electron', '--inspect=0', '.', 'a.rdb'], false)).toEqual([resolve('a.rdb')])
})

test('an instance that sends no list of files opens none', () => {
  expect([null, {}, { files: [1] }].flatMap(filesHandedOver)).toEqual([])
})
