"""The manual's examples run."""

import re
from pathlib import Path


def test_examples() -> None:
    manual = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    exec("\n".join(examples), {})
    assert Path("lit.frag.spv").read_bytes()
