import { createHash } from 'node:crypto'
import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { formatDouble } from '../../base/double'
import { formatInt64 } from '../../base/int64'
import { REDIS_VERSION } from '../../base/versions'
import type { HostFunction, Stack } from '../lua/stack'
import { pushCountedError, ReplyToLua } from '../reply-to-lua'

/** The store, as a running script reaches it. */
export interface CommandRunner {
  /** Of the replies that `call` returns. */
  protocol: 2 | 3
  /** Returns the reply in RESP, good until the next call. A refusal is an error reply too. */
  call(words: Bytes[]): Bytes
  /** Whether the command exists, and takes so many words. */
  check(words: Bytes[]): 'valid' | 'unknown' | 'arity'
}

type Fields = Record<string, HostFunction | string | number>

const ERROR_MARKER = 0x2d
const LOG_LEVELS = { LOG_DEBUG: 0, LOG_VERBOSE: 1, LOG_NOTICE: 2, LOG_WARNING: 3 }
const REPLICATION = { REPL_NONE: 0, REPL_AOF: 1, REPL_SLAVE: 2, REPL_REPLICA: 2, REPL_ALL: 3 }

export function sha1Hex(bytes: Bytes): string {
  return createHash('sha1').update(bytes.view()).digest('hex')
}

/** The part of `redis` that a library also has while it loads. */
export function basicApi(log: (message: string) => void): Fields {
  return {
    ...LOG_LEVELS,
    REDIS_VERSION,
    REDIS_VERSION_NUM: REDIS_VERSION.split('.').reduce((total, part) => total * 256 + Number(part), 0),
    log: (stack) => {
      if (stack.top < 2) refuse('redis.log() requires two arguments or more.')
      if (!stack.api.lua_isnumber(stack.thread, 1)) refuse('First argument must be a number (log level).')
      const level = Math.trunc(stack.number(1))
      if (!Object.values(LOG_LEVELS).includes(level)) refuse('Invalid log level.')
      const words = Array.from({ length: stack.top - 1 }, (_, i) => stack.text(i + 2))
      if (level >= LOG_LEVELS.LOG_NOTICE) log(words.filter((word) => word !== undefined).join(' '))
      return 0
    },
  }
}

/** The rest of `redis`. `runner` throws unless a script is running. */
export function commandApi(runner: () => CommandRunner): Fields {
  const call = (stack: Stack, raises: boolean): number => {
    const words = readWords(stack)
    stack.top = 0
    if (typeof words === 'string') stack.pushError(`ERR ${words}`)
    else {
      const reply = runner().call(words)
      if (reply.at(0) !== ERROR_MARKER) {
        new ReplyToLua(stack, reply).push()
        return 1
      }
      pushCountedError(stack, reply.slice(1, reply.length - 2).toString())
    }
    return raises ? stack.raise() : 1
  }
  return {
    ...REPLICATION,
    call: (stack) => call(stack, true),
    pcall: (stack) => call(stack, false),
    error_reply: replyMaker('err', withErrorCode),
    status_reply: replyMaker('ok', (text) => text),
    sha1hex: (stack) => {
      if (stack.top !== 1) refuse('wrong number of arguments')
      stack.pushText(sha1Hex(stack.bytes(1) ?? Bytes.empty))
      return 1
    },
    setresp: (stack) => {
      if (stack.top !== 1) refuse('redis.setresp() requires one argument.')
      const protocol = Math.trunc(stack.number(1))
      runner().protocol = protocol === 2 || protocol === 3 ? protocol : refuse('RESP version must be 2 or 3.')
      return 0
    },
    // There is neither a replica nor an append-only file for the choice to act on.
    set_repl: (stack) => {
      if (stack.top !== 1) refuse('redis.set_repl() requires one argument.')
      if (!Object.values(REPLICATION).includes(Math.trunc(stack.number(1)))) {
        refuse('Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE.')
      }
      return 0
    },
    acl_check_cmd: (stack) => {
      const words = readWords(stack)
      const verdict = typeof words === 'string' ? refuse(words) : runner().check(words)
      if (verdict === 'unknown') refuse('Invalid command passed to redis.acl_check_cmd()')
      if (verdict === 'arity') refuse('Wrong number of args for redis.acl_check_cmd()')
      // The one user may run everything.
      stack.pushBoolean(true)
      return 1
    },
  }
}

/** What only EVAL's scripts have. The last two answer as they do outside Redis's debugger. */
export const evalApi: Fields = {
  replicate_commands: answering(true),
  breakpoint: answering(false),
  debug: () => 0,
}

function answering(answer: boolean): HostFunction {
  return (stack) => {
    stack.pushBoolean(answer)
    return 1
  }
}

export function refuse(reason: string): never {
  throw new CommandError(`ERR ${reason}`)
}

/** The arguments as a command, or what is wrong with them. */
function readWords(stack: Stack): Bytes[] | string {
  const count = stack.top
  if (count === 0) return 'Please specify at least one argument for this redis lib call'
  const words = new Array<Bytes>(count)
  for (let index = 1; index <= count; index++) {
    const type = stack.type(index)
    if (type === 'string') words[index - 1] = stack.bytes(index)!.copy()
    else if (type === 'number') {
      const value = stack.number(index)
      words[index - 1] = Number.isSafeInteger(value) ? formatInt64(value + 0) : Bytes.of(formatDouble(value))
    } else return 'Lua redis lib command arguments must be strings or integers'
  }
  return words
}

function replyMaker(field: 'ok' | 'err', tidy: (text: string) => string): HostFunction {
  return (stack) => {
    if (stack.top !== 1 || stack.type(1) !== 'string')
      stack.pushError('ERR wrong number or type of arguments')
    else {
      stack.pushText(tidy(stack.text(1)!))
      stack.wrap(field)
    }
    return 1
  }
}

/** The first of several words is taken for the code. */
function withErrorCode(text: string): string {
  const message = text.split('\0', 1).join().replace(/^-/, '')
  const space = message.indexOf(' ')
  const code = space < 0 ? 'ERR' : message.slice(0, space)
  return `${code} ${message.slice(space + 1).replace(/^[\r\n]+|(?<![\r\n])[\r\n]+$/g, '')}`
}
