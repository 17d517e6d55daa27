import COnDemand

/// What makes sense of a document, one element at a time.
protocol XMLListener: AnyObject {
    /// Called as an element opens, and returns whether its text is wanted.
    /// `path` is the element's name, after those of the elements around it.
    func opened(_ path: [String], attributes: [String: String]) -> Bool
    func closed(_ path: [String], text: String) throws
}

/// Reads XML in pieces through libexpat, and keeps only the text that its listener wants.
final class XMLReader {
    private static let mostLevels: Int = 200

    private let expat: ck_expat
    private let parser: XML_Parser
    private let listener: any XMLListener
    private var path: [String] = []
    /// The current element's text, or nil while the listener does not want it.
    private var text: [UInt8]?
    private var failure: (any Error)?

    init(for listener: any XMLListener) throws(Failure) {
        var expat = ck_expat()
        guard ck_load_expat(&expat), let parser = expat.ParserCreate("UTF-8") else {
            throw Failure("reading KeePass files needs libexpat", remedy: "install the libexpat1 package")
        }
        self.expat = expat
        self.parser = parser
        self.listener = listener

        expat.SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        expat.SetElementHandler(
            parser, { reader, name, attributes in XMLReader.handle(reader) { try $0.open(name, attributes) } },
            { reader, _ in XMLReader.handle(reader) { try $0.close() } })
        expat.SetCharacterDataHandler(parser) { reader, start, count in
            XMLReader.handle(reader) { try $0.append(UnsafeRawBufferPointer(start: start, count: Int(count))) }
        }
    }

    deinit { expat.ParserFree(parser) }

    func read(_ piece: [UInt8]) throws { try parse(piece, isLast: false) }

    /// Ends the document, and throws unless it is whole.
    func finish() throws { try parse([], isLast: true) }

    private func parse(_ piece: [UInt8], isLast: Bool) throws {
        let status = piece.withUnsafeBytes {
            expat.Parse(parser, $0.bindMemory(to: CChar.self).baseAddress, Int32(clamping: $0.count), isLast ? 1 : 0)
        }
        guard status != XML_STATUS_OK else { return }
        throw failure ?? (isLast ? ImportError.cutShort : .damaged("its XML is garbled"))
    }

    /// Runs a callback from libexpat. An error cannot pass through C, so it is kept until the parser has stopped.
    private static func handle(_ pointer: UnsafeMutableRawPointer?, _ event: (XMLReader) throws -> Void) {
        guard let pointer else { return }
        let reader = Unmanaged<XMLReader>.fromOpaque(pointer).takeUnretainedValue()
        guard reader.failure == nil else { return }

        do {
            try event(reader)
        } catch {
            reader.failure = error
            _ = reader.expat.StopParser(reader.parser, 0)
        }
    }

    /// Handles a start tag. Attributes come as names and values in turn, up to a null pointer.
    private func open(_ name: UnsafePointer<CChar>?, _ list: UnsafeMutablePointer<UnsafePointer<CChar>?>?) throws {
        guard path.count < Self.mostLevels else { throw ImportError.damaged("its XML is nested too deeply") }

        var attributes: [String: String] = [:]
        var pair = list
        while let key = pair?[0], let value = pair?[1] {
            attributes[String(cString: key)] = String(cString: value)
            pair = pair?.advanced(by: 2)
        }

        path.append(name.map { String(cString: $0) } ?? "")
        text = listener.opened(path, attributes: attributes) ? [] : nil
    }

    private func append(_ bytes: UnsafeRawBufferPointer) throws {
        text?.append(contentsOf: bytes)
        guard text?.count ?? 0 <= Source.sizeLimit else { throw ImportError.fileTooLarge }
    }

    private func close() throws {
        try listener.closed(path, text: String(utf8: text ?? []))
        text = nil
        _ = path.popLast()
    }
}
