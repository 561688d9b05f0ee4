import { randomUUID } from 'node:crypto'
import { t } from '../../../language'
import type { Connection, ConnectionDraft, SecretName } from '../../api/connections'
import type { ServerSecrets } from '../../api/server-address'
import { parseServerUrl, UrlError, type ParsedUrl } from '../../sources/remote/server-url'
import { Refusal } from '../refusal'
import { hasUseFor, leadsToSameServer, namesOf, pickSecrets, type Entrusted } from './secrets'

export interface Settled {
  connection: Connection
  secrets: ServerSecrets
  /** Also those that are needed and not known. */
  names: SecretName[]
  /** Whether the user gave any secret just now. */
  hasNewSecrets: boolean
}

export function readUrl(url: string): ParsedUrl {
  try {
    return parseServerUrl(url)
  } catch (error) {
    throw error instanceof UrlError ? new Refusal('invalid', error.message) : error
  }
}

/** Gathers a draft's secrets. Those that it keeps come from `earlier`, of which the last wins. */
export function settleDraft(draft: ConnectionDraft, earlier: Entrusted[]): Settled {
  const { id = randomUUID(), name, colour, address, typed, pasted } = draft
  // The address is saved as it is, and shown again.
  if ([address.tls?.ca, address.tls?.certificate].some((pem) => pem?.includes('PRIVATE KEY')))
    throw new Refusal('invalid', t('A certificate must not hold a private key. Give the key on its own.'))

  const useful = (names: SecretName[]): SecretName[] => names.filter((name) => hasUseFor(address, name))
  const given = {
    ...(pasted && pickSecrets(readUrl(pasted.url).secrets, useful(pasted.secrets))),
    ...pickSecrets(typed, useful(namesOf(typed))),
  }
  const keeps = useful(draft.keeps).filter((name) => !given[name])
  const kept: ServerSecrets = {}
  for (const each of earlier)
    if (leadsToSameServer(each.address, address)) Object.assign(kept, pickSecrets(each.secrets, keeps))
  if (keeps.some((name) => !kept[name] && earlier.some(({ secrets }) => secrets[name])))
    throw new Refusal(
      'conflict',
      t(
        'The address or its protection has changed, so the earlier passwords and keys are not used. Enter them again.',
      ),
    )
  return {
    connection: { id, name, colour, address },
    secrets: { ...kept, ...given },
    names: [...new Set([...keeps, ...namesOf(given)])],
    hasNewSecrets: namesOf(given).length > 0,
  }
}
