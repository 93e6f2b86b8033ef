// Keeps the event stream open. It is read through fetch, as EventSource could only carry the token in the address.
import { parse, send } from './http.js';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;
/** The gateway writes at least every 15 seconds, so a longer silence is a dead connection. */
const LONGEST_SILENCE_MS = 40_000;

const events = new EventTarget();
let connection = null;

/** Listens for `task`, `deleted`, or `open`, after which anything may have changed unseen. */
export function onLive(name, signal, listener) {
  events.addEventListener(name, (event) => listener(event.detail), { signal });
}

const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

export function connect() {
  connection = new AbortController();
  if (!document.hidden) stayConnected(connection.signal);
}

export function disconnect() {
  connection?.abort();
  connection = null;
}

// Over HTTP/1.1 a browser has six connections to a host: tabs in the background must not hold them.
document.addEventListener('visibilitychange', () => {
  if (connection) {
    disconnect();
    connect();
  }
});

async function stayConnected(signal) {
  let failures = 0;
  while (!signal.aborted) {
    const silence = new AbortController();
    try {
      const response = await send('GET', 'events', { signal: AbortSignal.any([signal, silence.signal]) });
      failures = 0;
      document.body.dataset.live = 'on';
      emit('open');
      await readEvents(response.body, silence);
    } catch {
      if (!signal.aborted && ++failures > 1) document.body.dataset.live = 'off';
    }
    const wait = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
    await new Promise((resolve) => setTimeout(resolve, wait * (0.5 + Math.random() / 2)));
  }
}

async function readEvents(body, silence) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const watchdog = setTimeout(() => silence.abort(), LONGEST_SILENCE_MS);
    const { value, done } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const frames = (unfinished + value).split('\n\n');
    unfinished = frames.pop();
    for (const frame of frames) {
      const [, name, data] = frame.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      if (name) emit(name, parse(data));
    }
  }
}
