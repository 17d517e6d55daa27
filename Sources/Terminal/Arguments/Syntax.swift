/// A fresh instance of a command, with the arguments and options that its properties declare.
package struct Syntax<Action> {
    package let about: About
    package let action: Action
    let arguments: [AnyArgument]
    package let options: [AnyOption]

    init(about: About, action: Action) {
        let properties = Mirror(reflecting: action).children.map(\.value)

        self.about = about
        self.action = action
        arguments = properties.compactMap { $0 as? AnyArgument }
        options = properties.compactMap { $0 as? AnyOption }
    }

    /// The usage line, with `[OPTIONS]` in place of the options.
    package var briefUsage: String {
        ([about.name] + arguments.map(\.usage) + (options.isEmpty ? [] : ["[OPTIONS]"])).joined(separator: " ")
    }

    package var usage: String {
        let optionUsages = options.map { $0.isRequired ? $0.usage : "[\($0.usage)]" }
        return ([about.name] + arguments.map(\.usage) + optionUsages).joined(separator: " ")
    }
}
