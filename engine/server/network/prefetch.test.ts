import { expect, test } from 'vitest'
import { plain } from '../../testing/plain-reply'
import { createTestStore } from '../../testing/test-store'

const SIZE = 20_000
const numbers = Array.from({ length: SIZE }, (_, index) => index)

test('a pipeline on one large collection does what its commands do one at a time', async () => {
  const [pipelined, single] = [createTestStore(), createTestStore()]
  for (const { call } of [pipelined, single]) {
    call(['ZADD', 'z', ...numbers.flatMap((n) => [n % 500, n])])
    call(['HSET', 'h', ...numbers.flatMap((n) => [n, n])])
  }
  const scores = ['-inf', '-1', '0', '250', '499', '1e300', 'inf', 'nan', 'word', '']
  const commands = [
    ...numbers.slice(0, 200).map((n) => ['ZADD', 'z', scores[n % scores.length], n * 199]),
    ...[['ZADD', 'z'], ['ZCARD', 'z'], ['ZADD', 'z', 'XX', 3, 7], ['PING'], ['ZRANK', 'z', 7]],
    ...numbers.slice(0, 50).map((n) => (n % 5 === 0 ? ['HLEN', 'h'] : ['HSET', 'h', n * 999, 'x'])),
    ...numbers.slice(0, 200).map((n) => ['ZADD', 'z', (n * 7) % 500, n % 3 ? n : `new:${n}`]),
    ['ZRANGE', 'z', 0, -1, 'WITHSCORES'],
  ]
  const replies = await (await pipelined.connect()).pipeline(commands)
  expect(replies.map(plain)).toEqual(commands.map((words) => single.call(words)))
})
