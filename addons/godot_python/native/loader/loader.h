/* The library that the engine opens. It has no Python symbols of its own, so it loads anywhere:
 * it finds the project's Python, starts it, and only then opens the core. */
#pragma once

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

/* Each returns NULL on success, or else what went wrong. */
const char *runtime_find(Runtime *runtime);
const char *python_start(const Runtime *runtime, void *libpython);

/* linux.c */
bool own_folder(char folder[PATH_SIZE]);
void *library_open(const char *path);
void library_preload(const char *path);
void *library_symbol(void *library, const char *name);
const char *library_error(void);
