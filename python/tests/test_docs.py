import os
import re
import subprocess
import sys

import pytest
from conftest import ROOT

PAGES = [ROOT / "README.md", ROOT / "python/README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = {
    f"{page.relative_to(ROOT)}:{number}": code
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(), re.S), 1)
    if "grounded_decision" in code
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_runs(name, server, tmp_path):
    code = EXAMPLES[name].replace("ws://127.0.0.1:8787/ws", server.url)
    # An environment that has the wheel gets no other way to the package or the server.
    python = os.environ.get("GROUNDED_EXAMPLES_PYTHON")
    command, env = [python or sys.executable, "-c", code], {} if python else None
    subprocess.run(command, cwd=tmp_path, env=env, check=True, timeout=120)


def test_the_manual_has_examples():
    assert sum(name.startswith("docs/python.md") for name in EXAMPLES) >= 6
