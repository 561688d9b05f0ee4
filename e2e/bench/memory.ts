import { residentMegabytes, withBoth } from './contenders'
import { sortedSet, stringsAndHashes } from './data-sets'
import type { Plan } from './plan'
import { compare, heading } from './report'

const TARGET = { atMost: 1 }

export async function measure({ size }: Plan): Promise<void> {
  heading('Resident memory above idle, MB')
  for (const dataSet of [stringsAndHashes, sortedSet]) {
    await withBoth(async (both) => {
      const resident = () => Promise.all(both.map(residentMegabytes))
      const idle = await resident()
      const growth = async () => (await resident()).map((megabytes, index) => megabytes - idle[index])
      if (dataSet === stringsAndHashes) compare('(The idle process)', idle)
      for (const contender of both) await dataSet.write(contender, size)
      compare(dataSet.label, await growth(), TARGET)
      for (const contender of both) {
        await dataSet.remove(contender, size)
        if ((await contender.client.call('DBSIZE')) !== 0) throw new Error(`${contender.name} kept some keys`)
        await dataSet.write(contender, size)
      }
      compare('The same, deleted and written again', await growth(), TARGET)
    })
  }
}
