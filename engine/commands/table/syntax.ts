/**
 * One part of a command's syntax line. Upper-case words are tokens and lower-case ones are values;
 * `[a]` is optional, `<a | b>` is a choice, and `a [a ...]` or `[a ...]` repeats.
 */
export type SyntaxNode = { optional: boolean; repeats: boolean } & (
  { kind: 'token' | 'value'; name: string } | { kind: 'sequence' | 'choice'; parts: SyntaxNode[] }
)

export function parseSyntax(syntax: string): SyntaxNode[] {
  const words = syntax.match(/[[\]<>|]|[^\s[\]<>|]+/g) ?? []
  let at = 0

  function sequence(): { parts: SyntaxNode[]; repeats: boolean } {
    const parts: SyntaxNode[] = []
    let repeats = false
    for (let word = words[at]; word !== undefined && !']>|'.includes(word); word = words[at]) {
      at++
      if (word === '...') repeats = true
      else if (word === '[' || word === '<') foldRepeat(parts, group(word === '['))
      else
        parts.push({
          kind: word === word.toUpperCase() ? 'token' : 'value',
          name: word,
          optional: false,
          repeats: false,
        })
    }
    return { parts, repeats }
  }

  function group(optional: boolean): SyntaxNode {
    const choices = [sequence()]
    while (words[at++] === '|') choices.push(sequence())
    const nodes = choices.map(({ parts }) => single(parts))
    const node: SyntaxNode =
      nodes.length === 1 ? nodes[0]! : { kind: 'choice', parts: nodes, optional, repeats: false }
    return { ...node, optional, repeats: node.repeats || choices.some(({ repeats }) => repeats) }
  }

  return sequence().parts
}

function single(parts: SyntaxNode[]): SyntaxNode {
  return parts.length === 1 ? parts[0]! : { kind: 'sequence', parts, optional: false, repeats: false }
}

/** Adds `node`, or, where it is the `[a b ...]` of `a b [a b ...]`, marks what came before as repeating. */
function foldRepeat(parts: SyntaxNode[], node: SyntaxNode): void {
  const once = { ...node, optional: false, repeats: false }
  const count = node.kind === 'sequence' ? node.parts.length : 1
  if (node.repeats && spelling(single(parts.slice(-count))) === spelling(once)) {
    parts.splice(-count, count, { ...once, repeats: true })
  } else parts.push(node)
}

function spelling(node: SyntaxNode): string {
  return 'name' in node ? node.name : `(${node.parts.map(spelling).join(node.kind === 'choice' ? '|' : ' ')})`
}

/** As COMMAND gives it: the number of words, or its negative when that is only the least. */
export function arityOf(parts: SyntaxNode[]): number {
  const node = single(parts)
  const least = wordCount(node, Math.min)
  return wordCount(node, Math.max) === least ? least : -least
}

function wordCount(node: SyntaxNode, extreme: (...counts: number[]) => number): number {
  const counts = 'name' in node ? [1] : node.parts.map((part) => wordCount(part, extreme))
  const once = node.kind === 'choice' ? extreme(...counts) : counts.reduce((sum, count) => sum + count, 0)
  return extreme(node.optional ? 0 : once, node.repeats ? Infinity : once)
}
