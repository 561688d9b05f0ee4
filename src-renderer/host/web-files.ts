import type { ChosenFile } from '../../src-main/api/snapshots'
import { hostAddress } from './web-address'

/** The host drops this file when the page chooses another, so that copies do not pile up. */
let lastToken = ''

/** A page has no paths to give, so the file is copied to the host. */
export async function chooseFileToOpen(): Promise<ChosenFile | null> {
  const file = await pickFile()
  return file ? acceptDroppedFile(file) : null
}

export function acceptDroppedFile(file: File): Promise<ChosenFile> {
  return createOnHost(file.name, file)
}

export function chooseFileToSave(suggestedName: string): Promise<ChosenFile> {
  return createOnHost(suggestedName, null)
}

export function deliverSavedFile(file: ChosenFile): Promise<void> {
  const link = document.createElement('a')
  link.href = hostAddress('/host/files', { file: file.token }).href
  link.download = file.name
  link.click()
  return Promise.resolve()
}

function pickFile(): Promise<File | undefined> {
  const input = Object.assign(document.createElement('input'), { type: 'file', hidden: true })
  // Safari drops the events of an input that is not in the document.
  document.body.append(input)
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      input.remove()
      resolve(input.files?.[0])
    }
    input.click()
  })
}

async function createOnHost(name: string, body: File | null): Promise<ChosenFile> {
  const response = await fetch(hostAddress('/host/files', { name, replaces: lastToken }), {
    method: 'POST',
    body,
  })
  if (!response.ok) throw new Error(await response.text())
  lastToken = await response.text()
  return { token: lastToken, name }
}
