import type { LibraryFunction } from '../../commands/scripting/services'
import { checkName, SCRIPT_FLAGS } from '../flags'
import type { Stack } from '../lua/stack'
import { refuse } from './redis'

/** Reads the arguments of `redis.register_function`, and leaves the callback on top. */
export function readRegistration(stack: Stack): LibraryFunction {
  if (stack.top < 1 || stack.top > 2) refuse('wrong number of arguments to redis.register_function')
  const registered = stack.top === 1 ? readNamed(stack) : readPositional(stack)
  checkName(registered.name)
  return registered
}

function readPositional(stack: Stack): LibraryFunction {
  const name = stack.text(1) ?? refuse('first argument to redis.register_function must be a string')
  if (stack.type(2) !== 'function') refuse('second argument to redis.register_function must be a function')
  return { name, description: null, flags: [] }
}

function readNamed(stack: Stack): LibraryFunction {
  if (stack.type(1) !== 'table') {
    refuse(
      'calling redis.register_function with a single argument is only applicable to Lua table (representing named arguments).',
    )
  }
  const mustBe = (argument: string, type: string): never =>
    refuse(`${argument} argument given to redis.register_function must be a ${type}`)
  let name: string | undefined
  let description: string | null = null
  let flags: string[] = []
  // The callback will take the place of this nil.
  stack.pushNil()
  stack.pushCopy(1)
  for (stack.pushNil(); stack.next(); stack.pop()) {
    stack.pushCopy(-2)
    const key =
      stack.text(-1) ?? refuse('named argument key given to redis.register_function is not a string')
    stack.pop()
    const argument = key.toLowerCase()
    if (argument === 'function_name') name = stack.text(-1) ?? mustBe(argument, 'string')
    else if (argument === 'description') description = stack.text(-1) ?? mustBe(argument, 'string')
    else if (argument === 'flags') flags = readFlags(stack)
    else if (argument === 'callback') {
      if (stack.type(-1) !== 'function') mustBe(argument, 'function')
      stack.pushCopy(-1)
      stack.replace(2)
    } else refuse('unknown argument given to redis.register_function')
  }
  stack.top = 2
  if (name === undefined) refuse('redis.register_function must get a function name argument')
  if (stack.isAbsent(2)) refuse('redis.register_function must get a callback argument')
  return { name, description, flags }
}

function readFlags(stack: Stack): string[] {
  if (stack.type(-1) !== 'table') {
    refuse('flags argument to redis.register_function must be a table representing function flags')
  }
  const given: string[] = []
  for (; stack.pushItem(-1, given.length + 1) !== 'nil'; stack.pop())
    given.push(stack.text(-1)?.toLowerCase() ?? '')
  stack.pop()
  if (given.some((flag) => !SCRIPT_FLAGS.includes(flag))) refuse('unknown flag given')
  return SCRIPT_FLAGS.filter((flag) => given.includes(flag))
}
