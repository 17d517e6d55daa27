import Glibc
import Support
import TestSupport
import Testing

@testable import TestKit

struct AgentProcessTests {
    private let home: Sandbox

    init() throws {
        home = try Sandbox(agent: true)
        try home.checkem("init", "--kdf-memory", "19")
        try home.checkem("add", "-", input: uri("Fern:ada"))
    }

    private func isAlive(_ process: Int) -> Bool { processFigure("VmRSS", of: process) != nil }

    private func python(_ code: String, as user: String = "") throws -> Sandbox.Outcome {
        let preamble = """
            import glob, os, resource, socket, subprocess
            resource.setrlimit(resource.RLIMIT_NOFILE, (2048, 2048))
            path = glob.glob("run/checkem/*.socket")[0]
            def connect():
                client = socket.socket(socket.AF_UNIX)
                client.connect(path)
                return client
            def code(): print(subprocess.run("checkem code fern --at @59", shell=True, capture_output=True, text=True).stdout, end="")

            """
        return try home.shell("python3 -", input: preamble + code)
    }

    @Test func unlockServesScriptsUntilLockOrTimeOut() throws {
        #expect(try home.shell("checkem code fern").status == 3)
        try home.checkem("unlock")
        let outcome = try home.shell("checkem code fern --at @59")
        #expect(outcome.output == "263420\n")
        #expect(outcome.errors.isEmpty)
        for command in ["export --format uri --plaintext", "qr fern", "passwd --new-passphrase-file passphrase"] {
            #expect(try home.shell("checkem " + command).status == 3)
        }
        #expect(try home.shell("checkem lock && checkem code fern").status == 3)
        try home.checkem("unlock", "--for", "1s")
        try eventually("the key left") { try home.shell("checkem code fern").status == 3 }
    }

