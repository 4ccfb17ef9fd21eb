"""Install the lowest versions that pyproject.toml allows, and run the demo and the quick tests with them.

Run it with Python 3.11 on x86-64 Linux, where all of them have wheels. Arguments go to pytest, in place of --quick.
"""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "sim"))

from setting_up.installer import Installer  # noqa: E402

# A bound that another package overrides is never tried, so it counts as false.
UNTRIED_BOUNDS = """
import sys
from importlib.metadata import requires, version
from packaging.requirements import Requirement
from packaging.version import Version

lowest = {}
for need in map(Requirement, requires("geisterschreck")):
    if need.marker is None or need.marker.evaluate({"extra": "dev"}):
        lowest.setdefault(need.name, []).extend(Version(s.version) for s in need.specifier if s.operator == ">=")
wrong = [f"{name} {version(name)}" for name, bounds in lowest.items() if Version(version(name)) != max(bounds)]
sys.exit(f"The lowest versions that can be installed are above their bounds: {', '.join(wrong)}" if wrong else 0)
"""


def main(arguments: list[str]) -> int:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        venv.create(scratch / "lowest", symlinks=True)
        python = scratch / "lowest" / "bin" / "python"
        installer = Installer(scratch, scratch / "downloads")
        installer.install(python, "--quiet", "--resolution=lowest-direct", "--editable", f"{ROOT}[dev]")
        statuses = [
            subprocess.call([python, "-c", UNTRIED_BOUNDS]),
            subprocess.call([python, "-m", "geisterschreck", "demo"], cwd=scratch),
            subprocess.call([python, "-m", "pytest", *(arguments or ["--quick"])], cwd=ROOT),
        ]
        return int(any(statuses))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
