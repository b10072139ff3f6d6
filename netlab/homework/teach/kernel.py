"""The Jupyter kernel that runs a student's notebook, inside the sandbox.

It differs from the usual one in two ways. A cell's output is cut to size as it is made,
and travels in the cell's reply. And a test arrives compiled, and goes round IPython, so
that no setting of the shell bears on it, and no history or traceback holds its text.

This file is run as a script, and imports nothing from netlab.
"""
# mypy: allow-untyped-calls

import base64
import dis
import gc
import inspect
import io
import json
import marshal
import numbers
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from ipykernel.compiler import get_file_name
from ipykernel.displayhook import ZMQShellDisplayHook
from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQDisplayPublisher, ZMQInteractiveShell
from traitlets import Type

# What is kept of a cell's output, in characters.
MAX_TEXT, MAX_PICTURES = 5_000, 1_000_000
LEFT_OUT = "\n[Some output was left out, as there was too much.]\n"


class Output(io.TextIOBase):
    """Stands in for sys.stdout, and also collects what a cell displays."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.text, self.cut = "", False
        self.pictures: list[tuple[str, str]] = []

    def write(self, text: str) -> int:
        room = MAX_TEXT - len(self.text)
        self.text += text[:room]
        if len(text) > room:
            self.cut = True
        return len(text)

    def close(self) -> None:
        """Stay open, for the cells that follow."""

    def display(self, forms: dict[str, Any]) -> None:
        kind = "image/png" if "image/png" in forms else "image/svg+xml"
        if kind in forms:
            self._add_picture(kind, forms[kind])
        elif "text/plain" in forms:
            self.write(f"{forms['text/plain']}\n")

    def _add_picture(self, kind: str, data: str | bytes) -> None:
        if isinstance(data, bytes):
            data = base64.b64encode(data).decode()
        held = sum(len(picture) for _, picture in self.pictures)
        if held + len(data) <= MAX_PICTURES:
            self.pictures.append((kind, data))
        else:
            self.cut = True

    def report(self) -> dict[str, Any]:
        text = self.text + LEFT_OUT if self.cut else self.text
        return {"text": text, "pictures": self.pictures}


class Publisher(ZMQDisplayPublisher):
    def publish(self, data: Any, *_: Any, **__: Any) -> None:
        self.shell.output.display(data)


class DisplayHook(ZMQShellDisplayHook):
    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.output.display(format_dict)  # type: ignore[union-attr]


class Shell(ZMQInteractiveShell):
    display_pub_class = Type(Publisher)
    displayhook_class = Type(DisplayHook)
    output = Output()

    def enable_matplotlib(self, gui: Any = None) -> Any:
        """Draw inline whatever `%matplotlib` asks for: feedback is a still page."""
        return super().enable_matplotlib("inline")

    def _tee(self, channel: Any) -> Any:
        """Keep no copy of what is printed. IPython's own grows without limit."""
        return nullcontext()

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Spend no time or memory on a traceback, which nobody would see."""


class Originals:
    """netlab as the source's cells left it, which is how the next of them finds it."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self.variables = variables
        #: By module or class, and by name: its functions, classes and constants.
        self.members: dict[tuple[Any, str], Any] = {}
        #: The source's variables that hold netlab's modules, checks and `Student`s.
        self.checks: dict[str, Any] = {}

    @contextmanager
    def restored(self, reads: list[str]) -> Iterator[list[str]]:
        """Undo what a student has replaced, for one cell, and yield the names."""
        replaced = []
        for (owner, name), original in self.members.items():
            if vars(owner).get(name) is not original:
                setattr(owner, name, original)
                replaced.append(f"{owner.__name__}.{name}")
        theirs = {}
        for name in self.checks.keys() & self.variables.keys() & set(reads):
            original, value = self.checks[name], self.variables[name]
            if _is_our_class(type(original)) and type(value) is type(original):
                # A student may well make `me` again, but not give it other methods.
                for method in [key for key in vars(value) if _is_method(value, key)]:
                    delattr(value, method)
                    replaced.append(f"{name}.{method}")
            elif value is not original:
                theirs[name], self.variables[name] = value, original
                if callable(value) or hasattr(value, "__dict__"):  # not `passed = 3`
                    replaced.append(name)
        before = dict(self.variables)
        try:
            yield replaced
        finally:
            self._take_note(before)
            for name, value in theirs.items():
                if self.variables.get(name) is before[name]:
                    self.variables[name] = value

    def _take_note(self, before: dict[str, Any]) -> None:
        for name, value in list(self.variables.items()):
            if value is not before.get(name) and _is_check(value):
                self.checks[name] = value
        modules = [sys.modules[name] for name in list(sys.modules) if _is_ours(name)]
        for module in modules:
            classes = [each for each in vars(module).values() if _is_our_class(each)]
            for owner in [module, *classes]:
                for name, value in vars(owner).items():
                    if callable(value) or inspect.ismodule(value) or name.isupper():
                        self.members[owner, name] = value


