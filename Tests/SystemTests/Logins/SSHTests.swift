import Support
import TestSupport
import Testing

@testable import TestKit

/// The real OpenSSH, against a real sshd.
@Suite(.needs(.sshd, .tmux))
struct SSHTests {
    private static let hook = #"eval "$(checkem hook bash --ssh)"; "#
    private let home: Sandbox

    init() throws {
        home = try Sandbox(agent: true)
        try home.createVault()
        try home.turnOffGets()
        try home.checkem("unlock")
    }

    private func hookedPane() throws -> Pane {
        let pane = try Pane.bash(in: home)
        try pane.type(Self.hook + "alias ssh='ssh -F ~/ssh_config'; clear; echo hooked$?", "Enter")
        try pane.wait(for: "hooked0")
        return pane
    }

    @Test func theServerCountsAWrongOrUsedCodeAsAFailure() throws {
        let server = try SSHServer("db1", in: home)
        try home.write("ask", "#!/bin/sh\ncat ~/code\n")
        try home.shell(
            """
            chmod +x ask; checkem code db1 >code
            for _ in 1 2; do SSH_ASKPASS=~/ask SSH_ASKPASS_REQUIRE=force ssh -F ssh_config db1 true; done
            """)
        try eventually("the server logged the last failure, which it does after ssh has gone") {
            server.failureCount >= 3
        }
        #expect(server.loginCount == 1, "\(server.log)")
        #expect(server.failureCount == 3)
    }

    @Test(.needs(.git, .rsync))
    func sshScpRsyncAndGitLogInThroughAJumpHost() throws {
        let servers = try [SSHServer("bastion", in: home).link(), SSHServer("db1", in: home, jump: "bastion").link()]
        let outcome = try home.shell(
            Self.hook + """
                set -e; export RSYNC_RSH='ssh -F ssh_config' GIT_SSH_COMMAND="ssh -F $HOME/ssh_config"
                echo piped | ssh -F ssh_config db1 cat >report
                scp -F ssh_config report db1:$HOME/copy
                rsync db1:$HOME/copy synced
                git init -q --bare hub; git ls-remote db1:$HOME/hub
                cat synced
                """)

        #expect(outcome.lines == ["piped"], "\(outcome.errors)")
        #expect(outcome.errors.occurrences(of: "with SSH:db1.") == 4)
        #expect(servers.map(\.loginCount) == [4, 4])
        #expect(servers.map(\.failureCount) == [0, 0])
    }

    @Test(
        .needs(.zsh, .fish),
        arguments: [
            #"zsh -fc 'eval "$(checkem hook zsh --ssh)"; ssh -F ssh_config db1 echo in'"#,
            "fish -c 'checkem hook fish --ssh | source; ssh -F ssh_config db1 echo in'",
            "checkem lock; checkem --passphrase-file passphrase run -- ssh -F ssh_config db1 echo in",
        ])
    func theOtherHooksAndRunLogInToo(script: String) throws {
        let server = try SSHServer("db1", in: home).link()
        #expect(try home.shell(script).lines == ["in"])
        #expect(server.failureCount == 0)
    }

    @Test(arguments: [SSHServer.Scheme.passwordAndCode, .bothInOneField], ["", "checkem run -- ssh -F ssh_config"])
    func thePasswordIsTheUsersAndTheCodeIsAdded(scheme: SSHServer.Scheme, ssh: String) throws {
        let server = try SSHServer("db1", in: home, asking: scheme).link()
        let pane = try hookedPane()
        try pane.type("\(ssh.nonEmpty ?? "ssh") db1 'echo in$?'", "Enter")
        try pane.wait(for: "(\(server.login)) Password")
        try pane.type(SSHServer.password, "Enter")
        try pane.wait(for: "in0")

        #expect(!pane.everything.contains(text: "hunter"))
        #expect(server.failureCount == 0)
    }

    @Test func aHostIsLearnedOnceAfterItsKeyAndAKeysPassphrase() throws {
        let server = try SSHServer("db1", in: home)
        try home.checkem("add", "-", input: uri("Bank:ada"))
        try home.checkem("code", "bank")
        try home.shell("rm db1/known; ssh-keygen -p -a 1 -N sesame -f db1/user")
        let pane = try hookedPane()

        for (shown, keys) in [
            ("", "ssh db1 'echo in$?'"), ("(yes/no", "yes"), ("Enter passphrase for key", "sesame"), ("Enter send", ""),
            ("Always answer \(server.login) with SSH:db1?", "y"), ("in0", "ssh db1 'echo again$?'"),
        ] {
            try pane.wait(for: shown)
            try pane.type(keys, "Enter")
        }
        try eventually("it asked again") { pane.screen.occurrences(of: "Enter passphrase") == 2 }
        try pane.type("sesame", "Enter")
        try pane.wait(for: "again0")

        #expect(pane.screen.contains(text: "? yes"))
        #expect(!pane.screen.contains(text: "sesame"))
        #expect(server.failureCount == 0)
    }

