import type { FeedName, trafficMethods } from '../../api/traffic'
import type { Source } from '../../sources/source'
import type { Handlers } from '../handlers'
import { PerSource } from '../per-source'
import type { Sources } from '../sources'
import { commandFeed, commandFilter, commandRow } from './commands'
import { messageFeed, messageFilter, messageRow } from './messages'
import { Recording, type Feed, type Slot } from './recording'
import { listSubscriptions } from './subscriptions'
import { refuseCostlyFilter } from './text-filter'

/** As much of a row's text as the widest window shows. */
const longestInPage = 400

export function trafficHandlers(sources: Sources): Handlers<typeof trafficMethods> {
  function recordings<Seen, Kept extends Seen & Slot<Seen>>(
    feed: FeedName,
    feedOf: (source: Source) => Feed<Seen, Kept>,
  ): PerSource<Recording<Seen, Kept>> {
    return new PerSource(
      (window, source) =>
        new Recording(feedOf(sources.get(source)), () => window.emit('traffic.changed', { source, feed })),
    )
  }
  const commands = recordings('commands', commandFeed)
  const messages = recordings('messages', messageFeed)
  const byFeed = { commands, messages }

  return {
    'traffic.listen': async ({ source, feed, listens }, window) => {
      await byFeed[feed].get(window, source).listen(listens)
      return null
    },
    'traffic.filter': ({ source, feed, terms, channels }, window) => {
      refuseCostlyFilter([...terms, ...channels])
      if (feed === 'commands') commands.get(window, source).matches = commandFilter(terms)
      else messages.get(window, source).matches = messageFilter(terms, channels)
      return null
    },
    'traffic.clear': ({ source, feed }, window) => {
      byFeed[feed].get(window, source).clear()
      return null
    },
    'monitor.rows': ({ source, range, anchor }, window) => {
      const page = commands.get(window, source).page(range, anchor)
      return { ...page, rows: page.rows.map((kept) => commandRow(kept, longestInPage)) }
    },
    'monitor.row': ({ source, id }, window) => commandRow(commands.get(window, source).find(id)),
    'pubsub.rows': ({ source, range, anchor }, window) => {
      const page = messages.get(window, source).page(range, anchor)
      return { ...page, rows: page.rows.map((kept) => messageRow(kept, longestInPage)) }
    },
    'pubsub.row': ({ source, id }, window) => messageRow(messages.get(window, source).find(id)),
    'pubsub.subscriptions': ({ source }) => listSubscriptions(sources.get(source)),
    'pubsub.publish': async ({ source, channel, message, isSharded }) => ({
      receivers: Number(
        await sources.get(source).run(0, [isSharded ? 'SPUBLISH' : 'PUBLISH', channel, message]),
      ),
    }),
  }
}
