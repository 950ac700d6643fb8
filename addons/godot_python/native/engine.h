/* The part of Godot's extension interface that we use, declared here so that the libraries build
 * with no engine at hand. A test holds every signature and layout against the engine's header. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Variant types, in the engine's order. */
enum {
    V_NIL, V_BOOL, V_INT, V_FLOAT, V_STRING, V_VECTOR2, V_VECTOR2I, V_RECT2, V_RECT2I, V_VECTOR3,
    V_VECTOR3I, V_TRANSFORM2D, V_VECTOR4, V_VECTOR4I, V_PLANE, V_QUATERNION, V_AABB, V_BASIS,
    V_TRANSFORM3D, V_PROJECTION, V_COLOR, V_STRING_NAME, V_NODE_PATH, V_RID, V_OBJECT, V_CALLABLE,
    V_SIGNAL, V_DICTIONARY, V_ARRAY, V_PACKED_BYTE_ARRAY, V_PACKED_INT32_ARRAY,
    V_PACKED_INT64_ARRAY, V_PACKED_FLOAT32_ARRAY, V_PACKED_FLOAT64_ARRAY, V_PACKED_STRING_ARRAY,
    V_PACKED_VECTOR2_ARRAY, V_PACKED_VECTOR3_ARRAY, V_PACKED_COLOR_ARRAY, V_PACKED_VECTOR4_ARRAY,
    V_VARIANT_MAX
};

enum {
    OP_EQUAL, OP_NOT_EQUAL, OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL, OP_ADD,
    OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_NEGATE, OP_POSITIVE, OP_MODULE
};

enum {
    CALL_OK, CALL_ERROR_INVALID_METHOD, CALL_ERROR_INVALID_ARGUMENT, CALL_ERROR_TOO_MANY_ARGUMENTS,
    CALL_ERROR_TOO_FEW_ARGUMENTS
};

enum { INITIALIZATION_SCENE = 2, INITIALIZATION_EDITOR = 3 };

/* A Variant of a single-precision build. Scalars are read and written in place, which saves two
 * calls an argument; everything else goes through the interface. All zeros is nil. */
typedef struct {
    int32_t type;
    union {
        uint8_t boolean;
        int64_t integer;
        double real;
        uint8_t bytes[16];
    };
} Variant;

/* Both are one pointer, null when empty. Equal StringNames are the same pointer. */
typedef void *String;
typedef void *StringName;

typedef struct {
    int32_t error;
    int32_t argument;
    int32_t expected;
} CallError;

typedef struct {
    int32_t minimum_initialization_level;
    void *userdata;
    void (*initialize)(void *, int32_t);
    void (*deinitialize)(void *, int32_t);
} Initialization;

typedef struct {
    int32_t type;
    StringName *name;
    StringName *class_name;
    uint32_t hint;
    String *hint_string;
    uint32_t usage;
} PropertyInfo;

typedef struct {
    StringName *name;
    PropertyInfo return_value;
    uint32_t flags;
    int32_t id;
    uint32_t argument_count;
    PropertyInfo *arguments;
    uint32_t default_argument_count;
    Variant **default_arguments;
} MethodInfo;

typedef struct {
    void *(*create_callback)(void *, void *);
    void (*free_callback)(void *, void *, void *);
    void *reference_callback;
} InstanceBindingCallbacks;

typedef uint8_t (*Setter)(void *, const StringName *, const Variant *);
typedef uint8_t (*Getter)(void *, const StringName *, Variant *);

typedef struct {
    uint8_t is_virtual;
    uint8_t is_abstract;
    uint8_t is_exposed;
    uint8_t is_runtime;
    const String *icon_path;
    Setter set_func;
    Getter get_func;
    void *get_property_list_func;
    void *free_property_list_func;
    void *property_can_revert_func;
    void *property_get_revert_func;
    void *validate_property_func;
    void *notification_func;
    void (*to_string_func)(void *, uint8_t *, String *);
    void *reference_func;
    void *unreference_func;
    void *(*create_instance_func)(void *, uint8_t);
    void (*free_instance_func)(void *, void *);
    void *recreate_instance_func;
    void *get_virtual_func;
    void *(*get_virtual_call_data_func)(void *, const StringName *, uint32_t);
    void (*call_virtual_with_data_func)(void *, const StringName *, void *, const void *const *, void *);
    void *class_userdata;
} ClassCreationInfo5;

