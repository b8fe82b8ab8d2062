// The page's one Python, which starts at the first check, and again after it has been stopped.
import { root } from "./files.js";
import { say } from "./wording.js";

const SECONDS = 30; // the checker stops a function's loop far sooner, but sees no other code
const STOPPED = say("Stopped. Press Check to try again.");
const TIMED_OUT = say(
  "Stopped after {seconds} seconds. Does a loop never end, here or in an answer that this one uses?",
  { seconds: SECONDS },
);
const NOT_LOADED = say("Python did not load. Check your connection, and press Check again.");
const CRASHED = say("Python broke down, perhaps for want of memory. The next check starts it afresh.");

let worker;
let fail; // ends the wait for the worker, while there is one

function reply(onprogress, fault) {
  return new Promise((resolve, reject) => {
    fail = (message) => {
      worker.terminate();
      worker = null;
      reject(new Error(message));
    };
    worker.onerror = (event) => (event.preventDefault(), fail?.(fault));
    worker.onmessage = ({ data }) => {
      if (data.failed) fail(`${fault} (${data.failed})`);
      else if ("progress" in data) onprogress(data.progress);
      else resolve(data);
    };
  }).finally(() => (fail = null));
}

export const stop = () => fail?.(STOPPED);

// `onprogress` hears what share of Python has loaded, and null once the check itself has begun.
export async function check(request, onprogress) {
  if (!worker) {
    worker = new Worker(new URL("python/worker.mjs", root), { type: "module" });
    onprogress(0);
    await reply(onprogress, NOT_LOADED);
  }
  onprogress(null);
  worker.postMessage(request);
  const timer = setTimeout(() => fail(TIMED_OUT), 1000 * SECONDS);
  return reply(onprogress, CRASHED).finally(() => clearTimeout(timer));
}
