// What Streamlit leaves to the browser. Write no less-than sign here: Streamlit would drop it all as unsafe.
(cookie, pages) => {
  document.cookie = cookie;
  if (window.swaplens) return;
  window.swaplens = true;

  // Streamlit makes no history entry for a control, and one for each parameter that a page changes. Here,
  // each click or key makes one. A new sentence A and then a new B make one too, so Back mixes no pairs.
  let acted, half;
  const { pushState, replaceState } = History.prototype;
  history.pushState = history.replaceState = (state, title, url) => {
    const [before, after] = [location, url ?? location].map((one) => new URL(one, location));
    const differs = (key) => `${before.searchParams.getAll(key)}` !== `${after.searchParams.getAll(key)}`;
    const changed = [...new Set([...before.searchParams.keys(), ...after.searchParams.keys()])].filter(differs);
    const moved = before.pathname !== after.pathname;
    const completes = !moved && ["ab", "ba"].includes(`${half}${changed}`);
    const fresh = acted && !completes;
    (fresh ? pushState : replaceState).call(history, state, title, url);
    [acted, half] = [false, fresh && !moved && `${changed}`];
  };
  for (const on of ["pointerdown", "keydown"]) addEventListener(on, () => (acted = true), true);
  addEventListener("click", (event) => (acted ||= !event.detail), true);
  addEventListener("popstate", () => (acted = half = false));

  // Pressing a button commits the box being typed in, and the rerun can move or replace the button before
  // it is released. So the box commits on release, and the release goes to the button wherever it is.
  const button = (event) => event.target.closest?.(".stButton button");
  const typing = () => document.activeElement.matches(".stTextInput input, .stTextArea textarea, .stNumberInput input");
  addEventListener("pointerdown", (event) => button(event)?.setPointerCapture(event.pointerId), true);
  addEventListener("mousedown", (event) => button(event) && typing() && event.preventDefault(), true);
  addEventListener("mouseup", (event) => button(event) && typing() && document.activeElement.blur(), true);

  // Likewise a link waits a moment for text that its own click commits: a change of page would drop it.
  let uncommitted;
  const follow = (event) => {
    const link = uncommitted && event.target.closest?.("a[data-testid=stPageLink-NavLink]");
    uncommitted = false;
    if (!link) return;
    event.preventDefault();
    event.stopPropagation();
    setTimeout(() => link.click(), 400);
  };
  addEventListener("input", () => (uncommitted = true), true);
  addEventListener("click", follow, true);

  // Streamlit remembers the theme for the page that the tab was opened on. Here it holds for every page.
  const root = location.pathname.replace(/[^/]*$/, "");
  const { setItem } = Storage.prototype;
  Storage.prototype.setItem = function (key, value) {
    const version = /^stActiveTheme-.*(-v\d+)$/.exec(key)?.[1];
    const keys = version ? pages.map((page) => `stActiveTheme-${root}${page}${version}`) : [];
    for (const one of [key, ...keys]) setItem.call(this, one, value);
  };
}