    @Test func thePickerCanBeCancelledOrPassedOver() throws {
        let server = try SSHServer("db1", in: home)
        let pane = try hookedPane()
        try pane.type("ssh db1 true", "Enter")
        try pane.wait(for: "Enter send")
        try pane.type("", "Escape")
        try pane.wait(forLastLine: "[143]$")

        try pane.type("ssh db1 'echo in$?'", "Enter")
        try pane.wait(for: "Ctrl-T")
        try pane.type("", "C-t")
        try pane.wait(forLastLine: "(\(server.login)) Verification code:")
        try pane.type(home.checkem("code", "db1").output.trimmed, "Enter")
        try pane.wait(for: "in0")
        #expect(server.failureCount == 0)
    }

    @Test func aLockedVaultAsksForItsPassphraseOrEndsSSH() throws {
        let server = try SSHServer("db1", in: home).link()
        try home.checkem("lock")
        #expect(try home.shell(Self.hook + "ssh -F ssh_config db1 true").failed(143, saying: "checkem unlock"))
        #expect(try home.shell("checkem run -- ssh -F ssh_config db1 true").status == 3)

        let pane = try hookedPane()
        try pane.type("ssh db1 'echo in$?'", "Enter")
        try pane.wait(forLastLine: Pane.passphrasePrompt)
        try pane.type(Sandbox.passphrase, "Enter")
        try pane.wait(for: "in0")
        #expect(server.failureCount == 0, "\(server.log)")
    }

    @Test(arguments: [hook, "checkem run -- "])
    func withNoTerminalAQuestionGoesToTheEarlierProgramOrEndsSSH(prefix: String) throws {
        let server = try SSHServer("db1", in: home, asking: .passwordAndCode).link()
        let ssh = prefix + "ssh -F ssh_config db1 echo in"
        #expect(try home.shell(ssh).errors.contains(text: "nobody is there to answer"))

        try home.write("ask", "#!/bin/sh\necho '\(SSHServer.password)'\n")
        #expect(try home.shell("chmod +x ask; export SSH_ASKPASS=~/ask; " + Self.hook + ssh).lines == ["in"])
        #expect(server.failureCount == 0, "\(server.log)")
    }

    @Test func aNamedAccountAnswersOneUnlinkedLogin() throws {
        let server = try SSHServer("db1", in: home)
        let outcome = try home.shell("checkem run db1 -- sh -c 'for n in 1 2; do ssh -F ssh_config db1 echo $n; done'")
        #expect(outcome.lines == ["1"])
        #expect(outcome.errors.contains(text: "--ssh \(server.login)"))
        #expect(server.failureCount == 0)
    }

    @Test func controlMasterIsAdvisedOnce() throws {
        try home.checkem("add", "-", input: uri("db1", "&period=2"))
        try home.checkem("edit", "db1", "--ssh", "ada@db1")
        let outcome = try home.shell(
            Self.hook
                + #"for _ in 1 2 3 4; do checkem code db1 --next >&2; "$SSH_ASKPASS" '(ada@db1) OTP: ' & wait; done"#)
        #expect(outcome.lines.count == 4)
        #expect(outcome.errors.occurrences(of: "ControlMaster") == 1)
    }

    @Test func theAskpassProgramRunsNoCommandAndAgreesToNothing() throws {
        #expect(try home.shell(Self.hook + #""$SSH_ASKPASS" --version"#).output.isEmpty)
        #expect(
            try home.shell(Self.hook + #"SSH_ASKPASS_PROMPT=confirm "$SSH_ASKPASS" 'Allow use of key?'"#).status == 1)
    }

    /// A copy of bash under that name stands for an ssh from before the login was put in front.
    @Test func anSSHThatLetsAServerPoseAsAnotherGetsNoCode() throws {
        try home.checkem("add", "-", input: uri("bank"))
        try home.checkem("edit", "bank", "--ssh", "ada@bank")
        let outcome = try home.shell(
            Self.hook + #"cp /bin/bash ssh; ./ssh -c '"$SSH_ASKPASS" "(ada@bank) OTP: "; echo went on'"#)
        #expect(outcome.output.isEmpty)
        #expect(outcome.errors.contains(text: "OpenSSH 8.5"))
    }
}
