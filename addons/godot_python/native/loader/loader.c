/* The entry point, and the one message for a Python that cannot be started. */
#include "loader.h"

#include <stdio.h>

EngineLookup get_proc_address;
static void *library;
static void (*core_initialize)(int32_t level);
static void (*core_deinitialize)(int32_t level);

static const char *start(void) {
    static Runtime runtime;
    const char *fault = runtime_find(&runtime);
    if (fault) return fault;
    void *libpython = libpython_open(runtime.libpython);
    void *core = libpython ? library_open(runtime.core) : NULL;
    if (!core) return library_error();
    if ((fault = python_start(&runtime, libpython))) return fault;

    const char *(*core_start)(EngineLookup, void *, const char *, const char *) =
        library_symbol(core, "godot_python_start");
    if ((fault = core_start(get_proc_address, library, runtime.packages, runtime.data))) return fault;
    core_initialize = library_symbol(core, "godot_python_initialize");
    core_deinitialize = library_symbol(core, "godot_python_deinitialize");
    return NULL;
}

static void complain(const char *fault) {
    char message[2 * PATH_SIZE];
    snprintf(message, sizeof message,
             "Python scripts are switched off: %s. In the project's folder, run `tilestep setup` "
             "(or `python3 run.py setup`, if it has a run.py), then open the project again.", fault);
    Engine engine = {.print_error = get_proc_address("print_error")};
    engine.print_error(message, "start", "godot_python", 0, true);
}

static void initialize(void *userdata, int32_t level) {
    (void)userdata;
    if (level == INITIALIZATION_SCENE) {
        const char *fault = start();
        if (fault) complain(fault);
    }
    if (core_initialize) core_initialize(level);
}

static void deinitialize(void *userdata, int32_t level) {
    (void)userdata;
    if (core_deinitialize) core_deinitialize(level);
}

EXPORTED uint8_t godot_python_init(EngineLookup get_proc, void *token, Initialization *levels) {
    get_proc_address = get_proc;
    library = token;
    *levels = (Initialization){INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return true;
}
