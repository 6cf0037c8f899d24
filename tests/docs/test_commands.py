"""Each `moothall` command in the docs. Those about the guide's own module run in the designer's walk."""

import importlib
import re
import shlex

import pytest
import typer

from moothall import cli
from tests.docs.manual import PAGES, ROOT, blocks, prose

COMMANDS = typer.main.get_command(cli.app).commands
_COMMAND = rf"\bmoothall ((?:{'|'.join(COMMANDS)})\b[^`#&\n]*)"
WRITTEN = [
    line.strip()
    for page in PAGES
    for text in (*blocks(page, "", "sh", "ini"), *re.findall(r"`.+?`", prose(page)))
    for line in re.findall(_COMMAND, text)
]
# The rest need a server, a cluster or a file of the reader's, or have blanks to fill in.
EXAMPLES = [
    line
    for line in dict.fromkeys(WRITTEN)
    if re.match(r"games |(simulate|compare|map|odds) [a-z]", line)
    and not re.search(r"\[|--scheduler|underdog", line)
]


def test_every_flag_is_one_that_its_command_takes():
    unknown = []
    for line in WRITTEN:
        name = line.split()[0]
        taken = {flag for parameter in COMMANDS[name].params for flag in parameter.opts}
        # These two hand their arguments on.
        if name not in ("manage", "odds"):
            unknown += [(line, flag) for flag in re.findall(r"--[\w-]+", line) if flag not in taken]
    assert (unknown, len(EXAMPLES) > 10) == ([], True)


def test_every_flag_is_one_that_its_tool_takes():
    lines = re.findall(r"-m (tools\.\w+) (.*--.*)", "\n".join(PAGES.values()))
    assert lines
    for name, arguments in lines:
        (app := typer.Typer()).command()(importlib.import_module(name).main)
        taken = {flag for parameter in typer.main.get_command(app).params for flag in parameter.opts}
        assert set(re.findall(r"--[\w-]+", arguments)) <= taken, name


@pytest.mark.parametrize("line", EXAMPLES)
@pytest.mark.slow
def test_an_example_runs(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    arguments = shlex.split(line)
    if arguments[0] in ("simulate", "compare"):
        # One quick game will do, and the last of a repeated flag is the one that counts.
        arguments = [word for word in arguments if word != "--check"]
        arguments += ["--games", "1", "--jobs", "1", "--bot", "random"]
    assert (cli.run(arguments), capsys.readouterr().err) == (0, "")
    assert all((tmp_path / name).stat().st_size for name in re.findall(r"--out (\S+)", line))
