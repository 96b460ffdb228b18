"""Room."""

from pages.widgets.frame import open_page

page = open_page("Room")  # Before the slow imports.

from pages.widgets import controls
from pages.widgets.room_views import VIEWS

with page as top:
    VIEWS[controls.views(list(VIEWS), "game")](top)
