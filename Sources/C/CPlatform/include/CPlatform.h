// Linux calls that Swift cannot import (variadic, macro or GNU-only), and the signal handlers.
#pragma once
#include <stdbool.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/timerfd.h>
#include <sys/timex.h>
#include <sys/types.h>
#include <time.h>

/// The process's own argv, which ends with a null pointer. It is the memory that `ps` reads.
char **ck_arguments(void);
void ck_forbid_dumps(void);
void ck_set_name(const char *name);
void ck_end_with_parent(void);
int ck_core_count(void);
int ck_pipe(int ends[2]);
int ck_accept(int listener);
int ck_peer_user(int socket, uid_t *user);
int ck_window_size(int terminal, int *columns, int *rows);

/// Starts a program whose descriptor `i` is `descriptors[i]`, with all others closed. Returns an errno.
int ck_spawn(pid_t *child, const char *program, char *const *arguments, char *const *environment,
             const int *descriptors, int descriptor_count, bool own_session);

/// Returns the end that stands for the user, or -1. `far_end` is the terminal that a program gets.
int ck_open_pseudo_terminal(int *far_end);
void ck_copy_window_size(int from, int to);
/// Starts a command in a session of its own, where `terminal` takes the place of ours. It inherits all else.
/// `reports` gets its id or a negative errno, and then a wait status each time that it stops or ends.
pid_t ck_start_command(char *const *arguments, int terminal, int reports);
/// Whether the signal was ignored when this process started, as under nohup.
bool ck_was_ignored(int number);

/// Whether `strptime` reads all of the text.
bool ck_parse_time(const char *text, const char *format, struct tm *fields);

/// Starts a child that writes eight bytes to `output`, which change when a file or any file in a folder does.
/// Returns its id, or -1.
pid_t ck_start_listing(const char *path, int output);

enum { CK_INTERRUPTED = 1, CK_RESIZED = 2, CK_RESUMED = 4, CK_TERMINATED = 8 };

/// Turns a signal into an event, or gives it back its earlier action.
void ck_catch_signal(int number, bool caught);
/// Passes signals on to a command from now on. Those that may end it also post CK_INTERRUPTED.
void ck_forward_signals(pid_t to);
/// Has a signal end or stop this process, or its whole job, whatever handler it has.
void ck_raise_by_default(int number, bool whole_job);
/// Has the effect of a caught SIGINT.
void ck_interrupt(void);
int ck_pending_events(void);
int ck_take_events(int mask);
/// A descriptor that becomes readable when an event arrives.
int ck_event_descriptor(void);

/// Remembers the terminal's modes, and restores them when a signal ends or suspends the process.
void ck_guard_terminal(int terminal);
/// Text that the guard writes on giving the terminal up, and on taking it back.
void ck_guard_screen(const char *leave, const char *enter);
/// Text that the guard writes before that, and only once.
void ck_guard_drawing(const char *text);