    @Test(.needs(.procps))
    func theAgentIsDetachedDumpsNoCoreAndIsAloneOfItsKind() throws {
        try home.shell(
            "checkem agent stop; exec 9>held; for i in {1..8}; do checkem --passphrase-file passphrase now & done; wait"
        )
        let agent = try home.settledAgent()
        #expect(try home.shell("pgrep -f '^checkem agent serve --vault \(home.vault)'").lines == [String(agent)])
        #expect(processFigure("NSsid", of: agent) == agent)
        #expect(processFigure("VmLck", of: agent) ?? 0 > 0)
        #expect(
            try home.shell(
                "grep -cE 'core file size +0 ' /proc/\(agent)/limits; ls -l /proc/\(agent)/fd | grep -cE 'held|streams'"
            ).output == "1\n0\n")
    }

    @Test(arguments: ["SEGV", "ILL", "TRAP", "ABRT"])
    func aCrashRunsNoProgramFromTheWorkingFolder(signal: String) throws {
        try home.write("swift-backtrace", "#!/bin/sh\ntouch ran\n")
        let script = """
            chmod +x swift-backtrace; mkfifo commands results
            checkem shell --demo <commands >results &
            exec 3>commands 4<results
            echo check 777777 >&3; read -r _ <&4
            kill -\(signal) $!; wait $!; kill -l $?; ls ran
            """
        #expect(try home.shell(script).lines == [signal])
    }

    @Test func noOtherProcessOfItsUserCanLookInside() throws {
        let script = """
            mkdir run; export XDG_RUNTIME_DIR=$PWD/run
            ./checkem --vault vault --passphrase-file passphrase unlock 2>/dev/null
            agent=$(./checkem --vault vault agent status --json | grep -o '"pid":[0-9]*' | cut -d: -f2)
            sleep 60 & sleep 0.2
            for process in $! $agent; do : 2>&1 </proc/$process/mem | grep -c 'Permission denied'; done
            kill $!; ./checkem --vault vault agent stop
            """
        // Root may look inside anything.
        let user = ThisProcess.user == 0 ? "chown -R 65534 .; setpriv --reuid=65534" : ""
        let setup = "chmod 711 .; mkdir own; cp \(Sandbox.binary) passphrase \(home.vault) own; cd own"

        #expect(try home.shell(#"\#(setup); \#(user) bash -c "$1""#, [script]).output == "0\n1\n")
    }

    @Test(.needs(.python), .enabled(if: ThisProcess.user == 0, "only root can look inside"))
    func lockWipesTheKeyFromItsMemory() throws {
        try home.checkem("unlock")
        let outcome = try python(
            """
            import json
            client = connect()
            client.sendall(b'{"ask":"key"}')
            client.shutdown(socket.SHUT_WR)
            text = json.load(client.makefile())["key"]["secret"]

            def holds_key():
                memory = open("/proc/\(try home.settledAgent())/mem", "rb", buffering=0)
                for line in open("/proc/\(try home.settledAgent())/maps"):
                    start, end = (int(part, 16) for part in line.split()[0].split("-"))
                    if not line.split()[1].startswith("rw"): continue
                    memory.seek(start)
                    pages = memory.read(end - start)
                    if bytes.fromhex(text) in pages or text.encode() in pages: return True
                return False

            print(holds_key())
            subprocess.run(["checkem", "lock"])
            print(holds_key())
            """)
        #expect(outcome.lines == ["True", "False"], "\(outcome.errors)")
    }

    @Test(.needs(.python))
    func rudeClientsCannotHangItOrSwellIt() throws {
        try home.checkem("unlock")
        let agent = try home.settledAgent()
        let outcome = try python(
            """
            stalled = [connect() for _ in range(1000)]
            code()
            for payload in [b"{", b"[" * 100000, os.urandom(4096), b" " * 50_000_000]:
                try: connect().sendall(payload)
                except OSError: pass
            hoarders = []
            for _ in range(30):
                hoarders.append(connect())
                try: hoarders[-1].sendall(b" " * 4_000_000)
                except OSError: pass
            code()
            """)
        #expect(outcome.lines == ["263420", "263420"], "\(outcome.errors)")
        #expect(try home.settledAgent() == agent)
        #expect(processFigure("VmHWM", of: agent) ?? .max < 100_000)
    }

    @Test(.needs(.python), .enabled(if: ThisProcess.user == 0, "only root can become another user"))
    func anotherUserIsRefusedEvenIfThePermissionsAreOpened() throws {
        try home.checkem("unlock")
        let outcome = try python(
            """
            def ask():
                try:
                    client = connect()
                    client.sendall(b'{"ask":"key"}')
                    client.shutdown(socket.SHUT_WR)
                    print(b"secret" in client.recv(999))
                except (ConnectionResetError, BrokenPipeError): print(False)
            ask()
            subprocess.run("chmod -R a+rwX .", shell=True)
            os.setuid(65534)
            ask()
            """)
        #expect(outcome.lines == ["True", "False"], "\(outcome.errors)")
    }

    @Test func commandsOutliveAFrozenKilledOrEvictedAgent() throws {
        try home.checkem("unlock")
        let frozen = try home.settledAgent()
        kill(Int32(frozen), SIGSTOP)
        let outcome = Result { try home.checkem("code", "fern", "--at", "@59") }
        let lock = try home.shell("checkem lock")
        kill(Int32(frozen), SIGKILL)
        #expect(try outcome.get().output == "263420\n")
        #expect(lock.failed(1, saying: "does not answer"))
        try eventually("the agent died") { !isAlive(frozen) }
        try home.checkem("now")
        let second = try home.settledAgent()
        try home.shell("rm -r run/checkem")
        try eventually("the agent left with its folder") { !isAlive(second) }
        try home.checkem("now")
        #expect(try home.settledAgent() != second)
    }

    @Test func anOlderBuildsAgentIsReplaced() throws {
        try home.shell(
            "checkem agent stop; cp \(Sandbox.binary) old; touch -d 2020-01-01 old; ./old --passphrase-file passphrase now"
        )
        let old = try home.settledAgent()
        try home.checkem("now")
        let new = try home.settledAgent()
        try home.shell("./old --passphrase-file passphrase now")
        #expect(new != old)
        #expect(try home.settledAgent() == new)
    }

    @Test func aFolderThatOthersCanReachIsNotUsed() throws {
        try home.shell("checkem agent stop; rm -r run/checkem; mkdir trap; ln -s ../trap run/checkem")
        #expect(try home.checkem("code", "fern").errors.contains(text: "not a private folder"))
        #expect(try home.shell("ls -A trap").output.isEmpty)
    }

    @Test func tenThousandAccountsWithOneSecondPeriods() throws {
        var random = SeededRandom(seed: 6)
        try home.checkem("import", home.write("many", random.uris(9999, parameters: "&period=1")))
        var live: [String] = []
        try eventually("a GET was published", seconds: 120) {
            live = try home.shell("cat run/checkem/*.live").output.components(separatedBy: " ")
            return live.count >= 4 && Int(live[2]) == Int(live[1]).map { $0 + 1 }
        }
        #expect(try !home.checkem("next", live[0], "--from", "@" + live[1], "--within", "1s").lines.isEmpty)
        #expect(try processFigure("VmHWM", of: home.settledAgent()) ?? .max < 100_000)
        #expect(
            try home.shell("printf 'checkem\\ncode\\nsite9998' | checkem complete-line zsh").lines == [
                "words", "Site9998:ada",
            ])
        #expect(
            try home.shell("checkem --passphrase-file passphrase add -", input: uri("one more")).failed(
                1, saying: "10,000"))
    }

    @Test(.needs(.python))
    func aRequestThatMakesNoSenseGetsAnError() throws {
        let outcome = try python(
            """
            client = connect()
            client.sendall(b'{"ask":"for the moon"}')
            client.shutdown(socket.SHUT_WR)
            print(client.recv(999).decode())
            """)

        #expect(outcome.rows.first?["error"].string?.contains(text: "no request") == true)
    }
}
