// Preloaded into every program that a test runs, it moves the wall clock by OFFSET seconds and lets it run on.
// libfaketime would not do: it takes a timerfd on the boot clock, as the agent has, for one on the wall clock.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <time.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

int clock_gettime(clockid_t clock, struct timespec *now) {
    static __typeof__(&clock_gettime) real;
    if (!real) real = REAL(clock_gettime);
    int result = real(clock, now);
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) now->tv_sec += OFFSET;
    return result;
}

int gettimeofday(struct timeval *now, void *zone) {
    struct timespec exact;
    clock_gettime(CLOCK_REALTIME, &exact);
    TIMESPEC_TO_TIMEVAL(now, &exact);
    return 0;
}

time_t time(time_t *result) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (result) *result = now.tv_sec;
    return now.tv_sec;
}

/// A deadline as the kernel has to see it. Only the wall clock reads over thirty years.
static struct timespec unfaked(struct timespec deadline) {
    if (deadline.tv_sec > 1000000000) deadline.tv_sec -= OFFSET;
    return deadline;
}

int timerfd_settime(int timer, int flags, const struct itimerspec *setting, struct itimerspec *old) {
    struct itimerspec real = {setting->it_interval, unfaked(setting->it_value)};
    return REAL(timerfd_settime)(timer, flags, &real, old);
}

int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *deadline) {
    struct timespec real = unfaked(*deadline);
    return REAL(pthread_cond_timedwait)(condition, mutex, &real);
}

int sem_timedwait(sem_t *semaphore, const struct timespec *deadline) {
    struct timespec real = unfaked(*deadline);
    return REAL(sem_timedwait)(semaphore, &real);
}
