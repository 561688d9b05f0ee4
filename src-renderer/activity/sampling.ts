import { call } from '../api/client'
import { whenConnected } from '../api/subscriptions'
import { useWorkspace } from '../shell/workspace'

/** Starts the readings of the current source, so that its charts have a past when they are first shown. */
export function useActivitySampling(): void {
  const { database, kind } = useWorkspace()
  if (kind !== 'snapshot') whenConnected(() => call('activity.watch', { source: database.source }))
}
