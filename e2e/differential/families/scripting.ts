import { createHash } from 'node:crypto'
import type { Dice } from '../dice'
import type { Family } from '../family'

const quote = (text: string) =>
  `"${text.replace(/[^\w ]/g, (byte) => `\\${String(byte.charCodeAt(0)).padStart(3, '0')}`)}"`
const list = (dice: Dice, least: number, most: number, make: () => string) =>
  dice.repeat(least, most, make).join()

function number(dice: Dice): string {
  return dice.pick(
    String(dice.integer()),
    String(dice.integer()),
    String(dice.between(-70_000, 70_000)),
    String(dice.between(-1e6, 1e6) / dice.pick(2, 3, 1000, 1e9)),
    `${dice.between(1, 999)}e${dice.between(-25, 25)}`,
    dice.pick(
      '1798733970123',
      '123456789012345',
      '2^53-1',
      '2^63',
      '2^64',
      '1/0',
      '-1/0',
      '0.1',
      '255',
      '65536',
    ),
  )
}

/** Any Lua value. Redis hashes long strings in its own way, so tables get short names. */
function value(dice: Dice, depth = 0): string {
  const inner = () => value(dice, depth + 1)
  const scalar = () =>
    dice.pick(number(dice), quote(dice.text()), quote('/"\\\n\x7f\x01\xc3\xa9'), 'true', 'false')
  if (depth > 2 || dice.chance(0.45))
    return dice.chance(0.07) ? dice.pick('nil', 'cjson.null', 'type') : scalar()
  return dice.pick(
    () => `{${list(dice, 0, 4, inner)}}`,
    () => `{${list(dice, 14, 18, scalar)}}`,
    () => `{${list(dice, 1, 4, () => `${dice.pick('a', 'b', 'id', 'name')}=${inner()}`)}}`,
    () => `{${list(dice, 1, 3, () => `[${dice.pick(1, 2, 3, 9, 40, 0, 1.5, 'true')}]=${inner()}`)}}`,
    () => `{${dice.pick('ok', 'err', 'double', 'big_number', 'map', 'set')}=${inner()}}`,
    () => `{verbatim_string={format=${quote(dice.pick('txt', 'md', 'html'))},string=${scalar()}}}`,
  )()
}

function json(dice: Dice, depth = 0): string {
  const scalars = [
    'null',
    'true',
    'false',
    '"a"',
    '""',
    '1',
    '-0',
    '2.5e3',
    '1798733970123',
    '"\\u00e9\\n\\/"',
    '"\\ud83d\\ude00"',
  ]
  const faults = [
    '',
    ' ',
    ',',
    ']',
    '}',
    ':',
    '"',
    '"\\q"',
    '"\\ud83d"',
    '"\\u12"',
    '01',
    '+1',
    '-',
    '1e',
    '0x1F',
    'Infinity',
    'nul',
    '.5',
  ]
  if (dice.chance(0.06)) return dice.pick(...faults)
  if (depth > 2 || dice.chance(0.4)) return dice.pick(...scalars)
  if (dice.chance(0.5)) return `[ ${list(dice, 0, 3, () => json(dice, depth + 1))}]`
  return `{${list(dice, 0, 3, () => `"${dice.pick('a', 'b', 'c')}" :${json(dice, depth + 1)}`)}}`
}

function command(dice: Dice): string {
  const text = () => (dice.chance(0.5) ? number(dice) : quote(dice.text()))
  return dice.pick(
    `'SET',KEYS[1],${text()}`,
    `'get',KEYS[1]`,
    `'INCRBY',KEYS[1],${number(dice)}`,
    `'ECHO',${number(dice)}`,
    `'DEL',KEYS[1]`,
    `'MGET',KEYS[1],'missing'`,
    `'RPUSH','list',${text()},ARGV[1]`,
    `'LPOP','list',2`,
    `'BLPOP','list',0`,
    `'ZADD','scores',${dice.between(-9, 9) / 4},'m${dice.between(0, 5)}'`,
    `'ZRANGE','scores',0,-1,'WITHSCORES'`,
    // A long value would make it a hash table, whose order is each server's own.
    `'HSET','hash','f${dice.between(0, 3)}',string.sub(${text()},1,64)`,
    `'HGETALL','hash'`,
    `'SADD','set',${dice.between(0, 12)}`,
    `'SMEMBERS','set'`,
    `'SORT','set','BY','nosort'`,
    dice.pick(`'PUBLISH','c','m'`, `'PFCOUNT','missing'`, `'PING'`, `'SELECT',1`, `'WAIT',1,0`),
    dice.pick(
      '',
      `'nope'`,
      `'GET'`,
      `'MULTI'`,
      `'EVAL','',0`,
      `'GET',{}`,
      `'GET',nil`,
      `'CONFIG','GET','x'`,
      `'OBJECT'`,
    ),
  )
}

