#include "CEditLine.h"

#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

// All that libedit prints goes here, and whatever does not fit is dropped.
static char printed[256];
static FILE *sink;

static char *no_prompt(EditLine *editor) {
    (void)editor;
    return "";
}

EditLine *ck_editor_open(History *list, ck_editor_hooks hooks) {
    // In any other locale, libedit drops every character past ASCII.
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0) setlocale(LC_CTYPE, "C.UTF-8");
    if (!sink) sink = fmemopen(printed, sizeof printed - 1, "w");
    EditLine *editor = sink ? el_init_fd("checkem", stdin, sink, sink, 0, 1, 2) : NULL;
    if (!editor) return NULL;

    el_set(editor, EL_CLIENTDATA, hooks.owner);
    el_set(editor, EL_PROMPT, no_prompt);
    el_wset(editor, EL_GETCFN, hooks.read);
    el_set(editor, EL_HIST, history, list);
    el_wset(editor, EL_ADDFN, L"" CK_MAIN_KEY, L"A key of checkem's", hooks.main_key);
    el_wset(editor, EL_ADDFN, L"" CK_ALTERNATE_KEY, L"A key of checkem's", hooks.alternate_key);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);

    // A mistake in the user's file is the one thing that they need to hear of.
    el_set(editor, EL_SETFP, 2, stderr);
    el_source(editor, NULL);
    el_set(editor, EL_SETFP, 2, sink);
    return editor;
}

void *ck_editor_owner(EditLine *editor) {
    void *owner = NULL;
    el_get(editor, EL_CLIENTDATA, &owner);
    return owner;
}

bool ck_editor_is_on(EditLine *editor) {
    int is_on = 0;
    el_get(editor, EL_EDITMODE, &is_on);
    return is_on;
}

void ck_editor_set_raw(EditLine *editor, int raw) { el_set(editor, EL_PREP_TERM, raw); }

void ck_editor_set_line(EditLine *editor, const wchar_t *text, int cursor) {
    // el_deletestr would overwrite the text that Ctrl-Y brings back. libedit's own readline layer moves these too.
    LineInfoW *line = (LineInfoW *)el_wline(editor);
    line->cursor = line->buffer;
    line->lastchar = line->buffer;
    el_winsertstr(editor, text);
    el_cursor(editor, cursor - (int)wcslen(text));
}

void ck_editor_bind(EditLine *editor, bool alternate, const char *key, const char *function) {
    if (alternate) el_set(editor, EL_BIND, "-a", key, function, NULL);
    else el_set(editor, EL_BIND, key, function, NULL);
}

const char *ck_editor_describe(EditLine *editor, bool alternate, const char *key) {
    fflush(sink);
    rewind(sink);
    memset(printed, 0, sizeof printed);
    ck_editor_bind(editor, alternate, key, NULL);
    fflush(sink);
    return printed;
}

History *ck_history_open(int size) {
    History *list = history_init();
    HistEvent event;
    if (!list) return NULL;
    history(list, &event, H_SETSIZE, size);
    history(list, &event, H_SETUNIQUE, 1);
    return list;
}

void ck_history_add(History *list, const char *line) {
    HistEvent event;
    history(list, &event, H_ENTER, line);
}

void ck_history_clear(History *list) {
    HistEvent event;
    history(list, &event, H_CLEAR);
}
