import { Bytes } from '../../base/bytes'
import { matchesGlob } from '../../base/glob'

/** Redis commands that Keyglass leaves out, so that their error can say so. Names may be globs. */
export const UNSUPPORTED: Record<string, string> = {
  replication: 'REPLICAOF, SLAVEOF, PSYNC, FAILOVER',
  'moving keys between servers': 'MIGRATE, RESTORE-ASKING, TRIMSLOTS',
  'users other than the default one': 'ACL SETUSER, ACL DELUSER, ACL DRYRUN, ACL LOAD, ACL SAVE, ACL LOG',
  modules: 'MODULE LOAD, MODULE LOADEX, MODULE UNLOAD, BF.*, CF.*, CMS.*, FT.*, TDIGEST.*, TOPK.*, TS.*',
  'the JSON commands': 'JSON.*',
  arrays:
    'ARCOUNT, ARDEL, ARDELRANGE, ARGET, ARGETRANGE, ARGREP, ARINFO, ARINSERT, ARLASTITEMS, ARLEN, ARMGET, ARMSET, ' +
    'ARNEXT, AROP, ARRING, ARSCAN, ARSEEK, ARSET',
  'vector sets':
    'VADD, VCARD, VDIM, VEMB, VGETATTR, VINFO, VISMEMBER, VLINKS, VRANDMEMBER, VRANGE, VREM, VSETATTR, VSIM',
  "Redis's own diagnostics":
    'LATENCY, HOTKEYS, LOLWUT, MEMORY DOCTOR, MEMORY MALLOC-STATS, MEMORY PURGE, MEMORY STATS, COMMAND GETKEYSANDFLAGS',
}

/** A subcommand's name is like `acl|log`. */
export function unsupportedFeatureOf(name: string): string | undefined {
  const words = Bytes.of(name.toUpperCase().replace('|', ' '))
  const isAmong = (names: string): boolean =>
    names.split(', ').some((glob) => matchesGlob(Bytes.of(glob), words))
  return Object.keys(UNSUPPORTED).find((feature) => isAmong(UNSUPPORTED[feature]!))
}
