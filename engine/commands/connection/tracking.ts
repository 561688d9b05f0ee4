import { CommandError } from '../../base/command-error'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { TrackingOptions } from '../services'
import type { CommandDefinition } from '../table/command'

const FLAGS = ['noscript', 'loading', 'stale'] as const
const AFTER_RESTART =
  'before disabling tracking for this client, and then re-enabling it with a different mode.'
const SWITCHES = ['BCAST', 'OPTIN', 'OPTOUT', 'NOLOOP']

export const trackingCommands: CommandDefinition[] = [
  {
    syntax:
      'CLIENT TRACKING <ON | OFF> [REDIRECT client-id] [PREFIX prefix ...] [BCAST] [OPTIN] [OPTOUT] [NOLOOP]',
    summary: 'Be told when keys change, so as to keep a cache of them.',
    flags: FLAGS,
    run: setTracking,
  },
  {
    syntax: 'CLIENT CACHING <YES | NO>',
    summary: 'Say whether the keys of the next command are tracked, in OPTIN or OPTOUT mode.',
    flags: FLAGS,
    run: makeException,
  },
  {
    syntax: 'CLIENT GETREDIR',
    summary: 'Name the connection that gets the invalidations: 0 for this one, -1 without tracking.',
    flags: FLAGS,
    run: ({ client, reply }) => reply.integer(client.tracking?.redirect ?? -1),
  },
  {
    syntax: 'CLIENT TRACKINGINFO',
    summary: 'Describe how this connection tracks keys.',
    flags: FLAGS,
    run: describeTracking,
  },
]

function setTracking({ args, client, server, reply }: CommandContext): void {
  const switches = new Set<string>()
  const prefixes: string[] = []
  let redirect = 0
  for (let i = 3; args.has(i); i++) {
    const option = args.keyword(i)
    if (SWITCHES.includes(option)) switches.add(option)
    else if (option === 'PREFIX' && args.has(i + 1)) prefixes.push(args.at(++i).toString())
    else if (option === 'REDIRECT' && args.has(i + 1)) {
      if (redirect !== 0) throw new CommandError('ERR A client can only redirect to a single other client')
      redirect = args.integer(++i)
      if (!server.clients.has(redirect))
        throw new CommandError('ERR The client ID you want redirect to does not exist')
    } else throw syntaxError
  }
  if (args.keyword(2) === 'OFF') server.tracking.stop(client)
  else if (args.keyword(2) === 'ON') {
    const mode = chooseMode(switches, prefixes, client.tracking?.mode)
    const earlier = client.tracking?.prefixes ?? []
    checkOverlap(prefixes, earlier)
    const added = mode === 'broadcast' && prefixes.length === 0 ? [''] : prefixes
    server.tracking.start(client, {
      mode,
      prefixes: [...new Set([...earlier, ...added])].sort(),
      redirect,
      redirectIsBroken: false,
      noLoop: switches.has('NOLOOP'),
      exceptionLasts: 0,
    })
  } else throw syntaxError
  reply.ok()
}

function chooseMode(
  switches: Set<string>,
  prefixes: string[],
  current?: TrackingOptions['mode'],
): TrackingOptions['mode'] {
  const [broadcast, optIn, optOut] = SWITCHES.map((name) => switches.has(name))
  if (!broadcast && prefixes.length > 0)
    throw new CommandError('ERR PREFIX option requires BCAST mode to be enabled')
  if (current && (current === 'broadcast') !== broadcast) {
    throw new CommandError(`ERR You can't switch BCAST mode on/off ${AFTER_RESTART}`)
  }
  if (broadcast && (optIn || optOut))
    throw new CommandError('ERR OPTIN and OPTOUT are not compatible with BCAST')
  if (optIn && optOut) throw new CommandError("ERR You can't specify both OPTIN mode and OPTOUT mode")
  if ((optIn && current === 'optout') || (optOut && current === 'optin')) {
    throw new CommandError(`ERR You can't switch OPTIN/OPTOUT mode ${AFTER_RESTART}`)
  }
  return broadcast ? 'broadcast' : optIn ? 'optin' : optOut ? 'optout' : 'default'
}

function checkOverlap(prefixes: string[], earlier: string[]): void {
  for (const [index, prefix] of prefixes.entries()) {
    for (const [kind, others] of Object.entries({
      'an existing': earlier,
      'another provided': prefixes.slice(index + 1),
    })) {
      const other = others.find((candidate) => candidate.startsWith(prefix) || prefix.startsWith(candidate))
      if (other === undefined) continue
      throw new CommandError(
        `ERR Prefix '${prefix}' overlaps with ${kind} prefix '${other}'. Prefixes for a single client must not overlap.`,
      )
    }
  }
}

function makeException({ args, client: { tracking }, reply }: CommandContext): void {
  if (!tracking) {
    throw new CommandError(
      'ERR CLIENT CACHING can be called only when the client is in tracking mode with OPTIN or OPTOUT mode enabled',
    )
  }
  const answer = args.keyword(2)
  if (answer !== 'YES' && answer !== 'NO') throw syntaxError
  const mode = answer === 'YES' ? 'OPTIN' : 'OPTOUT'
  if (tracking.mode !== mode.toLowerCase()) {
    throw new CommandError(
      `ERR CLIENT CACHING ${answer} is only valid when tracking is enabled in ${mode} mode.`,
    )
  }
  tracking.exceptionLasts = 2
  reply.ok()
}

function describeTracking({ client: { tracking }, reply }: CommandContext): void {
  const hasException = (tracking?.exceptionLasts ?? 0) > 0
  const flags = Object.entries({
    [tracking ? 'on' : 'off']: true,
    bcast: tracking?.mode === 'broadcast',
    optin: tracking?.mode === 'optin',
    optout: tracking?.mode === 'optout',
    [tracking?.mode === 'optin' ? 'caching-yes' : 'caching-no']: hasException,
    noloop: tracking?.noLoop,
    broken_redirect: tracking?.redirectIsBroken,
  }).flatMap(([flag, isOn]) => (isOn ? [flag] : []))
  reply.tree({
    flags: new Set(flags),
    redirect: tracking?.redirect ?? -1,
    prefixes: tracking?.prefixes ?? [],
  })
}
