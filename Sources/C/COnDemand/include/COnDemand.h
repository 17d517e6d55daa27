// Few commands need these libraries, and loading them with all that they pull in would add milliseconds to every one.
// So each is loaded when first needed, into a table whose types still come from its own header.
#pragma once
#include <archive.h>
#include <archive_entry.h>
#include <argon2.h>
#include <dbus/dbus.h>
#include <expat.h>
#include <histedit.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <png.h>
#include <qrencode.h>
#include <zbar.h>

// It relies on <stdio.h>, which the others have included.
#include <jpeglib.h>

#include "functions.h"

#define CK_FIELD(library, name) __typeof__(library##_##name) *name;
typedef struct { CK_DBUS_FUNCTIONS(CK_FIELD) } ck_dbus;
typedef struct { CK_ZBAR_FUNCTIONS(CK_FIELD) } ck_zbar;
typedef struct { CK_PNG_FUNCTIONS(CK_FIELD) } ck_png;
typedef struct { CK_JPEG_FUNCTIONS(CK_FIELD) } ck_jpeg;
typedef struct { CK_QRENCODE_FUNCTIONS(CK_FIELD) } ck_qrencode;
typedef struct { CK_EXPAT_FUNCTIONS(CK_FIELD) } ck_expat;
typedef struct { CK_ARCHIVE_FUNCTIONS(CK_FIELD) } ck_archive;
typedef struct { CK_CRYPTO_FUNCTIONS(CK_FIELD) } ck_crypto;
typedef struct { CK_ARGON2_FUNCTIONS(CK_FIELD) } ck_argon2;
typedef struct { CK_EDIT_FUNCTIONS(CK_FIELD) } ck_edit;

// Each loads a library into its table, and returns false if the library, or any of its functions, is missing.
_Bool ck_load_dbus(ck_dbus *table);
_Bool ck_load_zbar(ck_zbar *table);
_Bool ck_load_png(ck_png *table);
_Bool ck_load_jpeg(ck_jpeg *table);
_Bool ck_load_qrencode(ck_qrencode *table);
_Bool ck_load_expat(ck_expat *table);
_Bool ck_load_archive(ck_archive *table);
_Bool ck_load_crypto(ck_crypto *table);
_Bool ck_load_argon2(ck_argon2 *table);
_Bool ck_load_edit(ck_edit *table);
