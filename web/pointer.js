// The mouse, the trackpad and fingers. Every event is queued in the program, so none is too quick for it.
'use strict';

function listenToPointer(page) {
  const {canvas} = page.screen;
  const place = event => [event.clientX * page.screen.ratio, event.clientY * page.screen.ratio];
  const touchPhases = {pointerdown: 0, pointermove: 1, pointerup: 2, pointercancel: 3};
  let buttons = 0;

  const take = event => {
    if (event.type === 'pointerdown') {
      canvas.setPointerCapture(event.pointerId);
      page.keyboard.focus();
    }
    if (event.pointerType === 'touch') return page.call('touch', event.pointerId, touchPhases[event.type], ...place(event));
    if (event.type !== 'pointercancel') page.call('motion', ...place(event));
    // A second button comes as a move. The bits are left, right and middle, as GLFW numbers them.
    for (const button of [0, 1, 2]) {
      const bit = 1 << button;
      if ((event.buttons & bit) !== (buttons & bit) && (event.buttons & bit ? event.button >= 0 : true)) {
        buttons ^= bit;
        page.call('button', button, (buttons & bit) !== 0, modifiersOf(event));
      }
    }
  };
  for (const type in touchPhases) canvas.addEventListener(type, take);
  canvas.addEventListener('pointerleave', event => event.pointerType === 'touch' || buttons || page.call('motion', -1e6, -1e6));
  // These would take the keyboard from the page, or open the browser's own menu.
  for (const type of ['mousedown', 'contextmenu']) canvas.addEventListener(type, event => event.preventDefault());
  listenToWheel(page, place);
  if (!page.isEmbedded) return;
  // Within someone's lecture notes, a finger scrolls those until the figure has been tapped.
  const letScroll = () => canvas.style.touchAction = 'pan-y';
  letScroll();
  addEventListener('blur', letScroll);
  canvas.addEventListener('pointerup', () => canvas.style.touchAction = 'none');
}

/** A wheel zooms. On a trackpad two fingers pan, and a pinch zooms. */
function listenToWheel(page, place) {
  const {canvas} = page.screen;
  const pixelsPerNotch = 100, linesPerNotch = 3, pauseBetweenGestures = 200;
  let lastTime = -Infinity, isWheel = false, lastScale = 1;

  canvas.addEventListener('wheel', event => {
    // Within someone's lecture notes, the wheel scrolls those until the figure has been clicked.
    if (page.isEmbedded && !event.ctrlKey && !document.hasFocus()) return;
    event.preventDefault();
    // No browser says which it is. A wheel starts with a whole notch, and never goes sideways.
    const inLines = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL;
    const isNotch = Math.abs(event.deltaY) >= pixelsPerNotch / 2 || (event.wheelDeltaY !== 0 && event.wheelDeltaY % 120 === 0 && !event.ctrlKey);
    if (event.timeStamp - lastTime > pauseBetweenGestures) isWheel = inLines || (event.deltaX === 0 && isNotch);
    lastTime = event.timeStamp;

    page.call('motion', ...place(event));
    const notch = inLines ? linesPerNotch : pixelsPerNotch, {ratio} = page.screen;
    if (isWheel) page.call('wheel', -event.deltaX / notch, -event.deltaY / notch);
    else if (event.ctrlKey) page.call('glide', 0, 0, Math.exp(-event.deltaY / 100));  // how browsers tell of a pinch
    else page.call('glide', -event.deltaX * ratio, -event.deltaY * ratio, 1);
  }, {passive: false});

  // Safari on a Mac tells of it in its own way. On a touch screen the fingers come as well.
  for (const type of ['gesturestart', 'gesturechange']) {
    canvas.addEventListener(type, event => {
      event.preventDefault();
      if (type === 'gesturechange' && navigator.maxTouchPoints === 0) page.call('glide', 0, 0, event.scale / lastScale);
      lastScale = event.scale;
    });
  }
}
