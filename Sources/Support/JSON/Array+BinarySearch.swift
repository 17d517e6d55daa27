extension Array {
    /// The index of the first element that passes the test, or the count. Those that fail it must all come first.
    func partitioningIndex(where passes: (Element) -> Bool) -> Int {
        var range = indices
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            range = passes(self[middle]) ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return range.lowerBound
    }
}
