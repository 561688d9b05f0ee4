import { Bytes } from '../base/bytes'
import type { ReplyWriter } from '../protocol/reply-writer'
import { truncateToInt64 } from './libraries/numbers'
import { hasHashPart } from './lua/internals'
import type { Stack } from './lua/stack'
import { COUNTED_MARK } from './reply-to-lua'

const DEEPEST_REPLY = 1000
const OK = Bytes.of('OK')

export interface ScriptError {
  message: string
  /** It came from a command, and the statistics have it already. */
  isCounted: boolean
}

/** Reads the `{err = …}` table on top. */
export function readError(stack: Stack): ScriptError {
  stack.pushField(-1, 'err')
  stack.pushField(-2, COUNTED_MARK)
  const error = { message: untilZero(stack.text(-2) ?? 'ERR unknown error'), isCounted: stack.boolean(-1) }
  stack.pop(2)
  return error
}

function untilZero(text: string): string {
  return text.split('\0', 1).join()
}

/** Where the result of a run goes. */
export interface Recipient {
  readonly reply: ReplyWriter
  /** What the script chose with `redis.setresp`. */
  readonly protocol: 2 | 3
  writeError(error: ScriptError): void
}

/** Turns what a script returned into a reply. */
export class LuaToReply {
  private readonly reply: ReplyWriter
  private deepest = DEEPEST_REPLY

  constructor(
    private readonly stack: Stack,
    private readonly recipient: Recipient,
  ) {
    this.reply = recipient.reply
  }

  /** Writes the value on top, and pops it. */
  write(depth: number): void {
    const { stack, reply } = this
    const type = stack.type(-1)
    if (type === 'string') reply.bulk(stack.bytes(-1)!)
    else if (type === 'number') reply.integer(truncateToInt64(stack.number(-1)))
    else if (type === 'table') this.table(depth + 1)
    else if (type === 'boolean' && this.recipient.protocol === 3) reply.boolean(stack.boolean(-1))
    else if (type === 'boolean' && stack.boolean(-1)) reply.integer(1)
    else reply.null()
    stack.pop()
  }

  private table(depth: number): void {
    const { stack } = this
    if (depth > this.deepest || !stack.api.lua_checkstack(stack.thread, 6)) {
      // It is probably a cycle, and following that down every other branch as well would never end.
      this.deepest = 0
      return this.recipient.writeError({ message: 'ERR reached lua stack limit', isCounted: false })
    }
    const { top } = stack
    const isWritten = hasHashPart(stack) && this.named(top, depth)
    stack.top = top
    if (!isWritten) this.array(depth)
  }

  /** Writes a table that stands for another type, and returns whether it is one. */
  private named(table: number, depth: number): boolean {
    const { stack, reply } = this
    const has = (name: string, type: string): boolean => {
      stack.top = table
      return stack.pushField(table, name) === type
    }
    if (has('err', 'string')) {
      stack.pop()
      this.recipient.writeError(readError(stack))
    } else if (has('ok', 'string')) this.status()
    else if (has('double', 'number')) reply.double(stack.number(-1))
    else if (has('big_number', 'string')) reply.bigNumber(stack.text(-1)!.replace(/[\r\n]/g, ' '))
    else if (
      has('verbatim_string', 'table') &&
      stack.pushField(-1, 'format') === 'string' &&
      stack.pushField(-2, 'string') === 'string'
    ) {
      reply.verbatim(stack.bytes(-1)!.toString(), untilZero(stack.text(-2)!).padEnd(3).slice(0, 3))
    } else if (has('map', 'table')) this.entries('map', depth)
    else if (has('set', 'table')) this.entries('set', depth)
    else return false
    return true
  }

  private status(): void {
    const { stack, reply } = this
    if (stack.bytes(-1)!.equals(OK)) reply.ok()
    else reply.status(untilZero(stack.text(-1)!))
  }

  private array(depth: number): void {
    const { stack } = this
    let length = 0
    for (; stack.pushItem(-1, length + 1) !== 'nil'; stack.pop()) length++
    stack.pop()
    this.reply.array(length)
    for (let position = 1; position <= length; position++) {
      stack.pushItem(-1, position)
      this.write(depth)
    }
  }

  private entries(kind: 'map' | 'set', depth: number): void {
    const { stack } = this
    let count = 0
    for (stack.pushNil(); stack.next(); stack.pop()) count++
    this.reply[kind](count)
    for (stack.pushNil(); stack.next();) {
      stack.pushCopy(-2)
      this.write(depth)
      if (kind === 'map') this.write(depth)
      else stack.pop()
    }
  }
}
