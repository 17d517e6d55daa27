/// A fresh instance of a command, with the arguments and options that its properties declare.
package struct Syntax<Action> {
    package let about: About
    package let action: Action
    let arguments: [AnyArgument]
    /// The argument that takes the words after `--`, if there is one. It is not among `arguments`.
    let tail: AnyArgument?
    package let options: [AnyOption]

    init(about: About, action: Action) {
        let properties = Mirror(reflecting: action).children.map(\.value)

        self.about = about
        self.action = action
        let declared = properties.compactMap { $0 as? AnyArgument }
        arguments = declared.filter { !$0.isAfterDashes }
        tail = declared.first(where: \.isAfterDashes)
        options = properties.compactMap { $0 as? AnyOption }
    }

    /// The usage line, with `[OPTIONS]` in place of the options.
    package var briefUsage: String { usage(options: options.isEmpty ? [] : ["[OPTIONS]"]) }

    package var usage: String { usage(options: options.map { $0.isRequired ? $0.usage : "[\($0.usage)]" }) }

    private func usage(options: [String]) -> String {
        ([about.name] + arguments.map(\.usage) + options + [tail?.usage].compactMap { $0 }).joined(separator: " ")
    }
}
