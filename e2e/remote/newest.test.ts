import { describe, expect, onTestFinished, test } from 'vitest'
import { hasReference } from '../support/real-server'
import { addUser, startNewest } from '../support/remote-servers'
import { fill, open, scanAll, texts } from './sources'
import { windowOn } from './window'

describe.runIf(hasReference())('the newest servers', () => {
  test.each([
    ['redis-server', 'Redis', /^8\.8\./],
    ['valkey-server', 'Valkey', /^9\.1\./],
  ] as const)('%s is known, guarded, and looked at without a trace', async (program, product, version) => {
    const server = await startNewest(program, ['--maxmemory-policy', 'allkeys-lfu', '--lfu-log-factor', '0'])
    onTestFinished(() => server.stop())
    const source = await open(server)
    const facts = { product, version: expect.stringMatching(version), topology: 'standalone' }
    expect(source.server).toEqual({ ...facts, databases: 16 })
    expect(source.lacks('HPTTL')).toBeNull()

    // Whatever the server itself counts as a write or as a script that may write is refused.
    const writes = (await server.admin.call('ACL', 'CAT', 'write')) as string[]
    for (const name of [...writes, 'eval', 'publish', 'pfcount', 'touch', 'shutdown', 'debug|sleep'])
      await expect(source.run(0, name.split('|')), name).rejects.toThrow(/^READONLY/)

    source.setReadOnly(false)
    expect(await fill(source, 100)).toEqual(await scanAll(source))
    const uses = () => server.admin.object('FREQ' as 'REFCOUNT', 'key:1')
    const before = await uses()
    expect(
      texts(
        await source.runAll(0, [
          ['GET', 'key:1'],
          ['STRLEN', 'key:1'],
        ]),
      ),
    ).toEqual(['key:1', 5])
    expect(await uses()).toBeLessThanOrEqual(before as number)

    const { type, ask } = windowOn(source)
    expect(await type('MULTI', 'GET key:2', 'EXEC')).toEqual(['OK', 'QUEUED', '1) "key:2"'])
    expect(await ask('console.suggest', { db: 0, text: 'HGET k ' })).toMatchObject({ hint: 'field' })

    const reader = await open(await addUser(server, 'reader', '+@read ~*'))
    expect(reader.server).toMatchObject(facts)
    expect(reader.lacks('MULTI')).toMatch('does not let this user')
    expect(await reader.runAll(0, [['DBSIZE'], ['EXISTS', 'key:1']])).toEqual([100, 1])
  })
})
