import { execFile } from 'node:child_process'
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'

/** A new authority, and what it has signed for a server named `localhost` and for a client. */
export async function makeCertificates() {
  const directory = await mkdtemp(join(tmpdir(), 'keyglass-tls-'))
  const pathOf = (name: string) => join(directory, name)
  async function issue(name: string, options = '') {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${name}`
    const words = `${request} -keyout ${name}.key -out ${name}.crt ${options}`.trim().split(' ')
    await promisify(execFile)('openssl', words, { cwd: directory })
    const read = (ending: string) => readFile(pathOf(name + ending), 'utf8')
    return { certificate: await read('.crt'), key: await read('.key') }
  }
  const { certificate: ca } = await issue('ca')
  const signed = '-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE'
  await issue('server', `${signed} -addext subjectAltName=DNS:localhost`)
  const client = await issue('client', signed)
  return { ca, client, pathOf, remove: () => rm(directory, { recursive: true }) }
}
