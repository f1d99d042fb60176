"""maturin's build backend, with the six commands added to the wheel.

They are the native binaries, and not Python scripts: `judge` starts its own binary again to measure
a program, and `tests --kattis` copies it into a package.
"""

import json
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

import maturin  # type: ignore[import-untyped]

# The folder `data` of pyproject.toml. pip puts its scripts on the user's PATH.
SCRIPTS = Path("target/wheel-data/scripts")


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """Builds the wheel. The setting `profile` chooses another of cargo's profiles."""
    profile = (config_settings or {}).get("profile", "wheel")
    packages = [main.parts[1] for main in Path("crates").glob("*/src/main.rs")]
    build = ["cargo", "build", "--locked", "--bins", f"--profile={profile}"]
    # With the module selected too, the libraries get the features that maturin will ask for.
    build += [f"--package={name}" for name in [*packages, "hanten-python"]]
    build += ["--features=hanten-python/extension", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, stdout=subprocess.PIPE, check=True).stdout

    shutil.rmtree(SCRIPTS, ignore_errors=True)
    SCRIPTS.mkdir(parents=True)
    for line in messages.splitlines():
        if binary := json.loads(line).get("executable"):
            shutil.copy(binary, SCRIPTS)
    settings = {"maturin.build-args": f"--locked --profile={profile}"}
    return str(maturin.build_wheel(wheel_directory, settings, metadata_directory))


def build_sdist(sdist_directory: str, config_settings: Mapping[str, str] | None = None) -> str:
    """Packs the source."""
    SCRIPTS.mkdir(parents=True, exist_ok=True)
    return str(maturin.build_sdist(sdist_directory, config_settings))
