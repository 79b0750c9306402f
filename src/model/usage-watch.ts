export interface ProcessUsage {
  /** Since the watch began, without the time for which this process was suspended. */
  readonly runningMs: number;
  readonly residentBytes: number;
  /** Resident memory above what it was when the watch began. */
  readonly grownBytes: number;
}

const LOOK_EVERY_MS = 20;
/** A longer gap between two looks means that this process was not running, and so neither were its threads. */
const LONGEST_GAP_MS = 250;

/** Reports on this process, whose threads run users' code, until the returned function is called. */
export function watchUsage(look: (usage: ProcessUsage) => void): () => void {
  const startBytes = process.memoryUsage.rss();
  let lastLook = performance.now();
  let runningMs = 0;
  const timer = setInterval(() => {
    const now = performance.now();
    runningMs += Math.min(now - lastLook, LONGEST_GAP_MS);
    lastLook = now;
    const residentBytes = process.memoryUsage.rss();
    look({ runningMs, residentBytes, grownBytes: residentBytes - startBytes });
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}
