"""Drops a file on a window as a file manager does, by the XDND protocol. Usage: dropping.py WINDOW FILE"""

import ctypes
import sys
from ctypes import byref, c_char_p, c_int, c_long, c_ulong, c_void_p
from pathlib import Path

CLIENT_MESSAGE, SELECTION_REQUEST, SELECTION_NOTIFY = 33, 30, 31
# An XEvent is 24 longs. Those of every event: its type, serial, whether it was sent, and its display.
Event = c_long * 24


def drop(target, file):
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = c_void_p
    x11.XInternAtom.restype = x11.XCreateSimpleWindow.restype = x11.XDefaultRootWindow.restype = c_ulong
    display = c_void_p(x11.XOpenDisplay(None))

    def atom(name):
        return x11.XInternAtom(display, c_char_p(name.encode()), 0)

    def send(to, kind, *body):
        x11.XSendEvent(display, c_ulong(to), 0, c_long(0), byref(Event(kind, 0, 1, 0, *body)))
        x11.XFlush(display)

    def tell(name, *data):
        send(target, CLIENT_MESSAGE, target, atom(name), 32, source, *data)

    source = x11.XCreateSimpleWindow(display, c_ulong(x11.XDefaultRootWindow(display)), 0, 0, 1, 1, 0, c_ulong(0), c_ulong(0))
    x11.XSetSelectionOwner(display, c_ulong(atom("XdndSelection")), c_ulong(source), c_ulong(0))
    tell("XdndEnter", 5 << 24, atom("text/uri-list"))
    tell("XdndPosition", 0, 100 << 16 | 100, 0, atom("XdndActionCopy"))
    tell("XdndDrop", 0, 0)
    event = Event()
    while not (event[0] & 0xff == CLIENT_MESSAGE and event[5] == atom("XdndFinished")):
        x11.XNextEvent(display, byref(event))
        if event[0] & 0xff == SELECTION_REQUEST:
            _, asker, selection, kind, place, time = event[4:10]
            text = (Path(file).resolve().as_uri() + "\r\n").encode()
            x11.XChangeProperty(display, c_ulong(asker), c_ulong(place), c_ulong(kind), 8, 0, c_char_p(text), c_int(len(text)))
            send(asker, SELECTION_NOTIFY, asker, selection, kind, place, time)


if __name__ == "__main__":
    drop(int(sys.argv[1]), sys.argv[2])
