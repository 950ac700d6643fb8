/* Finds the runtime from this library's own place, so that no environment variable is needed. */
#include <stdio.h>
#include <string.h>

#include "loader.h"

static bool join(char out[PATH_SIZE], const char *folder, const char *name) {
    return snprintf(out, PATH_SIZE, "%s/%s", folder, name) < PATH_SIZE;
}

static void parent(char out[PATH_SIZE], const char *path, int levels) {
    strcpy(out, path);
    for (char *slash; levels-- > 0 && (slash = strrchr(out, '/'));) *slash = 0;
}

/* runtime.cfg names libpython by an absolute path, or by one relative to itself. */
static bool read_settings(Runtime *runtime) {
    static const char key[] = "libpython=";
    char line[PATH_SIZE];
    FILE *file = join(line, runtime->data, "runtime.cfg") ? fopen(line, "r") : NULL;
    if (!file) return false;
    bool found = false;
    while (!found && fgets(line, sizeof line, file)) {
        if (strncmp(line, key, sizeof key - 1)) continue;
        line[strcspn(line, "\r\n")] = 0;
        const char *value = line + sizeof key - 1;
        found = *value == '/' ? join(runtime->libpython, "", value + 1)
                              : join(runtime->libpython, runtime->data, value);
    }
    fclose(file);
    return found;
}

/* An exported game: everything is in `python/`, beside this library and the executable. */
static bool find_exported(Runtime *runtime, const char *folder) {
    return join(runtime->data, folder, "python") && read_settings(runtime) &&
           join(runtime->home, folder, "python") &&
           join(runtime->program, runtime->home, "bin/python") &&
           join(runtime->packages, runtime->home, "packages") &&
           join(runtime->core, runtime->home, "libgodot_python_core.so");
}

/* A project: this library is in `addons/godot_python/bin/`, and Python in `.venv/`. */
static bool find_in_project(Runtime *runtime, const char *folder) {
    char project[PATH_SIZE];
    parent(project, folder, 3);
    parent(runtime->packages, folder, 1);
    return join(runtime->data, project, ".venv/godot_python") && read_settings(runtime) &&
           join(runtime->program, project, ".venv/bin/python") &&
           join(runtime->core, folder, "libgodot_python_core.so");
}

const char *runtime_find(Runtime *runtime) {
    char folder[PATH_SIZE];
    if (!own_folder(folder)) return "the addon cannot tell which folder it is in";
    if (find_exported(runtime, folder) || find_in_project(runtime, folder)) return NULL;
    return "this project has no Python set up in .venv";
}
