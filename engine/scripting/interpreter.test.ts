import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createTestStore } from '../testing/test-store'

const bytes = fc.uint8Array().map((array) => Buffer.from(array).toString('latin1'))

function createLua() {
  const store = createTestStore()
  return { ...store, run: (script, ...args) => store.call(['EVAL', script, 0, ...args]) }
}

test('Lua takes no memory until a script runs, and gives it back on a flush', () => {
  const { call, run } = createLua()
  const usedBytes = () => Number(/used_memory_lua:(\d+)/.exec(call('INFO memory'))[1])
  expect(usedBytes()).toBe(0)
  run('return 1')
  expect(usedBytes()).toBeGreaterThan(0)
  call('SCRIPT FLUSH')
  expect(usedBytes()).toBe(0)
})

test('any bytes come through the store and each library unchanged', () => {
  const { run } = createLua()
  const script = `
    redis.call('SET', 'key', ARGV[1])
    local text = cjson.decode(cjson.encode({redis.call('GET', 'key')}))[1]
    return (struct.unpack('Ic0', struct.pack('Ic0', #text, cmsgpack.unpack(cmsgpack.pack(text)))))`
  fc.assert(fc.property(bytes, (text) => void expect(run(script, text)).toBe(text)))
  const large = '\xff\0'.repeat(1e6)
  expect(run(script, large) === large).toBe(true)
})

test('integers of 53 bits stay exact', () => {
  const { run } = createLua()
  const script = `
    local n = tonumber(ARGV[1])
    return {n, string.format('%d', n), redis.call('ECHO', n), cmsgpack.unpack(cmsgpack.pack(n)),
      (struct.unpack('>i8', struct.pack('>i8', n))), tonumber(string.format('%x', math.abs(n)), 16)}`
  fc.assert(
    fc.property(fc.maxSafeInteger(), (n) => {
      expect(run(script, n)).toEqual([n, String(n), String(n), n, n, Math.abs(n)])
    }),
  )
})

test('bare %s and %d print as they do with a width of one', () => {
  const { run } = createLua()
  const script = `
    local n = ARGV[2] + 0
    return {string.format('<%s:%d>\\0', 'a' .. ARGV[1], n), string.format('<%1s:%1d>\\0', 'a' .. ARGV[1], n)}`
  const text = fc.string({ unit: fc.constantFrom(...'ab%\0\xff'), maxLength: 120, size: 'max' })
  fc.assert(
    fc.property(text, fc.double({ min: -1e20, max: 1e20, noNaN: true }), (text, n) => {
      const [bare, padded] = run(script, text, n)
      expect(bare).toBe(padded)
    }),
  )
})

test("cjson prints a number as Lua's own C library does", () => {
  const { run } = createLua()
  const script = `
    local json, n = cjson.new(), ARGV[1] / 10 ^ ARGV[2]
    json.encode_number_precision(ARGV[3] + 0)
    return {json.encode(n), string.format('%.' .. ARGV[3] .. 'g', n)}`
  const digits = fc.oneof(fc.integer({ min: -999, max: 999 }), fc.maxSafeInteger())
  fc.assert(
    fc.property(digits, fc.nat(12), fc.integer({ min: 1, max: 14 }), (...numbers) => {
      const [json, c] = run(script, ...numbers)
      expect(json).toBe(c)
    }),
    { numRuns: 500 },
  )
})

test.each([
  'ARGV.name = 1',
  'ARGV[3] = 1',
  'ARGV[100] = 1',
  'ARGV[1] = nil',
  'ARGV[2] = {} collectgarbage()',
  'setmetatable(ARGV, {__index = function() return 1 end})',
])('after %s the next script has only its own arguments', (change) => {
  const { run } = createLua()
  const script = 'local n = 0 for _ in pairs(ARGV) do n = n + 1 end return {n, ARGV[1], ARGV[2], ARGV[3]}'
  run(change, 'a', 'b')
  expect([run(script, 'c', 'd'), run(script, 'e')]).toEqual([
    [2, 'c', 'd'],
    [1, 'e'],
  ])
})

test('the garbage of many runs is collected', () => {
  const { run } = createLua()
  const kilobytes = Array.from({ length: 1000 }, (_, n) =>
    run("return collectgarbage('count')", String(n).padEnd(10_000)),
  )
  expect(Math.max(...kilobytes)).toBeLessThan(2048)
})

test('cjson reads what JavaScript writes, and the other way round', () => {
  const { run } = createLua()
  const script = `
    local json = cjson.new()
    json.decode_array_with_array_mt(true)
    return json.encode(json.decode(ARGV[1]))`
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(10)) : value)
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'grapheme' }), (value) => {
      const text = JSON.stringify(value, rounded)
      const reply = run(script, Buffer.from(text).toString('latin1'))
      expect(JSON.parse(Buffer.from(reply, 'latin1').toString())).toEqual(JSON.parse(text))
    }),
  )
})

