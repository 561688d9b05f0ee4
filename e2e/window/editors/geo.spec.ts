import { expectAccessible } from '../../support/accessibility'
import { expect, test } from '../../support/window-fixture'
import { Editor } from '../pages/editors'
import { drag, viewTab } from '../pages/views'

test('members on a map are searched, measured, added, moved and deleted', async ({ page, redis }) => {
  await redis.geoadd('cities', 13.361389, 38.115556, 'Palermo', 15.087269, 37.502669, 'Catania')
  await redis.zadd('board', 1.5, 'ann')
  const editor = await Editor.open(page, 'cities')
  const table = editor.grid('Positions')
  const map = page.getByRole('application', { name: 'Map' })
  const near = (longitude: number, latitude: number, km: number) =>
    redis.geosearch('cities', 'FROMLONLAT', longitude, latitude, 'BYRADIUS', km, 'km')
  await expect(table.row('Palermo')).toHaveText(/13\.361389\s*38\.115556\s*sqc8b49rny0/)

  await editor.button('Measure').click()
  await table.row('Palermo').click()
  await map.getByText('Catania').last().click()
  await expect(editor.summary).toHaveText('166.27 km from Palermo to Catania')
  await editor.button('Measure').click()

  await editor.button('Radius').click()
  for (const [name, text] of Object.entries({ Longitude: '15', Latitude: '37', Radius: '100' }))
    await editor.input(name).fill(text)
  await expect(table.rows).toHaveText([/Catania\s*56\.44 km/])
  await expectAccessible(page)
  await editor.button('Box').click()
  await drag(page, map.locator('.cross'), 30, 0)
  await expect(editor.input('Longitude')).not.toHaveValue('15')
  await editor.input('Longitude').fill('15')
  await editor.input('Width').fill('400')
  await editor.input('Height').fill('400')
  await expect(editor.summary).toHaveText('2 of 2 members in the area')
  await editor.button('Box').click()

  await editor.button('Add member').click()
  await editor.answer('Add', { Member: 'Enna', Longitude: '14.28', Latitude: '97' })
  await expect(editor.notice).toContainText('a latitude from -85.05112878')
  await editor.answer('Add', { Latitude: '37.57' })
  await expect(table.selectedRow).toContainText('Enna')
  expect(await near(14.28, 37.57, 0.001)).toEqual(['Enna'])

  await expect(editor.dialog).toBeHidden()
  await drag(page, map.locator('.movable .mark'), 0, -60)
  await expect(page.getByText('Moved Enna by')).toBeVisible()
  const [longitude, latitude] = (await redis.geopos('cities', 'Enna'))[0]!.map(Number)
  expect(longitude).toBeCloseTo(14.28, 4)
  expect(latitude).toBeGreaterThan(37.6)

  await editor.runAction(table.row('Palermo'), 'Move member')
  await editor.answer('Move', { Longitude: '12.5', Latitude: '41.9' })
  await editor.runAction(table.row('Catania'), 'Delete member')
  await editor.answer('Delete')
  await expect(editor.summary).toHaveText('2 members')
  expect([await near(12.5, 41.9, 0.001), await redis.zscore('cities', 'Catania')]).toEqual([
    ['Palermo'],
    null,
  ])

  await editor.show('board')
  await viewTab(page, 'Map').click()
  await expect(page.getByText('This set has the score 1.5, which is not one.')).toBeVisible()
})
