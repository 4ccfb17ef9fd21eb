import os

import nbformat
import pytest
from nbclient import NotebookClient

from helpers import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_and_is_committed_with_its_pictures(path, tmp_path, monkeypatch):
    def pictures(notebook):
        return sum(
            "image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
        )

    monkeypatch.setenv("NOTEBOOK_SIZE", "small")
    monkeypatch.setenv("PYTHONPATH", str(path.parent), prepend=os.pathsep)
    notebook = nbformat.read(path, as_version=4)
    committed = pictures(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert pictures(notebook) == committed > 0
