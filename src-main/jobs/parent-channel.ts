/** What Electron gives a utility process in place of `process.send`. */
interface ParentPort {
  on(event: 'message', listener: (event: { data: unknown }) => void): void;
  postMessage(message: unknown): void;
}

/** A worker's end of its WorkerProcess. */
export interface ParentChannel {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
}

export function parentChannel(): ParentChannel {
  // A utility process would only warn, and its job would never end.
  process.on('unhandledRejection', (error) => {
    throw error;
  });
  const port = (process as { parentPort?: ParentPort }).parentPort;
  if (port) {
    return {
      send: (message) => port.postMessage(message),
      onMessage: (listener) => port.on('message', (event) => listener(event.data)),
    };
  }
  process.on('disconnect', () => process.exit(1));
  // Ctrl+C reaches the whole process group. The parent records the cancellation and ends us.
  process.on('SIGINT', () => {});
  return {
    send: (message) => void process.send?.(message),
    onMessage: (listener) => void process.on('message', listener),
  };
}
