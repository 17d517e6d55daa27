// The functions that checkem uses of each library that it loads on demand, as F(prefix, rest of the name).
#pragma once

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

#define CK_CRYPTO_FUNCTIONS(F)                                                                                   \
    F(OPENSSL, init_crypto) F(EVP, CIPHER_CTX_new) F(EVP, CIPHER_CTX_free) F(EVP, CIPHER_CTX_ctrl)               \
    F(EVP, CipherInit_ex) F(EVP, CipherUpdate) F(EVP, CipherFinal_ex) F(EVP, aes_256_cbc) F(EVP, aes_256_gcm)    \
    F(EVP, sha1) F(EVP, sha256) F(EVP, sha512) F(EVP, PBE_scrypt) F(PKCS5, PBKDF2_HMAC)

#define CK_ARGON2_FUNCTIONS(F) F(argon2id, hash_raw)

#define CK_EDIT_FUNCTIONS(F)                                                                                     \
    F(el, init_fd) F(el, end) F(el, get) F(el, set) F(el, wset) F(el, source) F(el, wgets) F(el, wline)          \
    F(el, winsertstr) F(el, wpush) F(el, cursor) F(history, winit) F(history, wend) F(history, w)

// The portable archive has these libraries inside.
#define CK_PORTABLE_FUNCTIONS(F)                                                                                 \
    CK_PNG_FUNCTIONS(F) CK_JPEG_FUNCTIONS(F) CK_EXPAT_FUNCTIONS(F) CK_CRYPTO_FUNCTIONS(F) CK_ARGON2_FUNCTIONS(F) \
    CK_EDIT_FUNCTIONS(F)