typedef struct {
    StringName *name;
    void *method_userdata;
    void (*call_func)(void *, void *, const Variant *const *, int64_t, Variant *, CallError *);
    void *ptrcall_func;
    uint32_t method_flags;
    uint8_t has_return_value;
    PropertyInfo *return_value_info;
    int32_t return_value_metadata;
    uint32_t argument_count;
    PropertyInfo *arguments_info;
    int32_t *arguments_metadata;
    uint32_t default_argument_count;
    Variant **default_arguments;
} ClassMethodInfo;

typedef struct {
    void *callable_userdata;
    void *token;
    uint64_t object_id;
    void (*call_func)(void *, const Variant *const *, int64_t, Variant *, CallError *);
    uint8_t (*is_valid_func)(void *);
    void (*free_func)(void *);
    uint32_t (*hash_func)(void *);
    uint8_t (*equal_func)(void *, void *);
    void *less_than_func;
    void (*to_string_func)(void *, uint8_t *, String *);
    int64_t (*get_argument_count_func)(void *, uint8_t *);
} CallableCustomInfo2;

typedef struct {
    Setter set_func;
    Getter get_func;
    const PropertyInfo *(*get_property_list_func)(void *, uint32_t *);
    void (*free_property_list_func)(void *, const PropertyInfo *, uint32_t);
    void *get_class_category_func;
    uint8_t (*property_can_revert_func)(void *, const StringName *);
    Getter property_get_revert_func;
    void *(*get_owner_func)(void *);
    void *get_property_state_func;
    const MethodInfo *(*get_method_list_func)(void *, uint32_t *);
    void (*free_method_list_func)(void *, const MethodInfo *, uint32_t);
    int32_t (*get_property_type_func)(void *, const StringName *, uint8_t *);
    uint8_t (*validate_property_func)(void *, PropertyInfo *);
    uint8_t (*has_method_func)(void *, const StringName *);
    void *get_method_argument_count_func;
    void (*call_func)(void *, const StringName *, const Variant *const *, int64_t, Variant *, CallError *);
    void (*notification_func)(void *, int32_t, uint8_t);
    void (*to_string_func)(void *, uint8_t *, String *);
    void (*refcount_incremented_func)(void *);
    uint8_t (*refcount_decremented_func)(void *);
    void *(*get_script_func)(void *);
    void *is_placeholder_func;
    Setter set_fallback_func;
    Getter get_fallback_func;
    void *(*get_language_func)(void *);
    void (*free_func)(void *);
} ScriptInstanceInfo3;

typedef void *(*EngineLookup)(const char *);
typedef void (*Converter)(void *, const void *);
typedef void (*Constructor)(void *, const void *const *);
typedef void (*Destructor)(void *);
typedef void *(*InternalGetter)(Variant *);
typedef void (*Evaluator)(const void *, const void *, void *);
typedef void (*BuiltinMethod)(void *, const void *const *, void *, int32_t);
typedef void (*UtilityFunction)(void *, const void *const *, int32_t);
typedef void (*MemberGetter)(const void *, void *);
typedef void (*MemberSetter)(void *, const void *);

