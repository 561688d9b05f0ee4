import { isIPv6 } from 'node:net'
import { splitInline } from '../../../engine'
import { t } from '../../../language'
import {
  serverAddress,
  type Endpoint,
  type ServerAddress,
  type ServerSecrets,
} from '../../api/server-address'

const longestUrl = 20_000

/** Its message never repeats any of the text, since a mistyped URL may have its password anywhere. */
export class UrlError extends Error {}

export interface ParsedUrl {
  address: ServerAddress
  secrets: ServerSecrets
}

/**
 * `redis[s]://user:password@host:port/db`, the same for `valkey`, `redis[s]+sentinel://…@host,host/master/db`,
 * a bare `host:port`, or a whole `redis-cli` command line.
 */
export function parseServerUrl(pasted: string): ParsedUrl {
  if (pasted.length > longestUrl) throw new UrlError(t('This is too long to be a server address.'))
  const text = unquoted(pasted.trim().replace(/^(\$ +|(export +)?[A-Z][A-Z_]*=(?=["']?[\w+]+:\/\/))/, ''))
  const parsed = /^(redis|valkey)-cli(\s|$)/.test(text) ? fromCommandLine(text) : fromUrl(text)
  if (!serverAddress.safeParse(parsed.address).success) throw malformed()
  return parsed
}

function fromUrl(text: string): ParsedUrl {
  const [prefix = '', scheme = 'redis'] = /^([a-z][\w+.-]*):\/\//i.exec(text) ?? []
  const [isKnown, secure, viaSentinel] = /^(?:redis|valkey)(s)?([+-]sentinel)?$/i.exec(scheme) ?? []
  if (!isKnown) throw new UrlError(t('A server URL starts with redis://, rediss:// or redis+sentinel://.'))
  const rest = text.slice(prefix.length)
  // A password may hold any character unescaped, so the last @ is the one that ends it.
  const at = rest.split(/[?&](?:password|sentinelPassword)=/, 1)[0]!.lastIndexOf('@')
  const [, hosts = '', path = '', search = ''] = /^([^/?#]*)([^?#]*)\??(.*)$/s.exec(rest.slice(at + 1))!
  const query = new Map(search.split('&').map((pair) => splitAt(pair, '=')))
  const [user, password] = loginOf(rest.slice(0, Math.max(0, at)))
  const [first, ...others] = hosts.split(',').map((host) => endpointOf(host, viaSentinel ? 26_379 : 6379))
  const segments = path.split('/').filter(Boolean).map(decoded)
  const name = viaSentinel && (query.get('sentinelMasterId') ?? segments.shift())
  if (viaSentinel && !name)
    throw new UrlError(t('A sentinel URL names its master, as in redis+sentinel://host:26379/mymaster.'))
  if (segments.length > 1 || (others.length > 0 && !viaSentinel)) throw malformed()
  const address: ServerAddress = {
    ...first!,
    db: databaseOf(segments[0] ?? query.get('db') ?? '0'),
    ...present({ username: user || query.get('username') }),
    ...(name && { sentinel: { name, others, ...present({ username: query.get('sentinelUsername') }) } }),
    ...((secure || asksForTls(query)) && { tls: { verify: true } }),
  }
  const secrets = {
    password: password || query.get('password'),
    sentinelPassword: query.get('sentinelPassword'),
  }
  return { address, secrets: present(secrets) }
}

/** However it is spelt, since a password would otherwise go out in the clear. */
function asksForTls(query: Map<string, string>): boolean {
  return [...query].some(([name, value]) => /^(ssl|tls)$/i.test(name) && !/^(false|no|off|0)$/i.test(value))
}

function fromCommandLine(text: string): ParsedUrl {
  const words = splitInline(Buffer.from(text).toString('latin1'))?.map((word) =>
    Buffer.from(word, 'latin1').toString(),
  )
  if (!words) throw malformed()
  const option = (...names: string[]): string | undefined => {
    const at = words.findIndex((word) => names.includes(word))
    return at < 0 ? undefined : words[at + 1]
  }
  const host = option('-h') ?? '127.0.0.1'
  const { address, secrets } = fromUrl(
    option('-u') ?? `${isIPv6(host) ? `[${host}]` : host}:${option('-p') ?? '6379'}`,
  )
  return {
    address: {
      ...address,
      db: databaseOf(option('-n') ?? String(address.db)),
      ...present({ username: option('--user') }),
      ...((address.tls || words.includes('--tls')) && {
        tls: { verify: !words.includes('--insecure'), ...present({ serverName: option('--sni') }) },
      }),
    },
    secrets: { ...secrets, ...present({ password: option('-a', '--pass') }) },
  }
}

/** A lone word is the password, as for redis-cli, which keeps it out of what is saved and shown. */
function loginOf(text: string): [user: string, password: string] {
  return text.includes(':') ? splitAt(text, ':') : ['', decoded(text)]
}

function endpointOf(text: string, usualPort: number): Endpoint {
  if (isIPv6(text)) return { host: text, port: usualPort }
  const [, bracketed, plain, digits] = /^(?:\[(.+)\]|([\p{L}\p{N}_.-]+))(?::(.*))?$/u.exec(text) ?? []
  const host = plain ?? decoded(bracketed ?? '')
  if (!plain && !isIPv6(host)) throw malformed()
  const port = digits ? Number(digits) : usualPort
  if (!/^\d*$/.test(digits ?? '') || port < 1 || port > 65_535)
    throw new UrlError(t('The port must be a number from 1 to 65535.'))
  return { host, port }
}

function databaseOf(text: string): number {
  if (!/^\d{1,9}$/.test(text))
    throw new UrlError(t('The database must be a number, as in redis://host:6379/0.'))
  return Number(text)
}

function splitAt(text: string, mark: string): [string, string] {
  const [head = '', ...tail] = text.split(mark)
  return [decoded(head), decoded(tail.join(mark))]
}

/** Text with a % that starts no escape was not encoded at all. */
function decoded(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

function unquoted(text: string): string {
  return /^(["'`]).*\1$|^<.*>$|^“.*”$/s.test(text) ? text.slice(1, -1).trim() : text
}

function present<Name extends string>(
  fields: Record<Name, string | undefined>,
): Partial<Record<Name, string>> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as Partial<
    Record<Name, string>
  >
}

function malformed(): UrlError {
  return new UrlError(
    t('This is not a server address. Write it as redis://user:password@host:6379/0, or as host:port.'),
  )
}
