/* All that is particular to the web.
 *
 * A page has no folder beside its program, so an export packs its `python` folder into the game's
 * pack, as one archive. This unpacks it into the files that Emscripten keeps in memory. From there
 * on all goes as on a desktop: libpython, the core and numpy are side modules that dlopen loads. */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "loader.h"

#define ARCHIVE "res://addons/godot_python/python.tar.zst"

const Layout layout = {
    .core = "libgodot_python_core.wasm",
    .venv_program = "",
    .build_home = "python",
    .home_program = "bin/python",
};

/* The header of a tar file's entry, in the ustar format. Numbers are written in octal. */
typedef struct {
    char name[100], ownership[24], size[12], time_and_checksum[20];
    char kind;
    char link_and_owner[188], folder[155], padding[12];
} Header;

static bool write_file(const char *path, const void *content, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT, 0755);
    bool done = file >= 0 && write(file, content, size) == (ssize_t)size;
    close(file);
    return done;
}

static bool unpack(const Header *entry, const Header *end) {
    enum { FOLDER = '5' };
    while (entry < end && *entry->name) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "/%.155s/%.100s", entry->folder, entry->name);
        size_t size = strtoul(entry->size, NULL, 8), blocks = (size + sizeof *entry - 1) / sizeof *entry;
        if (blocks >= (size_t)(end - entry)) return false;
        if (entry->kind == FOLDER ? mkdir(path, 0755) != 0 : !write_file(path, entry + 1, size)) return false;
        entry += 1 + blocks;
    }
    return entry < end;
}

static Engine gd;

static StringName name_of(const char *text) {
    StringName name;
    gd.string_name_new_with_utf8_chars_and_len(&name, text, strlen(text));
    return name;
}

/* `FileAccess.get_file_as_bytes(ARCHIVE)`, into a nil Variant. */
static void read_archive(Variant *bytes) {
    enum { HASH = 659035735 };
    StringName class = name_of("FileAccess"), method = name_of("get_file_as_bytes"), text = name_of(ARCHIVE);
    Variant path;
    CallError error;
    gd.get_variant_from_type_constructor(V_STRING_NAME)(&path, &text);
    const void *bind = gd.classdb_get_method_bind(&class, &method, HASH);
    gd.object_method_bind_call(bind, NULL, (const Variant *[]){&path}, 1, bytes, &error);
    gd.variant_destroy(&path);
    Destructor destroy = gd.variant_get_ptr_destructor(V_STRING_NAME);
    destroy(&class);
    destroy(&method);
    destroy(&text);
}

/* Calls a method of a PackedByteArray with up to two whole numbers. */
static Variant call(Variant *bytes, const char *text, int count, int64_t first, int64_t second) {
    StringName method = name_of(text);
    Variant numbers[] = {{.type = V_INT, .integer = first}, {.type = V_INT, .integer = second}}, result;
    CallError error;
    gd.variant_call(bytes, &method, (const Variant *[]){&numbers[0], &numbers[1]}, count, &result, &error);
    gd.variant_get_ptr_destructor(V_STRING_NAME)(&method);
    return result;
}

/* The archive holds `python`, so the folder is the root. It is a tar file, compressed with zstd.
 * Its first frame is one that zstd skips, and gives the size that the engine must be told. */
bool own_folder(char folder[PATH_SIZE]) {
    enum { PLACE_OF_SIZE = 8, COMPRESSION_ZSTD = 2 };
#define X(result, name, parameters) gd.name = get_proc_address(#name);
    ENGINE_FUNCTIONS(X)
#undef X
    const Header *(*data_of)(const void *, int64_t) = get_proc_address("packed_byte_array_operator_index_const");
    Variant packed = {0};
    read_archive(&packed);
    int64_t size = call(&packed, "decode_u32", 1, PLACE_OF_SIZE, 0).integer;
    Variant tar = call(&packed, "decompress", 2, size, COMPRESSION_ZSTD);
    gd.variant_destroy(&packed);
    bool done = size && call(&tar, "size", 0, 0, 0).integer == size;
    if (done) {
        const Header *first = data_of(gd.variant_get_ptr_internal_getter(V_PACKED_BYTE_ARRAY)(&tar), 0);
        done = unpack(first, first + size / sizeof *first);
    }
    gd.variant_destroy(&tar);
    if (!done) gd.print_error(ARCHIVE " is missing or damaged. Export the game again.", "", "godot_python", 0, true);
    *folder = 0;
    return done;
}

bool is_absolute(const char *path) { return *path == '/'; }

FILE *file_open(const char *path) { return fopen(path, "r"); }

wchar_t *with_own_separators(wchar_t *path) { return path; }

void *libpython_open(const char *path) { return library_open(path); }

void *library_open(const char *path) { return dlopen(path, RTLD_NOW | RTLD_GLOBAL); }

void library_preload(const char *path) { library_open(path); }

void *library_symbol(void *library, const char *name) { return dlsym(library, name); }

const char *library_error(void) { return dlerror(); }
