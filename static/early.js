// Inlined in the page's head, so it runs before the first paint and in any copy of the page.
{
  const root = document.documentElement;
  root.classList.toggle(
    "is-stray",
    root.dataset.edition === "hosted" && location.protocol === "file:",
  );
  root.classList.toggle("is-embedded", window.parent !== window);
}
