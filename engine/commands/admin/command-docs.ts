import type { ReplyTree } from '../../protocol/reply-writer'
import { Status } from '../../protocol/reply-writer'
import type { Command } from '../table/command'
import type { SyntaxNode } from '../table/syntax'

type ArgumentDocs = Record<string, ReplyTree> & { name: string }

const KEY_NAMES = ['key', 'newkey', 'source', 'destination', 'destkey', 'sourcekey']

/** A command's entry in COMMAND DOCS, from which redis-cli makes its hints and help. */
export function docsOf({ summary, group, parameters, subcommands }: Command): ReplyTree {
  const docs: Record<string, ReplyTree> = { summary, group }
  if (parameters.length > 0) docs.arguments = describeAll(parameters)
  if (subcommands.size > 0) {
    docs.subcommands = Object.fromEntries([...subcommands.values()].map((each) => [each.name, docsOf(each)]))
  }
  return docs
}

function describeAll(nodes: readonly SyntaxNode[]): ArgumentDocs[] {
  return nodes.map(describe)
}

function describe(node: SyntaxNode): ArgumentDocs {
  const docs = describeShape(node)
  const flags = [
    node.optional && 'optional',
    node.repeats && 'multiple',
    node.repeats && docs.token && 'multiple_token',
  ]
  const statuses = flags.flatMap((flag) => (typeof flag === 'string' ? [new Status(flag)] : []))
  return statuses.length > 0 ? { ...docs, flags: new Set(statuses) } : docs
}

function describeShape(node: SyntaxNode): ArgumentDocs {
  if ('name' in node) {
    const name = node.name.toLowerCase()
    if (node.kind === 'token') return { name, type: 'pure-token', display_text: name, token: node.name }
    return { name, type: KEY_NAMES.includes(name) ? 'key' : 'string', display_text: name }
  }
  const [first, second, ...rest] = node.parts
  // A token and its one value are a single argument, such as `EX seconds`.
  if (node.kind === 'sequence' && first?.kind === 'token' && !first.optional && second && rest.length === 0) {
    if (second.kind === 'value' && !second.optional && !second.repeats)
      return { ...describeShape(second), token: first.name }
  }
  const parts = describeAll(node.parts)
  const type = node.kind === 'choice' ? 'oneof' : 'block'
  return { name: `${parts[0]!.name}-${type}`, type, arguments: parts }
}
