/* The library that the engine opens. It has no Python symbols of its own, so it loads anywhere:
 * it finds the project's Python, starts it, and only then opens the core. */
#pragma once

#include <stdio.h>
#include <wchar.h>

#include "../engine.h"

enum { PATH_SIZE = 4096 };

/* Where the parts of one Python are. */
typedef struct {
    char libpython[PATH_SIZE];
    char program[PATH_SIZE];  /* becomes sys.executable, from which CPython finds the venv */
    char home[PATH_SIZE];     /* empty unless the runtime was exported with the game */
    char core[PATH_SIZE];
    char packages[PATH_SIZE]; /* holds the `godot` package */
    char data[PATH_SIZE];     /* holds runtime.cfg and the engine's API */
} Runtime;

extern EngineLookup get_proc_address;

/* Each returns NULL on success, or else what went wrong. */
const char *runtime_find(Runtime *runtime);
const char *python_start(const Runtime *runtime, void *libpython);

/* All that is particular to an operating system: posix.c, windows.c or web.c. Outside those files,
 * a path is UTF-8 with forward slashes. */

typedef struct {
    const char *core;         /* the core library's file name */
    const char *venv_program; /* Python, from a project's folder */
    const char *build_home;   /* an exported game's Python, from this library's folder */
    const char *home_program; /* its program, from there */
} Layout;

extern const Layout layout;
bool own_folder(char folder[PATH_SIZE]);
bool is_absolute(const char *path);
FILE *file_open(const char *path);
wchar_t *with_own_separators(wchar_t *path); /* changes `path`, and returns it */
void *libpython_open(const char *path);
void *library_open(const char *path);
void library_preload(const char *path);
void *library_symbol(void *library, const char *name);
const char *library_error(void);
