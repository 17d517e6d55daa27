/// Lines with future codes in them, which the shell shows only until its next line.
package struct PassingLines {
    let faceUp: [Styled]
    /// What takes their place for good.
    let faceDown: [Styled]
}
