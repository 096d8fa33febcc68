"""Breaks one line at a time in a copy of the checkout, and says which breaks no test notices.

python -m tools.mutate [--sample 100] [--seed 1]
"""

import argparse
import ast
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
# The folders that are broken, and their tests: the likeliest to notice first, as a run ends at the first failure.
TESTS = {
    "game": ("game", "config", "referee", "archive", "test_table.py"),
    "referee": (
        "referee",
        "game",
        "archive",
        "test_table.py",
        "box/test_aiming.py",
        "box/test_box.py",
        "web/test_guests.py",
    ),
    "store": ("store", "archive"),
}
SLOW = "not (sloppy or TestEvening or true_answer)"  # left out, so the share caught is a lower bound
HANGS = 300  # seconds
SWAPS: dict[type, type] = {
    **{ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Is: ast.IsNot, ast.IsNot: ast.Is, ast.In: ast.NotIn},
    **{ast.NotIn: ast.In, ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt},
    **{ast.And: ast.Or, ast.Or: ast.And, ast.Add: ast.Sub, ast.Sub: ast.Add},
}


def breaks(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(left, [operator, *others], right) if type(operator) in SWAPS:
            yield ast.Compare(left, [SWAPS[type(operator)](), *others], right)
        case ast.BoolOp(operator, values):
            yield ast.BoolOp(SWAPS[type(operator)](), values)
        case ast.BinOp(left, operator, right) if type(operator) in SWAPS:
            yield ast.BinOp(left, SWAPS[type(operator)](), right)
        case ast.UnaryOp(ast.Not(), operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Expr(ast.Call()) | ast.AugAssign() | ast.Raise():
            yield ast.Pass()


def mutants(path: Path) -> Iterator[tuple[Path, str, str]]:
    """The file, what was done, and its new text. Only the insides of functions are broken."""
    text = path.read_bytes()
    starts = [0]
    for line in text.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    bodies = (one for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FunctionDef) for one in node.body)
    for node in dict.fromkeys(node for body in bodies for node in ast.walk(body)):
        for broken in breaks(node):
            assert isinstance(node, ast.expr | ast.stmt) and node.end_lineno and node.end_col_offset
            new = ast.unparse(broken) if isinstance(node, ast.stmt) else f"({ast.unparse(broken)})"
            first, last = starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset
            what = f"{path.relative_to(CHECKOUT)}:{node.lineno}: {ast.unparse(node)[:70]} -> {new[:70]}"
            yield path, what, (text[:first] + new.encode() + text[last:]).decode()


def passes(copy: Path, tests: tuple[str, ...]) -> bool:
    command = [sys.executable, "-m", "pytest", "-xq", "--tb=no", "-k", SLOW, *(f"tests/{one}" for one in tests)]
    try:
        return not subprocess.run(command, cwd=copy, capture_output=True, timeout=HANGS, check=False).returncode
    except subprocess.TimeoutExpired:
        return False


def main(sample: int, seed: int) -> None:
    files = [path for folder in TESTS for path in sorted((CHECKOUT / "companion" / folder).glob("*.py"))]
    every, caught = [mutant for path in files for mutant in mutants(path)], 0
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(CHECKOUT, Path(scratch, "copy"), ignore=shutil.ignore_patterns(".*", "node_modules"))
        if not passes(copy, (*TESTS["referee"], "config", "store")):
            sys.exit("The tests fail with nothing broken.")
        for path, what, text in random.Random(seed).sample(every, sample):
            (target := copy / path.relative_to(CHECKOUT)).write_text(text, encoding="utf-8")
            survived = passes(copy, TESTS[path.parent.name])
            shutil.copy(path, target)
            shutil.rmtree(target.with_name("__pycache__"), ignore_errors=True)
            caught += not survived
            print("SURVIVED" if survived else "caught  ", what, flush=True)
    print(f"{caught} of {sample} caught, of {len(every):,} possible breaks")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    main(arguments.sample, arguments.seed)
