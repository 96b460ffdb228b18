"""A module for each scoring method. All are imported here, so a new one needs no other mention."""

import pkgutil
from importlib import import_module

for _module in pkgutil.iter_modules(__path__):
    import_module(f".{_module.name}", __name__)