#define ENGINE_FUNCTIONS(X) \
    X(void, print_error, (const char *, const char *, const char *, int32_t, uint8_t)) \
    X(void, print_warning, (const char *, const char *, const char *, int32_t, uint8_t)) \
    X(void, print_script_error, (const char *, const char *, const char *, int32_t, uint8_t)) \
    X(void, variant_new_copy, (Variant *, const Variant *)) \
    X(void, variant_destroy, (Variant *)) \
    X(void, variant_call, (Variant *, const StringName *, const Variant *const *, int64_t, Variant *, CallError *)) \
    X(void, variant_construct, (int32_t, Variant *, const Variant *const *, int32_t, CallError *)) \
    X(void, variant_evaluate, (int32_t, const Variant *, const Variant *, Variant *, uint8_t *)) \
    X(void, variant_get, (const Variant *, const Variant *, Variant *, uint8_t *)) \
    X(void, variant_set, (Variant *, const Variant *, const Variant *, uint8_t *)) \
    X(void, variant_get_named, (const Variant *, const StringName *, Variant *, uint8_t *)) \
    X(void, variant_set_named, (Variant *, const StringName *, const Variant *, uint8_t *)) \
    X(int64_t, variant_hash, (const Variant *)) \
    X(uint8_t, variant_booleanize, (const Variant *)) \
    X(void, variant_stringify, (const Variant *, String *)) \
    X(uint64_t, variant_get_object_instance_id, (const Variant *)) \
    X(void, variant_get_constant_value, (int32_t, const StringName *, Variant *)) \
    X(Converter, get_variant_from_type_constructor, (int32_t)) \
    X(Converter, get_variant_to_type_constructor, (int32_t)) \
    X(InternalGetter, variant_get_ptr_internal_getter, (int32_t)) \
    X(Evaluator, variant_get_ptr_operator_evaluator, (int32_t, int32_t, int32_t)) \
    X(BuiltinMethod, variant_get_ptr_builtin_method, (int32_t, const StringName *, int64_t)) \
    X(Constructor, variant_get_ptr_constructor, (int32_t, int32_t)) \
    X(Destructor, variant_get_ptr_destructor, (int32_t)) \
    X(MemberGetter, variant_get_ptr_getter, (int32_t, const StringName *)) \
    X(MemberSetter, variant_get_ptr_setter, (int32_t, const StringName *)) \
    X(UtilityFunction, variant_get_ptr_utility_function, (const StringName *, int64_t)) \
    X(int64_t, string_new_with_utf8_chars_and_len2, (String *, const char *, int64_t)) \
    X(int64_t, string_to_utf32_chars, (const String *, uint32_t *, int64_t)) \
    X(const uint32_t *, string_operator_index_const, (const String *, int64_t)) \
    X(void, string_name_new_with_utf8_chars_and_len, (StringName *, const char *, int64_t)) \
    X(Variant *, array_operator_index, (void *, int64_t)) \
    X(Variant *, dictionary_operator_index, (void *, const Variant *)) \
    X(void, object_method_bind_call, (const void *, void *, const Variant *const *, int64_t, Variant *, CallError *)) \
    X(void, object_method_bind_ptrcall, (const void *, void *, const void *const *, void *)) \
    X(void, object_destroy, (void *)) \
    X(void *, object_get_instance_binding, (void *, void *, const InstanceBindingCallbacks *)) \
    X(void, object_set_instance, (void *, const StringName *, void *)) \
    X(uint8_t, object_get_class_name, (const void *, void *, StringName *)) \
    X(void *, object_get_instance_from_id, (uint64_t)) \
    X(uint64_t, object_get_instance_id, (const void *)) \
    X(void, object_set_script_instance, (void *, void *)) \
    X(void *, global_get_singleton, (const StringName *)) \
    X(void, ref_set_object, (void *, void *)) \
    X(void *, script_instance_create3, (const ScriptInstanceInfo3 *, void *)) \
    X(void *, placeholder_script_instance_create, (void *, void *, void *)) \
    X(void, placeholder_script_instance_update, (void *, const void *, const void *)) \
    X(void, callable_custom_create2, (void *, CallableCustomInfo2 *)) \
    X(void *, classdb_construct_object2, (const StringName *)) \
    X(const void *, classdb_get_method_bind, (const StringName *, const StringName *, int64_t)) \
    X(void, classdb_register_extension_class5, (void *, const StringName *, const StringName *, const ClassCreationInfo5 *)) \
    X(void, classdb_register_extension_class_method, (void *, const StringName *, const ClassMethodInfo *)) \
    X(void, classdb_unregister_extension_class, (void *, const StringName *)) \
    X(void, editor_add_plugin, (const StringName *)) \
    X(void, editor_remove_plugin, (const StringName *))

typedef struct {
#define X(result, name, parameters) result(*name) parameters;
    ENGINE_FUNCTIONS(X)
#undef X
} Engine;

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif
