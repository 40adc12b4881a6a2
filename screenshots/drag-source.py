"""Shows a small window from which the files on the command line can be dragged, as from a file manager."""
import pathlib
import sys

import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk

uris = [pathlib.Path(name).resolve().as_uri() for name in sys.argv[1:]]
handle = Gtk.Button(label="files")
handle.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
handle.drag_source_add_uri_targets()
handle.connect("drag-data-get", lambda _handle, _context, data, _info, _time: data.set_uris(uris))
handle.connect("drag-end", Gtk.main_quit)
window = Gtk.Window(title="drag-source")
window.set_keep_above(True)
window.move(300, 300)
window.add(handle)
window.show_all()
Gtk.main()
