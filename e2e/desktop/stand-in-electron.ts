import { EventEmitter } from 'node:events'
import { tmpdir } from 'node:os'
import { vi } from 'vitest'

/**
 * As much of the `electron` module as the desktop host calls, with main and preload joined by emitters.
 * It shows that our own pieces fit together, and nothing about how Electron behaves.
 */
export function standInElectron({ firstInstance = true } = {}) {
  const windows = []
  const ipcRenderer = Object.assign(new EventEmitter(), {
    send: (channel, payload) =>
      windows[0].webContents.ipc.emit(channel, sentFromPage(), structuredClone(payload)),
    invoke: async (channel, payload) => windows[0].handlers.get(channel)(sentFromPage(), payload),
  })
  const sentFromPage = () => ({ senderFrame: { url: windows[0].url, parent: null } })

  class BrowserWindow extends EventEmitter {
    static getAllWindows = () => windows
    url = ''
    handlers = new Map()
    focus = vi.fn()
    isMinimized = () => false
    loadURL = async (url) => void (this.url = url)
    webContents = Object.assign(new EventEmitter(), {
      ipc: Object.assign(new EventEmitter(), {
        handle: (channel, handler) => this.handlers.set(channel, handler),
      }),
      send: (channel, payload) => ipcRenderer.emit(channel, {}, structuredClone(payload)),
      isDestroyed: () => false,
      setWindowOpenHandler() {},
    })

    constructor(readonly options) {
      super()
      windows.push(this)
    }
  }

  return {
    BrowserWindow,
    ipcRenderer,
    app: Object.assign(new EventEmitter(), {
      requestSingleInstanceLock: vi.fn(() => firstInstance),
      whenReady: async () => {},
      getPath: tmpdir,
      getVersion: () => '1.0.0',
      setAboutPanelOptions() {},
      exit: vi.fn(),
    }),
    contextBridge: { exposeInMainWorld: vi.fn() },
    dialog: { showOpenDialog: vi.fn(), showSaveDialog: vi.fn(), showErrorBox: vi.fn() },
    Menu: { buildFromTemplate: (template) => template, setApplicationMenu: vi.fn() },
    nativeTheme: {},
    safeStorage: {
      getSelectedStorageBackend: () => 'gnome_libsecret',
      isAsyncEncryptionAvailable: async () => true,
      encryptStringAsync: async (text) => Buffer.from(text).reverse(),
      decryptStringAsync: vi.fn(async (sealed) => ({ result: Buffer.from(sealed).reverse().toString() })),
    },
    webUtils: { getPathForFile: vi.fn() },
    protocol: { registerSchemesAsPrivileged() {}, handle: vi.fn() },
    session: {
      defaultSession: {
        setPermissionCheckHandler() {},
        setPermissionRequestHandler() {},
        setSpellCheckerLanguages() {},
      },
    },
  }
}
