/* All that the core needs of an operating system. */
#include "core.h"

int (*is_unique_temporary)(PyObject *);

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

Vectorcall PyObject_Vectorcall;

/* What is outside the stable ABI is only in the library of one version, which is where None lives. */
void system_start(void) {
    HMODULE python;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (const wchar_t *)Py_None, &python);
    PyObject_Vectorcall = (void *)GetProcAddress(python, "PyObject_Vectorcall");
    is_unique_temporary = (void *)GetProcAddress(python, "PyUnstable_Object_IsUniqueReferencedTemporary");
}

void pause_for(int milliseconds) { Sleep(milliseconds); }

#else
#include <time.h>

extern int PyUnstable_Object_IsUniqueReferencedTemporary(PyObject *) __attribute__((weak, visibility("default")));

void system_start(void) { is_unique_temporary = PyUnstable_Object_IsUniqueReferencedTemporary; }

void pause_for(int milliseconds) {
    struct timespec span = {.tv_sec = milliseconds / 1000, .tv_nsec = milliseconds % 1000 * 1000000L};
    nanosleep(&span, NULL);
}
#endif