test('the decoders refuse any input with a Lua error at worst', () => {
  const { run } = createLua()
  const script = `
    pcall(cjson.decode, ARGV[1]) pcall(cmsgpack.unpack, ARGV[1]) pcall(struct.unpack, ARGV[1], ARGV[1])
    return 'survived'`
  fc.assert(
    fc.property(fc.oneof(bytes, fc.string()), (text) => void expect(run(script, text)).toBe('survived')),
  )
})

test.each([
  'io',
  'require',
  'package',
  'debug',
  'dofile',
  'loadfile',
  'print',
  'getfenv',
  'setfenv',
  'newproxy',
])('a script has no %s', (name) =>
  expect(createLua().run(`return ${name}`).error).toContain(`nonexistent global variable '${name}'`),
)

test('bytecode is not loaded by any route', () => {
  const { run, call } = createLua()
  const bytecode = run('return string.dump(function() return 1 end)')
  expect(run(bytecode).error).toMatch(/^ERR Error compiling/)
  expect(run('return loadstring(ARGV[1]) == nil', bytecode)).toBe(1)
  expect(run('return load(function() return table.remove(ARGV) end) == nil', bytecode)).toBe(1)
  expect(call(['FUNCTION', 'LOAD', `#!lua name=a\n${bytecode}`]).error).toMatch(/^ERR Error compiling/)
})

test.each([
  'select(2, pairs(redis)).call = nil',
  'rawget(_G, "string").rep = nil',
  'getmetatable("").__index.rep = nil',
  'getmetatable(_G).__index = nil',
  'for _, value in next, _G do if value == cjson then value.encode = nil end end',
  'loadstring("leak = 1")()',
  'coroutine.wrap(function() leak = 1 end)()',
])('what scripts share cannot be changed by %s', (script) => {
  expect(createLua().run(script).error).toContain('Attempt to modify a readonly table')
})

test('a table that holds itself twice gives an error inside a reply of bounded size', () => {
  const reply = createLua().run('local a = {} a[1] = a a[2] = a return a')
  expect(reply.flat(Infinity)).toEqual(Array(1001).fill({ error: 'ERR reached lua stack limit' }))
})

test.each([
  [
    'runs out of memory',
    "local s = ('x'):rep(2^20) for i = 1, 4 do s = s .. s end return s" + ' .. s'.repeat(128),
    /not enough memory/,
  ],
  ['overflows the native stack', "return ('a'):rep(1e6):find(('a?'):rep(1e6))", /^ERR Lua could not go on/],
  [
    'nests JSON without limit',
    "cjson.decode_max_depth(1e9) return cjson.decode(('['):rep(1e6))",
    /too many nested/,
  ],
  ['nests MessagePack without limit', "return cmsgpack.unpack(('\\145'):rep(1e6))", /stack overflow/],
])('code that %s fails alone', (_, code, message) => {
  const { call, run } = createLua()
  const sha = call(['SCRIPT', 'LOAD', 'return 7'])
  call(['FUNCTION', 'LOAD', `#!lua name=a\nredis.register_function('bad', function() ${code} end)`])
  call(['FUNCTION', 'LOAD', `#!lua name=b\nredis.register_function('good', function() return 8 end)`])
  expect(run(code).error).toMatch(message)
  expect(call('FCALL bad 0').error).toMatch(message)
  expect([call(['EVALSHA', sha, 0]), call('FCALL good 0')]).toEqual([7, 8])
})

test("EVAL's scripts make room for newer ones, and those of SCRIPT LOAD stay", () => {
  const { call, run } = createLua()
  const shaOf = (script) => run('return redis.sha1hex(ARGV[1])', script)
  const loaded = call(['SCRIPT', 'LOAD', 'return 0'])
  for (let i = 1; i <= 600; i++) run(`return ${i}`, run('return "used"'))
  expect(
    call(['SCRIPT', 'EXISTS', loaded, shaOf('return "used"'), shaOf('return 1'), shaOf('return 600')]),
  ).toEqual([1, 1, 0, 1])
})

test('redis.log passes on notices and warnings', () => {
  const lines = []
  const { call } = createTestStore({ log: (line) => lines.push(line) })
  call(['EVAL', "redis.log(redis.LOG_DEBUG, 'quiet') redis.log(redis.LOG_WARNING, 'loud', 2)", 0])
  expect(lines).toEqual(['loud 2'])
})
