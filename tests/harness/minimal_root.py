"""A Debian with nothing installed, in which a build shows that it stands alone."""

import os
import platform
import subprocess
import tempfile
from pathlib import Path

from tilestep.cli._setup import debian
from tilestep.cli._setup.steps import announce, cached, run

NOBODY = 65534
# Runs in mount and process namespaces of its own, so nothing that it mounts or starts outlives it.
_ENTER = f"""
root=$1 games=$2 home=$3
shift 3
mount --bind "$root" "$root"
mount -t proc proc "$root/proc"
mount -t tmpfs tmp "$root/tmp"
mount --bind "$home" "$root/home"
mount --bind "$games" "$root/opt"
mount -o remount,bind,ro "$root/opt"
mount -o remount,bind,ro "$root"
exec chroot --userspec={NOBODY}:{NOBODY} --groups= "$root" \
    env -i HOME=/home PATH=/usr/bin:/bin "$@"
"""
_APART = ("unshare", "--mount", "--pid", "--net", "--fork", "--kill-child")


def why_unavailable():
    """Why this machine cannot make or enter the root, or None."""
    if os.geteuid() != 0:
        return "debootstrap and chroot need root"
    if platform.freedesktop_os_release().get("ID") != "debian":
        return "the root is made from this machine's Debian mirror, and this is not Debian"
    trial = subprocess.run([*_APART, "--mount-proc", "true"], capture_output=True, text=True)
    if trial.returncode:
        return f"root lacks the right to mount here: {trial.stderr.strip()}"
    return None


def _mirror(scratch):
    apt = debian._Apt(scratch / "lists")
    apt.update()
    return apt._mirrors(*apt.command)[0]


class MinimalRoot:
    """debootstrap's smallest variant of this machine's release, kept in the user's cache."""

    def __init__(self):
        self._suite = platform.freedesktop_os_release()["VERSION_CODENAME"]
        self.path = cached(f"minimal-root-{self._suite}", self._make) / "root"

    def _make(self, folder):
        announce(f"making a minimal Debian in {folder} (200 MB, once)")
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            tools = Path(scratch)
            debian.unpack(["--reinstall", "debootstrap"], tools)
            environment = {
                "DEBOOTSTRAP_DIR": f"{tools}/usr/share/debootstrap",
                "PATH": f"{tools}/usr/sbin:{tools}/usr/bin:{os.environ['PATH']}",
                "LD_LIBRARY_PATH": str(debian.library_folder(tools)),  # for wget, if it came too
            }
            command = ("debootstrap", "--variant=minbase", self._suite, folder / "root")
            run(
                *("unshare", "--mount", *command, _mirror(tools)),
                env=environment,
                timeout=900,
                failure="debootstrap failed:",
            )
        for package in (folder / "root/var/cache/apt/archives").glob("*.deb"):
            package.unlink()

    def run(self, *command, games, home, env=None, timeout=60):
        """Run `command` as nobody, with `games` read-only at /opt and `home` at /home."""
        os.chown(home, NOBODY, NOBODY)
        variables = [f"{name}={value}" for name, value in (env or {}).items()]
        return subprocess.run(
            [*_APART, "sh", "-ec", _ENTER, "sh", self.path, games, home, *variables, *command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=timeout,
        )
