import { t } from '../../../language'
import type { Endpoint, ServerAddress } from '../../api/server-address'
import { fieldOf, listOf, textOf } from '../replies'
import { Advisers } from './advisers'
import type { Connection } from './connection'
import type { Dialer } from './dialer'
import { spellEndpoint } from './endpoint'
import { ConnectError } from './errors'
import { ALL_SLOTS } from './slots'
import type { ReadShards } from './topology'

export function sentinelShards(
  dialer: Dialer,
  { name, others }: NonNullable<ServerAddress['sentinel']>,
): ReadShards {
  const sentinels = new Advisers([dialer.address, ...others], (endpoint) => dialer.toSentinel(endpoint))
  return () =>
    sentinels.ask(async (connection, teller) => {
      const [master, peers] = await connection.send([
        ['SENTINEL', 'GET-MASTER-ADDR-BY-NAME', name],
        ['SENTINEL', 'SENTINELS', name],
      ])
      if (master instanceof Error) throw notSentinel(master, teller)
      if (!master) throw await chooseMaster(connection, teller)
      sentinels.learn(
        listOf(peers).map((peer) => ({ host: fieldOf(peer, 'ip'), port: Number(fieldOf(peer, 'port')) })),
      )
      const [host = '', port] = listOf(master).map(textOf)
      return [{ endpoint: { host, port: Number(port) }, slots: ALL_SLOTS }]
    })
}

export async function chooseMaster(sentinel: Connection, endpoint: Endpoint): Promise<ConnectError> {
  const [reply] = await sentinel.send([['SENTINEL', 'MASTERS']])
  const masters = listOf(reply).map((master) => fieldOf(master, 'name'))
  const values = { address: spellEndpoint(endpoint), names: masters.join(', ') }
  const message =
    masters.length > 0
      ? t('{address} is a sentinel. Name one of the masters that it watches: {names}.', values)
      : t('{address} is a sentinel, but names no master that it watches.', values)
  return new ConnectError('sentinel', message, { masters })
}

function notSentinel({ message }: Error, endpoint: Endpoint): ConnectError {
  const values = { address: spellEndpoint(endpoint), reply: message }
  return /unknown command/i.test(message)
    ? new ConnectError(
        'not-sentinel',
        t('{address} is not a sentinel. Check the port, or connect to it directly.', values),
      )
    : new ConnectError('denied', t('The sentinel at {address} did not name the master: {reply}', values))
}
