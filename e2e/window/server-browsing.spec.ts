import { expectAccessible } from '../support/accessibility'
import { hasPrograms } from '../support/real-server'
import { addUser, startStandalone } from '../support/remote-servers'
import { expect, test } from '../support/window-fixture'
import { Editor } from './pages/editors'

test.skip(!hasPrograms('redis-server'), 'needs redis-server')

test('a restricted user browses what is allowed, is told what is not, and sees changes by polling', async ({
  launch,
}) => {
  const server = await startStandalone()
  try {
    await server.admin.multi().hset('cart', 'lamp', '1').set('secret', 'x').exec()
    const { url } = await addUser(server, 'reader', '~cart +@read +@connection +info -memory')
    const { page } = await launch({ open: [url] })
    await expect(page.getByRole('status', { name: 'Updates' })).toHaveText('Updated by polling')
    await expect(page.getByRole('treeitem', { name: 'secret' })).toContainText('no access')

    const fields = (await Editor.open(page, 'cart')).grid('Fields')
    await expect(page.getByText('does not let this user run MEMORY USAGE')).toBeVisible()
    await expect(page.getByText('does not let this user run CONFIG GET')).toBeVisible()
    await server.admin.hset('cart', 'lamp', '2')
    await expect(fields.cell('lamp', 1)).toHaveText('2')
    await expectAccessible(page)
  } finally {
    await server.stop()
  }
})
