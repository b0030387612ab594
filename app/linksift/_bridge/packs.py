"""Imports from packs: zips of modules that the page fetches when they are first needed."""

import os
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from zipimport import zipimporter


class PackNeeded(BaseException):
    """The page is to supply a pack and repeat its request.

    This is no ImportError, nor even an Exception, so that no library can mistake it for a
    missing optional module and carry on with a lesser result.
    """

    def __init__(self, pack: str) -> None:
        self.pack = pack


class PackFinder:
    """The last finder on sys.meta_path. A package may be spread over packs, and a module in two."""

    def __init__(self, packs_of: Mapping[str, Sequence[str]], folder: str) -> None:
        self._packs_of = packs_of
        self._folder = folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not (packs := self._packs_of.get(name)):
            return None
        for pack in packs:
            if os.path.exists(archive := os.path.join(self._folder, f"{pack}.zip")):
                return zipimporter(os.path.join(archive, *name.split(".")[:-1])).find_spec(name)
        raise PackNeeded(packs[0])


def install_finder() -> None:
    """Use the index of modules that the build puts in the core pack."""
    sys.meta_path.append(PackFinder(import_module("linksift_packs").PACKS_OF, "/packs"))
