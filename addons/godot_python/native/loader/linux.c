/* All that is particular to the operating system. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "loader.h"

/* Symbolic links stay as they are: an addon that is linked into a project belongs to it. */
bool own_folder(char folder[PATH_SIZE]) {
    Dl_info info;
    if (!dladdr((void *)own_folder, &info)) return false;
    const char *slash = strrchr(info.dli_fname, '/');
    if (!slash) return false;
    return snprintf(folder, PATH_SIZE, "%.*s", (int)(slash - info.dli_fname), info.dli_fname) < PATH_SIZE;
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
