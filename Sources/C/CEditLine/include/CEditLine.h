// libedit's variadic calls, given fixed signatures.
#pragma once
#include <histedit.h>
#include <wchar.h>

/// Ctrl-^, which neither emacs nor vi keys use.
enum { CK_PASTE_KEY = 0x1E };

typedef struct {
    char *(*prompt)(EditLine *);
    /// Returns 1 with a character, 0 at the end of input, and -1 to abandon the line.
    int (*read)(EditLine *, wchar_t *);
    unsigned char (*complete)(EditLine *, int);
    /// Called when `read` has given `CK_PASTE_KEY`.
    unsigned char (*paste)(EditLine *, int);
    void *owner;
} ck_editor_hooks;

/// An editor on the standard streams, with emacs keys unless the user's .editrc says otherwise.
EditLine *ck_editor_open(History *history, ck_editor_hooks hooks);
void *ck_editor_owner(EditLine *editor);
void ck_editor_redraw(EditLine *editor);
void ck_editor_set_raw(EditLine *editor, int raw);

History *ck_history_open(int size);
void ck_history_add(History *list, const char *line);
