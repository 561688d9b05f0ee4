import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { repositoryRoot } from '../support/keyglass-process'

const inRoot = (...path: string[]) => join(repositoryRoot, ...path)
const manual = readdirSync(inRoot('docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`)

const proseOf = (path: string) => readFileSync(path, 'utf8').replace(/^ *```[^]*?^ *```$/gm, '')

/** As GitHub makes them from headings. */
const anchorsOf = (path: string) =>
  [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )

function linksOf(page: string) {
  return [...proseOf(inRoot(page)).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(
    ([, file, anchor]) => ({
      path: file ? inRoot(dirname(page), file) : inRoot(page),
      anchor,
    }),
  )
}

test.each(['README.md', 'CHANGELOG.md', ...manual])(
  'every link in %s leads to a file and a heading',
  (page) => {
    const broken = linksOf(page).filter(
      ({ path, anchor }) => !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor)),
    )
    expect(broken).toEqual([])
  },
)

test('the README lists every page of the manual', () => {
  const listed = linksOf('README.md').map(({ path }) => path)
  expect(manual.filter((page) => !listed.includes(inRoot(page)))).toEqual([])
})
