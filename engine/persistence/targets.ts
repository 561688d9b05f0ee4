import { isValkey, Version } from './format'

/** The servers that a snapshot can be written for. */
export const TARGETS = {
  'redis-5': { name: 'Redis 5', version: Version.redis5 },
  'redis-7.0': { name: 'Redis 7.0', version: Version.redis70 },
  'redis-7.2': { name: 'Redis 7.2', version: Version.redis72 },
  'redis-7.4': { name: 'Redis 7.4', version: Version.redis74 },
  'redis-8.8': { name: 'Redis 8.8', version: Version.redis88 },
  'valkey-9': { name: 'Valkey 9', version: Version.valkey9 },
} as const

export type Target = keyof typeof TARGETS

/** Whether the target knows what a version of Redis's format brought. With no target, all of them are open. */
export function knows(target: Target | undefined, version: number): boolean {
  if (!target) return true
  const own = TARGETS[target].version
  return version <= (isValkey(own) ? Version.redis72 : own)
}
