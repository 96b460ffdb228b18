"""Room."""

from pages.widgets.frame import open_page

page = open_page("Room")  # Before the slow imports.

from core.sharing import shared_url
from pages.widgets import controls
from pages.widgets.room_views import VIEWS
from pages.widgets.visitor import is_presenter

with page as top:
    first = "Wall" if shared_url() and is_presenter() else "Fool the model"
    VIEWS[controls.views(list(VIEWS), "game", first)](top)