function directive(dice: Dice): string {
  const flags = dice.repeat(0, 2, () => dice.pick(...'-+ #0')).join('')
  return `%${flags}${dice.pick('', '', 3, 22)}${dice.pick('', '', '.0', '.5')}${dice.pick(...'dddiuxXofgs')}`
}

const structFormat = (dice: Dice) =>
  quote(
    dice.repeat(1, 4, () => dice.pick(...'<>!bBhHlLTiIfdxs ', 'i3', 'I8', 'I10', 'c2', 'c0', '!4')).join(''),
  )

const ODDITIES = [
  'x = 1',
  'return nothing',
  'redis.call = nil',
  'rawset(_G, "x", 1)',
  'setmetatable(cjson, {})',
  'table.insert(math, 1)',
  'getmetatable("").__index = nil',
  'return {type(rawget(_G, "redis")), type(getmetatable(redis)), (next(os))}',
  'return io',
  'return require',
  'return getfenv',
  'return {os.time}',
  'local a = nil\nreturn a.b',
  'for _ in pairs(nil) do end',
  'return return',
  'return loadstring("return 1 + 1")()',
  'return select(2, loadstring(string.dump(function() end)))',
  'local parts = {"return ", "7"} return load(function() return table.remove(parts, 1) end)()',
  'local function f() return 1 + f() end return f()',
  'local function f() local ok, e = pcall(f) error(e, 0) end return {pcall(f)}',
  'return {xpcall(function() redis.call("GET") end, function(e) return e.err end)}',
  'return {pcall(pcall, function() return 1, 2 end)}',
  'local f = coroutine.wrap(function(a) error("late " .. coroutine.yield(a + 1)) end) local a = f(1) f(a)',
  'local c c = coroutine.create(function() return pcall(function() return coroutine.status(c), coroutine.running() == c, coroutine.resume(c) end) end) return {coroutine.status(c), {coroutine.resume(c)}, {coroutine.resume(c)}}',
  'return {coroutine.resume(coroutine.create(function() return pcall(coroutine.yield) end))}',
  'coroutine.yield()',
  'return unpack({}, -2^31, 2^31 - 1)',
  'return {redis.REDIS_VERSION_NUM, redis.REPL_ALL, redis.LOG_WARNING, redis.set_repl(redis.REPL_NONE)}',
  'local a = {} a[1] = a return cjson.encode(a)',
  'local a = {} a.a = a return cmsgpack.pack(a)',
  'local c = cjson.new() c.decode_array_with_array_mt(true) return c.encode(c.decode("[[],{}]")) .. cjson.encode(cjson.decode("[]"))',
]

function body(dice: Dice): string {
  const prefix = dice.chance(0.3) ? 'redis.setresp(3) ' : ''
  const bitOperation = dice.pick(
    ...'tobit bnot bswap band bor bxor lshift rshift arshift rol ror tohex'.split(' '),
  )
  const option = dice.pick(
    `encode_sparse_array(${dice.pick('true', 'false, 0', '"on", 1, 2')})`,
    `encode_max_depth(${dice.between(0, 2)})`,
    `encode_number_precision(${dice.between(0, 15)})`,
    `encode_invalid_numbers(${dice.pick('true', '"null"', '"x"')})`,
    `decode_invalid_numbers(false)`,
    `decode_max_depth(1)`,
  )
  const garbage = dice
    .repeat(0, 6, () => String.fromCharCode(dice.pick(0, 1, dice.between(0x80, 0xe0))))
    .join('')
  return dice.pick(
    () => `${prefix}return ${value(dice)}`,
    () => `${prefix}return redis.${dice.pick('call', 'pcall')}(${command(dice)})`,
    () => `${prefix}local reply = redis.pcall(${command(dice)}) return cjson.encode({reply})`,
    () => `${prefix}return {pcall(function() return redis.call(${command(dice)}) end)}`,
    () => `return cjson.encode(${value(dice)})`,
    () => `return cjson.encode(cjson.decode(${quote(json(dice))}))`,
    () =>
      `local c = cjson.new() return {{c.${option}}, c.encode(${value(dice)}), c.encode(c.decode(${quote(json(dice))}))}`,
    () =>
      `local packed = cmsgpack.pack(${list(dice, 1, 2, () => value(dice))}) return {packed, cmsgpack.pack(cmsgpack.unpack(packed))}`,
    () => `return {cmsgpack.unpack_limit(${quote(garbage)}, ${dice.between(0, 2)}, ${dice.between(0, 1)})}`,
    () =>
      `local f = ${structFormat(dice)} local packed = struct.pack(f, ${list(dice, 2, 4, () => number(dice))}) return {packed, struct.unpack(f, packed)}`,
    () => `return struct.size(${structFormat(dice)})`,
    () => `return bit.${bitOperation}(${list(dice, 1, 3, () => number(dice))})`,
    () =>
      `return string.format(${quote(`${directive(dice)}%%|${directive(dice)}`)}, ${number(dice)}, ${number(dice)})`,
    () =>
      `return {tostring(${number(dice)}), tostring(tonumber(${quote(dice.pick('ffffffffff', ' 0x1F ', '-1', 'z', '', '101', '1'.repeat(70)))}, ${dice.pick(2, 10, 16, 36, 37)}))}`,
    () => `return ('abcdef'):sub(${dice.integer()}, ${number(dice)})`,
    () =>
      `math.randomseed(${dice.between(-5, 1e6)}) return {tostring(math.random()), math.random(${list(dice, 1, 2, () => String(dice.between(-5, 1000)))})}`,
    () =>
      `return redis.${dice.pick('error_reply', 'status_reply', 'sha1hex', 'setresp')}(${list(dice, 0, 2, () => dice.pick(quote(dice.text()), '"-MY own"', '3'))})`,
    () => `return redis.acl_check_cmd(${command(dice)})`,
    () => `error(${dice.pick(quote('went wrong'), '{err="MY own"}', '{}', '7', 'nil', '"plain", 0')})`,
    () => dice.pick(...ODDITIES),
  )()
}

