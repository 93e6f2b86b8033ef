// A page of tasks that follows the event stream.
import { onLive } from '../api/live.js';
import { Pages } from '../api/pages.js';
import { isUnderway } from './task-progress.js';

/** Why a task waits can change without an event, and "3 minutes ago" ages. */
const refreshMs = (listing) => (!listing || listing.items.some(isUnderway) ? 5_000 : 30_000);
const MOST_REMEMBERED = 5_000;

/** An event leaves out filters that are long. A request never changes, so the one that was read stays. */
const updated = (task, event) => ({ ...task, ...event, request: task.request });

/**
 * An event updates a task in place. Which tasks belong on the page is left to the API: the page is read again
 * when a task for which `concerns` holds changes its status.
 */
export function liveTasks(read, { signal, onChange, concerns }) {
  const statuses = new Map();
  let heardDuringRead = new Map();

  async function readAndCatchUp(paging) {
    const heard = (heardDuringRead = new Map());
    const listing = await read(paging);
    return { ...listing, items: listing.items.map((task) => updated(task, heard.get(task.id))) };
  }

  const pages = new Pages(readAndCatchUp, { signal, onChange, everyMs: refreshMs });

  onLive('task', signal, (task) => {
    heardDuringRead.set(task.id, task);
    const index = pages.value?.items.findIndex((shown) => shown.id === task.id) ?? -1;
    if (index >= 0) {
      pages.value.items[index] = updated(pages.value.items[index], task);
      onChange();
    }
    if (statuses.get(task.id) !== task.status && concerns(task)) {
      if (statuses.size >= MOST_REMEMBERED) statuses.clear();
      statuses.set(task.id, task.status);
      pages.refresh();
    }
  });

  onLive('deleted', signal, ({ id }) => {
    if (pages.value?.items.some((shown) => shown.id === id)) pages.refresh();
  });

  return pages;
}
