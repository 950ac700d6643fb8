/* Starts CPython isolated from the environment, in UTF-8 mode, with no signal handlers.
 *
 * PyConfig is outside the limited API and its layout changes with each version, so it is only ever
 * filled by CPython itself. The two structs below have been the same since 3.8. */
#include <wchar.h>

#include "loader.h"

typedef struct {
    int type;
    const char *func;
    const char *message;
    int exit_code;
} Status;

typedef struct {
    int config_init, parse_argv, isolated, use_environment, configure_locale, coerce_c_locale,
        coerce_c_locale_warn;
#ifdef _WIN32
    int legacy_windows_fs_encoding;
#endif
    int utf8_mode, dev_mode, allocator;
    int room_to_grow[16];
} PreConfig;

const char *python_start(const Runtime *runtime, void *libpython) {
    const unsigned long *version = library_symbol(libpython, "Py_Version");
    void (*init_preconfig)(PreConfig *) = library_symbol(libpython, "PyPreConfig_InitIsolatedConfig");
    Status (*preinitialize)(const PreConfig *) = library_symbol(libpython, "Py_PreInitialize");
    wchar_t *(*decode)(const char *, size_t *) = library_symbol(libpython, "Py_DecodeLocale");
    void (*set_program)(const wchar_t *) = library_symbol(libpython, "Py_SetProgramName");
    void (*set_home)(const wchar_t *) = library_symbol(libpython, "Py_SetPythonHome");
    void (*init_config)(void *) = library_symbol(libpython, "PyConfig_InitIsolatedConfig");
    Status (*initialize)(const void *) = library_symbol(libpython, "Py_InitializeFromConfig");
    if (!version || !set_program || !set_home) return "its libpython is not CPython 3.11 or newer";

    PreConfig preconfig;
    init_preconfig(&preconfig);
    preconfig.utf8_mode = 1;
#ifdef CHECK_MEMORY
    preconfig.allocator = 3; /* plain malloc, so that valgrind sees each Python object */
#endif
    Status status = preinitialize(&preconfig);
    if (status.type == 0) {
        /* CPython may keep these two strings for as long as it runs. */
        static wchar_t *volatile program, *volatile home;
        set_program(program = with_own_separators(decode(runtime->program, NULL)));
        if (*runtime->home) set_home(home = with_own_separators(decode(runtime->home, NULL)));
        static void *config[512];
        init_config(config);
        status = initialize(config);
    }
    if (status.type == 0) return NULL;
    return status.message ? status.message : "the interpreter exited while starting";
}
