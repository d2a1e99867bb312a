// What outlasts a reload. The program's state folder, with progress and copies of unsaved work, is mirrored in
// localStorage, which unlike IndexedDB can still be written to as the page closes. What was on screen is kept for the
// tab alone, in sessionStorage.
'use strict';

const STATE_FOLDER = '/state', STATE_PREFIX = 'iklab/state/';

/** The run that a copy of unsaved work belongs to; undefined for a file that all tabs share. */
function runOf(name) { return name.match(/unsaved-\d+-(\d+)\./)?.[1]; }

/** A browser that keeps nothing for this site throws at the very mention of its storage. */
function orElse(fallback, attempt) {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}

class StateFolder {
  run = 1 + Math.floor(Math.random() * 2 ** 30);
  /** What this tab had before it was reloaded: its run, and what was on screen. */
  reloadedRun = 0;
  snapshot = '';
  #page;
  #fs = null;
  #tabs = new BroadcastChannel('iklab');
  #otherRuns = new Set();
  /** The inode of each file as it was stored. The program replaces a file whole, so a changed one has another. */
  #stored = new Map();
  #failure = '';

  constructor(page) {
    this.#page = page;
    const left = orElse(null, () => JSON.parse(sessionStorage.getItem(this.#tabKey)));
    orElse(null, () => sessionStorage.removeItem(this.#tabKey));
    // Following the same link again starts afresh.
    const isNewVisit = performance.getEntriesByType('navigation')[0]?.type === 'navigate' && !document.wasDiscarded;
    if (left && !isNewVisit) [this.reloadedRun, this.snapshot] = [left.run, left.snapshot];
  }

  /** The figures in one page of lecture notes share their storage, and differ in their addresses. */
  get #tabKey() { return `iklab/tab/${location.href}`; }

  /** Their copies of unsaved work are not abandoned. */
  async findOtherTabs() {
    this.#tabs.onmessage = ({data}) => data === 'who' ? this.#tabs.postMessage(this.run) : this.#otherRuns.add(String(data));
    this.#tabs.postMessage('who');
    if (orElse([], () => Object.keys(localStorage)).some(runOf)) await new Promise(resolve => setTimeout(resolve, 250));
  }

  isInUse(path) { return this.#otherRuns.has(runOf(path)); }

  unsavedWorkMentions(pattern) {
    return orElse([], () => Object.entries(localStorage)).some(([key, text]) => runOf(key) && pattern.test(text));
  }

  attach(fs) {
    this.#fs = fs;
    fs.mkdir(STATE_FOLDER);
    for (const [key, text] of orElse([], () => Object.entries(localStorage))) this.#takeFromStorage(key, text);
  }

  /** Returns why that failed, or nothing. */
  flush() {
    const names = this.#fs.readdir(STATE_FOLDER).filter(name => !name.startsWith('.'));
    for (const name of this.#stored.keys()) {
      if (!names.includes(name) && this.#stored.delete(name)) orElse(null, () => localStorage.removeItem(STATE_PREFIX + name));
    }
    let hasFailed = false;
    for (const name of names) {
      const path = `${STATE_FOLDER}/${name}`, {ino} = this.#fs.stat(path);
      if (this.#stored.get(name) === ino) continue;
      const store = () => localStorage.setItem(STATE_PREFIX + name, this.#fs.readFile(path, {encoding: 'utf8'}));
      if (orElse('failed', store)) hasFailed = true;
      else this.#stored.set(name, ino);
    }
    return this.#failure = hasFailed ? "the browser's storage for this site is full, or switched off" : '';
  }

  suspend() {
    const snapshot = this.#page.ask('suspend') ?? '';
    if (!snapshot && orElse(null, () => sessionStorage.getItem(this.#tabKey))) return;  // the program has stopped since
    orElse(null, () => sessionStorage.setItem(this.#tabKey, JSON.stringify({run: this.run, snapshot})));
  }

  listen() {
    addEventListener('pagehide', () => this.suspend());
    document.addEventListener('visibilitychange', () => document.hidden && this.suspend());
    // The browser asks before leaving only if work would really be lost.
    addEventListener('beforeunload', event => {
      this.suspend();
      if (this.#failure && this.#fs.readdir(STATE_FOLDER).some(name => runOf(name) && /\.ik/.test(name))) event.preventDefault();
    });
    addEventListener('storage', ({key, newValue}) => {
      if (key === null) return;  // the user has cleared it all
      if (runOf(key) === String(this.run)) this.#stored.delete(key.slice(STATE_PREFIX.length));  // taken for abandoned
      else if (!runOf(key) && newValue !== null) this.#takeFromStorage(key, newValue);
      this.flush();
    });
  }

  #takeFromStorage(key, text) {
    if (!key.startsWith(STATE_PREFIX)) return;
    const name = key.slice(STATE_PREFIX.length), path = `${STATE_FOLDER}/${name}`;
    this.#fs.writeFile(path, text);
    this.#stored.set(name, this.#fs.stat(path).ino);
  }
}
