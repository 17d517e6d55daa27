import Glibc

/// A thread that starts at once and must be joined.
package struct WorkerThread {
    /// A closure in a box that can pass through `pthread_create`.
    private final class Job {
        let run: @Sendable () -> Void
        init(_ run: @escaping @Sendable () -> Void) { self.run = run }
    }

    private var thread: pthread_t = pthread_t()

    /// Starts a thread, or fails when the system has none to spare.
    package init?(_ run: @escaping @Sendable () -> Void) {
        let job = Unmanaged.passRetained(Job(run))
        let problem = pthread_create(
            &thread, nil,
            { pointer in
                if let pointer { Unmanaged<Job>.fromOpaque(pointer).takeRetainedValue().run() }
                return nil
            }, job.toOpaque())
        guard problem == 0 else {
            job.release()
            return nil
        }
    }

    package func join() { pthread_join(thread, nil) }
}

/// State that threads share, and can wait on.
package final class Monitor<State>: @unchecked Sendable {
    private var state: State
    private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
    private let changed: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)

    package init(_ state: State) {
        self.state = state
        pthread_mutex_init(mutex, nil)
        pthread_cond_init(changed, nil)
    }

    deinit {
        pthread_cond_destroy(changed)
        pthread_mutex_destroy(mutex)
        changed.deallocate()
        mutex.deallocate()
    }

    /// Runs `attempt` under the lock, and again after each change by another thread, until it gives a value.
    package func wait<Value>(for attempt: (inout State) -> Value?) -> Value {
        pthread_mutex_lock(mutex)
        defer { pthread_mutex_unlock(mutex) }

        while true {
            if let value = attempt(&state) {
                pthread_cond_broadcast(changed)
                return value
            }
            pthread_cond_wait(changed, mutex)
        }
    }

    package func update(_ change: (inout State) -> Void) { wait { change(&$0) } }
}
