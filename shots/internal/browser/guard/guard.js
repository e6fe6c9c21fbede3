// Runs in every frame of an app's page before the page's own scripts. The browser has no network of its own,
// so none of this is what keeps the page in: it makes the page work as it would with one, and never wait for a person.
(() => {
  const scope = /** @type {any} */ (globalThis);
  const binding = scope.boardshotSend;
  const tell = (/** @type {object} */ message) => binding(JSON.stringify(message));

  scope.open = () => null;
  scope.print = () => {};
  // Its requests would go past the relay.
  Reflect.deleteProperty(Navigator.prototype, 'serviceWorker');
  if (scope.RTCPeerConnection) {
    scope.RTCPeerConnection.prototype.setConfiguration = () => {};
    const offline = new Proxy(scope.RTCPeerConnection, { construct: (Peer) => new Peer({ iceTransportPolicy: 'relay' }) });
    scope.RTCPeerConnection = scope.webkitRTCPeerConnection = offline;
  }

  // The browser does not report an error whose event the page cancels, as error overlays do.
  for (const type of ['error', 'unhandledrejection']) {
    addEventListener(type, (/** @type {any} */ event) => {
      const thrown = event.error ?? event.reason;
      if (thrown) setTimeout(() => event.defaultPrevented && tell({ kind: 'error', text: String(thrown), url: event.filename, line: event.lineno }));
    });
  }

  /** @param {any} prototype @param {string} method @param {(self: any, args: any[]) => unknown} canvasOf gives the canvas to mark, if any */
  const markWords = (prototype, method, canvasOf) => {
    prototype[method] = new Proxy(prototype[method], {
      apply(original, self, args) {
        const canvas = canvasOf(self, args);
        if (canvas instanceof HTMLCanvasElement) canvas.toggleAttribute('data-boardshot-words', true);
        return Reflect.apply(original, self, args);
      },
    });
  };
  // A canvas of plain paths is a grid or a minimap. On any other there may be words.
  for (const method of ['fillText', 'strokeText', 'drawImage', 'putImageData']) markWords(CanvasRenderingContext2D.prototype, method, (pen) => pen.canvas);
  markWords(HTMLCanvasElement.prototype, 'getContext', (canvas, [kind]) => kind !== '2d' && canvas);
  markWords(HTMLCanvasElement.prototype, 'transferControlToOffscreen', (canvas) => canvas);

  /** @type {Map<number, RelayedSocket>} */
  const sockets = new Map();
  let lastSocket = 0;

  /** A WebSocket that the sidecar opens, since the browser's own bypass its relay. */
  class RelayedSocket extends EventTarget {
    readyState = 0;
    protocol = '';
    extensions = '';
    bufferedAmount = 0;
    binaryType = 'blob';
    #id = ++lastSocket;
    #sent = Promise.resolve();

    /** @param {string | URL} url @param {string | string[]} protocols */
    constructor(url, protocols = []) {
      super();
      this.url = new URL(url, location.href).href.replace(/^http/, 'ws');
      sockets.set(this.#id, this);
      for (const type of ['open', 'message', 'error', 'close']) {
        this.addEventListener(type, (event) => /** @type {any} */ (this)[`on${type}`]?.(event));
      }
      tell({ kind: 'open', socket: this.#id, url: this.url, origin: location.origin, protocols: [protocols].flat() });
    }

    /** @param {string | Blob | ArrayBuffer | ArrayBufferView<ArrayBuffer>} data */
    send(data) {
      if (this.readyState === 0) throw new DOMException('Still in CONNECTING state.', 'InvalidStateError');
      const binary = data instanceof Blob || data instanceof ArrayBuffer || ArrayBuffer.isView(data);
      const bytes = new Blob([data]).arrayBuffer();
      this.#sent = this.#sent.then(async () => {
        const text = Array.from(new Uint8Array(await bytes), (byte) => String.fromCharCode(byte)).join('');
        tell({ kind: 'send', socket: this.#id, binary, data: btoa(text) });
      });
    }

    close() {
      if (this.readyState >= 2) return;
      this.readyState = 2;
      this.#sent = this.#sent.then(() => tell({ kind: 'close', socket: this.#id }));
    }

    /** @param {{kind: string, protocol: string, binary: boolean, data: string, code: number}} news */
    hear({ kind, protocol, binary, data, code }) {
      if (kind === 'open') {
        Object.assign(this, { readyState: 1, protocol });
        this.dispatchEvent(new Event('open'));
      } else if (kind === 'message') {
        const bytes = Uint8Array.from(atob(data ?? ''), (character) => character.charCodeAt(0));
        const content = !binary ? new TextDecoder().decode(bytes) : this.binaryType === 'blob' ? new Blob([bytes]) : bytes.buffer;
        this.dispatchEvent(new MessageEvent('message', { data: content, origin: new URL(this.url).origin }));
      } else {
        sockets.delete(this.#id);
        this.readyState = 3;
        if (code === 1006) this.dispatchEvent(new Event('error'));
        this.dispatchEvent(new CloseEvent('close', { code, wasClean: code !== 1006 }));
      }
    }
  }
  for (const holder of [RelayedSocket, RelayedSocket.prototype]) Object.assign(holder, { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 });
  scope.WebSocket = RelayedSocket;
  Object.defineProperty(scope, 'boardshotHear', { value: (/** @type {any} */ news) => sockets.get(news.socket)?.hear(news) });
})();
