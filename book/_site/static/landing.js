// Keeps what a link points to in view: it may be folded away, and typesetting moves it.
addEventListener("load", async () => {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const [navigation] = performance.getEntriesByType("navigation");
  // After Back or a reload, the browser restores the reader's own place.
  if (!target || navigation.type !== "navigate") return;
  for (const fold of document.querySelectorAll("article details")) {
    if (fold.contains(target)) fold.open = true;
  }
  await window.MathJax?.startup?.promise;
  target.scrollIntoView({ behavior: "instant" });
});
