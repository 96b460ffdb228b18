// What Streamlit leaves to the browser. Write no less-than sign here: Streamlit would drop it all as unsafe.
(cookie, pages) => {
  document.cookie = cookie;
  if (window.swaplens) return;
  window.swaplens = true;

  // Streamlit adds a history entry for each parameter that it changes, so Back would stop at half-made
  // URLs. Here, all that follows from one click or key makes one entry.
  let acted = false;
  for (const on of ["pointerup", "click", "keydown"]) addEventListener(on, () => (acted = true), true);
  addEventListener("popstate", () => (acted = false));
  const { pushState, replaceState } = History.prototype;
  history.replaceState = (...entry) => {
    acted = false;
    replaceState.apply(history, entry);
  };
  history.pushState = (...entry) => {
    (acted ? pushState : replaceState).apply(history, entry);
    acted = false;
  };

  // Streamlit remembers the theme for the page that the tab was opened on. Here it holds for every page.
  const root = location.pathname.replace(/[^/]*$/, "");
  const { setItem } = Storage.prototype;
  Storage.prototype.setItem = function (key, value) {
    const version = /^stActiveTheme-.*(-v\d+)$/.exec(key)?.[1];
    const keys = version ? pages.map((page) => `stActiveTheme-${root}${page}${version}`) : [];
    for (const one of [key, ...keys]) setItem.call(this, one, value);
  };
}
