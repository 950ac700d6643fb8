/* All that is particular to Linux and macOS. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "loader.h"

const Layout layout = {
    .venv_program = ".venv/bin/python",
    .home_program = "bin/python",
#ifndef __APPLE__
    .core = "libgodot_python_core.so",
    .build_home = "python",
#else
    .core = "libgodot_python_core.dylib",
    /* From an app's Contents/Frameworks. A Python serves one processor, and an app may have two. */
#ifdef __aarch64__
    .build_home = "../Resources/python.arm64",
#else
    .build_home = "../Resources/python.x86_64",
#endif
#endif
};

/* Symbolic links stay as they are: an addon that is linked into a project belongs to it. */
bool own_folder(char folder[PATH_SIZE]) {
    Dl_info info;
    if (!dladdr((void *)own_folder, &info)) return false;
    const char *slash = strrchr(info.dli_fname, '/');
    if (!slash) return false;
    return snprintf(folder, PATH_SIZE, "%.*s", (int)(slash - info.dli_fname), info.dli_fname) < PATH_SIZE;
}

bool is_absolute(const char *path) { return *path == '/'; }

FILE *file_open(const char *path) { return fopen(path, "r"); }

wchar_t *with_own_separators(wchar_t *path) { return path; }

/* Python promises BrokenPipeError for a closed socket or pipe, where the signal would end the game. */
void *libpython_open(const char *path) {
    signal(SIGPIPE, SIG_IGN);
    return library_open(path);
}

/* Global, or compiled modules such as numpy would not see libpython's symbols. Never closed:
 * CPython does not survive being unloaded. */
void *library_open(const char *path) { return dlopen(path, RTLD_NOW | RTLD_GLOBAL); }

/* Makes a library that an export carries the one that is found by its name from now on, unless
 * the engine has one already. If it does not load, the module that needs it will say so. */
void library_preload(const char *path) {
    if (!dlopen(strrchr(path, '/') + 1, RTLD_LAZY | RTLD_NOLOAD)) dlopen(path, RTLD_LAZY);
}

void *library_symbol(void *library, const char *name) { return dlsym(library, name); }

const char *library_error(void) { return dlerror(); }
