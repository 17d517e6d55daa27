// Few commands need these libraries, and loading them with all that they pull in would add milliseconds to every one.
// So each is loaded when first needed, into a table whose types still come from its own header.
#pragma once
#include <archive.h>
#include <archive_entry.h>
#include <dbus/dbus.h>
#include <expat.h>
#include <png.h>
#include <qrencode.h>
#include <zbar.h>

// It relies on <stdio.h>, which the others have included.
#include <jpeglib.h>

#define CK_DBUS_FUNCTIONS(F)                                                                                     \
    F(dbus, connection_open_private) F(dbus, connection_set_exit_on_disconnect)                                  \
    F(dbus, connection_set_max_message_size) F(dbus, connection_close) F(dbus, connection_unref)                 \
    F(dbus, connection_get_is_connected) F(dbus, connection_get_outgoing_size) F(dbus, connection_get_socket)    \
    F(dbus, connection_get_is_authenticated) F(dbus, connection_has_messages_to_send) F(dbus, connection_send)   \
    F(dbus, connection_pop_message) F(dbus, connection_read_write) F(dbus, message_new_method_call)              \
    F(dbus, message_unref) F(dbus, message_get_sender) F(dbus, message_get_member) F(dbus, message_get_type)     \
    F(dbus, message_get_reply_serial) F(dbus, message_iter_init) F(dbus, message_iter_init_append)               \
    F(dbus, message_iter_get_arg_type) F(dbus, message_iter_get_basic) F(dbus, message_iter_append_basic)        \
    F(dbus, message_iter_open_container) F(dbus, message_iter_close_container) F(dbus, message_iter_next)        \
    F(dbus, message_iter_recurse) F(dbus, message_get_path) F(dbus, message_set_auto_start)

#define CK_ZBAR_FUNCTIONS(F)                                                                                     \
    F(zbar, image_scanner_create) F(zbar, image_scanner_destroy) F(zbar, image_scanner_request_dbus)             \
    F(zbar, image_scanner_set_config) F(zbar, image_create) F(zbar, image_destroy) F(zbar, image_set_format)     \
    F(zbar, image_set_size) F(zbar, image_set_data) F(zbar, scan_image) F(zbar, image_first_symbol)              \
    F(zbar, symbol_next) F(zbar, symbol_get_data) F(zbar, symbol_get_data_length) F(zbar, symbol_get_loc_x)      \
    F(zbar, symbol_get_loc_y)

#define CK_PNG_FUNCTIONS(F) \
    F(png, image_begin_read_from_memory) F(png, image_finish_read) F(png, image_write_to_memory) F(png, image_free)

#define CK_JPEG_FUNCTIONS(F)                                                                                     \
    F(jpeg, std_error) F(jpeg, CreateDecompress) F(jpeg, mem_src) F(jpeg, read_header) F(jpeg, start_decompress) \
    F(jpeg, read_scanlines) F(jpeg, destroy_decompress)

#define CK_QRENCODE_FUNCTIONS(F) F(QRcode, encodeData) F(QRcode, free)

#define CK_EXPAT_FUNCTIONS(F)                                                                                    \
    F(XML, ParserCreate) F(XML, ParserFree) F(XML, SetUserData) F(XML, SetElementHandler)                        \
    F(XML, SetCharacterDataHandler) F(XML, Parse) F(XML, StopParser)

#define CK_ARCHIVE_FUNCTIONS(F)                                                                                  \
    F(archive, read_new) F(archive, read_free) F(archive, read_support_format_zip_seekable)                      \
    F(archive, read_add_passphrase) F(archive, read_open_memory) F(archive, read_open_filename)                  \
    F(archive, read_next_header) F(archive, read_data) F(archive, error_string) F(archive, entry_pathname)       \
    F(archive, entry_filetype) F(archive, entry_size) F(archive, entry_is_encrypted)

#define CK_FIELD(library, name) __typeof__(library##_##name) *name;
typedef struct { CK_DBUS_FUNCTIONS(CK_FIELD) } ck_dbus;
typedef struct { CK_ZBAR_FUNCTIONS(CK_FIELD) } ck_zbar;
typedef struct { CK_PNG_FUNCTIONS(CK_FIELD) } ck_png;
typedef struct { CK_JPEG_FUNCTIONS(CK_FIELD) } ck_jpeg;
typedef struct { CK_QRENCODE_FUNCTIONS(CK_FIELD) } ck_qrencode;
typedef struct { CK_EXPAT_FUNCTIONS(CK_FIELD) } ck_expat;
typedef struct { CK_ARCHIVE_FUNCTIONS(CK_FIELD) } ck_archive;

// Each loads a library into its table, and returns false if the library, or any of its functions, is missing.
_Bool ck_load_dbus(ck_dbus *table);
_Bool ck_load_zbar(ck_zbar *table);
_Bool ck_load_png(ck_png *table);
_Bool ck_load_jpeg(ck_jpeg *table);
_Bool ck_load_qrencode(ck_qrencode *table);
_Bool ck_load_expat(ck_expat *table);
_Bool ck_load_archive(ck_archive *table);
