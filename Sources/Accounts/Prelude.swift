// Nearly every file uses this, so it is imported once for the whole module.
@_exported import Support
