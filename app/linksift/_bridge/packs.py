"""Imports from packs: zips of modules that the page fetches when they are first needed."""

import os
import sys
from collections.abc import Mapping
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
    """The last finder on sys.meta_path. A package may be spread over several packs."""

    def __init__(self, pack_of: Mapping[str, str], folder: str) -> None:
        self._pack_of = pack_of
        self._folder = folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        pack = self._pack_of.get(name)
        if pack is None:
            return None
        archive = os.path.join(self._folder, f"{pack}.zip")
        if not os.path.exists(archive):
            raise PackNeeded(pack)
        return zipimporter(os.path.join(archive, *name.split(".")[:-1])).find_spec(name)


def install_finder() -> None:
    """Use the index of modules that the build puts in the core pack."""
    sys.meta_path.append(PackFinder(import_module("linksift_packs").PACK_OF, "/packs"))
