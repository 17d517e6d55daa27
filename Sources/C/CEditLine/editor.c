#include "CEditLine.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>

static void bind_keys(EditLine *editor) {
    static const char *const keys[][2] = {
        {"\\e[H", "ed-move-to-beg"},     {"\\eOH", "ed-move-to-beg"},   {"\\e[1~", "ed-move-to-beg"},
        {"\\e[F", "ed-move-to-end"},     {"\\eOF", "ed-move-to-end"},   {"\\e[4~", "ed-move-to-end"},
        {"\\e[1;5C", "em-next-word"},    {"\\e[1;5D", "ed-prev-word"},  {"\\e[3~", "ed-delete-next-char"},
        {"^W", "ed-delete-prev-word"},   {"^R", "em-inc-search-prev"},
    };
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) el_set(editor, EL_BIND, keys[i][0], keys[i][1], NULL);
}

EditLine *ck_editor_open(History *list, ck_editor_hooks hooks) {
    // In any other locale, libedit drops every character past ASCII.
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0) setlocale(LC_CTYPE, "C.UTF-8");
    EditLine *editor = el_init("checkem", stdin, stdout, stderr);
    if (!editor) return NULL;
    el_set(editor, EL_CLIENTDATA, hooks.owner);
    el_set(editor, EL_PROMPT, hooks.prompt);
    el_wset(editor, EL_GETCFN, hooks.read);
    el_set(editor, EL_HIST, history, list);
    el_set(editor, EL_ADDFN, "checkem-complete", "Complete a word", hooks.complete);
    el_set(editor, EL_ADDFN, "checkem-paste", "Insert what was pasted", hooks.paste);
    el_set(editor, EL_EDITOR, "emacs");
    bind_keys(editor);
    el_source(editor, NULL);
    // Last, because choosing vi keys in .editrc resets every binding.
    el_set(editor, EL_BIND, "^I", "checkem-complete", NULL);
    el_set(editor, EL_BIND, "^^", "checkem-paste", NULL);
    el_set(editor, EL_BIND, "-a", "^^", "checkem-paste", NULL);
    return editor;
}

void *ck_editor_owner(EditLine *editor) {
    void *owner = NULL;
    el_get(editor, EL_CLIENTDATA, &owner);
    return owner;
}

void ck_editor_redraw(EditLine *editor) { el_set(editor, EL_REFRESH); }

void ck_editor_set_raw(EditLine *editor, int raw) { el_set(editor, EL_PREP_TERM, raw); }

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
