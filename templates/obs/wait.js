const [, overlay] = location.hash.match(/^#(\/overlay\/[\w/-]+)$/) ?? [];
(function knock() {
  if (overlay) fetch("/healthz").then(() => location.replace(overlay), () => setTimeout(knock, 1000));
})();
