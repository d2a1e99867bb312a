// The user's files. Those that they open are copied into the program's memory, each lot in a folder of its own under
// /opened, and never leave the computer. The last few lots are kept in the browser, so that a reload finds their meshes.
'use strict';

const MOST_FILES = 5000, MOST_MEGABYTES = 500, LOTS_KEPT = 4;

/** A request of IndexedDB's, as a promise. */
function whenDone(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Calls `add(path, file)` for a dropped file, or for each one in a dropped folder. */
async function walk(entry, add) {
  if (entry.name.startsWith('.')) return;
  if (entry.isFile) return add(entry.fullPath, await new Promise((resolve, reject) => entry.file(resolve, reject)));
  const reader = entry.createReader(), next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const inner of entries) await walk(inner, add);
  }
}

function withoutLotFolders(message) {
  return message.replace(/\/opened\/\d+(\/?)/g, (_, isInside) => isInside ? '' : 'These files');
}

class UserFiles {
  #page;
  #fs = null;
  #database = null;  // null if the browser keeps nothing
  #lots = [];        // each is {id, files}, and each of those {path, bytes}

  constructor(page) { this.#page = page; }

  async load() {
    if (this.#page.isEmbedded) return;
    try {
      const opening = indexedDB.open('iklab', 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore('opened', {keyPath: 'id', autoIncrement: true});
      this.#database = await whenDone(opening);
      this.#lots = await whenDone(this.#store().getAll());
    } catch (error) {
      console.warn('Opened files will not outlast a reload.', error);
    }
  }

  attach(fs) {
    this.#fs = fs;
    for (const lot of this.#lots) this.#unpack(lot);
  }

  /** The answer goes to iklab_picked. */
  pick(isFolder, takesSeveral) {
    document.getElementById('picker')?.remove();
    const input = Object.assign(document.createElement('input'),
                                {id: 'picker', type: 'file', hidden: true, multiple: takesSeveral, webkitdirectory: isFolder});
    input.oncancel = () => this.#page.call('picked', '');
    input.onchange = async () => this.#page.call('picked', await this.#take(add => {
      for (const file of input.files) {
        if (!file.webkitRelativePath.includes('/.')) add(file.webkitRelativePath || file.name, file);
      }
    }));
    document.body.append(input);
    input.click();
  }

  download(path, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], {type: 'application/octet-stream'}));
    Object.assign(document.createElement('a'), {href, download: path.split('/').at(-1)}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    // A file that was opened, and now saved, is to come back as it was saved.
    for (const lot of this.#lots) {
      const file = lot.files.find(kept => path === `/opened/${lot.id}/${kept.path}`);
      if (!file) continue;
      file.bytes = bytes;
      this.#store()?.put(lot);
    }
  }

  listen() {
    addEventListener('dragover', event => event.preventDefault());
    addEventListener('drop', async event => {
      event.preventDefault();
      if (this.#page.isEmbedded) return;
      // The items can be looked at only during the event.
      const items = [...event.dataTransfer.items].filter(item => item.kind === 'file');
      const dropped = items.map(item => ({entry: item.webkitGetAsEntry(), file: item.getAsFile()}));
      const name = dropped.length === 0 ? event.dataTransfer.getData('text/uri-list').match(/^https?:\S+/)?.[0] : await this.#take(async add => {
        for (const {entry, file} of dropped) await (entry?.isDirectory ? walk(entry, add) : add(file.name, file));
      });
      if (name) this.#page.call('open', name);
    });
  }

  #store() { return this.#database?.transaction('opened', 'readwrite').objectStore('opened'); }

  /** Copies in the files that `list` adds. Returns the one file's path, or their folder's; empty if that fails. */
  async #take(list) {
    try {
      const chosen = [];
      let size = 0;
      await list((path, file) => {
        size += file.size;
        if (chosen.push([path.replace(/^\//, ''), file]) > MOST_FILES || size > MOST_MEGABYTES << 20)
          throw new Error(`iklab takes ${MOST_FILES} files and ${MOST_MEGABYTES} MB at once. Choose the robot's own folder.`);
      });
      const lot = {files: await Promise.all(chosen.map(async ([path, file]) => ({path, bytes: new Uint8Array(await file.arrayBuffer())})))};
      lot.id = await this.#keep(lot).catch(() => Date.now());
      this.#unpack(lot);
      this.#lots.push(lot);
      this.#forgetOldLots();
      return `/opened/${lot.id}${lot.files.length === 1 ? `/${lot.files[0].path}` : ''}`;
    } catch (error) {
      alert(`The files did not open. ${error.message}`);
      return '';
    }
  }

  async #keep(lot) { return whenDone(this.#store().add(lot)); }

  #unpack({id, files}) {
    this.#fs.mkdirTree(`/opened/${id}`);
    for (const {path, bytes} of files) {
      const whole = `/opened/${id}/${path}`;
      this.#fs.mkdirTree(whole.slice(0, whole.lastIndexOf('/')));
      this.#fs.writeFile(whole, bytes, {canOwn: true});
    }
  }

  /** One that unsaved work refers to stays. */
  #forgetOldLots() {
    for (const lot of this.#lots.slice(0, -LOTS_KEPT)) {
      if (this.#page.state.unsavedWorkMentions(new RegExp(`/opened/${lot.id}\\b`))) continue;
      this.#store()?.delete(lot.id);
      this.#lots.splice(this.#lots.indexOf(lot), 1);
    }
  }
}
