// In C because a handler may only make async-signal-safe calls, which Swift does not promise.
#define _GNU_SOURCE
#include "CPlatform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static atomic_int events;
static int event_pipe[2] = {-1, -1};
static struct sigaction earlier_actions[NSIG];

static int guarded_terminal = -1;
static struct termios original_modes;
static _Atomic(char *) drawing_text, leave_text, enter_text;

static void put(int descriptor, const char *text) {
    if (text) (void)!write(descriptor, text, strlen(text));
}

static void post(int event) {
    atomic_fetch_or(&events, event);
    put(event_pipe[1], "!");
}

static void on_event(int number) {
    int saved = errno;
    post(number == SIGINT ? CK_INTERRUPTED : number == SIGWINCH ? CK_RESIZED : CK_TERMINATED);
    errno = saved;
}

static void handle(int number, void (*handler)(int), struct sigaction *earlier) {
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_NODEFER}, earlier);
}

int ck_event_descriptor(void) {
    if (event_pipe[0] < 0) (void)!pipe2(event_pipe, O_CLOEXEC | O_NONBLOCK);
    return event_pipe[0];
}

void ck_catch_signal(int number, bool caught) {
    ck_event_descriptor();
    if (caught) handle(number, on_event, &earlier_actions[number]);
    else sigaction(number, &earlier_actions[number], NULL);
}

static void do_nothing(int number) { (void)number; }

void ck_interrupt(void) {
    post(CK_INTERRUPTED);
    // Only a real signal gets the main thread out of a system call.
    handle(SIGURG, do_nothing, NULL);
    tgkill(getpid(), getpid(), SIGURG);
}

int ck_pending_events(void) { return atomic_load_explicit(&events, memory_order_relaxed); }

int ck_take_events(int mask) {
    char drained[64];
    while (read(event_pipe[0], drained, sizeof drained) > 0) {}
    return atomic_fetch_and(&events, ~mask) & mask;
}

static void give_terminal_up(void) {
    // A background job would be stopped for touching the terminal, and has nothing to restore.
    pid_t foreground = tcgetpgrp(guarded_terminal);
    if (foreground > 0 && foreground != getpgrp()) return;
    // It is right only for the screen as it is now. It is not freed, since a handler may not do that.
    put(guarded_terminal, atomic_exchange(&drawing_text, NULL));
    put(guarded_terminal, leave_text);
    tcsetattr(guarded_terminal, TCSANOW, &original_modes);
}

static void on_fatal(int number) {
    give_terminal_up();
    handle(number, SIG_DFL, NULL);
    raise(number);
}

static void on_suspend(int number) {
    int saved = errno;
    struct termios working_modes;
    bool known = tcgetattr(guarded_terminal, &working_modes) == 0;
    on_fatal(number);
    handle(number, on_suspend, NULL);
    if (known) tcsetattr(guarded_terminal, TCSANOW, &working_modes);
    put(guarded_terminal, enter_text);
    post(CK_RESUMED);
    errno = saved;
}

void ck_guard_terminal(int terminal) {
    if (guarded_terminal >= 0 || tcgetattr(terminal, &original_modes) != 0) return;
    guarded_terminal = fcntl(terminal, F_DUPFD_CLOEXEC, 3);
    ck_event_descriptor();
    static const int fatal[] = {SIGHUP, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU,
                                SIGILL, SIGTRAP, SIGABRT, SIGBUS,  SIGFPE,  SIGSEGV};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) handle(fatal[i], on_fatal, NULL);
    handle(SIGTSTP, on_suspend, NULL);

    // Ctrl-C is fatal too, whenever it is not being caught.
    struct sigaction interrupt;
    sigaction(SIGINT, NULL, &interrupt);
    if (interrupt.sa_handler == SIG_DFL) handle(SIGINT, on_fatal, NULL);
    if (interrupt.sa_handler == on_event && earlier_actions[SIGINT].sa_handler == SIG_DFL) {
        earlier_actions[SIGINT] = (struct sigaction){.sa_handler = on_fatal, .sa_flags = SA_NODEFER};
    }

    handle(SIGWINCH, on_event, NULL);
}

static void replace(_Atomic(char *) *text, const char *with) { free(atomic_exchange(text, strdup(with))); }

void ck_guard_screen(const char *leave, const char *enter) {
    replace(&leave_text, leave);
    replace(&enter_text, enter);
}

void ck_guard_drawing(const char *text) { replace(&drawing_text, text); }

static pid_t command;

static void forward(int number) {
    int saved = errno;
    // A terminal and a shell signal a whole job. The others are messages to one process.
    bool is_message = number == SIGUSR1 || number == SIGUSR2 || number == SIGALRM;
    kill(is_message ? command : -command, number);
    if (!is_message && number != SIGTSTP) post(CK_INTERRUPTED);
    errno = saved;
}

static void on_continue(int number) {
    (void)number;
    int saved = errno;
    post(CK_RESUMED);
    errno = saved;
}

void ck_forward_signals(pid_t to) {
    command = to;
    ck_event_descriptor();
    static const int forwarded[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGUSR2, SIGALRM};
    for (size_t i = 0; i < sizeof forwarded / sizeof *forwarded; i++) {
        handle(forwarded[i], ck_was_ignored(forwarded[i]) ? SIG_IGN : forward, NULL);
    }
    handle(SIGCONT, on_continue, NULL);
}

void ck_raise_by_default(int number, bool whole_job) {
    struct sigaction earlier;
    handle(number, SIG_DFL, &earlier);
    kill(whole_job ? 0 : getpid(), number);
    sigaction(number, &earlier, NULL);
}
