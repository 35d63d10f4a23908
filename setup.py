"""Compiles each porch_widget/**/*kernel.py with Cython. With no C compiler, the source runs.

After editing a kernel: `python setup.py build_ext --inplace`, with `--only PATH` for just one.
"""

import runpy
from pathlib import Path
from typing import ClassVar

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

compiled_name = runpy.run_path("porch_widget/solver/loading.py")["compiled_name"]
C_FOLDER = Path("build", "c")


def extension(source: Path) -> Extension:
    module = ".".join(source.with_suffix("").parts)
    return Extension(compiled_name(module, source), [source.as_posix()], optional=True)


class BuildKernels(build_ext):
    """Runs Cython only when building, so that no generated C gets into a source distribution."""

    user_options: ClassVar = [*build_ext.user_options, ("only=", None, "build this kernel alone")]

    def initialize_options(self) -> None:
        super().initialize_options()
        self.only = None

    def run(self) -> None:
        if self.only:
            self.extensions = [
                kernel for kernel in self.extensions if Path(kernel.sources[0]).samefile(self.only)
            ]
        super().run()

    def build_extension(self, ext: Extension) -> None:
        from Cython.Build import cythonize

        source = Path(ext.sources[0])
        built = Path(self.get_ext_fullpath(ext.name))
        for folder in (source.parent, built.parent):
            for other in folder.glob(f"{source.stem}_{'[0-9a-f]' * 8}.*"):
                if not other.name.startswith(ext.name.rpartition(".")[2]):
                    other.unlink()
        # The object file's path repeats the whole of this one, and Windows allows 260 characters.
        (in_c,) = cythonize([ext], build_dir=str(C_FOLDER), force=True, quiet=True)
        ext.sources = [str(Path(in_c.sources[0]).replace(C_FOLDER / f"{source.stem}.c"))]
        if self.compiler.compiler_type == "unix":
            ext.extra_compile_args = ["-O3", "-g0"]
        try:
            super().build_extension(ext)
        finally:
            ext.sources = [source.as_posix()]


setup(
    ext_modules=[extension(path) for path in sorted(Path("porch_widget").rglob("*kernel.py"))],
    cmdclass={"build_ext": BuildKernels},
)
