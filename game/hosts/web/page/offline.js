// The site's service worker. It keeps the page, which holds the whole lab, for use offline.
// A new build has a new worker, which takes over only once it has all of its own page.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const BUILD = "{{build}}";
const FOLDER = worker.registration.scope;
const PAGE = `${FOLDER}index.html`;
// Copies of the site on one server share their caches' names.
const FAMILY = `Collision Lab at ${FOLDER} `;
const CACHE = FAMILY + BUILD;

/** @param {string} address */
function isPage(address) {
  return [FOLDER, PAGE].includes(address.split(/[?#]/)[0]);
}

async function keep() {
  // The address that was just visited is in the browser's own cache, which saves a download.
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const address = tabs.map((tab) => tab.url).find(isPage) ?? PAGE;
  const page = await (await fetch(address, { cache: "no-cache" })).blob();
  if (!(await page.text()).includes(`data-build="${BUILD}"`)) {
    throw new Error("The page is cut off, or from another build.");
  }
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await (await caches.open(CACHE)).put(PAGE, new Response(page, { headers }));
}

async function dropOlderBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
}

/** @param {FetchEvent} event */
async function answer(event) {
  const page = await caches.match(PAGE, { cacheName: CACHE }).catch(() => undefined);
  // Another program on the same server may have emptied the caches.
  if (!page) event.waitUntil(keep().catch(() => {}));
  return page ?? fetch(event.request);
}

worker.addEventListener("install", (event) => {
  event.waitUntil(keep().then(() => worker.skipWaiting()));
});
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && isPage(event.request.url)) {
    event.respondWith(answer(event));
  }
});
