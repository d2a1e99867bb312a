// Loads the program, and gives it its frames and its jobs their turns. app/platform/web is the other half.
'use strict';

const NO_WEBGL = 'iklab draws with WebGL 2, which this browser does not offer. Switch on "graphics acceleration" in ' +
    'its settings, or use a recent Chrome, Edge, Firefox or Safari. There is also a desktop iklab for Windows, macOS and Linux.';

class Page {
  /** What the program last handed over, as text. */
  answer = '';
  isEmbedded = new URLSearchParams(location.search).has('embed');
  screen = new PageScreen(this);
  state = new StateFolder(this);
  files = new UserFiles(this);
  keyboard = new PageKeyboard(this);
  #program = null;
  #complaint = '';
  #isFrameAsked = false;
  #isTurnAsked = false;
  #frameTimer = 0;
  #jobsTimer = 0;
  // Unlike a timer, a message comes at once, and goes on coming in a hidden tab.
  #turns = new MessageChannel();

  /** Calls the program's function iklab_NAME. Text is copied into its memory. */
  call(name, ...values) {
    const program = this.#program;
    if (!program) return;
    try {
      program[`_iklab_${name}`](...values.map(value => typeof value === 'string' ? program.stringToNewUTF8(value) : value));
    } catch (error) {
      console.error(error);
      this.fail('iklab has stopped. Reload the page, and it will bring back your work.');
    }
  }

  /** Calls a function that answers with text; null if the program is not running. */
  ask(name) {
    this.call(name);
    return this.#program && this.answer;
  }

  /** Both are in seconds from now. */
  schedule(frame, jobs) {
    clearTimeout(this.#frameTimer);
    clearTimeout(this.#jobsTimer);
    if (frame <= 0) this.#askForFrame();
    else if (Number.isFinite(frame)) this.#frameTimer = setTimeout(() => this.#askForFrame(), 1000 * frame);
    if (jobs <= 0) this.#askForTurn();
    else if (Number.isFinite(jobs)) this.#jobsTimer = setTimeout(() => this.#askForTurn(), 1000 * jobs);
  }

  showFrame(cursor, takesText) {
    document.getElementById('cover').hidden = true;
    this.screen.showCursor(cursor);
    this.keyboard.setTakesText(takesText);
  }

  fail(message) {
    this.#program = null;
    document.getElementById('message').textContent = message;
    document.getElementById('progress').hidden = true;
    document.getElementById('cover').hidden = false;
  }

  async start(script) {
    if (!document.createElement('canvas').getContext('webgl2')) return this.fail(NO_WEBGL);
    if (location.protocol === 'file:')
      return this.fail('This page must come from a web server. In its folder, run "python3 -m http.server", and open the address that it prints.');
    const [compiled] = await Promise.all([compileProgram(script), this.state.findOtherTabs(), this.files.load()]);
    const program = await createIklab({
      page: this,
      printErr: line => console.warn(this.#complaint = line),
      instantiateWasm: (imports, accept) => void WebAssembly.instantiate(compiled, imports).then(accept, error => this.fail(String(error))),
    });
    this.state.attach(program.FS);
    this.files.attach(program.FS);
    this.#program = program;
    if (program.callMain([])) return this.fail(this.#complaint);
    this.#listen();
  }

  #listen() {
    this.#turns.port1.onmessage = () => {
      this.#isTurnAsked = false;
      this.call('run_jobs');
    };
    this.screen.listen();
    this.keyboard.listen();
    this.files.listen();
    this.state.listen();
    listenToPointer(this);
    addEventListener('hashchange', () => location.hash && this.call('open', location.href));
    Object.defineProperty(window, 'iklabReport', {
      get: () => document.getElementById('cover').hidden ? this.screen.inPagePixels(JSON.parse(this.ask('report'))) : undefined,
    });
    const whole = document.getElementById('whole'), address = new URL(location.href);
    address.searchParams.delete('embed');
    whole.href = address;
    whole.hidden = !this.isEmbedded;
  }

  #askForFrame() {
    if (this.#isFrameAsked) return;
    this.#isFrameAsked = true;
    requestAnimationFrame(() => {
      this.#isFrameAsked = false;
      this.call('frame');
    });
  }

  #askForTurn() {
    if (this.#isTurnAsked) return;
    this.#isTurnAsked = true;
    this.#turns.port2.postMessage(null);
  }
}

/** Downloads, unpacks and compiles it all at once, and shows how far that has got. */
async function compileProgram(script) {
  const response = await fetch(script.dataset.program);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${response.url}`);
  const progress = document.getElementById('progress');
  progress.max = Number(script.dataset.bytes);
  const counter = new TransformStream({
    transform(bytes, out) {
      progress.value += bytes.length;
      out.enqueue(bytes);
    },
  });
  const body = response.body.pipeThrough(new DecompressionStream('gzip')).pipeThrough(counter);
  return WebAssembly.compileStreaming(new Response(body, {headers: {'Content-Type': 'application/wasm'}}));
}

const page = new Page();
page.start(document.currentScript).catch(error => page.fail(
    `iklab did not load: ${error.message}. Check the connection, and reload. It needs a browser from 2023 or later.`));
