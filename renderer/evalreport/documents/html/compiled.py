"""Our own templates, once compiled, kept as Python keeps its modules: beside them, if that is allowed and wanted."""

import sys
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache


class Compiled(FileSystemBytecodeCache):
    def __init__(self, templates: Path, settings: Path) -> None:
        """Jinja notices a changed template, but not its own upgrade, nor a change to the file of its `settings`."""
        made_by = "-".join(str(file.stat().st_mtime_ns) for file in (Path(jinja2.__file__), settings))
        super().__init__(str(templates / "__pycache__"), f"%s.{made_by}.cache")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                Path(self.directory).mkdir(exist_ok=True)
                super().dump_bytecode(bucket)
