import type { Family } from '../family'

export const family: Family = {
  bare: true,
  probe: (key) => [['GET', key]],
  steps: [
    () => ['MULTI'],
    () => ['EXEC'],
    () => ['EXEC'],
    (dice) => [dice.pick('DISCARD', 'UNWATCH')],
    (dice) => ['WATCH', ...dice.repeat(1, 2, () => dice.key())],
    (dice) => ['SET', dice.key(), dice.between(0, 9), ...dice.maybe('NX', 'XX')],
    (dice) => [dice.pick('INCR', 'DEL', 'GET', 'PERSIST'), dice.key()],
    (dice) => ['RENAME', dice.key(), dice.key()],
    (dice) =>
      dice.pick(['FLUSHDB'], ['SWAPDB', 0, 1], ['SELECT', dice.between(0, 1)], ['MOVE', dice.key(), 1]),
    (dice) =>
      dice.pick(
        ['PING'],
        ['PING', dice.text()],
        ['ECHO', dice.text()],
        ['NOSUCH', dice.text()],
        ['OBJECT', 'x'],
      ),
  ],
}
