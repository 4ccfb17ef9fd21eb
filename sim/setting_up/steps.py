"""The steps of a set-up. Each can be interrupted, and the next run then finishes the job."""

import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from setting_up import conda_forge
from setting_up.environment import EXTRAS, WINDOWS, Environment
from setting_up.installer import Command, Installer, NoPipError, run
from setting_up.lock import locked
from setting_up.phrases import Phrases

_OWN_PYTHON = Path(getattr(sys, "_base_executable", sys.executable))  # it stays when an activated .venv is replaced
_SAMPLE_DATA = ("[Ll]ib/**/site-packages/pybullet_data", "opt/bullet/data")  # robots and kitchens, up to 250 MB
_SECONDS_A_DOT = 2


def set_up(environment: Environment, extras: str, arguments: Sequence[str]) -> None:
    """Make the environment ready, or exit with a message. `arguments` are the user's, and choose the language."""
    phrases, work = Phrases(arguments), environment.root / ".setup"
    try:
        work.mkdir(exist_ok=True)
        with locked(work / "lock", on_wait=lambda: phrases.tell("waiting")):
            if not environment.is_installed(extras):
                _install(environment, extras, work, phrases)
            if not environment.compiled.exists():
                _tidy_and_compile(environment, work, phrases)
    except KeyboardInterrupt:
        phrases.tell("interrupted")
        sys.exit(130)
    except subprocess.CalledProcessError:
        sys.exit(phrases("installer-failed") + "\n" + phrases("network"))
    except NoPipError:
        sys.exit(phrases("no-pip"))
    except OSError as error:
        sys.exit(phrases("cannot-write", cause=error, folder=environment.root))


def _install(environment: Environment, extras: str, work: Path, phrases: Phrases) -> None:
    phrases.tell("setting-up-tests" if extras else "setting-up", folder=environment.folder)
    scratch, downloads = work / "scratch", work / "downloads"
    if scratch.exists():
        shutil.rmtree(scratch)
    scratch.mkdir()
    phrases.tell("step-installer")
    installer = Installer(scratch, downloads / "wheels")  # without a network this fails, before .venv is touched
    if _can_be_kept(environment):
        phrases.tell("step-kept")
    else:
        has_wheels = not installer.missing_wheels(_OWN_PYTHON, environment.root / "pyproject.toml", "--extra=dev")
        _start_anew(environment, scratch, phrases)
        if has_wheels:
            phrases.tell("step-own-python")
            venv.create(environment.folder, symlinks=not WINDOWS)
        else:
            phrases.tell("step-conda-forge", version=conda_forge.PYTHON)
            installer.install(_OWN_PYTHON, "--quiet", "--target", scratch / "rattler", conda_forge.RATTLER)
            program: Command = [_OWN_PYTHON, conda_forge.__file__, environment.folder, downloads / "conda"]
            run(program, os.environ | {"PYTHONPATH": str(scratch / "rattler")})
    phrases.tell("step-packages")
    _install_packages(environment, extras, installer)


def _can_be_kept(environment: Environment) -> bool:
    """It can if it was finished, in this place, and its Python still runs. Packages that the user added then stay."""
    if environment.unfinished.exists() or not environment.python.exists():
        return False
    check = "import os, sys, pybullet, geisterschreck as gs; assert os.path.samefile(*gs.__path__, sys.argv[1])"
    command: Command = [environment.python, "-I", "-c", check, environment.root / "sim" / "geisterschreck"]
    try:
        return not subprocess.run(command, env=environment.variables(), capture_output=True).returncode
    except OSError:  # as when the checkout was copied from another kind of computer
        return False


def _start_anew(environment: Environment, scratch: Path, phrases: Phrases) -> None:
    if Path(sys.base_prefix) == environment.folder:
        sys.exit(phrases("runs-inside", folder=environment.folder))
    if os.path.lexists(environment.folder):
        phrases.tell("replacing")
        environment.folder.rename(scratch / "old")  # at one stroke, so that no half of it is ever left
    environment.folder.mkdir()
    environment.unfinished.touch()


def _install_packages(environment: Environment, extras: str, installer: Installer) -> None:
    current = {environment.stamp(each) for each in EXTRAS[: EXTRAS.index(extras) + 1]}
    for stamp in set(environment.folder.glob("installed-*")) - current:
        stamp.unlink()
    environment.unfinished.touch()
    anew = "--reinstall-package=geisterschreck"  # this bundles the browser client, if its source has changed
    installer.install(environment.python, "pip", anew, "--editable", f"{environment.root}{extras}")
    environment.compiled.unlink(missing_ok=True)
    environment.unfinished.unlink()
    for stamp in current:
        stamp.touch()


def _tidy_and_compile(environment: Environment, work: Path, phrases: Phrases) -> None:
    phrases.tell("step-compiling")
    samples = [folder for pattern in _SAMPLE_DATA for folder in environment.folder.glob(pattern)]
    for folder in (work / "scratch", work / "downloads", *samples):
        shutil.rmtree(folder, ignore_errors=True)
    # A failure here must not stand in the way of the commands that draw nothing, or of the tests that explain it.
    status, output = _run_with_dots([environment.python, "-P", "-m", "geisterschreck.warm_up"], environment)
    if status:
        phrases.tell("compiling-failed", output=output.rstrip(), status=status)
    environment.compiled.touch()
    phrases.tell("ready")


def _run_with_dots(command: Command, environment: Environment) -> tuple[int, str]:
    """Give its exit status and its output. Meanwhile a growing row of dots shows that it is still at work."""
    process = subprocess.Popen(
        command, env=environment.variables(), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    try:
        while True:
            print(".", end="", file=sys.stderr, flush=True)
            with suppress(subprocess.TimeoutExpired):
                output, _ = process.communicate(timeout=_SECONDS_A_DOT)
                return process.returncode, output
    finally:
        process.kill()  # after Ctrl-C it would go on with its next command
        print(file=sys.stderr)
