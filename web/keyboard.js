// Keys, typed text and the clipboard. Text comes through a hidden field, so any layout, dead keys and a phone's
// keyboard all work as they do elsewhere. Keys and modifiers have GLFW's numbers.
'use strict';

const NAMED_KEYS = {
  ' ': 32, Escape: 256, Enter: 257, Tab: 258, Backspace: 259, Delete: 261, ArrowRight: 262, ArrowLeft: 263,
  ArrowDown: 264, ArrowUp: 265, PageUp: 266, PageDown: 267, Home: 268, End: 269, F1: 290,
};
const MODIFIER_KEYS = {Shift: 340, Control: 341, Meta: 341};
const SHIFT = 1, CONTROL = 2, ALT = 4;
/** With Ctrl, these letters are the program's. The rest stay the browser's, and V comes as a paste. */
const OWN_COMMANDS = 'ACEOSXYZ';

/** A Mac's Cmd counts as Ctrl. Windows tells of AltGr as Ctrl with Alt, but it only types. */
function modifiersOf(event) {
  const commands = (event.ctrlKey || event.metaKey) && !event.altKey;
  return (event.shiftKey ? SHIFT : 0) | (commands ? CONTROL : 0) | (event.altKey || event.getModifierState('AltGraph') ? ALT : 0);
}

/** A letter is the one that the layout has there. In a layout with no Latin letters, it is the American one. */
function keyOf(event) {
  if (Object.hasOwn(NAMED_KEYS, event.key)) return NAMED_KEYS[event.key];
  if (/^[a-z0-9]$/i.test(event.key)) return event.key.toUpperCase().charCodeAt(0);
  const isOtherScript = /^\p{L}$/u.test(event.key) && !/^\p{Script=Latin}$/u.test(event.key);
  return event.code.startsWith(isOtherScript ? 'Key' : 'Digit') ? event.code.at(-1).charCodeAt(0) : 0;
}

class PageKeyboard {
  /** The text of the last paste. */
  pasted = '';
  #page;
  #field = document.getElementById('keys');
  #isPasteFresh = false;
  #takesText = false;
  #modifiers = 0;

  constructor(page) { this.#page = page; }

  focus() { this.#field.focus({preventScroll: true}); }

  /** A phone shows its keyboard only while a field of the program's has it. */
  setTakesText(takesText) {
    if (takesText === this.#takesText) return;
    this.#takesText = takesText;
    this.#field.inputMode = takesText ? 'text' : 'none';
  }

  async copy(text) {
    this.pasted = text;
    // A link goes into the address bar too, where it can be bookmarked.
    if (text.startsWith(location.origin + location.pathname) && /^\S+$/.test(text)) history.replaceState(null, '', text);
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // That needs HTTPS, which a classroom's own server may not have.
      this.#field.value = text;
      this.#field.select();
      if (!document.execCommand('copy')) prompt('The browser keeps the clipboard from this page. Copy this:', text);
      this.#field.value = '';
    }
  }

  async askForClipboard() {
    const isFresh = this.#isPasteFresh;
    this.#isPasteFresh = false;
    const read = async () => isFresh ? this.pasted : navigator.clipboard.readText();
    this.#page.call('clipboard', await read().catch(() => 0));
  }

  listen() {
    const field = this.#field;
    addEventListener('keydown', event => this.#press(event));
    addEventListener('keyup', event => this.#changeModifiers(event, false));
    addEventListener('blur', () => this.#page.call('key', MODIFIER_KEYS.Shift, false, this.#modifiers = 0));
    addEventListener('paste', event => this.#paste(event));
    field.addEventListener('input', event => event.isComposing || this.#type());
    field.addEventListener('compositionend', () => this.#type());
    if (!this.#page.isEmbedded) this.focus();
  }

  #type() {
    for (const character of this.#field.value) this.#page.call('character', character.codePointAt(0));
    this.#field.value = '';
  }

  #changeModifiers(event, isDown) {
    this.#modifiers = modifiersOf(event);
    if (Object.hasOwn(MODIFIER_KEYS, event.key)) this.#page.call('key', MODIFIER_KEYS[event.key], isDown, this.#modifiers);
  }

  #press(event) {
    this.#changeModifiers(event, true);
    const key = keyOf(event), modifiers = this.#modifiers, isNamed = key >= NAMED_KEYS.Escape;
    if (key === 0 || event.isComposing || modifiers & ALT || event.target instanceof HTMLAnchorElement) return;
    // Outside a field, Tab leads out of the page.
    if (key === NAMED_KEYS.Tab && !this.#takesText) return;
    if (modifiers & CONTROL && !isNamed && !OWN_COMMANDS.includes(String.fromCharCode(key))) return;
    this.focus();
    if (isNamed || modifiers & CONTROL) event.preventDefault();
    // A Mac never tells of a key that comes up while Cmd is held, so each is released at once.
    this.#page.call('stroke', key, modifiers, modifiers, event.repeat);
  }

  #paste(event) {
    event.preventDefault();
    this.pasted = event.clipboardData.getData('text/plain');
    this.#isPasteFresh = !this.#takesText;
    this.#page.call('stroke', 'V'.charCodeAt(0), CONTROL, this.#modifiers, false);
  }
}
