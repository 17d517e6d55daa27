// libedit's variadic calls, given fixed signatures. libedit edits the line, and its owner draws it.
#pragma once
#include <histedit.h>
#include <stdbool.h>
#include <wchar.h>

/// The names under which keys can be bound to the hooks `main_key` and `alternate_key`.
#define CK_MAIN_KEY "checkem-key"
#define CK_ALTERNATE_KEY "checkem-alternate-key"

typedef struct {
    /// Reads input. Returns 1 with a character, 0 at the end of input, and -1 to abandon the line.
    int (*read)(EditLine *, wchar_t *);
    /// The key hooks, one for each keymap, since libedit does not tell a function which is in use.
    /// The second is vi's command mode.
    unsigned char (*main_key)(EditLine *, wint_t);
    unsigned char (*alternate_key)(EditLine *, wint_t);
    void *owner;
} ck_editor_hooks;

/// Loads libedit, and returns false if it is missing. No other function here may be called before it succeeds.
bool ck_editor_load(void);

/// The process's one editor, on the standard streams, with emacs keys unless the user's .editrc says otherwise.
EditLine *ck_editor_open(HistoryW *history, ck_editor_hooks hooks);
void ck_editor_close(EditLine *editor);
const wchar_t *ck_editor_read(EditLine *editor, int *count);
const LineInfoW *ck_editor_line(EditLine *editor);
/// Moves the cursor, and returns its new place.
int ck_editor_move(EditLine *editor, int distance);
void ck_editor_push(EditLine *editor, const wchar_t *keys);
void *ck_editor_owner(EditLine *editor);
/// Whether editing is on, which it is not after `edit off` in .editrc.
bool ck_editor_is_on(EditLine *editor);
void ck_editor_set_raw(EditLine *editor, int raw);
void ck_editor_set_line(EditLine *editor, const wchar_t *text, int cursor);

/// Binds a key to a function. `key` is written as in .editrc.
void ck_editor_bind(EditLine *editor, bool alternate, const char *key, const char *function);
/// What `bind KEY` prints. It lasts until the next call to the editor.
const char *ck_editor_describe(EditLine *editor, bool alternate, const char *key);

HistoryW *ck_history_open(int size);
void ck_history_close(HistoryW *list);
void ck_history_add(HistoryW *list, const wchar_t *line);
void ck_history_clear(HistoryW *list);
