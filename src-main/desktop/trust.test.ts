import { expect, test } from 'vitest'
import { appPage } from './app-protocol'
import { isAllowedPermission, isOwnPage, isTrustedSender } from './trust'

test.each([
  'app://elsewhere/',
  'other://keyglass/',
  'file:///tmp/dropped.html',
  'about:blank',
  'https://keyglass/',
  '',
])('the address "%s" is not the page', (address) => expect(isOwnPage(address, appPage)).toBe(false))

test('the development page is known by its port too', () => {
  expect(isOwnPage('http://127.0.0.1:5173/#a', 'http://127.0.0.1:5173/?token=b')).toBe(true)
  expect(isOwnPage('http://127.0.0.1:5174/', 'http://127.0.0.1:5173/?token=b')).toBe(false)
})

test("only the page's top frame may send messages", () => {
  expect(isTrustedSender({ url: appPage, parent: null }, appPage)).toBe(true)
  expect(isTrustedSender({ url: appPage, parent: {} }, appPage)).toBe(false)
  expect(isTrustedSender({ url: 'about:blank', parent: null }, appPage)).toBe(false)
  expect(isTrustedSender(null, appPage)).toBe(false)
})

test('the page may write to the clipboard and do nothing else', () => {
  const asked = ['clipboard-sanitized-write', 'clipboard-read', 'media', 'openExternal', 'fileSystem']
  expect(asked.filter(isAllowedPermission)).toEqual(['clipboard-sanitized-write'])
})
