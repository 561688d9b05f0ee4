/** Redis commands that Keyglass leaves out, so that their error can say so. Subcommands are like `acl|log`. */
export const UNSUPPORTED: Record<string, RegExp> = {
  replication: /^(replicaof|slaveof|psync|failover)$/,
  'moving keys between servers': /^(migrate|restore-asking|trimslots)$/,
  'users other than the default one': /^acl\|(setuser|deluser|dryrun|load|save|log)$/,
  modules: /^(module\|(load|loadex|unload)|(bf|cf|cms|ft|tdigest|topk|ts)\..+)$/,
  'the JSON commands': /^json\..+$/,
  arrays:
    /^ar(count|del|delrange|get|getrange|grep|info|insert|lastitems|len|mget|mset|next|op|ring|scan|seek|set)$/,
  'vector sets': /^v(add|card|dim|emb|getattr|info|ismember|links|randmember|range|rem|setattr|sim)$/,
  "Redis's own diagnostics":
    /^(latency|hotkeys|lolwut|memory\|(doctor|malloc-stats|purge|stats)|command\|getkeysandflags)$/,
}

export function unsupportedFeatureOf(name: string): string | undefined {
  return Object.keys(UNSUPPORTED).find((feature) => UNSUPPORTED[feature]!.test(name.toLowerCase()))
}
