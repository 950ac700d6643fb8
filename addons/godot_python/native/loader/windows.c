/* All that is particular to Windows, whose functions take UTF-16 and want backslashes. */
#define WIN32_LEAN_AND_MEAN
#include <string.h>
#include <windows.h>

#include "loader.h"

const Layout layout = {
    .core = "godot_python_core.dll",
    .venv_program = ".venv/Scripts/python.exe",
    .build_home = "python",
    .home_program = "python.exe",
};

static char failure[PATH_SIZE + 128];

/* Given forward slashes, CPython overlooks the venv and says nothing. */
wchar_t *with_own_separators(wchar_t *path) {
    for (wchar_t *slash = path; slash && (slash = wcschr(slash, L'/'));) *slash = L'\\';
    return path;
}

static bool to_windows(wchar_t out[PATH_SIZE], const char *path) {
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, out, PATH_SIZE) && with_own_separators(out);
}

static bool folder_of(char folder[PATH_SIZE], HMODULE library) {
    wchar_t file[PATH_SIZE];
    DWORD length = GetModuleFileNameW(library, file, PATH_SIZE);
    wchar_t *last = length && length < PATH_SIZE ? wcsrchr(file, L'\\') : NULL;
    if (!last) return false;
    *last = 0;
    if (!WideCharToMultiByte(CP_UTF8, 0, file, -1, folder, PATH_SIZE, NULL, NULL)) return false;
    for (char *slash = folder; (slash = strchr(slash, '\\'));) *slash = '/';
    return true;
}

bool own_folder(char folder[PATH_SIZE]) {
    HMODULE self;
    DWORD how = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    return GetModuleHandleExW(how, (const wchar_t *)&layout, &self) && folder_of(folder, self);
}

bool is_absolute(const char *path) { return *path == '/' || *path == '\\' || (*path && path[1] == ':'); }

FILE *file_open(const char *path) {
    wchar_t file[PATH_SIZE];
    return to_windows(file, path) ? _wfopen(file, L"r") : NULL;
}

/* What the library needs is looked for beside it, then in the engine's folder and the system's.
 * The PATH is left out, since it may lead to another Python's files. */
void *library_open(const char *path) {
    wchar_t file[PATH_SIZE];
    DWORD search = LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS;
    HMODULE library = to_windows(file, path) ? LoadLibraryExW(file, NULL, search) : NULL;
    if (!library) {
        DWORD code = GetLastError();
        const char *reason = code == ERROR_MOD_NOT_FOUND    ? "it, or a library that it needs, is missing"
                             : code == ERROR_BAD_EXE_FORMAT ? "it is for another processor"
                                                            : "Windows refused it";
        snprintf(failure, sizeof failure, "%s did not load: %s (error %lu)", path, reason, code);
    }
    return library;
}

/* The core is linked to python3.dll, which passes each call on to the one version beside it. */
void *libpython_open(const char *path) {
    char folder[PATH_SIZE], stable[PATH_SIZE + 16];
    void *libpython = library_open(path);
    if (!libpython || !folder_of(folder, libpython)) return NULL;
    snprintf(stable, sizeof stable, "%s/python3.dll", folder);
    return library_open(stable) ? libpython : NULL;
}

void library_preload(const char *path) { library_open(path); }

void *library_symbol(void *library, const char *name) { return (void *)GetProcAddress(library, name); }

const char *library_error(void) { return failure; }
