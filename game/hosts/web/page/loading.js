// The loading screen. This script runs by itself and in old syntax, so that any browser can say
// why the lab does not open. boot.js reports to it with "stage" events.

(function () {
  var STALLS_AFTER = 10000; // ms
  var screen = /** @type {HTMLElement} */ (document.getElementById("loading"));
  var status = /** @type {HTMLElement} */ (document.getElementById("loading-status"));
  var picture = screen.getElementsByTagName("div")[0];
  var bar = screen.getElementsByTagName("progress")[0];
  var link = screen.getElementsByTagName("a")[0];
  /** @type {Record<string, Record<string, string>>} */
  var languages = JSON.parse(screen.getAttribute("data-words") || "");
  var code = (navigator.languages || [navigator.language || ""])
    .concat("en")
    .map(function (name) {
      return name.toLowerCase().split("-")[0];
    })
    .filter(function (name) {
      return name in languages;
    })[0];
  var words = languages[code];
  var hasStopped = false;
  var progressBefore = 0;

  /** @param {string} stage */
  function say(stage) {
    if (hasStopped || stage === screen.getAttribute("data-stage")) return;
    hasStopped = ["loading", "stalled", "starting"].indexOf(stage) < 0;
    bar.hidden = hasStopped;
    screen.setAttribute("data-stage", stage);
    status.textContent = words[stage];
  }

  function isNewEnough() {
    // A module that uses exception handling and reference types, as Pyodide does.
    var module = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0, 13, 3, 1, 0, 0];
    try {
      new WebAssembly.Module(new Uint8Array(module));
      new DecompressionStream("gzip");
      return "inert" in screen && "roundRect" in CanvasRenderingContext2D.prototype;
    } catch (_) {
      return false;
    }
  }

  // Chrome fires no event when a download breaks off.
  function watchDownload() {
    if (document.getElementById("end") || hasStopped) return;
    say(bar.value > progressBefore ? "loading" : "stalled");
    progressBefore = bar.value;
    setTimeout(watchDownload, STALLS_AFTER);
  }

  /** @param {{name?: string} | undefined} error */
  function fail(error) {
    if (error) say(/^(Syntax|Compile)Error$/.test(error.name || "") ? "tooOld" : "failed");
  }

  function showLicenses() {
    var terms = /** @type {HTMLTemplateElement} */ (document.getElementById("licenses"));
    screen.removeChild(picture);
    screen.appendChild(terms.content);
    screen.tabIndex = 0;
    screen.focus();
  }

  var wantsLicenses = location.search === "?licenses";
  // A <noscript> would stay hidden where a host's own policy forbids the scripts.
  screen.removeChild(screen.getElementsByTagName("div")[1]);
  document.documentElement.lang = code;
  picture.setAttribute("aria-label", words.picture);
  link.textContent = words.licenses;
  link.hidden = wantsLicenses;
  say(wantsLicenses ? "licenses" : isNewEnough() ? "loading" : "tooOld");
  screen.addEventListener("stage", function (event) {
    say(/** @type {CustomEvent<string>} */ (event).detail);
  });
  addEventListener("error", function (event) {
    fail(event.error);
  });
  addEventListener("unhandledrejection", function (event) {
    fail(event.reason);
  });
  setTimeout(watchDownload, STALLS_AFTER);
  document.addEventListener("readystatechange", function () {
    if (!document.getElementById("end")) say("cutOff");
    else if (wantsLicenses && picture.parentNode) showLicenses();
  });
})();
