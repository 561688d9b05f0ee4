import type { Bytes } from '../base/bytes'
import { isBareList } from './lua/internals'
import type { Stack } from './lua/stack'

/** Pushes a table of the words from `from` up to `to`. */
export function pushList(stack: Stack, words: readonly Bytes[], from: number, to: number): void {
  stack.pushTable(to - from)
  fill(stack, words, from, to)
}

function fill(stack: Stack, words: readonly Bytes[], from: number, to: number): void {
  for (let at = from; at < to; at++) {
    stack.pushBytes(words[at]!)
    stack.setItem(at - from + 1)
  }
}

/** `KEYS` or `ARGV`. Nothing of a script outlives its run, so the next can have the same table if it fits. */
export class ArgumentList {
  private handle: number | undefined = undefined

  /** `globals` is a handle of the table that holds the list as `name`. */
  constructor(
    private readonly globals: number,
    private readonly name: string,
  ) {}

  set(stack: Stack, words: readonly Bytes[], from: number, to: number): void {
    if (this.handle !== undefined) {
      stack.pushKept(this.handle)
      if (isBareList(stack, to - from)) {
        fill(stack, words, from, to)
        return stack.pop()
      }
      stack.pop()
      stack.release(this.handle)
    }
    stack.pushKept(this.globals)
    pushList(stack, words, from, to)
    stack.pushCopy(-1)
    this.handle = stack.keep()
    stack.setField(this.name)
    stack.pop()
  }
}
