#include "COnDemand.h"

#include <dlfcn.h>

#define FOUND(library, name) &&(table->name = dlsym(handle, #library "_" #name))

// The portable archive has some libraries inside. Where one is not linked, its weak names are null.
#define WEAK(library, name) extern __typeof__(library##_##name) library##_##name __attribute__((weak));
#define INSIDE(library, name) &&(table->name = library##_##name)
CK_PORTABLE_FUNCTIONS(WEAK)

_Bool ck_load_dbus(ck_dbus *table) {
    void *handle = dlopen("libdbus-1.so.3", RTLD_NOW);
    return handle CK_DBUS_FUNCTIONS(FOUND);
}

_Bool ck_load_zbar(ck_zbar *table) {
    void *handle = dlopen("libzbar.so.0", RTLD_NOW);
    return handle CK_ZBAR_FUNCTIONS(FOUND);
}

_Bool ck_load_png(ck_png *table) {
    if (1 CK_PNG_FUNCTIONS(INSIDE)) return 1;
    void *handle = dlopen("libpng16.so.16", RTLD_NOW);
    return handle CK_PNG_FUNCTIONS(FOUND);
}

_Bool ck_load_jpeg(ck_jpeg *table) {
    if (1 CK_JPEG_FUNCTIONS(INSIDE)) return 1;
    // Distributions differ in which of its interfaces they ship, and the structures have to match the header's.
    const char *name = JPEG_LIB_VERSION >= 90   ? "libjpeg.so.9"
                       : JPEG_LIB_VERSION >= 80 ? "libjpeg.so.8"
                                                : "libjpeg.so.62";
    void *handle = dlopen(name, RTLD_NOW);
    return handle CK_JPEG_FUNCTIONS(FOUND);
}

_Bool ck_load_expat(ck_expat *table) {
    if (1 CK_EXPAT_FUNCTIONS(INSIDE)) return 1;
    void *handle = dlopen("libexpat.so.1", RTLD_NOW);
    return handle CK_EXPAT_FUNCTIONS(FOUND);
}

_Bool ck_load_archive(ck_archive *table) {
    void *handle = dlopen("libarchive.so.13", RTLD_NOW);
    return handle CK_ARCHIVE_FUNCTIONS(FOUND);
}

_Bool ck_load_qrencode(ck_qrencode *table) {
    void *handle = dlopen("libqrencode.so.4", RTLD_NOW);
    return handle CK_QRENCODE_FUNCTIONS(FOUND);
}

_Bool ck_load_crypto(ck_crypto *table) {
    if (1 CK_CRYPTO_FUNCTIONS(INSIDE)) return 1;
    void *handle = dlopen("libcrypto.so." OPENSSL_MSTR(OPENSSL_SHLIB_VERSION), RTLD_NOW);
    return handle CK_CRYPTO_FUNCTIONS(FOUND);
}

_Bool ck_load_argon2(ck_argon2 *table) {
    if (1 CK_ARGON2_FUNCTIONS(INSIDE)) return 1;
    void *handle = dlopen("libargon2.so.1", RTLD_NOW);
    return handle CK_ARGON2_FUNCTIONS(FOUND);
}

_Bool ck_load_edit(ck_edit *table) {
    if (1 CK_EDIT_FUNCTIONS(INSIDE)) return 1;
    // Debian's name for it is not the one that its makers give it.
    void *handle = dlopen("libedit.so.2", RTLD_NOW) ?: dlopen("libedit.so.0", RTLD_NOW);
    return handle CK_EDIT_FUNCTIONS(FOUND);
}
