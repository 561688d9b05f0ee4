import { StreamValue } from '../../values/stream'
import type { Family } from '../table/command'
import { keysAfter } from '../table/key-specs'
import { logXadd, xadd, xsetid } from './adding'
import { logXautoclaim, logXclaim, xautoclaim, xclaim } from './claiming'
import { xack, xackdel, xdel, xdelex } from './deleting'
import { logXreadgroup, xreadgroup } from './group-reading'
import { xcfgset, xidmprecord } from './idempotence'
import { xnack, xpending } from './pending'
import { range, xread } from './reading'
import { logXtrim, xtrim } from './trimming'
import { xgroup } from './xgroup'
import { xinfo } from './xinfo'

const POLICY = '[KEEPREF | DELREF | ACKED]'
const TRIM = '<MAXLEN | MINID> [= | ~] threshold [LIMIT count]'
const IDS = 'IDS numids id [id ...]'
const STREAMS = 'STREAMS key [key ...] id [id ...]'

export const streams: Family = {
  group: 'stream',
  commands: [
    {
      syntax: `XADD key [NOMKSTREAM] ${POLICY} [IDMPAUTO pid | IDMP pid iid] [${TRIM}] <* | id> field value [field value ...]`,
      summary: 'Append an entry to a stream, and optionally trim it.',
      flags: ['write', 'denyoom', 'fast'],
      logged: logXadd,
      run: xadd,
    },
    {
      syntax: 'XLEN key',
      summary: 'Count the entries of a stream.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => reply.integer(db.read(args.at(1), StreamValue)?.length ?? 0),
    },
    {
      syntax: 'XRANGE key start end [COUNT count]',
      summary: 'Read the entries between two IDs, oldest first.',
      flags: ['readonly'],
      run: range('range'),
    },
    {
      syntax: 'XREVRANGE key end start [COUNT count]',
      summary: 'Read the entries between two IDs, newest first.',
      flags: ['readonly'],
      run: range('reverseRange'),
    },
    {
      syntax: `XREAD [COUNT count] [BLOCK milliseconds] ${STREAMS}`,
      summary: 'Read what follows an ID in each stream, or wait for it.',
      flags: ['readonly', 'blocking'],
      keys: [keysAfter('STREAMS', 1, 'half')],
      run: xread,
    },
    {
      syntax: 'XDEL key id [id ...]',
      summary: 'Delete entries, leaving them in pending lists.',
      flags: ['write', 'fast'],
      run: xdel,
    },
    {
      syntax: `XDELEX key ${POLICY} ${IDS}`,
      summary: 'Delete entries, choosing what that means for the groups.',
      flags: ['write', 'fast'],
      run: xdelex,
    },
    {
      syntax: `XTRIM key ${TRIM} ${POLICY}`,
      summary: 'Delete the oldest entries, down to a length or up to an ID.',
      flags: ['write'],
      logged: logXtrim,
      run: xtrim,
    },
    {
      syntax: 'XSETID key last-id [ENTRIESADDED entries-added] [MAXDELETEDID max-deleted-id]',
      summary: "Set a stream's last ID and its counters.",
      flags: ['write', 'denyoom', 'fast'],
      run: xsetid,
    },
    {
      syntax: 'XCFGSET key [IDMP-DURATION idmp-duration] [IDMP-MAXSIZE idmp-maxsize]',
      summary: 'Set how long, and how many, idempotent IDs a stream remembers.',
      flags: ['write', 'fast'],
      run: xcfgset,
    },
    {
      syntax: 'XIDMPRECORD key pid iid stream-id',
      summary: "Remember an existing entry under a producer's idempotent ID.",
      flags: ['write', 'denyoom', 'fast'],
      run: xidmprecord,
    },
    {
      syntax: `XREADGROUP GROUP group consumer [COUNT count] [BLOCK milliseconds] [CLAIM min-idle-time] [NOACK] ${STREAMS}`,
      summary: "Deliver a group's new entries to a consumer, or wait for some; or reread its pending ones.",
      flags: ['write', 'blocking'],
      keys: [keysAfter('STREAMS', 4, 'half')],
      logged: logXreadgroup,
      run: xreadgroup,
    },
    {
      syntax: 'XACK key group id [id ...]',
      summary: "Take entries off a group's pending list.",
      flags: ['write', 'fast'],
      run: xack,
    },
    {
      syntax: `XACKDEL key group ${POLICY} ${IDS}`,
      summary: 'Acknowledge entries and delete them.',
      flags: ['write', 'fast'],
      run: xackdel,
    },
    {
      syntax: `XNACK key group <SILENT | FAIL | FATAL> ${IDS} [RETRYCOUNT count] [FORCE]`,
      summary: 'Give pending entries back, for any consumer to claim at once.',
      flags: ['write', 'fast'],
      run: xnack,
    },
    {
      syntax: 'XPENDING key group [[IDLE min-idle-time] start end count [consumer]]',
      summary: 'Sum up or list the entries that a group has not acknowledged.',
      flags: ['readonly'],
      run: xpending,
    },
    {
      syntax:
        'XCLAIM key group consumer min-idle-time id [id ...] [IDLE ms] [TIME unix-time-milliseconds] [RETRYCOUNT count] [FORCE] [JUSTID] [LASTID lastid]',
      summary: 'Hand named pending entries to a consumer, if they have been idle long enough.',
      flags: ['write', 'fast'],
      logged: logXclaim,
      run: xclaim,
    },
    {
      syntax: 'XAUTOCLAIM key group consumer min-idle-time start [COUNT count] [JUSTID]',
      summary: 'Walk a pending list, handing long-idle entries to a consumer.',
      flags: ['write', 'fast'],
      logged: logXautoclaim,
      run: xautoclaim,
    },
    xgroup,
    xinfo,
  ],
}
