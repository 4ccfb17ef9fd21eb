"""Check that all that run.py installs comes ready-built for macOS, Windows and ARM Linux. Nothing of it is run."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "sim"))

from setting_up import conda_forge  # noqa: E402
from setting_up.installer import UV, Installer  # noqa: E402

MACOS, GLIBC = "13.0", "2.28"
PLATFORMS = {  # conda's name: uv's name, and what the system itself provides
    "osx-arm64": ("aarch64-apple-darwin", {"__unix": "0", "__osx": MACOS}),
    "osx-64": ("x86_64-apple-darwin", {"__unix": "0", "__osx": MACOS}),
    "win-64": ("x86_64-pc-windows-msvc", {"__win": "10"}),
    "linux-aarch64": ("aarch64-manylinux_2_28", {"__unix": "0", "__linux": "5", "__glibc": GLIBC}),
    "linux-64": ("x86_64-manylinux_2_28", {"__unix": "0", "__linux": "5", "__glibc": GLIBC}),
}


def missing_on_conda_forge(platform: str, system: dict[str, str], specs: tuple[str, ...]) -> str:
    from rattler import BuildString, GenericVirtualPackage, PackageName, Subdir, Version, solve
    from rattler.exceptions import SolverError

    provided = [
        GenericVirtualPackage(PackageName(name), Version(version), BuildString("0")) for name, version in system.items()
    ]
    subdirs = [Subdir(platform), Subdir("noarch")]
    try:
        asyncio.run(solve([conda_forge.CHANNEL], specs, platforms=subdirs, virtual_packages=provided))
    except SolverError as error:
        return str(error)
    return ""


def main(scratch: Path) -> int:
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = MACOS
    python, installer, failures = Path(sys.executable), Installer(scratch, scratch / "downloads"), 0
    installer.install(python, "--quiet", "--target", scratch / "rattler", conda_forge.RATTLER)
    sys.path.insert(0, str(scratch / "rattler"))
    (scratch / "from-conda.txt").write_text("pybullet")
    (scratch / "tools.txt").write_text(f"{UV}\n{conda_forge.RATTLER}")
    for platform, (target, system) in PLATFORMS.items():
        options = [f"--python-platform={target}", f"--python-version={conda_forge.PYTHON}"]
        options.append(f"--excludes={scratch / 'from-conda.txt'}")
        answers = {
            "the installers": installer.missing_wheels(python, scratch / "tools.txt", *options),
            "the dependencies": installer.missing_wheels(python, ROOT / "pyproject.toml", *options),
            "all extras": installer.missing_wheels(python, ROOT / "pyproject.toml", *options, "--extra=dev"),
            "conda-forge's Python": missing_on_conda_forge(platform, system, conda_forge.PACKAGES[:1]),
            "conda-forge's pybullet": missing_on_conda_forge(platform, system, conda_forge.PACKAGES),
        }
        for what, missing in answers.items():
            print(f"{platform:14} {what:23} {missing.strip() or 'ready-built'}")
            failures += bool(missing)
    return int(failures > 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        sys.exit(main(Path(folder)))
