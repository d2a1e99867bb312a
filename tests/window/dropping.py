"""Drops a file on the window as a file manager does, by the XDND protocol."""
from __future__ import annotations

from pathlib import Path

from driver import Report, Window
from Xlib import X, display
from Xlib.protocol import event


def drop(window: Window, file: Path) -> Report:
    x = display.Display(window.environment["DISPLAY"])
    atom, root = x.intern_atom, x.screen().root
    target = next(each for each in root.query_tree().children if each.get_full_property(atom("XdndAware"), X.AnyPropertyType))
    source = root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)

    def send(kind: str, *words: int) -> None:
        target.send_event(event.ClientMessage(window=target, client_type=atom(kind), data=(32, [source.id, *words])))
        x.flush()

    window.do("mousemove", 600, 400)
    send("XdndEnter", 5 << 24, atom("text/uri-list"), 0, 0)
    send("XdndPosition", 0, 600 << 16 | 400, X.CurrentTime, atom("XdndActionCopy"))
    send("XdndDrop", 0, X.CurrentTime, 0, 0)
    while (asked := x.next_event()).type != X.SelectionRequest:
        pass
    asked.requestor.change_property(asked.property, asked.target, 8, (file.as_uri() + "\r\n").encode())
    asked.requestor.send_event(event.SelectionNotify(time=asked.time, requestor=asked.requestor, selection=asked.selection,
                                                     target=asked.target, property=asked.property))
    while getattr(x.next_event(), "client_type", None) != atom("XdndFinished"):
        pass
    x.close()
    return window.move((610, 400))
