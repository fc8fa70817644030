// This goes at the top of every page. A page that other-pages.js opens in a hidden frame loads no
// further, and lends its storage to the page that opened it.
if (window.name === "cuwhy-storage" && location.protocol === "file:") {
  window.addEventListener("message", ({ source, data, ports: [reply] }) => {
    if (source !== parent) return;
    try {
      for (const [key, text] of Object.entries(data)) localStorage.setItem(key, text);
      reply.postMessage({ items: { ...localStorage } });
    } catch (error) {
      reply.postMessage({ error: String(error) });
    }
  });
  parent.postMessage("cuwhy-storage", "*");
  window.stop();
}
