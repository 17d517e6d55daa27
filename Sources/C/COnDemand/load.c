#include "COnDemand.h"

#include <dlfcn.h>

#define FOUND(library, name) &&(table->name = dlsym(handle, #library "_" #name))

_Bool ck_load_dbus(ck_dbus *table) {
    void *handle = dlopen("libdbus-1.so.3", RTLD_NOW);
    return handle CK_DBUS_FUNCTIONS(FOUND);
}

_Bool ck_load_zbar(ck_zbar *table) {
    void *handle = dlopen("libzbar.so.0", RTLD_NOW);
    return handle CK_ZBAR_FUNCTIONS(FOUND);
}
