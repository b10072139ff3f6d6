"""What counts as a student's own work, and how a missing answer is shown."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

import netlab as nl
from netlab import homework
from tests.book import pages

CHECK = re.compile(r"\w+\.check_")


def test_a_graph_may_be_used_as_a_container():
    def use(edges):
        graph = nl.Graph.from_edges(edges, directed=True)
        piece = graph.to_undirected().subgraph(["a", "b"])
        again = nl.Graph.from_networkx(graph.to_networkx())
        return piece.m, again.to_scipy().nnz, nl.degrees(graph, "out")["a"]

    assert homework.from_scratch(use, [("a", "b"), ("a", "c")]) == (1, 2, 2)


def test_a_stub_is_not_answered_yet_but_a_library_error_stays_as_it_is():
    def fail(*message):
        raise NotImplementedError(*message)

    with pytest.raises(homework.NotYet, match="not answered yet"):
        homework.from_scratch(fail)
    with pytest.raises(NotImplementedError, match="multigraphs"):
        homework.from_scratch(fail, "not for multigraphs")


@pytest.mark.slow
def test_every_cell_of_a_blank_assignment_fails_in_one_line_but_a_slip_does_not():
    cells, counts = [], {}
    for source in pages.SOURCES:
        code = pages.code(source.parent.parent / source.name)
        counts[source.stem] = sum(bool(CHECK.match(cell)) for cell in code)
        with_id = [cell.replace('ID = ""', 'ID = "ab12"') for cell in code]
        cells += ["%reset -f", *code[:3], *with_id]
    cells.append("def mine():\n    return misspelt\n\nmine()")
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, cells))
    )
    NotebookClient(notebook, timeout=300, allow_errors=True).execute()
    *blanks, slip = [
        output.traceback
        for cell in notebook.cells
        for output in cell.outputs
        if output.output_type == "error"
    ]
    checks = [cell for cell in notebook.cells if CHECK.match(cell.source)]
    assert counts == {f"hw{i}": 4 for i in range(1, 11)} | {"hw11": 5}
    assert len(checks) == 45
    assert all(cell.outputs[-1].output_type == "error" for cell in checks)
    for lines in blanks:
        assert len(lines) == 1, lines
        assert lines[0].startswith("✗")
        assert "\n" not in lines[0]
    assert len(slip) > 3
