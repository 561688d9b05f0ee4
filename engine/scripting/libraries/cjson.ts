import { constants } from 'node:buffer'
import type { Sandbox } from '../lua/sandbox'
import { GLOBALS, type Stack } from '../lua/stack'
import { JsonDecoder } from './json-decoder'
import { JsonEncoder } from './json-encoder'
import { ARRAY_MARK, JsonOptions } from './json-options'

const INT32_MAX = 2 ** 31 - 1
const FIRST_UPVALUE = GLOBALS - 1

/** One argument of a function that sets options: it reads a new value, if there is one, and pushes the present one. */
type Setting = (stack: Stack, index: number, options: JsonOptions) => void

type NameOf<Value> = {
  [Name in keyof JsonOptions]: JsonOptions[Name] extends Value ? Name : never
}[keyof JsonOptions]

function integer(name: NameOf<number>, least: number, most = INT32_MAX): Setting {
  return (stack, index, options) => {
    const value = stack.integerArgument(index, options[name])
    if (!(value >= least && value <= most))
      stack.failArgument(1, `expected integer between ${least} and ${most}`)
    stack.pushNumber((options[name] = value))
  }
}

function choice(name: NameOf<boolean | 'null'>, takesNull = false): Setting {
  return (stack, index, options) => {
    let value = options[name]
    if (stack.type(index) === 'boolean') value = stack.boolean(index)
    else if (!stack.isAbsent(index)) {
      const word = stack.bytesArgument(index).excerpt(256)
      if (word === 'on' || word === 'off') value = word === 'on'
      else value = word === 'null' && takesNull ? word : stack.failArgument(index, `invalid option '${word}'`)
    }
    Object.assign(options, { [name]: value })
    if (value === 'null') stack.pushText(value)
    else stack.pushBoolean(value)
  }
}

const SETTINGS: Record<string, Setting[]> = {
  encode_sparse_array: [choice('convertsSparse'), integer('sparseRatio', 0), integer('sparseSafeLength', 0)],
  encode_max_depth: [integer('encodeDepth', 1)],
  decode_max_depth: [integer('decodeDepth', 1)],
  encode_number_precision: [integer('precision', 1, 14)],
  encode_keep_buffer: [choice('keepsBuffer')],
  encode_invalid_numbers: [choice('encodesInvalidNumbers', true)],
  decode_invalid_numbers: [choice('decodesInvalidNumbers')],
  decode_array_with_array_mt: [choice('marksArrays')],
}

/**
 * Pushes the `cjson` table. Each table from `cjson.new` has options of its own. They are kept in Lua, as a
 * string that its functions share, so that they are collected with it.
 */
export function pushCjson(main: Stack, sandbox: Sandbox): void {
  main.pushBoolean(true)
  main.wrap(ARRAY_MARK)
  sandbox.freeze()
  const arrayMark = main.keep()

  let last = { text: '', options: new JsonOptions() }
  const optionsOf = (stack: Stack): JsonOptions => {
    stack.pushItem(FIRST_UPVALUE, 1)
    const text = stack.text(-1) ?? ''
    stack.pop()
    if (text !== last.text)
      last = { text, options: text ? (JSON.parse(text) as JsonOptions) : new JsonOptions() }
    return last.options
  }

  const functions = new Map<string, number>()
  const add = (name: string, run: (stack: Stack) => number): void => {
    functions.set(name, main.addFunction(run))
  }
  const pushInstance = (stack: Stack): number => {
    stack.pushTable()
    stack.pushTable()
    for (const [name, pointer] of functions) {
      stack.pushCopy(-2)
      stack.api.lua_pushcclosure(stack.thread, pointer, 1)
      stack.setField(name)
    }
    stack.replace(-2)
    stack.api.lua_pushlightuserdata(stack.thread, 0)
    stack.setField('null')
    stack.define({ _NAME: 'cjson', _VERSION: '2.1.0' })
    return 1
  }

  add('new', pushInstance)
  add('encode', (stack) => {
    if (stack.top !== 1) stack.failArgument(1, 'expected 1 argument')
    const encoder = new JsonEncoder(stack, optionsOf(stack))
    encoder.value(0)
    stack.pushBytes(encoder.finish())
    return 1
  })
  add('decode', (stack) => {
    if (stack.top !== 1) stack.failArgument(1, 'expected 1 argument')
    if (stack.bytesArgument(1).length > constants.MAX_STRING_LENGTH) stack.failArgument(1, 'string too long')
    const source = stack.bytesArgument(1).copy()
    new JsonDecoder(stack, optionsOf(stack), source, (target) => target.pushKept(arrayMark)).decode()
    return 1
  })
  for (const [name, settings] of Object.entries(SETTINGS)) {
    add(name, (stack) => {
      if (stack.top > settings.length) stack.failArgument(settings.length + 1, 'found too many arguments')
      stack.top = settings.length
      const options = Object.assign(new JsonOptions(), optionsOf(stack))
      settings.forEach((setting, index) => setting(stack, index + 1, options))
      stack.pushText(JSON.stringify(options))
      stack.api.lua_rawseti(stack.thread, FIRST_UPVALUE, 1)
      return settings.length
    })
  }
  pushInstance(main)
}
