import { t } from '../../language'
import type {
  ConnectionColour,
  ConnectionDraft,
  SecretName,
  ShownConnection,
} from '../../src-main/api/connections'
import type { Endpoint, ServerAddress, ServerSecrets } from '../../src-main/api/server-address'

/** What the user sees in the fields. A part that is switched off keeps its text. */
export interface ConnectionForm {
  id: string | undefined
  name: string
  colour: ConnectionColour
  host: string
  port: string
  db: string
  username: string
  sentinel: { isOn: boolean; name: string; others: string; username: string }
  tls: { isOn: boolean; verify: boolean; ca: string; certificate: string; serverName: string }
  ssh: { isOn: boolean; host: string; port: string; username: string; hostKey: string }
  typed: ServerSecrets
  /** Where a secret that is not typed comes from. */
  origins: Partial<Record<SecretName, ShownConnection['secretsAre'] | 'url'>>
  pastedUrl: string
}

/** Its message says which field to mend. */
export class FormError extends Error {}

const usualAddress: ServerAddress = { host: '127.0.0.1', port: 6379, db: 0 }
const usualSentinelPort = '26379'

export function formOf(from?: ShownConnection): ConnectionForm {
  const { ssh, tls } = from?.address ?? usualAddress
  return {
    id: from?.id,
    name: from?.name ?? '',
    colour: from?.colour ?? 'blue',
    ...fieldsOf(from?.address ?? usualAddress),
    tls: {
      isOn: tls !== undefined,
      verify: tls?.verify ?? true,
      ca: tls?.ca ?? '',
      certificate: tls?.certificate ?? '',
      serverName: tls?.serverName ?? '',
    },
    ssh: {
      isOn: ssh !== undefined,
      host: ssh?.host ?? '',
      port: String(ssh?.port ?? 22),
      username: ssh?.username ?? '',
      hostKey: ssh?.hostKey ?? '',
    },
    typed: {},
    origins: Object.fromEntries(from?.secrets.map((name) => [name, from.secretsAre]) ?? []),
    pastedUrl: '',
  }
}

/** A URL says nothing of certificates or tunnels, so those stay. */
export function fillFromUrl(
  form: ConnectionForm,
  url: string,
  address: ServerAddress,
  secrets: SecretName[],
): void {
  const { tls } = address
  Object.assign(form, fieldsOf(address), { pastedUrl: url })
  Object.assign(form.tls, { isOn: tls !== undefined }, tls)
  for (const name of ['password', 'sentinelPassword'] as const) {
    form.typed[name] = undefined
    form.origins[name] = secrets.includes(name) ? 'url' : undefined
  }
}

export function forgetEarlierSecrets({ origins }: ConnectionForm): void {
  for (const name of namesFrom(origins, ['saved', 'held'])) origins[name] = undefined
}

/** Throws a `FormError`. */
export function draftOf(form: ConnectionForm): ConnectionDraft {
  const { id, name, colour, origins } = form
  const { isOn, name: master, others, username } = form.sentinel
  if (isOn && !optional(master) && (optional(others + username) ?? form.typed.sentinelPassword))
    throw new FormError(
      t('Name the master, or leave the sentinel’s other fields empty to choose from a list.'),
    )
  const fromUrl = namesFrom(origins, ['url'])
  return {
    id,
    name,
    colour,
    address: addressOf(form),
    typed: { ...form.typed },
    keeps: namesFrom(origins, ['saved', 'held', 'asked']),
    pasted: fromUrl.length > 0 ? { url: form.pastedUrl, secrets: fromUrl } : undefined,
  }
}

function namesFrom(origins: ConnectionForm['origins'], wanted: string[]): SecretName[] {
  return (Object.keys(origins) as SecretName[]).filter((name) => wanted.includes(origins[name] ?? ''))
}

function fieldsOf(
  address: ServerAddress,
): Pick<ConnectionForm, 'host' | 'port' | 'db' | 'username' | 'sentinel'> {
  const { host, port, db, username = '', sentinel } = address
  const others = sentinel?.others.map(
    ({ host, port }) => `${host.includes(':') ? `[${host}]` : host}:${port}`,
  )
  return {
    host,
    port: String(port),
    db: String(db),
    username,
    sentinel: {
      isOn: sentinel !== undefined,
      name: sentinel?.name ?? '',
      others: others?.join(', ') ?? '',
      username: sentinel?.username ?? '',
    },
  }
}

function addressOf({ host, port, db, username, sentinel, tls, ssh }: ConnectionForm): ServerAddress {
  if (!/^\d{0,9}$/.test(db.trim())) throw new FormError(t('The database must be a number.'))
  return {
    ...endpointOf(host, port),
    db: Number(db),
    username: optional(username),
    // Without a master's name, the sentinel is asked for those that it has.
    ...(sentinel.isOn &&
      optional(sentinel.name) && {
        sentinel: {
          name: sentinel.name.trim(),
          others: endpointsIn(sentinel.others),
          username: optional(sentinel.username),
        },
      }),
    ...(tls.isOn && {
      tls: {
        verify: tls.verify,
        ca: tls.ca || undefined,
        certificate: tls.certificate || undefined,
        serverName: optional(tls.serverName),
      },
    }),
    ...(ssh.isOn && { ssh: tunnelOf(ssh) }),
  }
}

function tunnelOf({ host, port, username, hostKey }: ConnectionForm['ssh']): ServerAddress['ssh'] {
  if (!optional(host) || !optional(username)) throw new FormError(t('An SSH tunnel needs a host and a user.'))
  return { ...endpointOf(host, port), username: username.trim(), hostKey: optional(hostKey) }
}

function endpointsIn(list: string): Endpoint[] {
  return (list.match(/[^\s,]+/g) ?? []).map((text) => {
    const [, host = text, port = usualSentinelPort] = /^(.*):(\d*)$/.exec(text) ?? []
    return endpointOf(host, port)
  })
}

/** A host is saved and shown, so a login must not pass for part of one. */
function endpointOf(hostText: string, portText: string): Endpoint {
  const host = hostText.trim().replace(/^\[(.*)\]$/, '$1')
  if (!/^([\p{L}\p{N}_.-]{1,255}|[\da-f.]*(:[\da-f.]*){2,7}(%\w+)?)$/iu.test(host))
    throw new FormError(
      t('A host is a name or an IP address, without a port. A whole URL goes in the first field.'),
    )
  const port = Number(portText)
  if (!/^\d+$/.test(portText.trim()) || port < 1 || port > 65_535)
    throw new FormError(t('The port must be a number from 1 to 65535.'))
  return { host, port }
}

function optional(text: string): string | undefined {
  return text.trim() || undefined
}
