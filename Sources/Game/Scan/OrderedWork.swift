/// Spreads numbered jobs over threads, and hands their results to the calling thread in order.
///
/// Threads run only a few jobs ahead of the consumer, so memory stays flat however many jobs there are.
struct OrderedWork<Output: Sendable>: Sendable {
    /// How far the threads have got.
    private struct Progress {
        var claimed: Int = 0
        var consumed: Int = 0
        var finished: [Int: Output] = [:]
        var isOver: Bool = false
    }

    /// What a thread does next.
    private enum Step {
        case perform(Int)
        case consume(Output)
        case stop
    }

    let jobCount: Int
    let threadCount: Int
    /// How many jobs the caller does alone, so that a search that ends early starts no thread.
    let soloJobs: Int
    /// Does one job, given its number and the thread's. Thread 0 is the caller.
    let perform: @Sendable (_ job: Int, _ thread: Int) -> Output

    /// Runs until the jobs are done, or `consume` returns false or throws.
    func run(consume: (Output) throws -> Bool) rethrows {
        let progress = Monitor(Progress())
        var helpers: [WorkerThread]?
        defer {
            progress.update { $0.isOver = true }
            for helper in helpers ?? [] { helper.join() }
        }

        while true {
            switch progress.wait(for: { nextStep(&$0, isCaller: true) }) {
            case .perform(let job):
                if helpers == nil, job >= soloJobs {
                    helpers = (1..<max(1, threadCount)).compactMap { thread in
                        WorkerThread { help(progress, as: thread) }
                    }
                }
                finish(job, on: 0, progress)
            case .consume(let output):
                guard try consume(output) else { return }
            case .stop:
                return
            }
        }
    }

    private func help(_ progress: Monitor<Progress>, as thread: Int) {
        while case .perform(let job) = progress.wait(for: { nextStep(&$0, isCaller: false) }) {
            finish(job, on: thread, progress)
        }
    }

    private func finish(_ job: Int, on thread: Int, _ progress: Monitor<Progress>) {
        let output = perform(job, thread)
        progress.update { $0.finished[job] = output }
    }

    /// What the thread does next, or nil when it has to wait for another.
    private func nextStep(_ progress: inout Progress, isCaller: Bool) -> Step? {
        if progress.isOver || progress.consumed == jobCount { return .stop }
        if isCaller, let output = progress.finished.removeValue(forKey: progress.consumed) {
            progress.consumed += 1
            return .consume(output)
        }

        guard progress.claimed < min(jobCount, progress.consumed + 4 * threadCount) else { return nil }
        progress.claimed += 1
        return .perform(progress.claimed - 1)
    }
}
