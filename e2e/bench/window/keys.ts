import { expect } from '@playwright/test'
import { KeyTree } from '../../window/pages/key-tree'
import { AT_ONCE } from './figures'
import { scroll } from './scrolling'
import type { Scene } from './stage'
import { afterClick, afterInput, afterWrite, type Sight } from './stopwatch'

const FOLDERS = 1000

const rowNamed = (name: string, state = ''): Sight => ({
  selector: `[role=treeitem][aria-label="${name}"]${state}`,
})
const valueOf = (text: string): Sight => ({ selector: '.cm-content', text })

/** The folders are `key` or lie in it. The names with `~` that the scene adds come last. */
function keyScene(title: string, folders: string[]): Scene {
  return {
    title,
    async fill({ client }, size) {
      for (const folder of folders)
        expect(await client.call(['DEBUG', 'POPULATE', size / folders.length, folder])).toBe('OK')
      await client.call('MSET key:~last last key:~other other')
    },
    async play({ page, renderer, store: { client } }, { size, rounds }, figures) {
      const keys = new KeyTree(page)
      const loadedAt = Date.now()
      await keys.count.getByText(new RegExp(`^${(size + 2).toLocaleString('en')} keys$`)).waitFor()
      figures.note('From loading the page to the exact tree', Date.now() - loadedAt)
      const unfolded = { selector: '[role=treeitem][aria-level="2"]' }
      figures.note('A clicked folder is open', await afterClick(keys.folder('key'), unfolded), AT_ONCE)

      for (let round = 0; round < rounds; round++) {
        await keys.tree.press('Home')
        figures.scrolls.push(await scroll(keys.tree, renderer))
        const last = rowNamed('key:~other', '.current')
        const reached = await afterInput(page, last, () => page.keyboard.press('End'))
        figures.note('End reaches the last key', reached, AT_ONCE)

        const value = String(await client.call('GET key:~last'))
        const opened = await afterClick(keys.key('key:~last'), valueOf(value))
        figures.note(
          round === 0 ? "The window's first key is open" : 'A clicked key is open',
          opened,
          AT_ONCE,
        )
        const written = `written in round ${round}`
        const changed = await afterWrite(page, valueOf(written), () =>
          client.call(['SET', 'key:~last', written]),
        )
        figures.note('A write to the open key is on screen', changed, AT_ONCE)
        const name = `key:~a${round}`
        const added = await afterWrite(page, rowNamed(name), () => client.call(['SET', name, 'new']))
        figures.note('A new key is on screen', added, AT_ONCE)
        figures.note('A clicked key is open', await afterClick(keys.key(name), valueOf('new')), AT_ONCE)
      }
    },
  }
}

export const keyScenes = [
  keyScene('keys in one folder', ['key']),
  keyScene(
    `keys in ${FOLDERS.toLocaleString('en')} folders`,
    Array.from({ length: FOLDERS }, (_, folder) => `key:${folder}`),
  ),
]
