// A connection to a Unix socket, by each runtime's own API: loading node:net would take longer than most answers.

/** An open connection. */
export interface Connection {
  /** The next bytes, or undefined at the end. */
  read(): Promise<Uint8Array | undefined>;
  write(bytes: Uint8Array): Promise<void>;
  close(): void;
}

interface DenoSockets {
  connect(options: { transport: "unix"; path: string }): Promise<{
    read(buffer: Uint8Array): Promise<number | null>;
    write(bytes: Uint8Array): Promise<number>;
    close(): void;
  }>;
}

async function connectOnDeno(deno: DenoSockets, path: string): Promise<Connection> {
  const socket = await deno.connect({ transport: "unix", path });
  return {
    async read() {
      const buffer = new Uint8Array(1 << 16);
      const size = await socket.read(buffer).catch(() => null);
      return size === null ? undefined : buffer.subarray(0, size);
    },
    async write(bytes) {
      for (let done = 0; done < bytes.length; ) done += await socket.write(bytes.subarray(done));
    },
    close: () => socket.close(),
  };
}

async function connectOnBun(unix: string): Promise<Connection> {
  const chunks: Uint8Array[] = [];
  let isOpen = true;
  let wake = (): void => {};
  const event = (): Promise<void> => new Promise((resolve) => (wake = resolve));
  const socket = await Bun.connect({
    unix,
    socket: {
      data(_, chunk) {
        chunks.push(chunk);
        wake();
      },
      drain: () => wake(),
      error() {},
      close() {
        isOpen = false;
        wake();
      },
    },
  });
  return {
    async read() {
      while (chunks.length === 0 && isOpen) await event();
      return chunks.shift();
    },
    async write(bytes) {
      for (let done = 0; isOpen; await event()) {
        done += Math.max(0, socket.write(bytes.subarray(done)));
        if (done === bytes.length) return;
      }
    },
    close: () => socket.terminate(),
  };
}

/** Connects, or gives undefined if nothing listens there. */
export function connect(path: string): Promise<Connection | undefined> {
  const deno = (globalThis as { Deno?: DenoSockets }).Deno;
  return (deno ? connectOnDeno(deno, path) : connectOnBun(path)).catch(() => undefined);
}
