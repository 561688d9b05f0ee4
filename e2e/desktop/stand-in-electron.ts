import { EventEmitter } from 'node:events'
import { vi } from 'vitest'
import { temporaryFolder } from '../../engine/testing/temporary-folder'

/**
 * As much of the `electron` module as the desktop host calls, with main and preload joined by emitters.
 * It shows that our own pieces fit together, and nothing about how Electron behaves.
 */
export function standInElectron({ firstInstance = true, profile = temporaryFolder() } = {}) {
  const windows = []
  const ipcRenderer = Object.assign(new EventEmitter(), {
    send: (channel, payload) =>
      windows[0].webContents.ipc.emit(channel, sentFromPage(), structuredClone(payload)),
    invoke: async (channel, payload) => windows[0].handlers.get(channel)(sentFromPage(), payload),
  })
  const sentFromPage = () => ({ senderFrame: { url: windows[0].url, parent: null } })

  const app = Object.assign(new EventEmitter(), {
    name: 'Keyglass',
    requestSingleInstanceLock: vi.fn(() => firstInstance),
    whenReady: async () => {},
    getPath: () => profile,
    getVersion: () => '1.0.0',
    setAboutPanelOptions() {},
    quit: vi.fn(() => app.emit('will-quit', { preventDefault() {} })),
    exit: vi.fn(),
  })

  class BrowserWindow extends EventEmitter {
    static getAllWindows = () => windows
    url = ''
    handlers = new Map()
    show = vi.fn()
    isMinimized = () => false
    loadURL = async (url) => void (this.url = url)
    webContents = Object.assign(new EventEmitter(), {
      ipc: Object.assign(new EventEmitter(), {
        handle: (channel, handler) => this.handlers.set(channel, handler),
      }),
      send: (channel, payload) => ipcRenderer.emit(channel, {}, structuredClone(payload)),
      isDestroyed: () => !windows.includes(this),
      setWindowOpenHandler() {},
    })

    constructor(readonly options) {
      super()
      if (windows.some((other) => other.options.name === options.name)) throw new Error('The name is in use.')
      windows.push(this)
    }

    close() {
      windows.splice(windows.indexOf(this), 1)
      this.emit('closed')
      app.emit('window-all-closed')
    }
  }

  class Tray extends EventEmitter {
    static shown = []
    setToolTip = (text) => (this.toolTip = text)
    setContextMenu = (menu) => (this.menu = menu)
    destroy = () => Tray.shown.splice(Tray.shown.indexOf(this), 1)

    constructor(readonly icon) {
      super()
      Tray.shown.push(this)
    }
  }

  class Notification extends EventEmitter {
    static shown = []
    show = () => Notification.shown.push(this)
  }

  return {
    app,
    BrowserWindow,
    Tray,
    Notification,
    ipcRenderer,
    clipboard: { writeText: vi.fn(async () => {}) },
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
    screen: { getPrimaryDisplay: () => ({ workAreaSize: { width: 1920, height: 1040 } }) },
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