def _is_ours(module: Any) -> bool:
    return str(module).partition(".")[0] == "netlab"


def _is_our_class(value: Any) -> bool:
    return inspect.isclass(value) and _is_ours(value.__module__)


def _is_check(value: Any) -> bool:
    if inspect.ismodule(value):
        return _is_ours(value.__name__)
    if not inspect.isfunction(value) and not inspect.isclass(value):
        value = type(value)
    return str(value.__module__).startswith("netlab.homework")


def _is_method(owner: Any, name: str) -> bool:
    return inspect.isfunction(getattr(type(owner), name, None))


def _number(value: Any) -> str:
    """Return the value that a test ends in, if that is a number or a truth value."""
    if getattr(value, "dtype", None) == "bool":
        return str(value.all(axis=None))
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, numbers.Real) or getattr(value, "shape", None) == ():
        return str(float(value))
    return ""


class GradingKernel(IPythonKernel):
    """A request's `code` is JSON, as `Cell.request` in program.py writes it."""

    shell_class = Type(Shell)
    shell: Any

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # IPython's exit() ends the kernel a little later, in some innocent cell.
        self.shell.push({"exit": sys.exit, "quit": sys.exit}, interactive=False)
        self.variables = self.shell.user_ns
        self.originals = Originals(self.variables)
        self.home, self.pid = Path.home(), os.getpid()
        #: The names under which the instructor's cells and included files are run.
        self.given = {"<test>", *map(str, Path.cwd().rglob("*.py"))}
        self.has_opened = False

    async def do_execute(  # type: ignore[override]
        self, code: str, silent: bool, **_: Any
    ) -> dict[str, Any]:
        request = json.loads(code)
        reply: dict[str, Any] = {"status": "error"}
        output = self.shell.output = Output()
        sys.stdout, sys.stderr = output, Output()
        try:
            if request["kind"] == "own":
                reply |= await super().do_execute(request["code"], silent)
            else:
                with self.originals.restored(request["reads"]) as replaced:
                    reply["replaced"] = replaced
                    if request["kind"] == "test":
                        reply |= self._run_test(request["code"])
                    else:
                        self.given.add(get_file_name(request["code"]))
                        reply |= await super().do_execute(request["code"], silent)
        except BaseException as error:
            reply |= self._failure(error)
        if not self.has_opened:
            # The first cell is the grader's. What it has loaded is here to stay, so the
            # collector, which has been off until now, need never look through it.
            self.has_opened = True
            gc.freeze()
            gc.enable()
        if os.getpid() != self.pid:  # a forked copy must not answer too
            os._exit(0)
        # The reply is sent only if these can be flushed.
        sys.stdout, sys.stderr = Output(), Output()
        reply["evalue"] = reply.get("evalue", "")[:MAX_TEXT]
        return reply | output.report()

    def _run_test(self, compiled: str) -> dict[str, Any]:
        try:
            exec(marshal.loads(base64.b64decode(compiled)), self.variables)
        finally:
            self.shell.events.trigger("post_execute")  # shows the figures
        # Only the test's last statement, which the grader added, knows the receipt.
        receipt, value = self.variables.pop("__test_result__")
        return {"status": "ok", "receipt": receipt, "value": _number(value)}

    def _failure(self, error: BaseException) -> dict[str, Any]:
        message = ""
        with suppress(BaseException):
            message = str(error)
        return {
            "status": "error",
            "ename": type(error).__name__,
            "evalue": message,
            "by_instructor": self._is_instructors(error),
        }

    def _is_instructors(self, error: BaseException) -> bool:
        """Tell whether an error's message was written for students to read.

        Python's own messages quote values, such as the input of a hidden test.
        """
        last: Any = error.__traceback__
        while last.tb_next:
            last = last.tb_next
        code = last.tb_frame.f_code
        is_raise = dis.opname[code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
        on_purpose = is_raise and code.co_filename in self.given
        if not on_purpose and not isinstance(error, AssertionError | NameError):
            return False
        return not self._came_through_students_code(error)

    def _came_through_students_code(self, error: BaseException | None) -> bool:
        while error is not None:
            for frame, _ in traceback.walk_tb(error.__traceback__):
                file = frame.f_code.co_filename
                is_library = os.path.isabs(file) and self.home not in Path(file).parents
                if file not in self.given and not is_library:
                    return True
            error = error.__context__
        return False


if __name__ == "__main__":
    gc.disable()
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # slow to import
    IPKernelApp.launch_instance(kernel_class=GradingKernel, outstream_class=None)
