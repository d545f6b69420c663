"""The docs' examples run, and their links lead somewhere.

A `python` or `sh` block is run, a block with a title is saved under that name, and the rest are
only shown. A page's blocks share one folder, and its Python blocks in a row share one program.
"""

import os
import re
import shutil
import subprocess
import sys
from itertools import groupby
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("evals/*.md")])


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    fences = [(token.info, token.content) for token in tokens(page) if token.type == "fence"]
    return [(info, text) for info, text in fences if info in ("python", "sh") or "title=" in info]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "evals", tmp_path / "evals")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for info, blocks in groupby(examples(page), key=lambda example: example[0]):
        text = "".join(block for _, block in blocks)
        if title := re.search('title="(.+)"', info):
            (tmp_path / title[1]).write_text(text, encoding="utf-8")
            continue
        command = [sys.executable, "-c", text] if info == "python" else ["bash", "-exc", text]
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    inline = [child for token in tokens(page) for child in token.children or ()]
    links = [child.attrs.get("href") or child.attrs.get("src") for child in inline]
    for link in (link for link in links if link and "://" not in link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall("^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [p.name for p in ROOT.glob("docs/*.md") if f"docs/{p.name}" not in readme] == []
