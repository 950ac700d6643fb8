"""# The web

A web build is a folder with an `index.html`, for any static host such as itch.io. It uses no
threads and needs no special headers, so you upload it as it is.

```sh
tilestep play --web
tilestep export build/web --platform web
```

`tilestep play --web` exports a debug build into `build/web`, serves it on 127.0.0.1, and opens it
in your browser. Give `--port N` if port 8060 is in use. Project > Export in the editor gives the
same files, and a new game has a preset named Web. [Export](export.md) says what goes into a build,
and [Performance](../performance.md) has the sizes and times.

Both commands need two things. One is Godot's web template with extension support and no threads,
which is fetched like [any other](export.md#what-an-export-fetches), or named with `--template`. The
other is the web runtime, which is Python, numpy and Tilestep's C as WebAssembly. It comes from the
wheel `tilestep-web`, or from [your own build](#building-the-runtime).

The wheel is not on PyPI. Install it beside Tilestep with `.venv/bin/pip install
path/to/tilestep_web-VERSION-py3-none-any.whl`. It serves every system, and needs no Emscripten. It
fits only the version of Tilestep that it was built from, and an export says so if it does not fit.

::: godot._browser

## Building the runtime

`tilestep web-runtime` builds the runtime, and prints the path of its wheel in `dist/`. It needs
Debian, for its source packages, one of `micromamba`, `mamba` and `conda`, and 4 GB in your
[cache](set-up.md#what-is-fetched). The first run takes about 20 minutes of processor time. Each
stage is kept, and one that was interrupted goes on where it stopped.

An export uses the installed wheel if that fits. Otherwise it uses this cache, where it compiles any
change to Tilestep's own C in a few seconds.

CPython 3.13.5 with expat and mpdecimal, zlib 1.3.1 and libyaml 0.2.5 come from Debian 13's source
packages. numpy 2.4.6, PyYAML 6.0.5 and `backports.zstd` 1.9.0 come from PyPI's source packages.
Each is checked against its SHA-256.

The runtime is loaded into the engine's memory and uses the engine's C library, so the two should be
built alike. Godot 4.6's official templates print Emscripten 4.0.20 in their consoles, and the
engine's own CI builds with 4.0.11. The runtime is built with 4.0.9, the newest on conda-forge. To
build with another version, activate that emsdk first, since the command uses `$EMSDK` if it is set.

The template is a main module that exports the whole C library, with side modules, and the runtime
consists of further side modules. Both use `-sWASM_BIGINT` and `-sSUPPORT_LONGJMP=wasm`, and neither
has threads or C++ exceptions.

## What has been tried

Emberdeep and the binding's tests have run in Debian's Chromium, drawn in software, with an
unoptimised debug template that was built from Godot 4.6.3's source with Emscripten 4.0.9. **Godot's
official templates, an emsdk, Firefox, Safari, real phones and real hosts have not been tried.**
Touches were simulated by Chromium, and nobody has listened to the sound.

Chrome must be version 115 or newer, since older ones refuse to compile large modules on the page's
thread.
"""

# This package builds the web runtime from its sources, and serves a web build.

from .server import DEFAULT_PORT
from .wheel import build_runtime

__all__ = ["DEFAULT_PORT", "build_runtime"]
