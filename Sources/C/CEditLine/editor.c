#include "CEditLine.h"

#include <COnDemand.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

static ck_edit libedit;

bool ck_editor_load(void) { return ck_load_edit(&libedit); }

// All that libedit prints goes here, and whatever does not fit is dropped.
static char printed[256];
static FILE *sink;

static char *no_prompt(EditLine *editor) {
    (void)editor;
    return "";
}

EditLine *ck_editor_open(HistoryW *list, ck_editor_hooks hooks) {
    // In any other locale, libedit drops every character past ASCII.
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0) setlocale(LC_CTYPE, "C.UTF-8");
    if (!sink) sink = fmemopen(printed, sizeof printed - 1, "w");
    EditLine *editor = sink ? libedit.init_fd("checkem", stdin, sink, sink, 0, 1, 2) : NULL;
    if (!editor) return NULL;

    libedit.set(editor, EL_CLIENTDATA, hooks.owner);
    libedit.set(editor, EL_PROMPT, no_prompt);
    libedit.wset(editor, EL_GETCFN, hooks.read);
    libedit.wset(editor, EL_HIST, libedit.w, list);
    libedit.wset(editor, EL_ADDFN, L"" CK_MAIN_KEY, L"A key of checkem's", hooks.main_key);
    libedit.wset(editor, EL_ADDFN, L"" CK_ALTERNATE_KEY, L"A key of checkem's", hooks.alternate_key);
    libedit.set(editor, EL_EDITOR, "emacs");
    libedit.set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);

    // A mistake in the user's file is the one thing that they need to hear of.
    libedit.set(editor, EL_SETFP, 2, stderr);
    libedit.source(editor, NULL);
    libedit.set(editor, EL_SETFP, 2, sink);
    return editor;
}

void ck_editor_close(EditLine *editor) { libedit.end(editor); }

const wchar_t *ck_editor_read(EditLine *editor, int *count) { return libedit.wgets(editor, count); }

const LineInfoW *ck_editor_line(EditLine *editor) { return libedit.wline(editor); }

int ck_editor_move(EditLine *editor, int distance) { return libedit.cursor(editor, distance); }

void ck_editor_push(EditLine *editor, const wchar_t *keys) { libedit.wpush(editor, keys); }

void *ck_editor_owner(EditLine *editor) {
    void *owner = NULL;
    libedit.get(editor, EL_CLIENTDATA, &owner);
    return owner;
}

bool ck_editor_is_on(EditLine *editor) {
    int is_on = 0;
    libedit.get(editor, EL_EDITMODE, &is_on);
    return is_on;
}

void ck_editor_set_raw(EditLine *editor, int raw) { libedit.set(editor, EL_PREP_TERM, raw); }

void ck_editor_set_line(EditLine *editor, const wchar_t *text, int cursor) {
    // el_deletestr would overwrite the text that Ctrl-Y brings back. libedit's own readline layer moves these too.
    LineInfoW *line = (LineInfoW *)libedit.wline(editor);
    line->cursor = line->buffer;
    line->lastchar = line->buffer;
    libedit.winsertstr(editor, text);
    libedit.cursor(editor, cursor - (int)wcslen(text));
}

void ck_editor_bind(EditLine *editor, bool alternate, const char *key, const char *function) {
    if (alternate) libedit.set(editor, EL_BIND, "-a", key, function, NULL);
    else libedit.set(editor, EL_BIND, key, function, NULL);
}

const char *ck_editor_describe(EditLine *editor, bool alternate, const char *key) {
    fflush(sink);
    rewind(sink);
    memset(printed, 0, sizeof printed);
    ck_editor_bind(editor, alternate, key, NULL);
    fflush(sink);
    return printed;
}

HistoryW *ck_history_open(int size) {
    HistoryW *list = libedit.winit();
    HistEventW event;
    if (!list) return NULL;
    libedit.w(list, &event, H_SETSIZE, size);
    libedit.w(list, &event, H_SETUNIQUE, 1);
    return list;
}

void ck_history_close(HistoryW *list) { libedit.wend(list); }

void ck_history_add(HistoryW *list, const wchar_t *line) {
    HistEventW event;
    libedit.w(list, &event, H_ENTER, line);
}

void ck_history_clear(HistoryW *list) {
    HistEventW event;
    libedit.w(list, &event, H_CLEAR);
}