const flags = (dice: Dice) =>
  dice.repeat(0, 2, () => dice.pick('no-writes', 'no-writes', 'allow-oom', 'no-cluster', 'odd'))
const script = (dice: Dice) => (dice.chance(0.12) ? `#!lua flags=${flags(dice).join()}\n` : '') + body(dice)
const parameters = (dice: Dice) => [1, dice.key(), dice.text()]
const form = (dice: Dice, name: string) => (dice.chance(0.15) ? `${name}_RO` : name)
const libraryName = (dice: Dice) => dice.pick('one', 'one', 'two', 'One')

function library(dice: Dice, name: string, functionName: string): string {
  const callback = `function(KEYS, ARGV)\n${body(dice)}\nend`
  const registration = dice.chance(0.5)
    ? `('${functionName}', ${callback})`
    : `{function_name='${functionName}', callback=${callback}, description='about', flags={${flags(dice).map(String).map(quote).join()}}}`
  const header = dice.chance(0.9)
    ? `#!lua name=${name}`
    : dice.pick('', '#!lua', '#!js name=a', '#!lua name=a-b', '#!lua name=a x')
  const extra = dice.chance(0.9)
    ? ''
    : dice.pick('x = 1', 'redis.call("PING")', 'redis.register_function("f")', 'redis.register_function{}')
  return `${header}\nredis.register_function${registration}\n${extra}`
}

const evaluate = (dice: Dice) => [form(dice, 'EVAL'), script(dice), ...parameters(dice)]

export const family: Family = {
  setUp: () => [
    ['SCRIPT', 'FLUSH'],
    ['FUNCTION', 'FLUSH'],
    ['RPUSH', 'other', 'x'],
  ],
  steps: [
    ...Array.from({ length: 8 }, () => evaluate),
    (dice) => {
      const source = script(dice)
      const sha = createHash('sha1').update(source, 'latin1').digest('hex')
      return [
        ['SCRIPT', 'EXISTS', sha, 'x'],
        dice.chance(0.9) ? ['SCRIPT', 'LOAD', source] : ['SCRIPT', 'FLUSH', ...dice.maybe('ASYNC', 'x')],
        [form(dice, 'EVALSHA'), dice.pick(sha, sha.toUpperCase()), ...parameters(dice)],
      ]
    },
    (dice) => {
      const name = libraryName(dice)
      const functionName = dice.chance(0.9) ? `${name}_f` : 'shared'
      return [
        ['FUNCTION', 'LOAD', ...(dice.chance(0.85) ? ['REPLACE'] : []), library(dice, name, functionName)],
        [form(dice, 'FCALL'), functionName, ...parameters(dice)],
      ]
    },
    (dice) =>
      dice.pick(
        ['FCALL', dice.pick('ONE_F', 'two_f'), ...parameters(dice)],
        [
          'FUNCTION',
          'LIST',
          ...dice.maybe(['LIBRARYNAME', dice.pick('o*', 'T*')]),
          ...dice.maybe('WITHCODE'),
        ],
        ['FUNCTION', 'DELETE', libraryName(dice)],
        ['FUNCTION', dice.pick('STATS', 'DUMP', 'KILL', 'FLUSH')],
        ['FUNCTION', 'RESTORE', 'not a payload', ...dice.maybe('FLUSH', 'APPEND', 'REPLACE')],
        ['SCRIPT', 'KILL'],
      ),
  ],
  probe: (key) => [['GET', key]],
}
