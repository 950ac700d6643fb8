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

/* The file that a line `key=path` names, by an absolute path or one from runtime.cfg's folder. */
static bool read_path(char out[PATH_SIZE], const Runtime *runtime, const char *line, const char *key) {
    if (strncmp(line, key, strlen(key))) return false;
    const char *path = line + strlen(key);
    if (is_absolute(path)) return snprintf(out, PATH_SIZE, "%s", path) < PATH_SIZE;
    return join(out, runtime->data, path);
}

static bool read_settings(Runtime *runtime) {
    char line[PATH_SIZE], path[PATH_SIZE];
    FILE *file = join(path, runtime->data, "runtime.cfg") ? file_open(path) : NULL;
    if (!file) return false;
    bool found = false;
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\r\n")] = 0;
        found |= read_path(runtime->libpython, runtime, line, "libpython=");
        if (read_path(path, runtime, line, "preload=")) library_preload(path);
    }
    fclose(file);
    return found;
}

/* An exported game: everything is in one folder, near this library and the executable. */
static bool find_exported(Runtime *runtime, const char *folder) {
    return join(runtime->data, folder, layout.build_home) && read_settings(runtime) &&
           join(runtime->home, folder, layout.build_home) &&
           join(runtime->program, runtime->home, layout.home_program) &&
           join(runtime->packages, runtime->home, "packages") &&
           join(runtime->core, runtime->home, layout.core);
}

/* A project: this library is in `addons/godot_python/bin/TARGET/`, and Python in `.venv/`. */
static bool find_in_project(Runtime *runtime, const char *folder) {
    char project[PATH_SIZE];
    parent(project, folder, 4);
    parent(runtime->packages, folder, 2);
    return join(runtime->data, project, ".venv/godot_python") && read_settings(runtime) &&
           join(runtime->program, project, layout.venv_program) &&
           join(runtime->core, folder, layout.core);
}

const char *runtime_find(Runtime *runtime) {
    char folder[PATH_SIZE];
    if (!own_folder(folder)) return "the addon cannot tell which folder it is in";
    if (find_exported(runtime, folder) || find_in_project(runtime, folder)) return NULL;
    return "this project has no Python set up in .venv";
}
