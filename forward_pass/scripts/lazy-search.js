// Material fetches its search index and starts a worker for it as the page loads, just when Python
// wants the processor. Its script is given these two instead, which wait until the reader searches.
(() => {
  const searching = new Promise((resolve) => {
    document.querySelector(".md-search__input")?.addEventListener("focus", resolve);
    if (new URLSearchParams(location.search).has("q")) resolve();
  });

  // biome-ignore lint/correctness/noUnusedVariables: Material's script uses it
  class XMLHttpRequest extends window.XMLHttpRequest {
    open(method, url) {
      super.open(method, url);
      if (url.endsWith("/search_index.json")) this.send = () => searching.then(() => super.send());
    }
  }

  // biome-ignore lint/correctness/noUnusedVariables: Material's script uses it
  class Worker extends EventTarget {
    constructor(url) {
      super();
      this.url = new URL(url, location.href); // the page may have changed by the time it is used
    }

    postMessage(message) {
      this.real ??= new window.Worker(this.url);
      this.real.onmessage = ({ data }) => this.dispatchEvent(new MessageEvent("message", { data }));
      this.real.postMessage(message);
    }
  }

  // MATERIAL'S SCRIPT
})();
