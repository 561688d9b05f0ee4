import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { repositoryRoot } from '../support/keyglass-process'

const read = (path: string) => readFileSync(join(repositoryRoot, 'out', path), 'utf8')

test('the notices name just those bundled packages that come without the text of their licence', () => {
  const sections = ['main', 'worker', 'codecs', 'renderer'].flatMap((folder) =>
    read(`${folder}/licenses.md`)
      .split(/^## (?=\S+ - \d)/m)
      .slice(1),
  )
  const withoutText = sections.filter((text) => !text.trim().includes('\n')).map((text) => text.split(' ')[0])
  const named = read('notices.md').match(/(?<=^- (`.*)?`)[@\w/-]+(?=`)/gm)
  expect(new Set(named)).toEqual(new Set(withoutText))
})
