/// A fresh instance of a command, with the arguments and options that its properties declare.
package struct Syntax<Action> {
    package let about: About
    package let action: Action
    let arguments: [AnyArgument]
    /// The argument that takes the words after `--`, if there is one. It is not among `arguments`.
    let tail: AnyArgument?
    package let options: [AnyOption]

    init(about: About, make: () -> Action) {
        let declared = Declarations()
        self.about = about
        action = Declarations.slot.holding(declared, make)
        arguments = declared.arguments.filter { !$0.isAfterDashes }
        tail = declared.arguments.first(where: \.isAfterDashes)
        options = declared.options
    }

    /// The usage line, with `[OPTIONS]` in place of the options.
    package var briefUsage: String { usage(options: options.isEmpty ? [] : ["[OPTIONS]"]) }

    package var usage: String { usage(options: options.map { $0.isRequired ? $0.usage : "[\($0.usage)]" }) }

    private func usage(options: [String]) -> String {
        ([about.name] + arguments.map(\.usage) + options + [tail?.usage].compactMap { $0 }).joined(separator: " ")
    }
}

/// The arguments and options of the command that is being made. Each adds itself, since finding them by reflection
/// would take a tenth of the time of `checkem code`.
final class Declarations {
    fileprivate static let slot: ThreadSlot = ThreadSlot()

    static var current: Declarations? { slot.object as? Declarations }

    var arguments: [AnyArgument] = []
    var options: [AnyOption] = []
}
